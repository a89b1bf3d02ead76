//! Buffers that the host can read.

use super::Device;
use anyhow::Result;
use ash::vk;

/// A mapped buffer that lives as long as its device.
#[derive(Clone, Copy)]
pub struct Buffer<'a> {
    pub raw: vk::Buffer,
    mapped: *const [u8],
    device: std::marker::PhantomData<&'a ash::Device>,
}

impl Device<'_> {
    /// Makes a buffer that holds `contents`.
    pub fn buffer(&self, contents: &[u8], usage: vk::BufferUsageFlags) -> Result<Buffer<'_>> {
        let info = vk::BufferCreateInfo::default().size(contents.len().max(1) as u64).usage(usage);
        let host = vk::MemoryPropertyFlags::HOST_VISIBLE | vk::MemoryPropertyFlags::HOST_COHERENT;
        // SAFETY: the memory is new, and at least as large as `contents`.
        unsafe {
            let raw = self.own(self.create_buffer(&info, None)?, ash::Device::destroy_buffer);
            let memory = self.allocate(self.get_buffer_memory_requirements(raw), host)?;
            self.bind_buffer_memory(raw, memory, 0)?;
            let start = self.map_memory(memory, 0, vk::WHOLE_SIZE, Default::default())?.cast();
            std::ptr::copy_nonoverlapping(contents.as_ptr(), start, contents.len());
            let mapped = std::ptr::slice_from_raw_parts(start, contents.len());
            Ok(Buffer { raw, mapped, device: Default::default() })
        }
    }
}

impl Buffer<'_> {
    /// A copy of what the buffer holds now.
    pub fn read(&self) -> Vec<u8> {
        // SAFETY: the mapping lasts as long as the device, and `submit` waits for its writes.
        unsafe { &*self.mapped }.to_vec()
    }

    /// The whole buffer, for a descriptor.
    pub fn descriptor(&self) -> vk::DescriptorBufferInfo {
        vk::DescriptorBufferInfo::default().buffer(self.raw).range(vk::WHOLE_SIZE)
    }
}
