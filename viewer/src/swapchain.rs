//! The window's images.

use anyhow::Result;
use ash::vk;

use crate::gpu::Gpu;

pub const WHOLE: vk::ImageSubresourceRange = vk::ImageSubresourceRange {
    aspect_mask: vk::ImageAspectFlags::COLOR,
    base_mip_level: 0,
    level_count: 1,
    base_array_layer: 0,
    layer_count: 1,
};

/// The default has no images, and a size that no window has.
#[derive(Default)]
pub struct Swapchain {
    pub handle: vk::SwapchainKHR,
    pub extent: vk::Extent2D,
    pub frames: Vec<Frame>,
}

pub struct Frame {
    pub image: vk::Image,
    pub view: vk::ImageView,
    pub drawn: vk::Semaphore,
}

impl Swapchain {
    /// Makes it anew if the window's size has changed. False while the window has no area.
    pub fn fit(&mut self, gpu: &Gpu) -> Result<bool> {
        // SAFETY: the surface is the device's.
        let surface = unsafe {
            gpu.surfaces.get_physical_device_surface_capabilities(gpu.physical, gpu.surface)
        }?;
        let (size, min, max) =
            (gpu.window.inner_size(), surface.min_image_extent, surface.max_image_extent);
        let extent = vk::Extent2D {
            width: size.width.clamp(min.width, max.width),
            height: size.height.clamp(min.height, max.height),
        };
        let has_area = extent.width > 0 && extent.height > 0;
        if !has_area || extent == self.extent {
            return Ok(has_area);
        }
        self.clear(gpu);
        let info = vk::SwapchainCreateInfoKHR::default()
            .surface(gpu.surface)
            .min_image_count(surface.min_image_count)
            .image_format(gpu.format.format)
            .image_color_space(gpu.format.color_space)
            .image_extent(extent)
            .image_array_layers(1)
            .image_usage(vk::ImageUsageFlags::COLOR_ATTACHMENT)
            .pre_transform(surface.current_transform)
            .composite_alpha(vk::CompositeAlphaFlagsKHR::OPAQUE)
            .present_mode(vk::PresentModeKHR::FIFO);
        // SAFETY: the create infos are valid, and the surface has no other swapchain.
        unsafe {
            self.handle = gpu.swapchains.create_swapchain(&info, None)?;
            for image in gpu.swapchains.get_swapchain_images(self.handle)? {
                let info = vk::ImageViewCreateInfo::default()
                    .image(image)
                    .view_type(vk::ImageViewType::TYPE_2D)
                    .format(gpu.format.format)
                    .subresource_range(WHOLE);
                let view = gpu.device.create_image_view(&info, None)?;
                let drawn = gpu.device.create_semaphore(&Default::default(), None)?;
                self.frames.push(Frame { image, view, drawn });
            }
        }
        self.extent = extent;
        Ok(true)
    }

    pub fn clear(&mut self, gpu: &Gpu) {
        let Self { handle, frames, .. } = std::mem::take(self);
        // SAFETY: the device is idle, and the handle is its own or null.
        unsafe {
            let _ = gpu.device.device_wait_idle();
            for frame in frames {
                gpu.device.destroy_image_view(frame.view, None);
                gpu.device.destroy_semaphore(frame.drawn, None);
            }
            gpu.swapchains.destroy_swapchain(handle, None);
        }
    }
}
