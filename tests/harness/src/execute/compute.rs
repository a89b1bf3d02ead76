//! A dispatch.

use super::shader::Shader;
use crate::gpu::{Device, Sets};
use anyhow::Result;
use ash::vk;

/// Makes the pipeline, and returns what records the dispatch.
pub fn prepare<'a>(
    device: &'a Device<'a>,
    shader: &Shader,
    sets: Sets,
    [x, y, z]: [u32; 3],
    wave_size: Option<u32>,
) -> Result<impl Fn(vk::CommandBuffer) + use<'a>> {
    let required = vk::PipelineShaderStageRequiredSubgroupSizeCreateInfo::default();
    let mut required = wave_size.map(|size| required.required_subgroup_size(size));
    let mut stage = shader.stage_info();
    if let Some(required) = &mut required {
        stage = stage.push_next(required);
    }
    let info = vk::ComputePipelineCreateInfo::default().stage(stage).layout(sets.layout);
    let pipeline = device.compute_pipeline(info)?;
    Ok(move |commands| {
        sets.bind(device, commands, vk::PipelineBindPoint::COMPUTE, pipeline);
        // SAFETY: `commands` is recording, with a pipeline bound.
        unsafe { device.cmd_dispatch(commands, x, y, z) }
    })
}

/// `again` says whether a barrier comes before a second dispatch, if there is one.
pub fn repeat<'a>(
    device: &'a Device<'a>,
    dispatch: impl Fn(vk::CommandBuffer) + 'a,
    again: Option<bool>,
) -> impl Fn(vk::CommandBuffer) + 'a {
    move |commands| {
        dispatch(commands);
        if again == Some(true) {
            let access = vk::AccessFlags::SHADER_READ | vk::AccessFlags::SHADER_WRITE;
            let all = vk::MemoryBarrier::default().src_access_mask(access).dst_access_mask(access);
            let (stage, flags) = (vk::PipelineStageFlags::COMPUTE_SHADER, Default::default());
            // SAFETY: `commands` is recording.
            unsafe { device.cmd_pipeline_barrier(commands, stage, stage, flags, &[all], &[], &[]) }
        }
        again.into_iter().for_each(|_| dispatch(commands));
    }
}
