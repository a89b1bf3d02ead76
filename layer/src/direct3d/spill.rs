//! A command buffer's memory for root arguments that do not fit in push constants.

use ash::prelude::VkResult;
use ash::vk;

use super::host_buffer::{HostBuffer, HostMemory};

/// It holds the largest root signature.
const FIRST_BUFFER_BYTES: usize = 16 << 10;
const ALIGNMENT: usize = 16;

/// Each buffer is twice the one before, so that even a long recording has few allocations.
#[derive(Default)]
pub struct SpillMemory {
    buffers: Vec<HostBuffer>,
    current: usize,
    used: usize,
}

impl SpillMemory {
    /// Gives the address of a new copy of `bytes`, so that earlier draws keep theirs.
    ///
    /// # Safety
    /// `device` has this `memory` and is the same in every call, and the command buffer is recording.
    pub unsafe fn append(
        &mut self,
        device: &ash::Device,
        memory: &HostMemory,
        bytes: &[u8],
    ) -> VkResult<vk::DeviceAddress> {
        if self.buffers.get(self.current).is_some_and(|it| self.used + bytes.len() > it.size) {
            (self.current, self.used) = (self.current + 1, 0);
        }
        if self.current == self.buffers.len() {
            // SAFETY: the device has addresses, or there would be no recording.
            self.buffers.push(unsafe {
                memory.allocate(device, FIRST_BUFFER_BYTES << self.current, None)
            }?);
        }
        let (buffer, offset) = (&self.buffers[self.current], self.used);
        self.used += bytes.len().next_multiple_of(ALIGNMENT);
        // SAFETY: no command that is still to run has these bytes.
        unsafe { buffer.write(offset, bytes) };
        Ok(buffer.address + offset as u64)
    }

    /// Keeps the buffers for the next recording.
    pub fn rewind(&mut self) {
        (self.current, self.used) = (0, 0);
    }

    /// # Safety
    /// The command buffer is not pending.
    pub unsafe fn release(&mut self, device: &ash::Device) {
        // SAFETY: only that command buffer used them, and they were made without an allocator.
        std::mem::take(self).buffers.iter().for_each(|it| unsafe { it.destroy(device, None) });
    }
}
