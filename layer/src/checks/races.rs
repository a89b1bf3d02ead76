//! The table in which shaders look for races. Whatever a barrier has ordered is cleared from it.

use ash::vk;
use dashmap::DashSet;
use ferry_translator::internal::RACE_TABLE_BYTES;
use parking_lot::Mutex;

use super::memory::Block;
use crate::failure::Failure;

#[derive(Default)]
pub struct Races {
    table: Mutex<Option<Block>>,
    /// The command buffers that have had no barrier since they last cleared it.
    unordered: DashSet<vk::CommandBuffer>,
}

impl Races {
    /// Its address.
    pub fn table(
        &self,
        allocate: impl FnOnce(usize) -> Result<Block, Failure>,
    ) -> Result<u64, Failure> {
        let mut table = self.table.lock();
        let block = table.map_or_else(|| allocate(RACE_TABLE_BYTES as usize), Ok)?;
        Ok(table.insert(block).address)
    }

    /// Any barrier counts for all memory, and so does the start of a command buffer.
    pub fn note_barrier(&self, commands: vk::CommandBuffer) {
        self.unordered.remove(&commands);
    }

    /// A barrier may be inside a render pass, so the table is cleared only here.
    ///
    /// # Safety
    /// The command buffer is recording, and may dispatch.
    pub unsafe fn before_dispatch(&self, below: &ash::Device, commands: vk::CommandBuffer) {
        let table = *self.table.lock();
        let Some(table) = table.filter(|_| self.unordered.insert(commands)) else { return };
        let (stages, access) = (
            vk::PipelineStageFlags::ALL_COMMANDS,
            vk::AccessFlags::MEMORY_READ | vk::AccessFlags::MEMORY_WRITE,
        );
        let all = [vk::MemoryBarrier::default().src_access_mask(access).dst_access_mask(access)];
        // SAFETY: a dispatch is outside any render pass, on a queue that can also fill buffers.
        unsafe {
            let barrier = || {
                below.cmd_pipeline_barrier(
                    commands,
                    stages,
                    stages,
                    Default::default(),
                    &all,
                    &[],
                    &[],
                )
            };
            barrier();
            below.cmd_fill_buffer(commands, table.buffer, table.offset, RACE_TABLE_BYTES.into(), 0);
            barrier();
        }
    }
}
