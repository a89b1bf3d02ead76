//! Whether a device's pipelines may be created on other threads than the one that asks for them.

use std::sync::Arc;

use ash::vk;
use dashmap::DashSet;

use crate::instance::Instance;

pub struct Spreading {
    instance: Arc<Instance>,
    /// The device or the instance has one, which serves any command that names none.
    has_allocator: bool,
    /// Those that the driver does not lock, or that have an allocator.
    pub tied_caches: DashSet<vk::PipelineCache>,
}

impl Spreading {
    pub fn new(instance: Arc<Instance>, device_has_allocator: bool) -> Self {
        let has_allocator = device_has_allocator || instance.request.has_allocator;
        Self { instance, has_allocator, tied_caches: DashSet::new() }
    }

    /// Vulkan promises that allocators and debug callbacks run on the thread of the command.
    pub fn allows(&self, cache: vk::PipelineCache, has_allocator: bool) -> bool {
        !(has_allocator || self.has_allocator || self.tied_caches.contains(&cache))
            && self.instance.messengers.is_empty()
    }
}
