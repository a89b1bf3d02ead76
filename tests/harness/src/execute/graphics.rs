//! A draw, with Direct3D's conventions.

use super::Outputs;
use super::shader::Shader;
use super::targets::Targets;
use super::vertex_input::VertexInput;
use crate::gpu::{Device, Sets};
use crate::spec::{Named, Pipeline, Raster, Stage};
use anyhow::Result;
use ash::{ext, vk};

/// Makes the pipeline and its targets, and returns what records the draw.
pub(super) fn prepare<'a>(
    device: &'a Device<'a>,
    spec: &Pipeline,
    shaders: &[Shader],
    sets: Sets,
    outputs: &mut Outputs<'a>,
) -> Result<impl Fn(vk::CommandBuffer) + use<'a>> {
    let targets = Targets::new(device, spec, outputs)?;
    let vertex_shader = shaders.iter().find(|shader| shader.stage == Stage::Vertex);
    let input = vertex_shader.map(|it| VertexInput::new(device, spec, it.dxil)).transpose()?;
    let pipeline = create_pipeline(device, spec, shaders, &sets, &targets, input.as_ref())?;
    let mut streams = Vec::new();
    for name in &spec.bindings.stream_output_buffers {
        let usage = vk::BufferUsageFlags::TRANSFORM_FEEDBACK_BUFFER_EXT;
        let buffer = device.buffer(spec.buffer(name)?.bytes(), usage)?;
        outputs.add(name, 0, move || Ok(buffer.read()));
        streams.push(buffer.raw);
    }
    let [x, y, z] = spec.dispatch_parameters.dispatch_group_count;
    let mesh = ext::mesh_shader::Device::new(device.instance, device);
    Ok(move |commands| {
        targets.begin_rendering(device, commands);
        sets.bind(device, commands, vk::PipelineBindPoint::GRAPHICS, pipeline);
        capture(device, commands, &streams, || match &input {
            Some(input) => input.draw(device, commands),
            // SAFETY: a pipeline without a vertex shader has a mesh shader.
            None => unsafe { mesh.cmd_draw_mesh_tasks(commands, x, y, z) },
        });
        // SAFETY: rendering began above.
        unsafe { device.cmd_end_rendering(commands) }
    })
}

/// Records `draw` with transform feedback into `buffers`, if there are any.
fn capture(device: &Device, commands: vk::CommandBuffer, buffers: &[vk::Buffer], draw: impl Fn()) {
    if buffers.is_empty() {
        return draw();
    }
    let extension = ext::transform_feedback::Device::new(device.instance, device);
    let (extension, offsets) = (extension.fp(), vec![0; buffers.len()]);
    let bind = extension.cmd_bind_transform_feedback_buffers_ext;
    let no_counters = std::ptr::null();
    // SAFETY: the extension is enabled, and both arrays have this length.
    unsafe {
        bind(
            commands,
            0,
            buffers.len() as u32,
            buffers.as_ptr(),
            offsets.as_ptr(),
            std::ptr::null(),
        );
        (extension.cmd_begin_transform_feedback_ext)(commands, 0, 0, no_counters, std::ptr::null());
        draw();
        (extension.cmd_end_transform_feedback_ext)(commands, 0, 0, no_counters, std::ptr::null());
    }
}

