//! Where registers live: the device's heaps, its root signatures, and each shader's choice.

mod descriptor_device;
mod heap_plan;
mod heap_set;
mod heaps;
pub mod map;
mod objects;
mod registry;
mod sampler;
mod sampler_pool;
mod signature;
mod source;

pub use descriptor_device::{DescriptorDevice, NextDevice};
pub use heap_set::HeapSet;
pub use heaps::DeviceHeaps;
pub use registry::Bindings;
pub use signature::SignatureLayout;
pub use source::BindingSource;
