//! Times commands by the device's timestamps.

use anyhow::{Result, ensure};
use ash::vk::{self, AccessFlags as Access, PipelineStageFlags as Stages};
use ferry_harness::gpu::Device;

pub struct Timer<'a> {
    device: &'a Device<'a>,
    queries: vk::QueryPool,
    tick_seconds: f64,
}

impl<'a> Timer<'a> {
    pub fn new(device: &'a Device<'a>) -> Result<Self> {
        let limits = device.instance.properties().limits;
        ensure!(limits.timestamp_compute_and_graphics != 0, "the device has no timestamps");
        let info = vk::QueryPoolCreateInfo::default().query_type(vk::QueryType::TIMESTAMP);
        // SAFETY: the info struct is complete.
        let queries = unsafe { device.create_query_pool(&info.query_count(2), None) }?;
        device.own(queries, ash::Device::destroy_query_pool);
        Ok(Self { device, queries, tick_seconds: f64::from(limits.timestamp_period) * 1e-9 })
    }

    /// The mean of `repeats` runs, one after another, that follow one to warm up.
    pub fn seconds(&self, repeats: u32, record: impl Fn(vk::CommandBuffer)) -> Result<f64> {
        let Self { device, queries, .. } = *self;
        let written = vk::MemoryBarrier::default().src_access_mask(Access::MEMORY_WRITE);
        let written = [written.dst_access_mask(Access::MEMORY_READ | Access::MEMORY_WRITE)];
        let all = Stages::ALL_COMMANDS;
        // SAFETY: `commands` is recording, and each query is reset before it is written.
        device.submit(|commands| unsafe {
            device.cmd_reset_query_pool(commands, queries, 0, 2);
            for (query, runs) in [(0, 1), (1, repeats)] {
                for _ in 0..runs {
                    record(commands);
                    device.cmd_pipeline_barrier(
                        commands,
                        all,
                        all,
                        Default::default(),
                        &written,
                        &[],
                        &[],
                    );
                }
                device.cmd_write_timestamp(commands, Stages::BOTTOM_OF_PIPE, queries, query);
            }
        })?;
        let mut ticks = [0u64; 2];
        let flags = vk::QueryResultFlags::TYPE_64 | vk::QueryResultFlags::WAIT;
        // SAFETY: both queries were written.
        unsafe { device.get_query_pool_results(queries, 0, &mut ticks, flags) }?;
        ensure!(ticks[1] > ticks[0], "the device's clock did not advance");
        Ok((ticks[1] - ticks[0]) as f64 * self.tick_seconds / f64::from(repeats))
    }
}
