//! What the create infos of all kinds of pipeline have in common.

use std::ffi::c_void;

use ash::vk::{self, PipelineShaderStageCreateInfo as StageInfo};

use super::graphics;
use super::pixel_state::PixelState;
use crate::device::Device;
use crate::shader::{PipelineContext, Translated};
use crate::vulkan::{self, Chain};

/// The fields that every kind has.
pub struct Common<'a> {
    pub p_next: &'a mut *const c_void,
    pub flags: &'a mut vk::PipelineCreateFlags,
    pub base_index: &'a mut i32,
    pub layout: vk::PipelineLayout,
}

/// The `unsafe` methods need a create info that follows Vulkan's valid usage.
pub trait PipelineInfo<'a>: Copy {
    /// The result when a shader is at fault.
    const ON_INVALID: vk::Result = vk::Result::ERROR_UNKNOWN;

    fn common(&mut self) -> Common<'_>;

    unsafe fn stages(&self, chain: &Chain) -> &[StageInfo<'a>];

    /// # Safety
    /// `stages` is as long as the original, and outlives the use of the create info.
    unsafe fn set_stages(&mut self, stages: &[StageInfo]);

    /// The fixed-function state that all stages share.
    unsafe fn context(&self, _: &Device, _: &Chain, _: vk::ShaderStageFlags) -> PipelineContext {
        PipelineContext::default()
    }

    /// Changes the state that a pixel shader's outputs call for.
    ///
    /// # Safety
    /// The result outlives the use of the create info.
    unsafe fn fit_pixel_shader(&mut self, _: &Device, _: &Chain, _: &Translated) -> PixelState<'a> {
        PixelState::default()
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
    const ON_INVALID: vk::Result = vk::Result::ERROR_INVALID_SHADER_NV;

    common!();

    unsafe fn stages(&self, _: &Chain) -> &[StageInfo<'a>] {
        std::slice::from_ref(&self.stage)
    }

    unsafe fn set_stages(&mut self, stages: &[StageInfo]) {
        // SAFETY: there is one stage, and only its lifetime is cast.
        self.stage = unsafe { stages.as_ptr().cast::<StageInfo<'a>>().read() };
    }
}

impl<'a> PipelineInfo<'a> for vk::GraphicsPipelineCreateInfo<'a> {
    const ON_INVALID: vk::Result = vk::Result::ERROR_INVALID_SHADER_NV;

    common!();

    unsafe fn stages(&self, chain: &Chain) -> &[StageInfo<'a>] {
        let count = if graphics::has_shaders(self, chain) { self.stage_count } else { 0 };
        // SAFETY: the stages are valid where they are not ignored.
        unsafe { vulkan::slice(self.p_stages, count as usize) }
    }

    unsafe fn set_stages(&mut self, stages: &[StageInfo]) {
        if !stages.is_empty() {
            self.p_stages = stages.as_ptr().cast();
        }
    }

    unsafe fn context(
        &self,
        device: &Device,
        chain: &Chain,
        stages: vk::ShaderStageFlags,
    ) -> PipelineContext {
        // SAFETY: the create info is valid, and `chain` is its own.
        unsafe { graphics::State::new(self, chain, stages) }.context(device)
    }

    unsafe fn fit_pixel_shader(
        &mut self,
        device: &Device,
        chain: &Chain,
        shader: &Translated,
    ) -> PixelState<'a> {
        // SAFETY: the create info is valid, `chain` is its own, and the caller keeps the result.
        unsafe { PixelState::apply(self, device, chain, shader) }
    }
}

macro_rules! with_stage_array {
    ($($info:ident),*) => {$(
        impl<'a> PipelineInfo<'a> for vk::$info<'a> {
            common!();

            unsafe fn stages(&self, _: &Chain) -> &[StageInfo<'a>] {
                // SAFETY: `stageCount` counts the stages at `pStages`.
                unsafe { vulkan::slice(self.p_stages, self.stage_count as usize) }
            }

            unsafe fn set_stages(&mut self, stages: &[StageInfo]) {
                if !stages.is_empty() {
                    self.p_stages = stages.as_ptr().cast();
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
