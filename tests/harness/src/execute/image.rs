//! Images, with their data going in and coming out. They stay in the general layout.

use super::{multisample, sparse};
use crate::gpu::Device;
use crate::spec::{Buffer, Texels};
use anyhow::Result;
use ash::vk::{self, ImageAspectFlags as Aspect, ImageLayout as Layout, ImageUsageFlags as Usage};

#[derive(Clone, Copy)]
pub struct ImageInfo {
    pub format: vk::Format,
    pub texels: Texels,
    pub view_type: vk::ImageViewType,
    pub usage: Usage,
    /// Makes the image sparse, with memory behind this many tiles.
    pub mapped_tiles: Option<u32>,
}

impl ImageInfo {
    pub fn of(data: &Buffer, view_type: vk::ImageViewType, mut usage: Usage) -> Result<Self> {
        if multisample::needs_store(data) {
            usage |= Usage::STORAGE;
        }
        let (format, texels) = (data.view_format()?, data.shape()?);
        Ok(Self { format, texels, view_type, usage, mapped_tiles: None })
    }

    pub fn aspects(&self) -> Aspect {
        match self.format {
            vk::Format::D16_UNORM | vk::Format::D32_SFLOAT => Aspect::DEPTH,
            vk::Format::D32_SFLOAT_S8_UINT => Aspect::DEPTH | Aspect::STENCIL,
            _ => Aspect::COLOR,
        }
    }

    fn create_info(&self) -> vk::ImageCreateInfo<'static> {
        use vk::{ImageCreateFlags as Flags, ImageType as Type, ImageViewType as View};
        let (image_type, mut flags) = match self.view_type {
            View::TYPE_1D | View::TYPE_1D_ARRAY => (Type::TYPE_1D, Flags::empty()),
            View::TYPE_3D => (Type::TYPE_3D, Flags::empty()),
            View::CUBE | View::CUBE_ARRAY => (Type::TYPE_2D, Flags::CUBE_COMPATIBLE),
            _ => (Type::TYPE_2D, Flags::empty()),
        };
        if self.mapped_tiles.is_some() {
            flags |= Flags::SPARSE_BINDING | Flags::SPARSE_RESIDENCY;
        }
        let reading = if self.texels.samples > 1 { Usage::SAMPLED } else { Usage::TRANSFER_SRC };
        vk::ImageCreateInfo::default()
            .flags(flags)
            .image_type(image_type)
            .format(self.format)
            .extent(self.texels.extent(0))
            .mip_levels(self.texels.mip_levels)
            .array_layers(self.texels.array_slices)
            .samples(vk::SampleCountFlags::from_raw(self.texels.samples))
            .usage(self.usage | Usage::TRANSFER_DST | reading)
    }
}

#[derive(Clone, Copy)]
pub struct Image<'a> {
    pub device: &'a Device<'a>,
    pub raw: vk::Image,
    pub info: ImageInfo,
}

impl<'a> Image<'a> {
    pub fn new(device: &'a Device<'a>, info: ImageInfo) -> Result<Self> {
        let image = Self { device, raw: device.image(&info.create_info(), info.aspects())?, info };
        if let Some(tiles) = info.mapped_tiles {
            sparse::map_image(&image, tiles)?;
        }
        Ok(image)
    }

    pub fn view(&self, view_type: vk::ImageViewType, aspect: Aspect) -> Result<vk::ImageView> {
        self.device.image_view(self.raw, view_type, self.info.format, aspect)
    }

    /// Sets every texel of one aspect.
    pub fn write(&self, aspect: Aspect, bytes: &[u8]) -> Result<()> {
        if self.info.texels.samples > 1 {
            return multisample::write(self, aspect, bytes);
        }
        let staging = self.device.buffer(bytes, vk::BufferUsageFlags::TRANSFER_SRC)?.raw;
        let mips = self.mips(aspect, bytes.len());
        // SAFETY: the regions cover just the buffer.
        self.device.submit(|commands| unsafe {
            self.device.cmd_copy_buffer_to_image(
                commands,
                staging,
                self.raw,
                Layout::GENERAL,
                &mips,
            );
        })
    }

    /// Every texel of one aspect, which makes `size` bytes.
    pub fn read(&self, aspect: Aspect, size: usize) -> Result<Vec<u8>> {
        if self.info.texels.samples > 1 {
            return multisample::read(self, aspect, size);
        }
        let staging = self.device.buffer(&vec![0; size], vk::BufferUsageFlags::TRANSFER_DST)?;
        let (device, mips) = (self.device, self.mips(aspect, size));
        // SAFETY: the regions cover just the buffer.
        device.submit(|commands| unsafe {
            device.cmd_copy_image_to_buffer(
                commands,
                self.raw,
                Layout::GENERAL,
                staging.raw,
                &mips,
            );
        })?;
        Ok(staging.read())
    }

    /// Where each mip is in a buffer of `size` bytes.
    fn mips(&self, aspect_mask: Aspect, size: usize) -> Vec<vk::BufferImageCopy> {
        let texels = self.info.texels;
        let region = |mip_level| vk::BufferImageCopy {
            buffer_offset: (texels.count_before(mip_level) * size / texels.count()) as u64,
            image_subresource: vk::ImageSubresourceLayers {
                aspect_mask,
                mip_level,
                base_array_layer: 0,
                layer_count: texels.array_slices,
            },
            image_extent: texels.extent(mip_level),
            ..Default::default()
        };
        (0..texels.mip_levels).map(region).collect()
    }
}
