//! A workload's resources, which the pipelines of all makers share.

use super::inputs::Random;
use super::memory::{Resource, square};
use super::workloads::{Input, Output, Workload};
use crate::gpu;
use anyhow::Result;
use ash::vk::{self, DescriptorType as Type, ImageUsageFlags as Usage, ShaderStageFlags as Stage};
use ferry_harness::gpu::{Descriptor, Device, Sets, Table};
use std::slice::from_ref;

/// Formats, with their words a pixel.
const TEXTURE: (vk::Format, u32) = (vk::Format::R8G8B8A8_UNORM, 1);
const TARGET: (vk::Format, u32) = (vk::Format::R16G16B16A16_SFLOAT, 2);

pub struct Scene<'a> {
    device: &'a Device<'a>,
    workload: &'a Workload,
    side: u32,
    sets: Sets,
    output: Resource,
}

impl<'a> Scene<'a> {
    pub fn new(device: &'a Device<'a>, workload: &'a Workload, side: u32) -> Result<Self> {
        let (mut table, mut random) = (Table::default(), Random::new());
        let shifts = ferry_ext::DxilRegisterShifts::default();
        let mut bind = |binding, kind, descriptor| table.set((0, binding), 0, kind, descriptor);
        let words = |length| workload.words(length, side);
        let buffer =
            |words: Vec<u32>| Resource::buffer(device, words.len() as u32)?.filled(device, &words);

        bind(shifts.b, Type::UNIFORM_BUFFER, buffer(random.constants(side))?.descriptor())?;
        let bilinear = vk::SamplerCreateInfo::default().min_filter(vk::Filter::LINEAR);
        let sampler = device.sampler(&bilinear.mag_filter(vk::Filter::LINEAR))?;
        bind(shifts.s, Type::SAMPLER, Descriptor { sampler, ..Descriptor::default() })?;
        for (binding, &input) in (shifts.t..).zip(workload.inputs) {
            let (kind, resource) = match input {
                Input::Floats(length) => {
                    (Type::STORAGE_BUFFER, buffer(random.floats(words(length))))
                }
                Input::Words(length) => (Type::STORAGE_BUFFER, buffer(random.words(words(length)))),
                Input::Tree => (Type::STORAGE_BUFFER, buffer(random.tree())),
                Input::Texture => {
                    let image = Resource::image(device, TEXTURE, side, Usage::SAMPLED)?;
                    (Type::SAMPLED_IMAGE, image.filled(device, &random.texture(side)))
                }
            };
            bind(binding, kind, resource?.descriptor())?;
        }
        let (kind, output) = match workload.output {
            Output::Floats(length) | Output::Words(length) => {
                (Type::STORAGE_BUFFER, Resource::buffer(device, words(length))?)
            }
            Output::Image => {
                let usage = Usage::STORAGE | Usage::COLOR_ATTACHMENT;
                (Type::STORAGE_IMAGE, Resource::image(device, TARGET, side, usage)?)
            }
        };
        bind(shifts.u, kind, output.descriptor())?;
        Ok(Self { device, workload, side, sets: table.create(device)?, output })
    }

    /// `fullscreen` is the vertex shader, for a workload that draws.
    pub fn pipeline(&self, code: &[u32], fullscreen: &[u32]) -> Result<vk::Pipeline> {
        let stage = |stage, code| gpu::stage(self.device, stage, code, c"main");
        if !self.workload.draws() {
            let info = vk::ComputePipelineCreateInfo::default().layout(self.sets.layout);
            return self.device.compute_pipeline(info.stage(stage(Stage::COMPUTE, code)?));
        }
        let stages = [stage(Stage::VERTEX, fullscreen)?, stage(Stage::FRAGMENT, code)?];
        let viewport = vk::Viewport::default().width(self.side as f32).height(self.side as f32);
        let scissor = square(self.side).into();
        let view = vk::PipelineViewportStateCreateInfo::default().viewports(from_ref(&viewport));
        let opaque = [vk::PipelineColorBlendAttachmentState::default()
            .color_write_mask(vk::ColorComponentFlags::RGBA)];
        let mut formats = vk::PipelineRenderingCreateInfo::default()
            .color_attachment_formats(from_ref(&TARGET.0));
        self.device.graphics_pipeline(
            vk::GraphicsPipelineCreateInfo::default()
                .push_next(&mut formats)
                .layout(self.sets.layout)
                .stages(&stages)
                .vertex_input_state(&Default::default())
                .input_assembly_state(
                    &vk::PipelineInputAssemblyStateCreateInfo::default()
                        .topology(vk::PrimitiveTopology::TRIANGLE_LIST),
                )
                .viewport_state(&view.scissors(from_ref(&scissor)))
                .rasterization_state(
                    &vk::PipelineRasterizationStateCreateInfo::default().line_width(1.0),
                )
                .multisample_state(
                    &vk::PipelineMultisampleStateCreateInfo::default()
                        .rasterization_samples(vk::SampleCountFlags::TYPE_1),
                )
                .color_blend_state(
                    &vk::PipelineColorBlendStateCreateInfo::default().attachments(&opaque),
                ),
        )
    }

    pub fn record(&self, commands: vk::CommandBuffer, pipeline: vk::Pipeline) {
        let device = self.device;
        if !self.workload.draws() {
            let [x, y] = self.workload.groups(self.side);
            self.sets.bind(device, commands, vk::PipelineBindPoint::COMPUTE, pipeline);
            // SAFETY: `commands` is recording, with a pipeline bound.
            return unsafe { device.cmd_dispatch(commands, x, y, 1) };
        }
        let target =
            vk::RenderingAttachmentInfo::default().image_view(self.output.descriptor().image);
        let target = [target.image_layout(vk::ImageLayout::GENERAL)];
        let info =
            vk::RenderingInfo::default().render_area(square(self.side).into()).layer_count(1);
        self.sets.bind(device, commands, vk::PipelineBindPoint::GRAPHICS, pipeline);
        // SAFETY: `commands` is recording, and the pipeline was made for this target.
        unsafe {
            device.cmd_begin_rendering(commands, &info.color_attachments(&target));
            device.cmd_draw(commands, 3, 1, 0, 0);
            device.cmd_end_rendering(commands);
        }
    }

    /// What one run leaves in a cleared output.
    pub fn output_of(&self, pipeline: vk::Pipeline) -> Result<Vec<u32>> {
        self.output.clear(self.device)?;
        self.device.submit(|commands| self.record(commands, pipeline))?;
        self.output.read(self.device)
    }
}
