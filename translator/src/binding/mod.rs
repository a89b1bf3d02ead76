//! Where each register lives in Vulkan. Shifts, explicit maps and root signatures all come to one
//! answer, a [`Source`], which [`BindingTable`] holds for each resource.

mod map;
mod stored;
mod table;

pub use map::{BindingMap, BindingRule, CounterForm, Heaps, RootData, Slot, Source, Spill};
pub(crate) use table::{BindingTable, Owner, Row, View, accesses};
