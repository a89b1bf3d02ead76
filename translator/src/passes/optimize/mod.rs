//! Passes that change no result. They serve both levels.

pub(crate) mod dead_code;
mod fold;
pub(crate) mod half_round_trips;
pub(crate) mod idle_guards;
pub(crate) mod infer_types;
pub(crate) mod mem2reg;
mod shared_clamps;
pub(crate) mod value_numbering;
