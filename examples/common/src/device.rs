//! The device, its queue, and the objects that live as long as it does.

use super::Instance;
use anyhow::{Context, Result};
use ash::vk;
use parking_lot::Mutex;
use std::ffi::CStr;

/// The shape of ash's `destroy_*` and `free_memory`.
type Destroy<T> = unsafe fn(&ash::Device, T, Option<&vk::AllocationCallbacks<'_>>);
type Cleanup = Box<dyn FnOnce(&ash::Device) + Send>;

/// A device with one queue for graphics and compute. It derefs to [`ash::Device`].
pub struct Device<'a> {
    pub instance: &'a Instance,
    raw: ash::Device,
    family: u32,
    queue: Mutex<vk::Queue>,
    cleanups: Mutex<Vec<Cleanup>>,
}

impl<'a> Device<'a> {
    /// Enables just `extensions` and `features`, with whatever is chained to the latter.
    pub fn new(
        instance: &'a Instance,
        extensions: &[&CStr],
        features: &mut vk::PhysicalDeviceFeatures2<'_>,
    ) -> Result<Self> {
        Self::with_info(instance, extensions, vk::DeviceCreateInfo::default().push_next(features))
    }

    /// Adds the queue and `extensions` to `info`.
    pub fn with_info(
        instance: &'a Instance,
        extensions: &[&CStr],
        info: vk::DeviceCreateInfo<'_>,
    ) -> Result<Self> {
        // SAFETY: `physical` belongs to `instance`.
        let families =
            unsafe { instance.get_physical_device_queue_family_properties(instance.physical) };
        let wanted = vk::QueueFlags::GRAPHICS | vk::QueueFlags::COMPUTE;
        let family = families.iter().position(|family| family.queue_flags.contains(wanted));
        let family = family.context("the device has no graphics queue")? as u32;
        let queue = vk::DeviceQueueCreateInfo::default().queue_family_index(family);
        let queues = [queue.queue_priorities(&[1.0])];
        let names: Vec<_> = extensions.iter().map(|name| name.as_ptr()).collect();
        let info = info.queue_create_infos(&queues).enabled_extension_names(&names);
        // SAFETY: `info` is complete.
        let raw = unsafe { instance.create_device(instance.physical, &info, None) }
            .with_context(|| format!("vkCreateDevice with {extensions:?}"))?;
        // SAFETY: that queue was asked for.
        let queue = Mutex::new(unsafe { raw.get_device_queue(family, 0) });
        Ok(Self { instance, raw, family, queue, cleanups: Mutex::default() })
    }

    /// The commands of Ferry's extension.
    pub fn ferry(&self) -> Result<ferry_ext::Device> {
        ferry_ext::Device::new(self.instance, self).context("the device lacks Ferry's extension")
    }

    /// Destroys `handle` with the device, and returns it:
    /// `device.own(sampler, ash::Device::destroy_sampler)`.
    pub fn own<T: Copy + Send + 'static>(&self, handle: T, destroy: Destroy<T>) -> T {
        // SAFETY: this runs once, when the device is idle.
        self.on_drop(move |raw| unsafe { destroy(raw, handle, None) });
        handle
    }

    /// Runs `cleanup` before the device is destroyed, and before all that was registered earlier.
    pub fn on_drop(&self, cleanup: impl FnOnce(&ash::Device) + Send + 'static) {
        self.cleanups.lock().push(Box::new(cleanup));
    }

    /// Allocates memory that the device owns.
    pub fn allocate(
        &self,
        needs: vk::MemoryRequirements,
        properties: vk::MemoryPropertyFlags,
    ) -> Result<vk::DeviceMemory> {
        self.allocate_for(needs, properties, false)
    }

    pub(super) fn allocate_for(
        &self,
        needs: vk::MemoryRequirements,
        properties: vk::MemoryPropertyFlags,
        has_address: bool,
    ) -> Result<vk::DeviceMemory> {
        // SAFETY: `physical` belongs to `instance`.
        let memory =
            unsafe { self.instance.get_physical_device_memory_properties(self.instance.physical) };
        let fits = |&index: &u32| {
            needs.memory_type_bits >> index & 1 != 0
                && memory.memory_types[index as usize].property_flags.contains(properties)
        };
        let index = (0..memory.memory_type_count).find(fits).context("no memory type fits")?;
        let mut flags = vk::MemoryAllocateFlagsInfo::default();
        if has_address {
            flags.flags = vk::MemoryAllocateFlags::DEVICE_ADDRESS;
        }
        let info = vk::MemoryAllocateInfo::default().push_next(&mut flags);
        let info = info.allocation_size(needs.size).memory_type_index(index);
        // SAFETY: `info` is complete.
        Ok(self.own(unsafe { self.allocate_memory(&info, None) }?, ash::Device::free_memory))
    }

    /// Records commands, runs them and waits. Later commands and the host see what they wrote.
    pub fn submit(&self, record: impl FnOnce(vk::CommandBuffer)) -> Result<()> {
        let commands = self.begin_commands()?;
        record(commands);
        let written = vk::MemoryBarrier::default()
            .src_access_mask(vk::AccessFlags::MEMORY_WRITE)
            .dst_access_mask(
                vk::AccessFlags::MEMORY_READ
                    | vk::AccessFlags::MEMORY_WRITE
                    | vk::AccessFlags::HOST_READ,
            );
        let all = vk::PipelineStageFlags::ALL_COMMANDS;
        let (readers, flags) = (all | vk::PipelineStageFlags::HOST, vk::DependencyFlags::empty());
        let batch = vk::SubmitInfo::default().command_buffers(std::slice::from_ref(&commands));
        // SAFETY: `commands` is recording, and `on_queue` holds the queue's lock.
        self.on_queue(|queue| unsafe {
            self.cmd_pipeline_barrier(commands, all, readers, flags, &[written], &[], &[]);
            self.end_command_buffer(commands)?;
            self.queue_submit(queue, &[batch], vk::Fence::null())
        })
    }

    /// Lends the queue to `work`, and waits for what it submitted.
    pub fn on_queue(&self, work: impl FnOnce(vk::Queue) -> Result<(), vk::Result>) -> Result<()> {
        let queue = self.queue.lock();
        work(*queue)?;
        // SAFETY: the lock is held.
        Ok(unsafe { self.queue_wait_idle(*queue) }?)
    }

    fn begin_commands(&self) -> Result<vk::CommandBuffer> {
        let info = vk::CommandPoolCreateInfo::default().queue_family_index(self.family);
        // SAFETY: each call gets a complete info struct, and the pool is new.
        unsafe {
            let pool = self.create_command_pool(&info, None)?;
            self.own(pool, ash::Device::destroy_command_pool);
            let info = vk::CommandBufferAllocateInfo::default().command_pool(pool);
            let commands = self.allocate_command_buffers(&info.command_buffer_count(1))?[0];
            self.begin_command_buffer(commands, &Default::default())?;
            Ok(commands)
        }
    }
}

impl std::ops::Deref for Device<'_> {
    type Target = ash::Device;

    fn deref(&self) -> &ash::Device {
        &self.raw
    }
}

impl Drop for Device<'_> {
    fn drop(&mut self) {
        for cleanup in self.cleanups.get_mut().drain(..).rev() {
            cleanup(&self.raw);
        }
        // SAFETY: every submission was waited for.
        unsafe { self.raw.destroy_device(None) }
    }
}
