//! Ordinary Vulkan pipelines, whose shaders happen to be DXIL.

use crate::image::Image;
use anyhow::Result;
use ash::vk;
use ferry_example_common::{Device, Sets};

/// Ferry's default bindings for `b0`, `t0`, `u0` and `s0`.
pub const CBV: u32 = 0;
pub const SRV: u32 = 1000;
pub const UAV: u32 = 2000;
pub const SAMPLER: u32 = 3000;

fn stage(
    device: &Device,
    stage: vk::ShaderStageFlags,
    dxil: &[u8],
) -> Result<vk::PipelineShaderStageCreateInfo<'static>> {
    let words = ferry_ext::code_words(dxil);
    let info = vk::ShaderModuleCreateInfo::default().code(&words);
    // SAFETY: with the extension, DXIL is valid code.
    let module = unsafe { device.create_shader_module(&info, None) }?;
    device.own(module, ash::Device::destroy_shader_module);
    Ok(vk::PipelineShaderStageCreateInfo::default().stage(stage).module(module).name(c"main"))
}

/// Runs a compute shader, and waits for it.
pub fn dispatch(device: &Device, dxil: &[u8], sets: &Sets, [x, y]: [u32; 2]) -> Result<()> {
    let stage = stage(device, vk::ShaderStageFlags::COMPUTE, dxil)?;
    let info = vk::ComputePipelineCreateInfo::default().stage(stage).layout(sets.layout);
    let pipeline = device.compute_pipeline(info)?;
    device.submit(|commands| {
        sets.bind(device, commands, vk::PipelineBindPoint::COMPUTE, pipeline);
        // SAFETY: `commands` is recording, with a pipeline bound.
        unsafe { device.cmd_dispatch(commands, x, y, 1) }
    })
}

/// One draw into cleared targets.
pub struct Pass<'a> {
    pub vertex_shader: &'a [u8],
    pub depth: &'a Image,
    /// The pixel shader and its target.
    pub color: Option<(&'a [u8], &'a Image)>,
}

impl Pass<'_> {
    /// Draws, and waits for it.
    pub fn draw(&self, device: &Device, sets: &Sets, vertices: u32, instances: u32) -> Result<()> {
        let pipeline = self.pipeline(device, sets)?;
        let black = vk::ClearValue { color: vk::ClearColorValue { float32: [0.0, 0.0, 0.0, 1.0] } };
        let far =
            vk::ClearValue { depth_stencil: vk::ClearDepthStencilValue { depth: 1.0, stencil: 0 } };
        let color = self.color.map(|(_, image)| image.cleared_to(black));
        let depth = self.depth.cleared_to(far);
        let info =
            vk::RenderingInfo::default().render_area(self.depth.extent.into()).layer_count(1);
        let info = info.color_attachments(color.as_slice()).depth_attachment(&depth);
        // SAFETY: `commands` is recording, and the pipeline was made for these targets.
        device.submit(|commands| unsafe {
            device.cmd_begin_rendering(commands, &info);
            sets.bind(device, commands, vk::PipelineBindPoint::GRAPHICS, pipeline);
            device.cmd_draw(commands, vertices, instances, 0, 0);
            device.cmd_end_rendering(commands);
        })
    }

    fn pipeline(&self, device: &Device, sets: &Sets) -> Result<vk::Pipeline> {
        let mut stages = vec![stage(device, vk::ShaderStageFlags::VERTEX, self.vertex_shader)?];
        if let Some((pixel_shader, _)) = self.color {
            stages.push(stage(device, vk::ShaderStageFlags::FRAGMENT, pixel_shader)?);
        }
        // A negative height makes y point up, as in Direct3D.
        let (width, height) = (self.depth.extent.width as f32, self.depth.extent.height as f32);
        let viewports =
            [vk::Viewport::default().y(height).width(width).height(-height).max_depth(1.0)];
        let scissors = [self.depth.extent.into()];
        let viewport = vk::PipelineViewportStateCreateInfo::default()
            .viewports(&viewports)
            .scissors(&scissors);
        let no_vertex_buffers = Default::default();
        let triangles = vk::PipelineInputAssemblyStateCreateInfo::default()
            .topology(vk::PrimitiveTopology::TRIANGLE_LIST);
        let filled = vk::PipelineRasterizationStateCreateInfo::default().line_width(1.0);
        let one_sample = vk::PipelineMultisampleStateCreateInfo::default()
            .rasterization_samples(vk::SampleCountFlags::TYPE_1);
        let nearest_wins = vk::PipelineDepthStencilStateCreateInfo::default()
            .depth_test_enable(true)
            .depth_write_enable(true)
            .depth_compare_op(vk::CompareOp::LESS);
        let format = self.color.map(|(_, image)| image.format);
        let opaque = vk::PipelineColorBlendAttachmentState::default();
        let opaque = format.map(|_| opaque.color_write_mask(vk::ColorComponentFlags::RGBA));
        let blend = vk::PipelineColorBlendStateCreateInfo::default().attachments(opaque.as_slice());
        let mut formats = vk::PipelineRenderingCreateInfo::default()
            .color_attachment_formats(format.as_slice())
            .depth_attachment_format(self.depth.format);
        let info = vk::GraphicsPipelineCreateInfo::default()
            .push_next(&mut formats)
            .layout(sets.layout)
            .stages(&stages)
            .vertex_input_state(&no_vertex_buffers)
            .input_assembly_state(&triangles)
            .viewport_state(&viewport)
            .rasterization_state(&filled)
            .multisample_state(&one_sample)
            .depth_stencil_state(&nearest_wins)
            .color_blend_state(&blend);
        device.graphics_pipeline(info)
    }
}
