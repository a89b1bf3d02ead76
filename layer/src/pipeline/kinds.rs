//! What the create infos of all kinds of pipeline have in common.

use std::ffi::c_void;

use ash::vk::{self, PipelineShaderStageCreateInfo as StageInfo};

use super::graphics;
use crate::device::Device;
use crate::shader::Surroundings;
use crate::vulkan::{self, Chain};

/// The fields that every kind has.
pub struct Common<'a> {
    pub p_next: &'a mut *const c_void,
    pub flags: &'a mut vk::PipelineCreateFlags,
    pub base_index: &'a mut i32,
    pub layout: vk::PipelineLayout,
}

pub trait PipelineInfo<'a>: Copy {
    /// The result when a shader is at fault.
    const ON_FAULT: vk::Result = vk::Result::ERROR_UNKNOWN;

    fn common(&mut self) -> Common<'_>;

    unsafe fn stages(&self, chain: &Chain) -> &[StageInfo<'a>];

    /// `stages` is as long as the original, and outlives the use of the create info.
    fn set_stages(&mut self, stages: &[StageInfo<'a>]);

    /// The fixed-function state that all stages share.
    unsafe fn surroundings(&self, _: &Device, _: &Chain, _: vk::ShaderStageFlags) -> Surroundings {
        Surroundings::default()
    }
}

macro_rules! common {
    () => {
        fn common(&mut self) -> Common<'_> {
            let Self { p_next, flags, base_pipeline_index: base_index, layout, .. } = self;
            Common { p_next, flags, base_index, layout: *layout }
        }
    };
}

impl<'a> PipelineInfo<'a> for vk::ComputePipelineCreateInfo<'a> {
    const ON_FAULT: vk::Result = vk::Result::ERROR_INVALID_SHADER_NV;

    common!();

    unsafe fn stages(&self, _: &Chain) -> &[StageInfo<'a>] {
        std::slice::from_ref(&self.stage)
    }

    fn set_stages(&mut self, stages: &[StageInfo<'a>]) {
        self.stage = stages[0];
    }
}

impl<'a> PipelineInfo<'a> for vk::GraphicsPipelineCreateInfo<'a> {
    const ON_FAULT: vk::Result = vk::Result::ERROR_INVALID_SHADER_NV;

    common!();

    unsafe fn stages(&self, chain: &Chain) -> &[StageInfo<'a>] {
        let count = if graphics::has_shaders(self, chain) { self.stage_count } else { 0 };
        // SAFETY: the stages are valid where they are not ignored.
        unsafe { vulkan::slice(self.p_stages, count as usize) }
    }

    fn set_stages(&mut self, stages: &[StageInfo<'a>]) {
        if !stages.is_empty() {
            self.p_stages = stages.as_ptr();
        }
    }

    unsafe fn surroundings(
        &self,
        device: &Device,
        chain: &Chain,
        stages: vk::ShaderStageFlags,
    ) -> Surroundings {
        // SAFETY: the caller's promise.
        unsafe { graphics::State::new(self, chain, stages) }.surroundings(device)
    }
}

macro_rules! with_stage_array {
    ($($info:ident),*) => {$(
        impl<'a> PipelineInfo<'a> for vk::$info<'a> {
            common!();

            unsafe fn stages(&self, _: &Chain) -> &[StageInfo<'a>] {
                // SAFETY: the caller's promise.
                unsafe { vulkan::slice(self.p_stages, self.stage_count as usize) }
            }

            fn set_stages(&mut self, stages: &[StageInfo<'a>]) {
                if !stages.is_empty() {
                    self.p_stages = stages.as_ptr();
                }
            }
        }
    )*};
}

with_stage_array!(
    RayTracingPipelineCreateInfoKHR,
    RayTracingPipelineCreateInfoNV,
    ExecutionGraphPipelineCreateInfoAMDX
);

/// A pipeline's flags, which a structure in its chain replaces.
pub fn flags(own: vk::PipelineCreateFlags, chain: &Chain) -> vk::PipelineCreateFlags {
    // The low bits of the wide flags have the meanings of the old ones.
    let wide = chain.find::<vk::PipelineCreateFlags2CreateInfoKHR>();
    wide.map_or(own, |wide| vk::PipelineCreateFlags::from_raw(wide.flags.as_raw() as u32))
}
