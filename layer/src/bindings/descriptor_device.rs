//! The part of a device that root signatures are built on.

use std::sync::LazyLock;

use ash::vk;
use ferry_ext::DeviceDxilHeapCreateInfo;
use ferry_translator::{Feature, Heaps, RootLayoutOptions, Slot};

use super::heaps::DeviceHeaps;
use super::sampler_pool::SamplerPool;
use crate::failure::Failure;
use crate::features::{Capabilities, DescriptorCapabilities};

/// All commands of the next layer. Most devices never need them, so they are loaded on first use.
pub type NextDevice = LazyLock<ash::Device, Box<dyn FnOnce() -> ash::Device + Send>>;

pub struct DescriptorDevice {
    pub next: NextDevice,
    pub capabilities: DescriptorCapabilities,
    /// `None` unless the application asked for heaps.
    pub heaps: Option<DeviceHeaps>,
    /// The heaps, unless they are the translator's default.
    pub(super) custom_heaps: Option<Heaps>,
    pub(super) samplers: SamplerPool,
}

impl DescriptorDevice {
    /// # Safety
    /// `next` is a live device with these capabilities, and `allocator` is the one it was made with.
    pub unsafe fn new(
        next: NextDevice,
        capabilities: &Capabilities,
        heaps: Option<&DeviceDxilHeapCreateInfo>,
        allocator: Option<&vk::AllocationCallbacks>,
    ) -> Result<Self, Failure> {
        // SAFETY: the device is alive, and has these capabilities.
        let create = |info| unsafe { DeviceHeaps::create(&next, capabilities, info, allocator) };
        let heaps = heaps.map(create).transpose()?;
        let is_mutable = capabilities.target.features.contains(Feature::MutableDescriptorType);
        let default = if is_mutable { Heaps::mutable() } else { Heaps::typed() };
        let custom_heaps = heaps.as_ref().map(|it| it.layout).filter(|&it| it != default);
        let samplers = SamplerPool::new(capabilities.descriptors.max_sampler_objects);
        Ok(Self { next, capabilities: capabilities.descriptors, heaps, custom_heaps, samplers })
    }

    /// Destroys the heaps' set layouts.
    ///
    /// # Safety
    /// This is called once, from `vkDestroyDevice`, with that command's allocator.
    pub unsafe fn release(&self, allocator: Option<&vk::AllocationCallbacks>) {
        if let Some(heaps) = &self.heaps {
            // SAFETY: a device that is being destroyed is idle, and its allocator made the layouts.
            unsafe { heaps.objects.destroy(&self.next, allocator) }
        }
    }

    pub(super) fn layout_options(&self, first_static_sampler: u32) -> RootLayoutOptions {
        let mut options = RootLayoutOptions::default();
        options.push_constant_bytes = self.capabilities.push_constant_bytes;
        options.static_samplers = Slot { set: 0, binding: first_static_sampler };
        options.heaps = self.custom_heaps;
        options
    }
}
