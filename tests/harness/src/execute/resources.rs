//! Makes a test's resources, and puts them where Ferry's default bindings and heaps say.

use super::image::{Image, ImageInfo};
use super::{Outputs, scene, sparse};
use crate::gpu::{Descriptor, Device, HEAP_TYPES, Place, Table};
use crate::spec::{Buffer, Class, Options, Pipeline, Resource};
use anyhow::{Context, Result, bail};
use ash::vk::{self, BufferUsageFlags as Usage, DescriptorType as Type};

const COUNTER_HEAP: Place = (1, 5000);
const MUTABLE_HEAP: Place = (1, 5001);
const FIRST_TYPED_HEAP: Place = (1, 5010);
const SAMPLER_HEAP: Place = (2, 5000);

/// Direct3D's constant buffer views are multiples of this size.
const CONSTANT_BUFFER_ALIGNMENT: usize = 256;

pub(super) fn bind_all<'a>(
    device: &'a Device<'a>,
    pipeline: &Pipeline,
    has_mutable: bool,
    outputs: &mut Outputs<'a>,
) -> Result<Table> {
    let (scenes, table) = (scene::build_all(device, pipeline)?, Table::default());
    let mut binder = Binder { device, pipeline, has_mutable, outputs, scenes, table };
    if pipeline.resources().any(|resource| resource.heap_index.is_some()) {
        binder.declare_heaps();
    }
    for resource in pipeline.resources() {
        binder.bind(resource).with_context(|| format!("resource {}", resource.name))?;
    }
    Ok(binder.table)
}

struct Binder<'a, 'b> {
    device: &'a Device<'a>,
    pipeline: &'b Pipeline,
    has_mutable: bool,
    outputs: &'b mut Outputs<'a>,
    scenes: scene::Scenes,
    table: Table,
}

impl Binder<'_, '_> {
    fn declare_heaps(&mut self) {
        self.table.declare_heap(COUNTER_HEAP, Type::STORAGE_BUFFER);
        self.table.declare_heap(SAMPLER_HEAP, Type::SAMPLER);
        for kind in HEAP_TYPES {
            let declared = if self.has_mutable { Type::MUTABLE_EXT } else { kind };
            self.table.declare_heap(self.heap_of(kind), declared);
        }
    }

    fn heap_of(&self, kind: Type) -> Place {
        match HEAP_TYPES.iter().position(|&listed| listed == kind) {
            None => SAMPLER_HEAP,
            Some(_) if self.has_mutable => MUTABLE_HEAP,
            Some(index) => (FIRST_TYPED_HEAP.0, FIRST_TYPED_HEAP.1 + index as u32),
        }
    }

    /// The places of a resource and of its counter, and its first index in both.
    fn places(&self, resource: &Resource) -> Result<(Place, Place, u32)> {
        let shifts = self.pipeline.options.as_ref().map(Options::shifts).unwrap_or_default();
        let shift = resource.kind.shift(shifts);
        Ok(match (resource.register, resource.heap_index) {
            (Some(at), None) => {
                ((at.space, at.number + shift), (at.space, at.number + shifts.counter), 0)
            }
            (None, Some(index)) => {
                (self.heap_of(resource.kind.descriptor_type()), COUNTER_HEAP, index)
            }
            _ => bail!("give either DirectXBinding or HeapIndex"),
        })
    }

    fn bind(&mut self, resource: &Resource) -> Result<()> {
        // Each is a descriptor with that of its counter.
        let mut made = Vec::new();
        for source in resource.sources() {
            match (source, resource.kind.class) {
                (None, _) => made.push(Default::default()),
                (Some(name), Class::Sampler) => {
                    made.push((self.sampler(name)?, Default::default()))
                }
                (Some(name), Class::AccelerationStructure) => {
                    let scene = self.scenes.get(name).context("no TLAS has its name")?;
                    for built in scene {
                        made.push((
                            Descriptor { structure: built.raw, ..Default::default() },
                            Default::default(),
                        ));
                    }
                }
                (Some(name), _) => {
                    let data = self.pipeline.buffer(name)?;
                    for element in 0..data.elements.len() {
                        made.push((
                            self.view(resource, data, element)?,
                            self.counter(resource, data)?,
                        ));
                    }
                }
            }
        }
        let (place, counter_place, first) = self.places(resource)?;
        for (index, (descriptor, counter)) in (first..).zip(made) {
            self.table.set(place, index, resource.kind.descriptor_type(), descriptor)?;
            if resource.has_counter {
                self.table.set(counter_place, index, Type::STORAGE_BUFFER, counter)?;
            }
        }
        Ok(())
    }

    fn sampler(&self, name: &str) -> Result<Descriptor> {
        let sampler = self.pipeline.samplers.iter().find(|sampler| sampler.name == name);
        let info = sampler.with_context(|| format!("no sampler is named {name:?}"))?.create_info();
        Ok(Descriptor { sampler: self.device.sampler(&info)?, ..Default::default() })
    }

    fn counter(&mut self, resource: &Resource, data: &Buffer) -> Result<Descriptor> {
        if !resource.has_counter {
            return Ok(Descriptor::default());
        }
        let counter =
            self.device.buffer(&data.initial_counter.to_le_bytes(), Usage::STORAGE_BUFFER)?;
        self.outputs.counters.push((data.name.clone(), counter));
        Ok(Descriptor { buffer: counter.raw, ..Default::default() })
    }

    fn view(&mut self, resource: &Resource, data: &Buffer, element: usize) -> Result<Descriptor> {
        if let Class::Texture(view_type) = resource.kind.class {
            let image = self.texture(resource, view_type, data, element)?;
            return Ok(Descriptor { image, ..Default::default() });
        }
        let buffer = self.buffer(resource, data, element)?;
        let mut descriptor = Descriptor { buffer, ..Default::default() };
        if resource.kind.class == Class::TypedBuffer {
            descriptor.texels = self.device.texel_view(buffer, data.view_format()?)?;
        }
        Ok(descriptor)
    }

    fn buffer(&mut self, resource: &Resource, data: &Buffer, element: usize) -> Result<vk::Buffer> {
        let mut bytes = data.elements[element].clone();
        let usage = match resource.kind.descriptor_type() {
            Type::UNIFORM_BUFFER => {
                bytes.resize(bytes.len().next_multiple_of(CONSTANT_BUFFER_ALIGNMENT), 0);
                Usage::UNIFORM_BUFFER
            }
            Type::UNIFORM_TEXEL_BUFFER => Usage::UNIFORM_TEXEL_BUFFER,
            Type::STORAGE_TEXEL_BUFFER => Usage::STORAGE_TEXEL_BUFFER,
            _ => Usage::STORAGE_BUFFER,
        };
        let (raw, read): (_, super::Read) = if resource.is_reserved {
            let buffer = sparse::Buffer::new(self.device, &bytes, usage, resource.tiles_mapped)?;
            (buffer.raw, Box::new(move || buffer.read()))
        } else {
            let buffer = self.device.buffer(&bytes, usage)?;
            (buffer.raw, Box::new(move || Ok(buffer.read())))
        };
        if resource.kind.is_writable {
            self.outputs.add(&data.name, element, read);
        }
        Ok(raw)
    }

    fn texture(
        &mut self,
        resource: &Resource,
        view_type: vk::ImageViewType,
        data: &Buffer,
        element: usize,
    ) -> Result<vk::ImageView> {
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
        image.view(view_type, aspect)
    }
}
