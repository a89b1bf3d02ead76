//! What only a program that embeds the translator needs: its callbacks, and its own layouts.
//!
//! None of it is public API, or in a cache key. With any host, sampler feedback and work graphs
//! have vkd3d-proton's layouts in place of Ferry's.

mod blob;
mod device;
mod nodes;
mod resources;
mod stage_io;
mod translate;

pub use blob::*;
pub use device::*;
pub use nodes::*;
pub use resources::*;
pub use stage_io::*;
pub use translate::*;

/// The program that asks for a translation.
#[derive(Default)]
pub struct Host<'a> {
    /// What it says of a graphics stage.
    pub graphics: Graphics<'a>,
    /// Without one, the options say where resources are.
    pub resources: Option<&'a dyn ResourceRemapper>,
    /// The layout of what lies beside its resource heap.
    pub heap_tables: HeapTables,
    /// A name for tools to show.
    pub source_name: Option<&'a str>,
    /// What it says of its device.
    pub device: Device,
}
