//! Draws one triangle with a DXIL pixel shader. Each frame is finished before the next begins.

use std::slice;

use anyhow::{Context, Result, ensure};
use ash::vk::{self, ImageLayout, PipelineStageFlags, ShaderStageFlags};
use ferry_ext::{RootSignature, RootSignatureCreateInfo};

use crate::gpu::Gpu;
use crate::swapchain::{Frame, Swapchain, WHOLE};

const COVER: &[u8] = include_bytes!("../shaders/cover.dxil");
const SEA: &[u8] = include_bytes!("../shaders/sea.dxil");
const OUTPUT: PipelineStageFlags = PipelineStageFlags::COLOR_ATTACHMENT_OUTPUT;

pub struct Painter {
    gpu: Gpu,
    swapchain: Swapchain,
    root_signature: RootSignature,
    layout: vk::PipelineLayout,
    pipeline: vk::Pipeline,
    pool: vk::CommandPool,
    commands: vk::CommandBuffer,
    acquired: vk::Semaphore,
}

impl Painter {
    pub fn new(gpu: Gpu) -> Result<Self> {
        let Gpu { device, ferry, .. } = &gpu;
        // SAFETY: the create infos are valid.
        let mut painter = unsafe {
            let root_signature = ferry
                .create_root_signature(&RootSignatureCreateInfo::default().code(COVER), None)?;
            let pool = vk::CommandPoolCreateInfo::default().queue_family_index(gpu.family);
            let pool = device.create_command_pool(&pool, None)?;
            let one =
                vk::CommandBufferAllocateInfo::default().command_pool(pool).command_buffer_count(1);
            Self {
                swapchain: Swapchain::default(),
                root_signature,
                layout: ferry.root_signature_properties(root_signature).pipeline_layout,
                pipeline: vk::Pipeline::null(),
                pool,
                commands: device.allocate_command_buffers(&one)?[0],
                acquired: device.create_semaphore(&Default::default(), None)?,
                gpu,
            }
        };
        painter.set_shader(SEA)?;
        Ok(painter)
    }

    /// After an error, the shader is still the one before.
    pub fn set_shader(&mut self, dxil: &[u8]) -> Result<()> {
        // Ferry would pass SPIR-V to the driver unchecked.
        ensure!(dxil.starts_with(b"DXBC"), "this is no DXIL or DXBC container");
        let device = &self.gpu.device;
        let mut modules = Vec::new();
        // SAFETY: Ferry checks the code, and no frame is using the old pipeline.
        unsafe {
            let made = [COVER, dxil].into_iter().try_for_each(|blob| {
                let words = ferry_ext::code_words(blob);
                let info = vk::ShaderModuleCreateInfo::default().code(&words);
                device.create_shader_module(&info, None).map(|module| modules.push(module))
            });
            let pipeline = made.and_then(|()| self.make_pipeline(modules[0], modules[1]));
            modules.into_iter().for_each(|module| device.destroy_shader_module(module, None));
            let old = std::mem::replace(&mut self.pipeline, pipeline.context("Ferry refused it")?);
            device.destroy_pipeline(old, None);
        }
        Ok(())
    }

    fn make_pipeline(
        &self,
        vertex: vk::ShaderModule,
        pixel: vk::ShaderModule,
    ) -> Result<vk::Pipeline, vk::Result> {
        let stages = [(ShaderStageFlags::VERTEX, vertex), (ShaderStageFlags::FRAGMENT, pixel)].map(
            |(stage, module)| {
                vk::PipelineShaderStageCreateInfo::default()
                    .stage(stage)
                    .module(module)
                    .name(c"main")
            },
        );
        let inputs = vk::PipelineVertexInputStateCreateInfo::default();
        let triangles = vk::PipelineInputAssemblyStateCreateInfo::default()
            .topology(vk::PrimitiveTopology::TRIANGLE_LIST);
        let viewport =
            vk::PipelineViewportStateCreateInfo::default().viewport_count(1).scissor_count(1);
        let rasterizer = vk::PipelineRasterizationStateCreateInfo::default().line_width(1.0);
        let samples = vk::PipelineMultisampleStateCreateInfo::default()
            .rasterization_samples(vk::SampleCountFlags::TYPE_1);
        let opaque = [vk::PipelineColorBlendAttachmentState::default()
            .color_write_mask(vk::ColorComponentFlags::RGBA)];
        let blending = vk::PipelineColorBlendStateCreateInfo::default().attachments(&opaque);
        let dynamic = vk::PipelineDynamicStateCreateInfo::default()
            .dynamic_states(&[vk::DynamicState::VIEWPORT, vk::DynamicState::SCISSOR]);
        let mut targets = vk::PipelineRenderingCreateInfo::default()
            .color_attachment_formats(slice::from_ref(&self.gpu.format.format));
        let info = vk::GraphicsPipelineCreateInfo::default()
            .stages(&stages)
            .vertex_input_state(&inputs)
            .input_assembly_state(&triangles)
            .viewport_state(&viewport)
            .rasterization_state(&rasterizer)
            .multisample_state(&samples)
            .color_blend_state(&blending)
            .dynamic_state(&dynamic)
            .layout(self.layout)
            .push_next(&mut targets);
        // SAFETY: the create info is valid.
        let made =
            unsafe { self.gpu.device.create_graphics_pipelines(Default::default(), &[info], None) };
        made.map(|all| all[0]).map_err(|(_, code)| code)
    }

