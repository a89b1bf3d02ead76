//! What only a program that embeds the translator needs: its callbacks, and its own layouts.
//!
//! None of it is public API, or in a cache key. With any host, sampler feedback and work graphs
//! have vkd3d-proton's layouts in place of Ferry's.

mod blob;
mod checks;
mod device;
mod nodes;
mod resources;
mod stage_io;
mod translate;

pub use blob::*;
pub use checks::*;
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
    /// What it wants checked as the shader runs.
    pub checks: HostChecks,
    /// What `WaveGetLaneCount` gives, and whether a thread group must really have that size.
    pub wave_size: Option<(u32, bool)>,
    /// A name for tools to show.
    pub source_name: Option<&'a str>,
    /// What it says of its device.
    pub device: Device,
}
