//! Passes that change no result beyond what Direct3D allows. They serve both levels.

pub(crate) mod dead_code;
mod fold;
pub(crate) mod half_pairs;
pub(crate) mod half_round_trips;
pub(crate) mod idle_guards;
pub(crate) mod infer_types;
pub(crate) mod mem2reg;
pub(crate) mod multiply_adds;
mod shared_clamps;
pub(crate) mod value_numbering;