    pub fn draw(&mut self, seconds: f32) -> Result<()> {
        if self.swapchain.fit(&self.gpu)? {
            match self.present(seconds) {
                Err(vk::Result::ERROR_OUT_OF_DATE_KHR) => self.swapchain.clear(&self.gpu),
                other => other?,
            }
        }
        Ok(())
    }

    fn present(&self, seconds: f32) -> Result<(), vk::Result> {
        let (Gpu { device, swapchains, .. }, swapchain) = (&self.gpu, &self.swapchain.handle);
        // SAFETY: the last frame is finished, so the commands and semaphores are free.
        unsafe {
            let (index, _) = swapchains.acquire_next_image(
                *swapchain,
                u64::MAX,
                self.acquired,
                vk::Fence::null(),
            )?;
            let frame = &self.swapchain.frames[index as usize];
            device.reset_command_pool(self.pool, Default::default())?;
            device.begin_command_buffer(self.commands, &Default::default())?;
            self.record(frame, seconds);
            device.end_command_buffer(self.commands)?;
            let queue = device.get_device_queue(self.gpu.family, 0);
            let submit = vk::SubmitInfo::default()
                .wait_semaphores(slice::from_ref(&self.acquired))
                .wait_dst_stage_mask(&[OUTPUT])
                .command_buffers(slice::from_ref(&self.commands))
                .signal_semaphores(slice::from_ref(&frame.drawn));
            device.queue_submit(queue, &[submit], vk::Fence::null())?;
            let present = vk::PresentInfoKHR::default()
                .wait_semaphores(slice::from_ref(&frame.drawn))
                .swapchains(slice::from_ref(swapchain))
                .image_indices(slice::from_ref(&index));
            swapchains.queue_present(queue, &present)?;
            device.queue_wait_idle(queue)
        }
    }

    /// # Safety
    /// The command buffer is recording.
    unsafe fn record(&self, frame: &Frame, seconds: f32) {
        let (device, commands, extent) = (&self.gpu.device, self.commands, self.swapchain.extent);
        let (width, height) = (extent.width as f32, extent.height as f32);
        let drawing = ImageLayout::COLOR_ATTACHMENT_OPTIMAL;
        let target = [vk::RenderingAttachmentInfo::default()
            .image_view(frame.view)
            .image_layout(drawing)
            .load_op(vk::AttachmentLoadOp::CLEAR)];
        let rendering = vk::RenderingInfo::default()
            .render_area(extent.into())
            .layer_count(1)
            .color_attachments(&target);
        let constants = [width, height, seconds].map(f32::to_ne_bytes);
        let change = vk::ImageMemoryBarrier::default().image(frame.image).subresource_range(WHOLE);
        let write = vk::AccessFlags::COLOR_ATTACHMENT_WRITE;
        let before = change.new_layout(drawing).dst_access_mask(write);
        let after = change
            .old_layout(drawing)
            .new_layout(ImageLayout::PRESENT_SRC_KHR)
            .src_access_mask(write);
        // SAFETY: the caller's promise.
        unsafe {
            let barrier = |it| {
                device.cmd_pipeline_barrier(
                    commands,
                    OUTPUT,
                    OUTPUT,
                    Default::default(),
                    &[],
                    &[],
                    &[it],
                )
            };
            barrier(before);
            device.cmd_begin_rendering(commands, &rendering);
            device.cmd_bind_pipeline(commands, vk::PipelineBindPoint::GRAPHICS, self.pipeline);
            device.cmd_set_viewport(
                commands,
                0,
                &[vk::Viewport::default().width(width).height(height)],
            );
            device.cmd_set_scissor(commands, 0, &[extent.into()]);
            device.cmd_push_constants(
                commands,
                self.layout,
                ShaderStageFlags::ALL,
                0,
                constants.as_flattened(),
            );
            device.cmd_draw(commands, 3, 1, 0, 0);
            device.cmd_end_rendering(commands);
            barrier(after);
        }
    }
}

impl Drop for Painter {
    fn drop(&mut self) {
        self.swapchain.clear(&self.gpu);
        // SAFETY: that has left the device idle.
        unsafe {
            self.gpu.device.destroy_semaphore(self.acquired, None);
            self.gpu.device.destroy_command_pool(self.pool, None);
            self.gpu.device.destroy_pipeline(self.pipeline, None);
            self.gpu.ferry.destroy_root_signature(self.root_signature, None);
        }
    }
}
