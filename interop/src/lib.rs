//! What the layer, libferry, the command and the test harness share: the translator's types in the
//! terms of Vulkan and of C. Only Ferry itself uses this crate, so any release may change it.

mod arena;
mod bindings_file;
mod convert;
mod device;
mod field;
pub mod registry;
mod root_signature;
pub mod table;

pub use arena::{Arena, c_string};
pub use bindings_file::BindingsFile;
pub use convert::{HeapForm, set_swizzles, workarounds_in};
pub use device::{PhysicalDevice, Structure, query_feature, stages_of};
pub use field::{Field, Switch};
pub use root_signature::serialize_root_signature;

/// Where the layer's heaps have their table of buffer ranges.
pub const BUFFER_RANGES: ferry_translator::Slot = ferry_translator::Slot { set: 1, binding: 4998 };
