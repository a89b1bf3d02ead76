//! Buffers and square images in the device's own memory, and copies to and from them.

use anyhow::Result;
use ash::vk::{self, BufferUsageFlags as Usage, MemoryPropertyFlags as Memory};
use ferry_harness::gpu::{Descriptor, Device, whole_image};

const COLOR: vk::ImageAspectFlags = vk::ImageAspectFlags::COLOR;
const GENERAL: vk::ImageLayout = vk::ImageLayout::GENERAL;

#[derive(Clone, Copy)]
pub enum Resource {
    Buffer { raw: vk::Buffer, words: u32 },
    Image { raw: vk::Image, view: vk::ImageView, side: u32, words: u32 },
}

impl Resource {
    pub fn buffer(device: &Device, words: u32) -> Result<Self> {
        Ok(Self::Buffer { raw: new_buffer(device, words, Memory::DEVICE_LOCAL)?.0, words })
    }

    pub fn image(
        device: &Device,
        (format, words_per_pixel): (vk::Format, u32),
        side: u32,
        usage: vk::ImageUsageFlags,
    ) -> Result<Self> {
        let copies = vk::ImageUsageFlags::TRANSFER_SRC | vk::ImageUsageFlags::TRANSFER_DST;
        let info = vk::ImageCreateInfo::default().image_type(vk::ImageType::TYPE_2D).format(format);
        let info = info.extent(square(side).into()).mip_levels(1).array_layers(1);
        let raw = device
            .image(&info.usage(usage | copies).samples(vk::SampleCountFlags::TYPE_1), COLOR)?;
        let view = device.image_view(raw, vk::ImageViewType::TYPE_2D, format, COLOR)?;
        Ok(Self::Image { raw, view, side, words: side * side * words_per_pixel })
    }

    pub fn descriptor(self) -> Descriptor {
        match self {
            Self::Buffer { raw, .. } => Descriptor::of(raw),
            Self::Image { view, .. } => Descriptor { image: view, ..Descriptor::default() },
        }
    }

    pub fn clear(self, device: &Device) -> Result<()> {
        // SAFETY: `commands` is recording.
        device.submit(|commands| unsafe {
            match self {
                Self::Buffer { raw, .. } => {
                    device.cmd_fill_buffer(commands, raw, 0, vk::WHOLE_SIZE, 0)
                }
                Self::Image { raw, .. } => {
                    let all = [whole_image(COLOR)];
                    device.cmd_clear_color_image(commands, raw, GENERAL, &Default::default(), &all);
                }
            }
        })
    }

    pub fn filled(self, device: &Device, contents: &[u32]) -> Result<Self> {
        let (staging, mapped) = self.staging(device)?;
        // SAFETY: nothing else uses the new mapping, and the staging buffer is as large as `self`.
        unsafe {
            (*mapped).copy_from_slice(contents);
            device.submit(|commands| match self {
                Self::Buffer { raw, words } => {
                    device.cmd_copy_buffer(commands, staging, raw, &all_words(words))
                }
                Self::Image { raw, side, .. } => {
                    device.cmd_copy_buffer_to_image(
                        commands,
                        staging,
                        raw,
                        GENERAL,
                        &all_pixels(side),
                    );
                }
            })?;
        }
        Ok(self)
    }

    pub fn read(self, device: &Device) -> Result<Vec<u32>> {
        let (staging, mapped) = self.staging(device)?;
        // SAFETY: as in `filled`, and `submit` waits for the copy.
        unsafe {
            device.submit(|commands| match self {
                Self::Buffer { raw, words } => {
                    device.cmd_copy_buffer(commands, raw, staging, &all_words(words))
                }
                Self::Image { raw, side, .. } => {
                    device.cmd_copy_image_to_buffer(
                        commands,
                        raw,
                        GENERAL,
                        staging,
                        &all_pixels(side),
                    );
                }
            })?;
            Ok((*mapped).to_vec())
        }
    }

    /// Its memory is cached, as any other is very slow to read.
    fn staging(self, device: &Device) -> Result<(vk::Buffer, *mut [u32])> {
        let (Self::Buffer { words, .. } | Self::Image { words, .. }) = self;
        let (raw, memory) = new_buffer(device, words, Memory::HOST_CACHED | Memory::HOST_COHERENT)?;
        // SAFETY: the memory is new, and visible to the host.
        let start = unsafe { device.map_memory(memory, 0, vk::WHOLE_SIZE, Default::default()) }?;
        Ok((raw, std::ptr::slice_from_raw_parts_mut(start.cast(), words as usize)))
    }
}

fn new_buffer(device: &Device, words: u32, kind: Memory) -> Result<(vk::Buffer, vk::DeviceMemory)> {
    let usage =
        Usage::STORAGE_BUFFER | Usage::UNIFORM_BUFFER | Usage::TRANSFER_SRC | Usage::TRANSFER_DST;
    let info = vk::BufferCreateInfo::default().size(4 * u64::from(words)).usage(usage);
    // SAFETY: the memory is made for this buffer.
    unsafe {
        let raw = device.own(device.create_buffer(&info, None)?, ash::Device::destroy_buffer);
        let memory = device.allocate(device.get_buffer_memory_requirements(raw), kind)?;
        device.bind_buffer_memory(raw, memory, 0)?;
        Ok((raw, memory))
    }
}

pub fn square(side: u32) -> vk::Extent2D {
    vk::Extent2D { width: side, height: side }
}

fn all_words(words: u32) -> [vk::BufferCopy; 1] {
    [vk::BufferCopy::default().size(4 * u64::from(words))]
}

fn all_pixels(side: u32) -> [vk::BufferImageCopy; 1] {
    let layer = vk::ImageSubresourceLayers::default().aspect_mask(COLOR).layer_count(1);
    [vk::BufferImageCopy::default().image_subresource(layer).image_extent(square(side).into())]
}
