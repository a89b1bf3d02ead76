//! Plain 2D images, in the general layout.

use anyhow::Result;
use ash::vk::{self, ImageLayout as Layout, ImageUsageFlags as Usage};
use ferry_example_common::Device;

pub struct Image {
    pub view: vk::ImageView,
    pub format: vk::Format,
    pub extent: vk::Extent2D,
    raw: vk::Image,
}

impl Image {
    pub fn new(
        device: &Device,
        format: vk::Format,
        extent: vk::Extent2D,
        usage: Usage,
    ) -> Result<Self> {
        let info = vk::ImageCreateInfo::default().image_type(vk::ImageType::TYPE_2D).format(format);
        let info = info.extent(extent.into()).mip_levels(1).array_layers(1).usage(usage);
        let aspect = match usage.contains(Usage::DEPTH_STENCIL_ATTACHMENT) {
            true => vk::ImageAspectFlags::DEPTH,
            false => vk::ImageAspectFlags::COLOR,
        };
        let raw = device.image(&info.samples(vk::SampleCountFlags::TYPE_1), aspect)?;
        let view = device.image_view(raw, vk::ImageViewType::TYPE_2D, format, aspect)?;
        Ok(Self { view, format, extent, raw })
    }

    pub fn cleared_to(&self, value: vk::ClearValue) -> vk::RenderingAttachmentInfo<'static> {
        let info = vk::RenderingAttachmentInfo::default().image_view(self.view).clear_value(value);
        info.image_layout(Layout::GENERAL).load_op(vk::AttachmentLoadOp::CLEAR)
    }

    /// Shrinks this RGBA image to `extent`, and returns the pixels.
    pub fn read_shrunk(&self, device: &Device, extent: vk::Extent2D) -> Result<Vec<u8>> {
        let usage = Usage::TRANSFER_SRC | Usage::TRANSFER_DST | Usage::SAMPLED;
        let small = Image::new(device, self.format, extent, usage)?.raw;
        let color = vk::ImageSubresourceLayers::default()
            .aspect_mask(vk::ImageAspectFlags::COLOR)
            .layer_count(1);
        let corners = |vk::Extent2D { width, height }| {
            [vk::Offset3D::default(), vk::Offset3D { x: width as i32, y: height as i32, z: 1 }]
        };
        let blit = vk::ImageBlit::default().src_subresource(color).dst_subresource(color);
        let blit = [blit.src_offsets(corners(self.extent)).dst_offsets(corners(extent))];
        let general = Layout::GENERAL;
        // SAFETY: the region covers both images.
        device.submit(|commands| unsafe {
            device.cmd_blit_image(
                commands,
                self.raw,
                general,
                small,
                general,
                &blit,
                vk::Filter::LINEAR,
            );
        })?;
        let size = 4 * (extent.width * extent.height) as usize;
        let pixels = device.buffer(&vec![0; size], vk::BufferUsageFlags::TRANSFER_DST)?;
        let copy =
            [vk::BufferImageCopy::default().image_subresource(color).image_extent(extent.into())];
        // SAFETY: the buffer is as large as the image.
        device.submit(|commands| unsafe {
            device.cmd_copy_image_to_buffer(commands, small, general, pixels.raw, &copy);
        })?;
        Ok(pixels.read())
    }
}
