//! Square RGBA images, in the general layout.

use crate::mosaic::Texture;
use anyhow::Result;
use ash::vk::{self, ImageLayout as Layout, ImageUsageFlags as Usage};
use ferry_example_common::Device;

pub const FORMAT: vk::Format = vk::Format::R8G8B8A8_UNORM;
const COLOR: vk::ImageAspectFlags = vk::ImageAspectFlags::COLOR;

pub struct Image {
    pub view: vk::ImageView,
    pub extent: vk::Extent2D,
    raw: vk::Image,
}

impl Image {
    pub fn new(device: &Device, size: u32, usage: Usage) -> Result<Self> {
        let extent = vk::Extent2D { width: size, height: size };
        let info = vk::ImageCreateInfo::default().image_type(vk::ImageType::TYPE_2D).format(FORMAT);
        let info = info.extent(extent.into()).mip_levels(1).array_layers(1).usage(usage);
        let raw = device.image(&info.samples(vk::SampleCountFlags::TYPE_1), COLOR)?;
        let view = device.image_view(raw, vk::ImageViewType::TYPE_2D, FORMAT, COLOR)?;
        Ok(Self { view, extent, raw })
    }

    fn region(&self, buffer_offset: usize) -> [vk::BufferImageCopy; 1] {
        let layers = vk::ImageSubresourceLayers::default().aspect_mask(COLOR).layer_count(1);
        let region = vk::BufferImageCopy::default().buffer_offset(buffer_offset as u64);
        [region.image_subresource(layers).image_extent(self.extent.into())]
    }

    pub fn read(&self, device: &Device) -> Result<Vec<u8>> {
        let size = 4 * (self.extent.width * self.extent.height) as usize;
        let pixels = device.buffer(&vec![0; size], vk::BufferUsageFlags::TRANSFER_DST)?;
        // SAFETY: the buffer is as large as the image.
        device.submit(|it| unsafe {
            device.cmd_copy_image_to_buffer(
                it,
                self.raw,
                Layout::GENERAL,
                pixels.raw,
                &self.region(0),
            )
        })?;
        Ok(pixels.read())
    }
}

/// Makes an image of each texture, and gives their descriptors.
pub fn upload(device: &Device, textures: &[Texture]) -> Result<Vec<vk::DescriptorImageInfo>> {
    let texels: Vec<u8> = textures.iter().flat_map(|texture| &texture.texels).copied().collect();
    let staging = device.buffer(&texels, vk::BufferUsageFlags::TRANSFER_SRC)?.raw;
    let create = |it: &Texture| Image::new(device, it.size, Usage::SAMPLED | Usage::TRANSFER_DST);
    let images = textures.iter().map(create).collect::<Result<Vec<_>>>()?;
    device.submit(|it| {
        let mut offset = 0;
        for (image, texture) in images.iter().zip(textures) {
            let region = image.region(offset);
            // SAFETY: the texture's texels are at this offset.
            unsafe {
                device.cmd_copy_buffer_to_image(it, staging, image.raw, Layout::GENERAL, &region)
            };
            offset += texture.texels.len();
        }
    })?;
    let descriptor = vk::DescriptorImageInfo::default().image_layout(Layout::GENERAL);
    Ok(images.iter().map(|image| descriptor.image_view(image.view)).collect())
}
