//! Buffers that the layer writes and shaders read.

use std::ptr::NonNull;
use std::sync::Arc;

use ash::prelude::VkResult;
use ash::vk::{self, BufferUsageFlags as Usage, MemoryPropertyFlags as Memory};

use crate::instance::Instance;

/// The memory types of a device.
pub struct HostMemory {
    pub instance: Arc<Instance>,
    pub physical: vk::PhysicalDevice,
}

/// It is mapped and coherent, and starts as zeros.
pub struct HostBuffer {
    pub buffer: vk::Buffer,
    pub address: vk::DeviceAddress,
    memory: vk::DeviceMemory,
    start: NonNull<u8>,
    pub size: usize,
}

// SAFETY: the mapping belongs to no thread, and only unsafe methods reach it.
unsafe impl Send for HostBuffer {}
// SAFETY: as above.
unsafe impl Sync for HostBuffer {}

impl HostMemory {
    /// # Safety
    /// `device` was made from this physical device, with `bufferDeviceAddress`.
    pub(super) unsafe fn allocate(
        &self,
        device: &ash::Device,
        size: usize,
        allocator: Option<&vk::AllocationCallbacks>,
    ) -> VkResult<HostBuffer> {
        let (instance, physical) = (&self.instance.next, self.physical);
        let info = vk::BufferCreateInfo::default().size(size as u64);
        let info = info.usage(Usage::STORAGE_BUFFER | Usage::SHADER_DEVICE_ADDRESS);
        // SAFETY: each create info is complete, and the memory is made for the buffer.
        unsafe {
            // A heap can be bound on any queue.
            let family_count = instance.get_physical_device_queue_family_properties(physical).len();
            let families: Vec<u32> = (0..family_count as u32).collect();
            let shared =
                info.sharing_mode(vk::SharingMode::CONCURRENT).queue_family_indices(&families);
            let buffer =
                device.create_buffer(if family_count > 1 { &shared } else { &info }, allocator)?;
            let (memory, start) = (vk::DeviceMemory::null(), NonNull::dangling());
            let mut made = HostBuffer { buffer, address: 0, memory, start, size };
            self.back(device, &mut made, allocator)
                .inspect_err(|_| made.destroy(device, allocator))?;
            Ok(made)
        }
    }

    unsafe fn back(
        &self,
        device: &ash::Device,
        made: &mut HostBuffer,
        allocator: Option<&vk::AllocationCallbacks>,
    ) -> VkResult<()> {
        // SAFETY: the buffer is new, and Vulkan gives every such buffer a coherent memory type.
        unsafe {
            let types = self.instance.next.get_physical_device_memory_properties(self.physical);
            let needs = device.get_buffer_memory_requirements(made.buffer);
            let mut result = Err(vk::Result::ERROR_OUT_OF_DEVICE_MEMORY);
            // Shaders read it far more often than it is written, so the device's memory comes first.
            for place in [Memory::DEVICE_LOCAL, Memory::empty()] {
                let wanted = place | Memory::HOST_VISIBLE | Memory::HOST_COHERENT;
                let fits = |&index: &u32| {
                    needs.memory_type_bits >> index & 1 != 0
                        && types.memory_types[index as usize].property_flags.contains(wanted)
                };
                if let (Err(_), Some(index)) = (result, (0..types.memory_type_count).find(fits)) {
                    let mut flags = vk::MemoryAllocateFlagsInfo::default()
                        .flags(vk::MemoryAllocateFlags::DEVICE_ADDRESS);
                    let info = vk::MemoryAllocateInfo::default().push_next(&mut flags);
                    let info = info.allocation_size(needs.size).memory_type_index(index);
                    result = device.allocate_memory(&info, allocator);
                }
            }
            made.memory = result?;
            device.bind_buffer_memory(made.buffer, made.memory, 0)?;
            let start = device.map_memory(made.memory, 0, vk::WHOLE_SIZE, Default::default())?;
            made.start = NonNull::new(start.cast()).ok_or(vk::Result::ERROR_MEMORY_MAP_FAILED)?;
            made.start.write_bytes(0, made.size);
            let info = vk::BufferDeviceAddressInfo::default().buffer(made.buffer);
            made.address = device.get_buffer_device_address(&info);
        }
        Ok(())
    }
}

impl HostBuffer {
    /// # Safety
    /// It is not destroyed, and nothing else uses those bytes.
    pub unsafe fn write(&self, offset: usize, bytes: &[u8]) {
        assert!(offset + bytes.len() <= self.size);
        // SAFETY: the bytes are within the mapping.
        unsafe {
            self.start.as_ptr().add(offset).copy_from_nonoverlapping(bytes.as_ptr(), bytes.len())
        }
    }

    /// # Safety
    /// It was made with this device and this allocator, and is not used again.
    pub unsafe fn destroy(
        &self,
        device: &ash::Device,
        allocator: Option<&vk::AllocationCallbacks>,
    ) {
        // SAFETY: both are unused, and a null memory is ignored.
        unsafe {
            device.destroy_buffer(self.buffer, allocator);
            device.free_memory(self.memory, allocator);
        }
    }
}
