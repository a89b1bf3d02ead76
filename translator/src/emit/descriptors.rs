//! From a handle to the SPIR-V variable behind it.
//!
//! One binding can have several variables, one for each type that it is viewed as. The descriptor
//! is reached at each use, never where the handle was made: DXC may make a handle ahead of the
//! branch that guards its use.

use rustc_hash::FxHashMap;

use super::Emitter;
use crate::binding::{Bindings, Count, DescriptorType, Place};
use crate::dxil::{Range, ResourceClass, Shape};
use crate::error::{Result, ensure, invalid};
use crate::ir::Value;
use crate::spirv::{Capability, Decoration, Dim, Id, ImageType, Spv, StorageClass, Ty};
use crate::{Feature, Options, Stage, limits};

#[derive(Clone, Copy)]
pub(super) struct Handle {
    value: Value,
    pub range: Range,
    pub shape: Shape,
    non_uniform: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum View {
    /// A storage buffer of these elements.
    Buffer(Ty),
    /// A uniform buffer of this many 16-byte rows.
    Constants(Ty, u32),
    Counter,
    Image(ImageType),
    Sampler,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Use {
    Query,
    Read,
    Write,
    Atomic,
}

/// A descriptor, ready for an access chain.
#[derive(Clone, Copy)]
pub(super) struct Descriptor {
    variable: Id,
    class: StorageClass,
    /// The type of one descriptor.
    pub ty: Id,
    index: Option<Id>,
    pub non_uniform: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Key {
    range: Range,
    view: View,
    is_uav: bool,
    is_coherent: bool,
}

struct Declared {
    key: Key,
    variable: Id,
    ty: Id,
    place: Place,
    is_read: bool,
    is_written: bool,
}

pub(super) struct Descriptors {
    bindings: Bindings,
    declared: Vec<Declared>,
    by_key: FxHashMap<Key, usize>,
    /// The shader orders its UAV accesses with a barrier.
    pub has_uav_fence: bool,
}

impl Descriptors {
    pub fn new(options: &Options) -> Self {
        Self {
            bindings: Bindings::new(options.shifts),
            declared: Vec::new(),
            by_key: FxHashMap::default(),
            has_uav_fence: false,
        }
    }
}

impl View {
    fn descriptor_type(self) -> DescriptorType {
        match self {
            Self::Buffer(_) => DescriptorType::StorageBuffer,
            Self::Constants(..) => DescriptorType::UniformBuffer,
            Self::Counter => DescriptorType::Counter,
            Self::Sampler => DescriptorType::Sampler,
            Self::Image(ImageType { dimension: Dim::DimBuffer, storage: true, .. }) => {
                DescriptorType::StorageTexelBuffer
            }
            Self::Image(ImageType { dimension: Dim::DimBuffer, .. }) => {
                DescriptorType::UniformTexelBuffer
            }
            Self::Image(ImageType { storage: true, .. }) => DescriptorType::StorageImage,
            Self::Image(_) => DescriptorType::SampledImage,
        }
    }

    fn storage_class(self) -> StorageClass {
        match self {
            Self::Buffer(_) | Self::Counter => StorageClass::StorageBuffer,
            Self::Constants(..) => StorageClass::Uniform,
            Self::Image(_) | Self::Sampler => StorageClass::UniformConstant,
        }
    }
}

impl Emitter<'_> {
    #[inline]
    pub fn handle(&self, value: Value) -> Result<Handle> {
        let resource = self.program.ty(value).resource().map(|id| self.program.resources[id]);
        let resource = resource.ok_or_else(|| invalid!("a handle belongs to no resource"))?;
        let shape = resource
            .shape
            .ok_or_else(|| invalid!("a heap handle is used without its annotation"))?;
        Ok(Handle { value, range: resource.range, shape, non_uniform: resource.non_uniform })
    }

    pub fn descriptor(&mut self, handle: Handle, view: View, usage: Use) -> Result<Descriptor> {
        let Handle { range, shape, .. } = handle;
        let (is_uav, writes) =
            (shape.class == ResourceClass::Uav, matches!(usage, Use::Write | Use::Atomic));
        ensure!(is_uav || !writes, "a {:?} that is not a UAV is written", shape.kind);
        ensure!(
            !shape.rasterizer_ordered || self.shader.entry.stage == Stage::Pixel,
            "only a pixel shader can use a rasterizer-ordered view"
        );
        let key = Key {
            range,
            view,
            is_uav,
            is_coherent: shape.globally_coherent || shape.rasterizer_ordered,
        };
        let at = match self.descriptors.by_key.get(&key) {
            Some(&at) => at,
            None => self.declare_descriptor(key)?,
        };
        let declared = &mut self.descriptors.declared[at];
        declared.is_read |= matches!(usage, Use::Read | Use::Atomic);
        declared.is_written |= writes;

        let Declared { variable, ty, place, .. } = *declared;
        let mut descriptor = Descriptor {
            variable,
            class: view.storage_class(),
            ty,
            index: None,
            non_uniform: false,
        };
        if place.count != Count::One {
            let index = self.get_index(handle.value).plus(place.first.wrapping_neg());
            descriptor.index = Some(index.value(&mut self.b).id);
            if index.variable.is_some() {
                descriptor.non_uniform = handle.non_uniform;
                self.allow_indexing(view.descriptor_type(), handle.non_uniform);
            }
        }
        Ok(descriptor)
    }

    fn allow_indexing(&mut self, descriptor: DescriptorType, non_uniform: bool) {
        use Capability as C;
        let (dynamic, divergent) = match descriptor {
            DescriptorType::SampledImage | DescriptorType::Sampler => {
                (C::SampledImageArrayDynamicIndexing, C::SampledImageArrayNonUniformIndexing)
            }
            DescriptorType::StorageImage => {
                (C::StorageImageArrayDynamicIndexing, C::StorageImageArrayNonUniformIndexing)
            }
            DescriptorType::UniformTexelBuffer => (
                C::UniformTexelBufferArrayDynamicIndexing,
                C::UniformTexelBufferArrayNonUniformIndexing,
            ),
            DescriptorType::StorageTexelBuffer => (
                C::StorageTexelBufferArrayDynamicIndexing,
                C::StorageTexelBufferArrayNonUniformIndexing,
            ),
            DescriptorType::StorageBuffer | DescriptorType::Counter => {
                (C::StorageBufferArrayDynamicIndexing, C::StorageBufferArrayNonUniformIndexing)
            }
            DescriptorType::UniformBuffer => {
                (C::UniformBufferArrayDynamicIndexing, C::UniformBufferArrayNonUniformIndexing)
            }
        };
        self.b.capability(dynamic);
        if non_uniform {
            self.b.capability(C::ShaderNonUniform);
            self.b.capability(divergent);
        }
    }

    fn declare_descriptor(&mut self, key: Key) -> Result<usize> {
        limits::RESOURCES.check(self.descriptors.declared.len())?;
        let place = self.descriptors.bindings.place(
            key.range,
            key.view.descriptor_type(),
            &mut self.facts,
        )?;
        let b = &mut self.b;
        let ty = match key.view {
            View::Buffer(element) => b.buffer_type(element, None),
            View::Constants(row, rows) => b.buffer_type(row, Some(rows)),
            View::Counter => b.buffer_type(Ty::U32, Some(1)),
            View::Image(image) => b.image_type(image),
            View::Sampler => b.shared_type(Spv::TypeSampler, &[]),
        };
        let whole = match place.count {
            Count::One => ty,
            Count::Array(count) => b.array_type(ty, count),
            Count::Unbounded => {
                b.capability(Capability::RuntimeDescriptorArray);
                b.shared_type(Spv::TypeRuntimeArray, &[ty])
            }
        };
        let variable = b.variable(key.view.storage_class(), whole, None);
        b.decorate(variable, Decoration::DescriptorSet, &[place.set]);
        b.decorate(variable, Decoration::Binding, &[place.binding]);
        if let Range::Registers(registers) = key.range
            && let Some(name) =
                self.shader.modules.iter().find_map(|module| module.resource_name(registers))
        {
            b.name(variable, name);
        }
        let descriptors = &mut self.descriptors;
        descriptors.by_key.insert(key, descriptors.declared.len());
        descriptors.declared.push(Declared {
            key,
            variable,
            ty,
            place,
            is_read: false,
            is_written: false,
        });
        Ok(descriptors.declared.len() - 1)
    }

    /// Non-uniformity has to reach the very pointer, image or sampled image that is accessed.
    pub fn mark_if(&mut self, non_uniform: bool, id: Id) -> Id {
        if non_uniform {
            self.b.decorate(id, Decoration::NonUniform, &[]);
        }
        id
    }

    /// A pointer to the image, sampler or block itself.
    pub fn descriptor_pointer(&mut self, descriptor: Descriptor) -> Id {
        let Some(index) = descriptor.index else { return descriptor.variable };
        let pointer_type = self.b.pointer_type(descriptor.class, descriptor.ty);
        let pointer = self.b.opaque(Spv::AccessChain, pointer_type, &[descriptor.variable, index]);
        self.mark_if(descriptor.non_uniform, pointer)
    }

    pub fn load_descriptor(&mut self, descriptor: Descriptor) -> Id {
        let pointer = self.descriptor_pointer(descriptor);
        let object = self.b.opaque(Spv::Load, descriptor.ty, &[pointer]);
        self.mark_if(descriptor.non_uniform, object)
    }

    /// A pointer to an element of a buffer, or to a lane of one.
    pub fn element_pointer(
        &mut self,
        buffer: Descriptor,
        ty: Ty,
        element: Id,
        lane: Option<Id>,
    ) -> Id {
        let indices = [buffer.index.unwrap_or(0), self.b.u32(0).id, element, lane.unwrap_or(0)];
        let indices =
            &indices[usize::from(buffer.index.is_none())..3 + usize::from(lane.is_some())];
        let pointer = self.b.access(buffer.class, ty, buffer.variable, indices);
        self.mark_if(buffer.non_uniform, pointer)
    }

    /// Says how each variable is accessed, now that all accesses are known.
    ///
    /// Two UAVs may be views of the same memory, so one is read-only only if all are.
    pub fn decorate_descriptors(&mut self) {
        let Descriptors { declared, has_uav_fence, .. } = &self.descriptors;
        let uavs = || declared.iter().filter(|view| view.key.is_uav);
        let (any_read, any_written) =
            (uavs().any(|view| view.is_read), uavs().any(|view| view.is_written));
        let mut views_at: FxHashMap<(u32, u32), u32> = FxHashMap::default();
        uavs().for_each(|view| {
            *views_at.entry((view.place.set, view.place.binding)).or_default() += 1
        });

        for Declared { key, variable, place, is_read, .. } in declared {
            let is_memory = key.is_uav || matches!(key.view, View::Buffer(_));
            let is_aliased = key.is_uav
                && (key.range == Range::ResourceHeap || views_at[&(place.set, place.binding)] > 1);
            let decorations = [
                (is_memory && !(key.is_uav && any_written), Decoration::NonWritable),
                (key.is_uav && any_written && !is_read && !is_aliased, Decoration::NonReadable),
                (is_aliased && any_written, Decoration::Aliased),
                // After a barrier, even a plain UAV is coherent within its thread group.
                (
                    key.is_uav && (key.is_coherent || *has_uav_fence && any_read && any_written),
                    Decoration::Coherent,
                ),
            ];
            for (_, decoration) in decorations.into_iter().filter(|&(applies, _)| applies) {
                self.b.decorate(*variable, decoration, &[]);
            }
        }
        match self.shader.entry.stage {
            Stage::Pixel if any_written => self.b.require(Feature::FragmentStoresAndAtomics),
            Stage::Vertex | Stage::Hull | Stage::Domain | Stage::Geometry if any_written => {
                self.b.require(Feature::VertexPipelineStoresAndAtomics)
            }
            _ => {}
        }
    }
}
