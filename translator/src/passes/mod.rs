//! The passes, each from IR to IR. [`pipeline`] lists them in order.

mod lower;
pub(crate) mod optimize;
pub(crate) mod pipeline;
#[cfg(test)]
pub(crate) mod testing;
pub(crate) mod workaround;

pub(crate) use lower::bindings::extent as root_extent;
pub(crate) use lower::by_name::with_rules;
pub(crate) use lower::io::Layout;
pub(crate) use lower::locations::vertex_inputs;
