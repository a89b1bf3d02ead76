//! Images, samplers and pipelines that live as long as their device.

use super::Device;
use anyhow::{Context, Result};
use ash::vk;

impl Device<'_> {
    /// Makes an image in the general layout. Unless it is sparse, it has memory.
    pub fn image(
        &self,
        info: &vk::ImageCreateInfo<'_>,
        aspects: vk::ImageAspectFlags,
    ) -> Result<vk::Image> {
        // SAFETY: the memory is made for this image.
        let image = unsafe {
            let image = self.own(self.create_image(info, None)?, ash::Device::destroy_image);
            if !info.flags.contains(vk::ImageCreateFlags::SPARSE_BINDING) {
                let needs = self.get_image_memory_requirements(image);
                let memory = self.allocate(needs, vk::MemoryPropertyFlags::DEVICE_LOCAL)?;
                self.bind_image_memory(image, memory, 0)?;
            }
            image
        };
        let barrier =
            vk::ImageMemoryBarrier::default().image(image).subresource_range(whole_image(aspects));
        let barriers = [barrier.new_layout(vk::ImageLayout::GENERAL)];
        let (all, flags) = (vk::PipelineStageFlags::ALL_COMMANDS, Default::default());
        // SAFETY: `commands` is recording.
        self.submit(|commands| unsafe {
            self.cmd_pipeline_barrier(commands, all, all, flags, &[], &[], &barriers);
        })?;
        Ok(image)
    }

    /// A view of every mip and layer.
    pub fn image_view(
        &self,
        image: vk::Image,
        view_type: vk::ImageViewType,
        format: vk::Format,
        aspects: vk::ImageAspectFlags,
    ) -> Result<vk::ImageView> {
        let info = vk::ImageViewCreateInfo::default().image(image).format(format);
        let info = info.view_type(view_type).subresource_range(whole_image(aspects));
        // SAFETY: `info` is complete.
        let view = unsafe { self.create_image_view(&info, None) }?;
        Ok(self.own(view, ash::Device::destroy_image_view))
    }

    pub fn texel_view(&self, buffer: vk::Buffer, format: vk::Format) -> Result<vk::BufferView> {
        let info = vk::BufferViewCreateInfo::default().buffer(buffer).format(format);
        // SAFETY: `info` is complete.
        let view = unsafe { self.create_buffer_view(&info.range(vk::WHOLE_SIZE), None) }?;
        Ok(self.own(view, ash::Device::destroy_buffer_view))
    }

    pub fn sampler(&self, info: &vk::SamplerCreateInfo<'_>) -> Result<vk::Sampler> {
        // SAFETY: ash's builders keep what `info` points to alive.
        Ok(self.own(unsafe { self.create_sampler(info, None) }?, ash::Device::destroy_sampler))
    }

    /// Allocates a set of each layout from a new pool.
    pub fn descriptor_sets(
        &self,
        pool: &vk::DescriptorPoolCreateInfo<'_>,
        layouts: &[vk::DescriptorSetLayout],
    ) -> Result<Vec<vk::DescriptorSet>> {
        // SAFETY: each info struct is complete.
        unsafe {
            let pool = self.create_descriptor_pool(pool, None)?;
            self.own(pool, ash::Device::destroy_descriptor_pool);
            let info = vk::DescriptorSetAllocateInfo::default().descriptor_pool(pool);
            Ok(self.allocate_descriptor_sets(&info.set_layouts(layouts))?)
        }
    }

    pub fn compute_pipeline(
        &self,
        info: vk::ComputePipelineCreateInfo<'_>,
    ) -> Result<vk::Pipeline> {
        // SAFETY: ash's builders keep what `info` points to alive.
        self.own_pipeline(unsafe {
            self.create_compute_pipelines(Default::default(), &[info], None)
        })
    }

    pub fn graphics_pipeline(
        &self,
        info: vk::GraphicsPipelineCreateInfo<'_>,
    ) -> Result<vk::Pipeline> {
        // SAFETY: ash's builders keep what `info` points to alive.
        self.own_pipeline(unsafe {
            self.create_graphics_pipelines(Default::default(), &[info], None)
        })
    }

    pub fn ray_tracing_pipeline(
        &self,
        info: vk::RayTracingPipelineCreateInfoKHR<'_>,
    ) -> Result<vk::Pipeline> {
        let extension = ash::khr::ray_tracing_pipeline::Device::new(self.instance, self);
        let (at_once, no_cache) = Default::default();
        // SAFETY: ash's builders keep what `info` points to alive.
        self.own_pipeline(unsafe {
            extension.create_ray_tracing_pipelines(at_once, no_cache, &[info], None)
        })
    }

    fn own_pipeline(
        &self,
        created: Result<Vec<vk::Pipeline>, (Vec<vk::Pipeline>, vk::Result)>,
    ) -> Result<vk::Pipeline> {
        let pipelines = created.map_err(|(_, error)| error).context("creating the pipeline")?;
        Ok(self.own(pipelines[0], ash::Device::destroy_pipeline))
    }
}

pub fn whole_image(aspects: vk::ImageAspectFlags) -> vk::ImageSubresourceRange {
    vk::ImageSubresourceRange::default()
        .aspect_mask(aspects)
        .level_count(vk::REMAINING_MIP_LEVELS)
        .layer_count(vk::REMAINING_ARRAY_LAYERS)
}
