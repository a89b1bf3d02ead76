//! The mean of two neighbouring slices of a 3D image, in an image of the layer's own.
//!
//! Blits between 3D images may still scale in depth. A linear filter works on each axis alone, so
//! filtering in depth first and in the other two afterwards gives the same result.

use ash::vk::{self, AccessFlags as Access, ImageLayout as Layout};

use super::regions;

/// It loses nothing of any format that can be filtered.
const FORMAT: vk::Format = vk::Format::R32G32B32A32_SFLOAT;
const COLOR: vk::ImageAspectFlags = vk::ImageAspectFlags::COLOR;

#[derive(Clone, Copy)]
pub struct Average {
    pub level: u32,
    /// The later of the two.
    pub slice: i32,
    extent: vk::Extent3D,
    image: vk::Image,
    memory: vk::DeviceMemory,
}

impl Average {
    /// `None` if the device has no memory for it, or cannot filter its format.
    ///
    /// # Safety
    /// `device` was made from `physical`, and has a 3D image whose `level` has that `extent`.
    pub unsafe fn new(
        instance: &ash::Instance,
        physical: vk::PhysicalDevice,
        device: &ash::Device,
        extent: vk::Extent3D,
        level: u32,
        slice: i32,
    ) -> Option<Self> {
        let extent = extent.depth(1);
        let info = vk::ImageCreateInfo::default()
            .image_type(vk::ImageType::TYPE_3D)
            .format(FORMAT)
            .extent(extent)
            .mip_levels(1)
            .array_layers(1)
            .samples(vk::SampleCountFlags::TYPE_1)
            .usage(vk::ImageUsageFlags::TRANSFER_SRC | vk::ImageUsageFlags::TRANSFER_DST);
        // SAFETY: every device can blit this format, and the memory is made for the image.
        unsafe {
            let format = instance.get_physical_device_format_properties(physical, FORMAT);
            let linear = vk::FormatFeatureFlags::SAMPLED_IMAGE_FILTER_LINEAR;
            let can_filter = format.optimal_tiling_features.contains(linear);
            let image = can_filter.then(|| device.create_image(&info, None))?.ok()?;
            let mut average = Self { level, slice, extent, image, memory: Default::default() };
            let needs = device.get_image_memory_requirements(image);
            // Vulkan lists the plainer types first, so this one needs no feature.
            let info = vk::MemoryAllocateInfo::default()
                .allocation_size(needs.size)
                .memory_type_index(needs.memory_type_bits.trailing_zeros());
            let bound = device.allocate_memory(&info, None).and_then(|memory| {
                average.memory = memory;
                device.bind_image_memory(image, memory, 0)
            });
            bound.inspect_err(|_| average.destroy(device)).ok().map(|()| average)
        }
    }

    /// Fills the image from the source of `info`, and blits `region` from it.
    ///
    /// # Safety
    /// The blit is valid without `maintenance8`, and samples between this average's slices.
    pub unsafe fn record(
        &self,
        device: &ash::Device,
        commands: vk::CommandBuffer,
        info: vk::BlitImageInfo2,
        region: vk::ImageBlit2,
    ) {
        let own = vk::ImageSubresourceLayers::default().aspect_mask(COLOR).layer_count(1);
        let [x, y] = [self.extent.width, self.extent.height].map(|size| size as i32);
        let slices = |z, end| [vk::Offset3D { x: 0, y: 0, z }, vk::Offset3D { x, y, z: end }];
        let in_depth = [vk::ImageBlit2::default()
            .src_subresource(region.src_subresource)
            .src_offsets(slices(self.slice - 1, self.slice + 1))
            .dst_subresource(own)
            .dst_offsets(slices(0, 1))];
        let in_plane = [regions::from_slice(region, 0).src_subresource(own)];
        let fill = info.dst_image(self.image).dst_image_layout(Layout::GENERAL).regions(&in_depth);
        let read = info.src_image(self.image).src_image_layout(Layout::GENERAL).regions(&in_plane);

        let range = vk::ImageSubresourceRange::default().aspect_mask(COLOR);
        let barrier = vk::ImageMemoryBarrier::default()
            .image(self.image)
            .subresource_range(range.level_count(1).layer_count(1))
            .new_layout(Layout::GENERAL)
            .src_access_mask(Access::TRANSFER_WRITE);
        let (transfer, flags) = (vk::PipelineStageFlags::TRANSFER, Default::default());
        for (old, access, blit) in [
            (Layout::UNDEFINED, Access::TRANSFER_WRITE, fill),
            (Layout::GENERAL, Access::TRANSFER_READ, read),
        ] {
            let barrier = [barrier.old_layout(old).dst_access_mask(access)];
            // SAFETY: a barrier is allowed wherever a blit is, and each blit stays in its images.
            unsafe {
                device.cmd_pipeline_barrier(
                    commands,
                    transfer,
                    transfer,
                    flags,
                    &[],
                    &[],
                    &barrier,
                );
                device.cmd_blit_image2(commands, &blit);
            }
        }
    }

    /// # Safety
    /// No pending command uses it, and no copy of it is used again.
    pub unsafe fn destroy(self, device: &ash::Device) {
        // SAFETY: both are unused, and were made without an allocator.
        unsafe {
            device.destroy_image(self.image, None);
            device.free_memory(self.memory, None);
        }
    }
}
