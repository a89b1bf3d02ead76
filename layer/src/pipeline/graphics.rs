//! The fixed-function state that changes a shader.
//!
//! Vulkan ignores many of a graphics create info's pointers, and an ignored one may dangle. Each is
//! read here only when the part of the pipeline that has it is being created, and needs it.

use std::sync::Arc;

use ash::vk::{self, DynamicState as Dynamic, GraphicsPipelineLibraryFlagsEXT as Parts};

use super::flags;
use crate::device::Device;
use crate::shader::PipelineContext;
use crate::vulkan::{self, Chain};

const SECOND_SOURCE: [vk::BlendFactor; 4] = [
    vk::BlendFactor::SRC1_COLOR,
    vk::BlendFactor::ONE_MINUS_SRC1_COLOR,
    vk::BlendFactor::SRC1_ALPHA,
    vk::BlendFactor::ONE_MINUS_SRC1_ALPHA,
];

/// The parts of a pipeline that this create info describes, as opposed to its libraries.
fn parts(info: &vk::GraphicsPipelineCreateInfo, chain: &Chain) -> Parts {
    if let Some(library) = chain.find::<vk::GraphicsPipelineLibraryCreateInfoEXT>() {
        return library.flags;
    }
    let links = chain.find::<vk::PipelineLibraryCreateInfoKHR>();
    let is_library =
        flags::effective(info.flags, chain).contains(vk::PipelineCreateFlags::LIBRARY_KHR);
    if is_library || links.is_some_and(|links| links.library_count > 0) {
        return Parts::empty();
    }
    Parts::VERTEX_INPUT_INTERFACE
        | Parts::PRE_RASTERIZATION_SHADERS
        | Parts::FRAGMENT_SHADER
        | Parts::FRAGMENT_OUTPUT_INTERFACE
}

pub fn has_shaders(info: &vk::GraphicsPipelineCreateInfo, chain: &Chain) -> bool {
    parts(info, chain).intersects(Parts::PRE_RASTERIZATION_SHADERS | Parts::FRAGMENT_SHADER)
}

/// A valid create info.
pub struct State<'a> {
    info: &'a vk::GraphicsPipelineCreateInfo<'a>,
    chain: &'a Chain<'a>,
    parts: Parts,
    stages: vk::ShaderStageFlags,
    dynamic: &'a [Dynamic],
}

impl<'a> State<'a> {
    pub unsafe fn new(
        info: &'a vk::GraphicsPipelineCreateInfo<'a>,
        chain: &'a Chain<'a>,
        stages: vk::ShaderStageFlags,
    ) -> Self {
        // SAFETY: this pointer is never ignored.
        let dynamic = unsafe {
            let state = info.p_dynamic_state.as_ref();
            state.map(|state| vulkan::slice(state.p_dynamic_states, state.dynamic_state_count as _))
        };
        Self {
            info,
            chain,
            parts: parts(info, chain),
            stages,
            dynamic: dynamic.unwrap_or_default(),
        }
    }

    pub fn context(&self, device: &Device) -> PipelineContext {
        let draws_points = self.topology().is_none_or(|it| it == vk::PrimitiveTopology::POINT_LIST)
            || self.polygon_mode().is_none_or(|it| it == vk::PolygonMode::POINT);
        let mut known = PipelineContext { draws_points, ..PipelineContext::default() };
        if self.stages.contains(vk::ShaderStageFlags::FRAGMENT) && !self.discards_primitives() {
            known.sample_count = self.sample_count();
            known.dual_source_blending = self.dual_source_blending(device);
        }
        if self.stages.contains(vk::ShaderStageFlags::GEOMETRY) {
            known.rasterized_stream = self.rasterized_stream().unwrap_or(0);
        }
        known.attributes = self.attributes();
        known
    }

