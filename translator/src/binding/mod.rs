//! Where each register lives in Vulkan. Shifts, explicit maps and root signatures all come to one
//! answer, a [`Source`], which [`BindingTable`] holds for each resource.

mod combined;
mod hosted;
mod map;
mod stored;
mod table;

pub(crate) use hosted::{HostBindings, declared_and_used, used_resources};
pub use map::{BindingMap, BindingRule, CounterForm, Heaps, RootData, Slot, Source, Spill};
pub(crate) use table::{BindingTable, Form, Owner, Row, View, accesses};
