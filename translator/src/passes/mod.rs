//! The passes, each from IR to IR. [`pipeline`] lists them in order.

mod lower;
pub(crate) mod optimize;
pub(crate) mod pipeline;
#[cfg(test)]
pub(crate) mod testing;
pub(crate) mod workaround;

pub(crate) use lower::io::Layout;
