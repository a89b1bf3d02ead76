//! What a host says of its device that a [`Target`](crate::Target) has no words for.

use crate::Features;

/// The default changes nothing.
#[derive(Clone, Copy, Debug, Default)]
pub struct Device {
    /// What the target may not grant. Ferry emulates these where it can, and else fails.
    pub withheld: Features,
    /// A typed UAV that is read must state its format, which Direct3D then limits to one word.
    pub reads_need_formats: bool,
    /// Helper lanes need not be kept out of wave operations.
    pub helpers_join_waves: bool,
    /// Compute derivatives come from NVIDIA's extension, not from Khronos'.
    pub has_nv_derivatives: bool,
    /// The driver decides what becomes of the words of a raw access that lie past 4 GiB.
    pub leaves_wrapping_to_driver: bool,
    /// The driver wraps a storage buffer's byte offset at 32 bits before it checks bounds.
    pub wraps_offsets: bool,
    /// It has `VK_KHR_opacity_micromap`.
    pub micromaps: Option<Micromaps>,
}

/// Which rays may meet opacity micromaps, besides those of a query that asks to.
#[derive(Clone, Copy, Debug, Default)]
pub struct Micromaps {
    /// Those of `TraceRay`.
    pub in_traces: bool,
    /// Those of every query before Shader Model 6.9.
    pub in_older_queries: bool,
}
