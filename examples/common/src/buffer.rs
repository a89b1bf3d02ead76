//! Buffers that the host can read.

use super::Device;
use anyhow::Result;
use ash::vk;

/// A mapped buffer that lives as long as its device.
#[derive(Clone, Copy)]
pub struct Buffer<'a> {
    pub raw: vk::Buffer,
    /// 0 unless its usage has `SHADER_DEVICE_ADDRESS`.
    pub address: vk::DeviceAddress,
    mapped: *mut [u8],
    device: std::marker::PhantomData<&'a ash::Device>,
}

impl Device<'_> {
    /// Makes a buffer that holds `contents`.
    pub fn buffer(&self, contents: &[u8], usage: vk::BufferUsageFlags) -> Result<Buffer<'_>> {
        let info = vk::BufferCreateInfo::default().size(contents.len().max(1) as u64).usage(usage);
        let host = vk::MemoryPropertyFlags::HOST_VISIBLE | vk::MemoryPropertyFlags::HOST_COHERENT;
        let has_address = usage.contains(vk::BufferUsageFlags::SHADER_DEVICE_ADDRESS);
        // SAFETY: the memory is new, and at least as large as `contents`.
        unsafe {
            let raw = self.own(self.create_buffer(&info, None)?, ash::Device::destroy_buffer);
            let needs = self.get_buffer_memory_requirements(raw);
            let memory = self.allocate_for(needs, host, has_address)?;
            self.bind_buffer_memory(raw, memory, 0)?;
            let start = self.map_memory(memory, 0, vk::WHOLE_SIZE, Default::default())?.cast();
            std::ptr::copy_nonoverlapping(contents.as_ptr(), start, contents.len());
            let mapped = std::ptr::slice_from_raw_parts_mut(start, contents.len());
            let info = vk::BufferDeviceAddressInfo::default().buffer(raw);
            let address = if has_address { self.get_buffer_device_address(&info) } else { 0 };
            Ok(Buffer { raw, address, mapped, device: Default::default() })
        }
    }
}

impl Buffer<'_> {
    /// A copy of what the buffer holds now.
    pub fn read(&self) -> Vec<u8> {
        // SAFETY: the mapping lasts as long as the device, and `submit` waits for its writes.
        unsafe { &*self.mapped }.to_vec()
    }

    /// Replaces the bytes from `offset` on.
    pub fn write(&self, offset: usize, bytes: &[u8]) {
        // SAFETY: as in `read`. A buffer stays on its thread, and lends no reference.
        let contents = unsafe { &mut *self.mapped };
        contents[offset..][..bytes.len()].copy_from_slice(bytes);
    }

    /// The whole buffer, for a descriptor.
    pub fn descriptor(&self) -> vk::DescriptorBufferInfo {
        vk::DescriptorBufferInfo::default().buffer(self.raw).range(vk::WHOLE_SIZE)
    }
}