fn create_pipeline(
    device: &Device,
    spec: &Pipeline,
    shaders: &[Shader],
    sets: &Sets,
    targets: &Targets,
    input: Option<&VertexInput>,
) -> Result<vk::Pipeline> {
    let Pipeline { bindings, raster, .. } = spec;
    let stages: Vec<_> = shaders.iter().map(Shader::stage_info).collect();
    let vertex_input = vk::PipelineVertexInputStateCreateInfo::default()
        .vertex_binding_descriptions(input.map_or(&[], |input| &input.bindings))
        .vertex_attribute_descriptions(input.map_or(&[], |input| &input.attributes));
    let assembly =
        vk::PipelineInputAssemblyStateCreateInfo::default().topology(bindings.topology());
    let tessellation = vk::PipelineTessellationStateCreateInfo::default()
        .patch_control_points(bindings.patch_control_points);
    let viewports = raster.vulkan_viewports(targets.extent);
    let scissors = vec![targets.extent.into(); viewports.len()];
    let viewport =
        vk::PipelineViewportStateCreateInfo::default().viewports(&viewports).scissors(&scissors);
    let mut conservative = vk::PipelineRasterizationConservativeStateCreateInfoEXT::default();
    let rasterization = rasterization(spec, &mut conservative);
    let sample_mask = [raster.sample_mask.unwrap_or(u32::MAX)];
    let multisample = vk::PipelineMultisampleStateCreateInfo::default()
        .rasterization_samples(vk::SampleCountFlags::from_raw(spec.samples()))
        .alpha_to_coverage_enable(raster.alpha_to_coverage)
        .sample_mask(&sample_mask);
    let depth_stencil = depth_stencil(raster, targets);
    let blends = vec![blend(raster); targets.colors.len()];
    let blend = vk::PipelineColorBlendStateCreateInfo::default().attachments(&blends);
    let formats: Vec<_> = targets.colors.iter().map(|target| target.format).collect();
    let mut rendering = vk::PipelineRenderingCreateInfo::default()
        .view_mask(raster.view_mask)
        .color_attachment_formats(&formats)
        .depth_attachment_format(targets.depth.format)
        .stencil_attachment_format(targets.stencil.format);
    let mut shading_rate = shading_rate(raster);
    let mut info = vk::GraphicsPipelineCreateInfo::default()
        .stages(&stages)
        .vertex_input_state(&vertex_input)
        .input_assembly_state(&assembly)
        .viewport_state(&viewport)
        .rasterization_state(&rasterization)
        .multisample_state(&multisample)
        .depth_stencil_state(&depth_stencil)
        .color_blend_state(&blend)
        .layout(sets.layout)
        .push_next(&mut rendering);
    if spec.has_stage(Stage::Hull) {
        info = info.tessellation_state(&tessellation);
    }
    if let Some(shading_rate) = &mut shading_rate {
        info = info.push_next(shading_rate);
    }
    device.graphics_pipeline(info)
}

fn rasterization<'a>(
    spec: &Pipeline,
    conservative: &'a mut vk::PipelineRasterizationConservativeStateCreateInfoEXT<'_>,
) -> vk::PipelineRasterizationStateCreateInfo<'a> {
    let has_effect = spec.has_stage(Stage::Pixel) || spec.bindings.targets().next().is_some();
    let state = vk::PipelineRasterizationStateCreateInfo::default()
        .rasterizer_discard_enable(!has_effect)
        .front_face(spec.bindings.front_face())
        .cull_mode(spec.raster.cull.map(|Named(mode)| mode).unwrap_or_default())
        .line_width(1.0);
    conservative.conservative_rasterization_mode =
        vk::ConservativeRasterizationModeEXT::OVERESTIMATE;
    if spec.raster.conservative { state.push_next(conservative) } else { state }
}

/// Whatever passes writes its depth and its stencil reference.
fn depth_stencil(
    raster: &Raster,
    targets: &Targets,
) -> vk::PipelineDepthStencilStateCreateInfo<'static> {
    let stencil = vk::StencilOpState::default()
        .compare_op(raster.stencil_compare.map_or(vk::CompareOp::ALWAYS, Into::into))
        .pass_op(vk::StencilOp::REPLACE)
        .reference(raster.stencil_reference)
        .compare_mask(0xff)
        .write_mask(0xff);
    vk::PipelineDepthStencilStateCreateInfo::default()
        .depth_test_enable(targets.depth.exists())
        .depth_write_enable(targets.depth.exists())
        .depth_compare_op(raster.depth_compare.map_or(vk::CompareOp::LESS, Into::into))
        .stencil_test_enable(targets.stencil.exists())
        .front(stencil)
        .back(stencil)
}

fn blend(raster: &Raster) -> vk::PipelineColorBlendAttachmentState {
    let state = vk::PipelineColorBlendAttachmentState::default()
        .color_write_mask(vk::ColorComponentFlags::RGBA);
    let Some(blend) = &raster.blend else { return state };
    state
        .blend_enable(true)
        .src_color_blend_factor(blend.source.0)
        .src_alpha_blend_factor(blend.source.0)
        .dst_color_blend_factor(blend.destination.0)
        .dst_alpha_blend_factor(blend.destination.0)
}

fn shading_rate(
    raster: &Raster,
) -> Option<vk::PipelineFragmentShadingRateStateCreateInfoKHR<'static>> {
    use vk::FragmentShadingRateCombinerOpKHR as Combiner;
    let rate = raster.shading_rate.as_ref()?;
    let with_primitive = if rate.from_primitive { Combiner::REPLACE } else { Combiner::KEEP };
    let state = vk::PipelineFragmentShadingRateStateCreateInfoKHR::default()
        .fragment_size(vk::Extent2D { width: rate.width, height: rate.height });
    Some(state.combiner_ops([with_primitive, Combiner::KEEP]))
}
