//! The commands that are shaped like Direct3D's. They hide how a device holds heaps and root
//! arguments, so each of their rules is checked on every device, whatever form it has.

mod heap;
mod heaps;
mod host_buffer;
mod recording;
mod spill;
mod view;

pub use heaps::{DescriptorHeaps, UNAVAILABLE};
pub use host_buffer::HostMemory;
pub use recording::{Context, Recording};
