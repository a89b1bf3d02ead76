//! The callbacks that say where resources are, and what their answers mean.

#[macro_use]
mod callbacks;
mod placement;

pub use callbacks::*;
use ferry_translator::Slot;
use ferry_translator::internal::HeapTables;
pub(crate) use placement::Resources;

use crate::local_root::LocalRoot;

/// All that bears on where resources are.
#[derive(Default)]
pub(crate) struct Bindings {
    callbacks: Callbacks,
    /// Root arguments are this many addresses, and then this many words.
    root_descriptors: u32,
    root_words: u32,
    pub local: LocalRoot,
    pub tables: HeapTables,
    /// A storage buffer over the resource heap's own memory.
    pub heap_view: Option<Slot>,
    pub heap_size_at: Option<Slot>,
    /// A view that may be less aligned than this needs the offset buffer.
    pub storage_alignment: u32,
    pub has_texel_offsets: bool,
    pub has_constants_as_storage: bool,
    /// The device has `bufferDeviceAddress`, and the heap's counters are addresses by default.
    pub has_addresses: bool,
}
