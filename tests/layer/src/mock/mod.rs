//! The layer between a loader and a driver that are both made here.
//!
//! The driver has whatever a test wants it to have, and records what reaches it. Its state is
//! global, so a test that uses it is [isolated](crate::process::isolated).

mod descriptors;
mod driver;
mod loader;
mod objects;
mod seen;

use std::ffi::CStr;
use std::sync::{Arc, Barrier, LazyLock};

use ash::vk;
use parking_lot::{Mutex, MutexGuard};

pub use driver::get_device_proc_addr as driver_command;
pub use loader::{Device, Instance};
pub use objects::{GLOBAL_KEY, IDENTIFIER};
pub use seen::*;

/// What the driver supports.
pub struct Driver {
    pub api_version: u32,
    pub extensions: Vec<&'static CStr>,
    /// It has every feature but these.
    pub lacking: Vec<&'static str>,
    /// Commands that it does not have.
    pub missing_commands: Vec<&'static CStr>,
    pub subgroup_sizes: [u32; 2],
    pub max_workgroup_subgroups: u32,
    pub reads_pixel_state: bool,
    pub robust_update_after_bind: bool,
    /// What it returns from creating a module or a pipeline, in place of doing so.
    pub failure: Option<vk::Result>,
    /// The same for pipelines alone.
    pub pipeline_failure: Option<vk::Result>,
    /// Each call for pipelines waits here, and then gives each its base index as its handle.
    pub meeting: Option<Arc<Barrier>>,
    /// The limit on each type of descriptor.
    pub most_descriptors: u32,
    /// The types that a mutable descriptor cannot have.
    pub immutable_types: Vec<vk::DescriptorType>,
    /// `maxSamplerAllocationCount`
    pub most_samplers: u32,
    /// How many samplers, layouts and pools it has memory for.
    pub most_objects: usize,
}

/// The driver's settings, for a test to change before it creates a device.
pub fn driver() -> MutexGuard<'static, Driver> {
    static DRIVER: LazyLock<Mutex<Driver>> = LazyLock::new(|| {
        Mutex::new(Driver {
            api_version: vk::API_VERSION_1_3,
            extensions: vec![
                c"VK_EXT_mutable_descriptor_type",
                c"VK_EXT_pipeline_robustness",
                c"VK_EXT_robustness2",
                c"VK_EXT_sampler_filter_minmax",
                c"VK_EXT_shader_stencil_export",
                c"VK_EXT_shader_viewport_index_layer",
                c"VK_EXT_transform_feedback",
                c"VK_KHR_fragment_shading_rate",
                c"VK_KHR_maintenance8",
                c"VK_KHR_maintenance9",
                c"VK_KHR_sampler_mirror_clamp_to_edge",
                c"VK_KHR_shader_maximal_reconvergence",
                c"VK_KHR_shader_quad_control",
            ],
            lacking: Vec::new(),
            missing_commands: Vec::new(),
            subgroup_sizes: [8, 32],
            max_workgroup_subgroups: 64,
            reads_pixel_state: false,
            robust_update_after_bind: true,
            failure: None,
            pipeline_failure: None,
            meeting: None,
            most_descriptors: 1 << 20,
            immutable_types: Vec::new(),
            most_samplers: 4000,
            most_objects: usize::MAX,
        })
    });
    DRIVER.lock()
}
