//! Makes the buffers, images and samplers behind a test's resources.

use super::image::{Image, ImageInfo};
use super::scene::Scenes;
use super::{Outputs, sparse};
use crate::gpu::{self, Descriptor, Device};
use crate::spec::{Buffer, Class, Pipeline, Resource};
use anyhow::{Context, Result};
use ash::vk::{self, BufferUsageFlags as Usage, DescriptorType as Type};

/// Direct3D's constant buffer views are multiples of this size.
const CONSTANT_BUFFER_ALIGNMENT: usize = 256;

/// What one descriptor or root descriptor shows. The default is null.
#[derive(Default)]
pub struct View<'a> {
    pub descriptor: Descriptor,
    pub address: vk::DeviceAddress,
    pub counter: Option<gpu::Buffer<'a>>,
}

impl View<'_> {
    pub fn counter_descriptor(&self) -> Descriptor {
        self.counter.map(|counter| Descriptor::of(counter.raw)).unwrap_or_default()
    }
}

pub(super) struct Views<'a, 'b> {
    pub device: &'a Device<'a>,
    pub pipeline: &'b Pipeline,
    pub outputs: &'b mut Outputs<'a>,
    pub scenes: Scenes,
}

impl<'a> Views<'a, '_> {
    /// A view for each element of `resource`, with a copy of the data.
    pub fn make(&mut self, resource: &Resource) -> Result<Vec<View<'a>>> {
        let mut views = Vec::new();
        for source in resource.sources() {
            match (source, resource.kind.class) {
                (None, _) => views.push(View::default()),
                (Some(name), Class::Sampler) => views.push(self.sampler(name)?),
                (Some(name), Class::AccelerationStructure) => {
                    let scene = self.scenes.get(name);
                    for built in scene.with_context(|| format!("no TLAS is named {name:?}"))? {
                        let descriptor = Descriptor { structure: built.raw, ..Default::default() };
                        views.push(View { descriptor, address: built.address, counter: None });
                    }
                }
                (Some(name), class) => {
                    let data = self.pipeline.buffer(name)?;
                    for element in 0..data.elements.len() {
                        views.push(match class {
                            Class::Texture(shape) => self.texture(resource, shape, data, element),
                            _ => self.buffer(resource, data, element),
                        }?);
                    }
                }
            }
        }
        Ok(views)
    }

    /// A buffer that can serve as raw data in any of the ways that heaps and root arguments have.
    pub fn plain_buffer(&self, bytes: &[u8]) -> Result<gpu::Buffer<'a>> {
        let mut usage = Usage::UNIFORM_BUFFER | Usage::STORAGE_BUFFER;
        usage |= Usage::UNIFORM_TEXEL_BUFFER | Usage::STORAGE_TEXEL_BUFFER;
        if self.pipeline.uses_addresses() {
            usage |= Usage::SHADER_DEVICE_ADDRESS;
        }
        self.device.buffer(bytes, usage)
    }

    fn sampler(&self, name: &str) -> Result<View<'a>> {
        let sampler = self.pipeline.samplers.iter().find(|sampler| sampler.name == name);
        let info = sampler.with_context(|| format!("no sampler is named {name:?}"))?.create_info();
        let descriptor = Descriptor { sampler: self.device.sampler(&info)?, ..Default::default() };
        Ok(View { descriptor, ..Default::default() })
    }

    fn buffer(&mut self, resource: &Resource, data: &Buffer, element: usize) -> Result<View<'a>> {
        let mut bytes = data.elements[element].clone();
        if resource.kind.class == Class::ConstantBuffer {
            bytes.resize(bytes.len().next_multiple_of(CONSTANT_BUFFER_ALIGNMENT), 0);
        }
        let mut view = View::default();
        let (buffer, read): (_, super::Read) = if resource.is_reserved {
            let usage = match resource.kind.descriptor_type() {
                Type::UNIFORM_BUFFER => Usage::UNIFORM_BUFFER,
                Type::UNIFORM_TEXEL_BUFFER => Usage::UNIFORM_TEXEL_BUFFER,
                Type::STORAGE_TEXEL_BUFFER => Usage::STORAGE_TEXEL_BUFFER,
                _ => Usage::STORAGE_BUFFER,
            };
            let buffer = sparse::Buffer::new(self.device, &bytes, usage, resource.tiles_mapped)?;
            (buffer.raw, Box::new(move || buffer.read()))
        } else {
            let buffer = match resource.kind.descriptor_type() {
                // NVIDIA has 64-bit texels for storage alone.
                Type::STORAGE_TEXEL_BUFFER => {
                    self.device.buffer(&bytes, Usage::STORAGE_TEXEL_BUFFER)?
                }
                _ => self.plain_buffer(&bytes)?,
            };
            view.address = buffer.address + resource.offset;
            (buffer.raw, Box::new(move || Ok(buffer.read())))
        };
        let rest =
            (bytes.len() as u64).checked_sub(resource.offset).context("Offset is too large")?;
        let size = Some(resource.size.unwrap_or(rest)).filter(|&size| size > 0);
        view.descriptor = Descriptor { offset: resource.offset, size, ..Descriptor::of(buffer) };
        if resource.kind.class == Class::TypedBuffer {
            view.descriptor.texels = self.device.texel_view(buffer, data.view_format()?)?;
        }
        if resource.kind.is_writable {
            self.outputs.add(&data.name, element, read);
        }
        if resource.has_counter {
            let counter = self.plain_buffer(&data.initial_counter.to_le_bytes())?;
            self.outputs.counters.push((data.name.clone(), counter));
            view.counter = Some(counter);
        }
        Ok(view)
    }

    fn texture(
        &mut self,
        resource: &Resource,
        view_type: vk::ImageViewType,
        data: &Buffer,
        element: usize,
    ) -> Result<View<'a>> {
        let usage = match resource.kind.is_writable {
            true => vk::ImageUsageFlags::STORAGE,
            false => vk::ImageUsageFlags::SAMPLED,
        };
        let mut info = ImageInfo::of(data, view_type, usage)?;
        info.mapped_tiles = resource.is_reserved.then(|| resource.tiles_mapped.unwrap_or(u32::MAX));
        let image = Image::new(self.device, info)?;
        let (aspect, bytes) = (image.info.aspects(), &data.elements[element]);
        image.write(aspect, bytes)?;
        if resource.kind.is_writable {
            let size = bytes.len();
            self.outputs.add(&data.name, element, move || image.read(aspect, size));
        }
        let descriptor = Descriptor { image: image.view(view_type, aspect)?, ..Default::default() };
        Ok(View { descriptor, ..Default::default() })
    }
}