    /// Follows a pointer if `part` is being created and the state wanted from it is not dynamic.
    fn fixed<T>(&self, part: Parts, wanted: Dynamic, state: *const T) -> Option<&'a T> {
        let is_used = self.parts.contains(part) && !self.dynamic.contains(&wanted);
        // SAFETY: callers have ruled out the other reasons for which Vulkan ignores the pointer.
        if is_used { unsafe { state.as_ref() } } else { None }
    }

    fn attributes(&self) -> Option<Arc<[u32]>> {
        let state = self
            .stages
            .contains(vk::ShaderStageFlags::VERTEX)
            .then_some(self.info.p_vertex_input_state)?;
        let state = self.fixed(Parts::VERTEX_INPUT_INTERFACE, Dynamic::VERTEX_INPUT_EXT, state)?;
        let count = state.vertex_attribute_description_count as usize;
        // SAFETY: the attributes of a state that is in use are valid.
        let attributes = unsafe { vulkan::slice(state.p_vertex_attribute_descriptions, count) };
        Some(attributes.iter().map(|it| it.location).collect())
    }

    fn topology(&self) -> Option<vk::PrimitiveTopology> {
        if !self.stages.contains(vk::ShaderStageFlags::VERTEX) {
            // A mesh pipeline has no input assembly, and its shader names its own topology.
            return Some(vk::PrimitiveTopology::TRIANGLE_LIST);
        }
        let state = self.info.p_input_assembly_state;
        Some(
            self.fixed(Parts::VERTEX_INPUT_INTERFACE, Dynamic::PRIMITIVE_TOPOLOGY, state)?.topology,
        )
    }

    fn rasterization(
        &self,
        wanted: Dynamic,
    ) -> Option<&vk::PipelineRasterizationStateCreateInfo<'a>> {
        self.fixed(Parts::PRE_RASTERIZATION_SHADERS, wanted, self.info.p_rasterization_state)
    }

    fn polygon_mode(&self) -> Option<vk::PolygonMode> {
        Some(self.rasterization(Dynamic::POLYGON_MODE_EXT)?.polygon_mode)
    }

    fn discards_primitives(&self) -> bool {
        let state = self.rasterization(Dynamic::RASTERIZER_DISCARD_ENABLE);
        state.is_some_and(|state| state.rasterizer_discard_enable != vk::FALSE)
    }

    fn rasterized_stream(&self) -> Option<u32> {
        let state = self.rasterization(Dynamic::RASTERIZATION_STREAM_EXT)?;
        // SAFETY: the chain of a state that is in use is valid.
        let chain = unsafe { Chain::new(state.p_next) };
        let stream = chain.find::<vk::PipelineRasterizationStateStreamCreateInfoEXT>()?;
        Some(stream.rasterization_stream)
    }

    fn sample_count(&self) -> Option<u32> {
        let state = self.info.p_multisample_state;
        let state =
            self.fixed(Parts::FRAGMENT_SHADER, Dynamic::RASTERIZATION_SAMPLES_EXT, state)?;
        Some(state.rasterization_samples.as_raw())
    }

    /// The multisample state, if this create info alone has a say in alpha-to-coverage.
    pub fn own_multisampling(&self) -> Option<&'a vk::PipelineMultisampleStateCreateInfo<'a>> {
        let parts = Parts::FRAGMENT_SHADER | Parts::FRAGMENT_OUTPUT_INTERFACE;
        self.fixed(parts, Dynamic::ALPHA_TO_COVERAGE_ENABLE_EXT, self.info.p_multisample_state)
    }

    /// Whether this create info turns alpha-to-coverage on, or lets commands do so.
    pub fn may_convert_alpha(&self) -> bool {
        let (wanted, state) =
            (Dynamic::ALPHA_TO_COVERAGE_ENABLE_EXT, self.info.p_multisample_state);
        !self.discards_primitives()
            && (self.dynamic.contains(&wanted)
                || self
                    .fixed(Parts::FRAGMENT_SHADER, wanted, state)
                    .is_some_and(|it| it.alpha_to_coverage_enable != vk::FALSE))
    }

    /// Whether depth clamping is off for good, and a viewport's range may be narrower than 0 to 1.
    pub fn lacks_depth_clamp(&self) -> bool {
        let state = self.rasterization(Dynamic::DEPTH_CLAMP_ENABLE_EXT);
        state.is_some_and(|state| state.depth_clamp_enable == vk::FALSE)
            && !self.discards_primitives()
            && self.viewports().is_none_or(|all| {
                all.iter().any(|it| {
                    it.min_depth.min(it.max_depth) > 0.0 || it.min_depth.max(it.max_depth) < 1.0
                })
            })
    }

    fn viewports(&self) -> Option<&'a [vk::Viewport]> {
        if self.dynamic.contains(&Dynamic::VIEWPORT_WITH_COUNT) {
            return None;
        }
        let state = self.info.p_viewport_state;
        let state = self.fixed(Parts::PRE_RASTERIZATION_SHADERS, Dynamic::VIEWPORT, state)?;
        // SAFETY: the viewports are valid where they are not dynamic.
        Some(unsafe { vulkan::slice(state.p_viewports, state.viewport_count as _) })
    }

    fn dual_source_blending(&self, device: &Device) -> Option<bool> {
        let output = Parts::FRAGMENT_OUTPUT_INTERFACE;
        if self.parts.contains(output) && !self.has_color_attachments(device) {
            return Some(false);
        }
        let state = self.info.p_color_blend_state;
        let state = self.fixed(output, Dynamic::COLOR_BLEND_EQUATION_EXT, state)?;
        // SAFETY: the attachments are valid where their equation is not dynamic.
        let attachments =
            unsafe { vulkan::slice(state.p_attachments, state.attachment_count as _) };
        Some(attachments.first().is_some_and(|first| {
            let may_blend = first.blend_enable != vk::FALSE
                || self.dynamic.contains(&Dynamic::COLOR_BLEND_ENABLE_EXT);
            let color = [first.src_color_blend_factor, first.dst_color_blend_factor];
            let alpha = [first.src_alpha_blend_factor, first.dst_alpha_blend_factor];
            may_blend && color.iter().chain(&alpha).any(|factor| SECOND_SOURCE.contains(factor))
        }))
    }

    fn has_color_attachments(&self, device: &Device) -> bool {
        if self.info.render_pass != vk::RenderPass::null() {
            let subpasses = device.render_passes.get(&self.info.render_pass);
            return subpasses.is_some_and(|all| all.get(self.info.subpass as usize) == Some(&true));
        }
        self.chain.find::<vk::PipelineRenderingCreateInfo>().is_some_and(|rendering| {
            let count = rendering.color_attachment_count as usize;
            // SAFETY: the formats are valid where the fragment output is being created.
            let formats = unsafe { vulkan::slice(rendering.p_color_attachment_formats, count) };
            formats.iter().any(|&format| format != vk::Format::UNDEFINED)
        })
    }
}
