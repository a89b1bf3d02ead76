//! The SPIR-V variables behind resources. One binding can have several, one for each type that it
//! is viewed as.

use rustc_hash::FxHashMap;

use crate::binding::{BindingTable, Owner, View};
use crate::error::Result;
use crate::facts::Facts;
use crate::ir::{
    Access, Builder, Capability, Composite, Decoration, Dim, ImageType, Program, Spv, StorageClass,
    Type, Value,
};
use crate::shader::Range;
use crate::{DescriptorBinding, DescriptorType, Slot, limits};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Key {
    pub owner: Owner,
    /// The type of a pointer to one descriptor or block.
    pub pointer: Type,
    pub is_uav: bool,
    pub is_coherent: bool,
}

impl Key {
    /// Of a read-only buffer that no register names.
    pub fn table(name: &'static str, pointer: Type) -> Self {
        Self { owner: Owner::Table(name), pointer, is_uav: false, is_coherent: false }
    }
}

/// Declares each view the first time, and adds it to the table.
pub(super) struct Views<'a, 't, 'f> {
    pub table: &'a mut BindingTable<'t>,
    pub facts: &'a mut Facts<'f>,
    by_key: FxHashMap<(Key, Option<Slot>), usize>,
}

impl<'a, 't, 'f> Views<'a, 't, 'f> {
    pub fn new(table: &'a mut BindingTable<'t>, facts: &'a mut Facts<'f>) -> Self {
        let by_key = FxHashMap::with_capacity_and_hasher(table.rows.len(), Default::default());
        Self { table, facts, by_key }
    }

    /// The variable at a slot, which is an array of `count` unless that is 1.
    #[inline]
    pub fn bound(
        &mut self,
        program: &mut Program,
        key: Key,
        slot: Slot,
        count: Option<u32>,
        access: Access,
    ) -> Result<(Value, View)> {
        let binding = DescriptorBinding {
            slot,
            descriptor_type: descriptor_type(program, key.pointer),
            count,
        };
        let view = self.view(program, key, Some(binding), access)?;
        Ok((view.variable.unwrap_or(Value::NONE), view))
    }

    /// The address is two words, so that it needs no 64-bit integers.
    pub fn block_at(
        &mut self,
        b: &mut Builder,
        address: Value,
        key: Key,
        access: Access,
    ) -> Result<Value> {
        let view = self.view(b, key, None, access)?;
        b.capability(Capability::PhysicalStorageBufferAddresses);
        Ok(b.value(Spv::Bitcast, view.pointer, &[address]))
    }

    #[inline]
    fn view(
        &mut self,
        program: &mut Program,
        key: Key,
        binding: Option<DescriptorBinding>,
        access: Access,
    ) -> Result<View> {
        let count = self.table.views.len();
        let at = *self.by_key.entry((key, binding.map(|it| it.slot))).or_insert(count);
        if at == count {
            self.declare(program, key, binding)?;
        }
        let view = &mut self.table.views[at];
        view.is_read |= matches!(access, Access::Read | Access::Atomic);
        view.is_written |= matches!(access, Access::Write | Access::Atomic);
        Ok(*view)
    }

    fn declare(
        &mut self,
        program: &mut Program,
        key: Key,
        binding: Option<DescriptorBinding>,
    ) -> Result<()> {
        limits::RESOURCES.check(self.table.views.len() + 1)?;
        let Key { owner, mut pointer, is_uav, is_coherent } = key;
        // NVIDIA applies the decorations of a variable to all that share its type. And without a
        // variable, the type is all there is to decorate.
        if is_uav || binding.is_none() {
            pointer = program.distinct_block_type(pointer.pointee()).pointer_like(pointer);
        }
        if let Some(Composite::Image(image)) = program.composite(pointer.pointee()) {
            allow_image(program, image);
        }
        let variable =
            binding.map(|it| self.declare_variable(program, owner, pointer, it)).transpose()?;
        let (is_read, is_written) = (false, false);
        self.table.views.push(View {
            owner,
            pointer,
            binding,
            variable,
            is_uav,
            is_coherent,
            is_read,
            is_written,
        });
        Ok(())
    }

    fn declare_variable(
        &mut self,
        program: &mut Program,
        owner: Owner,
        pointer: Type,
        binding: DescriptorBinding,
    ) -> Result<Value> {
        self.table.claim(binding, owner, self.facts)?;
        let element = pointer.pointee();
        let whole = match binding.count {
            Some(1) => element,
            length => program.composite_type(Composite::Array { element, length, packed: false }),
        };
        if binding.count.is_none() {
            program.capability(Capability::RuntimeDescriptorArray);
        }
        let variable = program.global(
            pointer.storage_class().unwrap_or(StorageClass::UniformConstant),
            whole,
            None,
        );
        program.decorate_with(variable, Decoration::DescriptorSet, binding.slot.set);
        program.decorate_with(variable, Decoration::Binding, binding.slot.binding);
        if let Owner::Range(Range::Registers(registers)) = owner
            && let Some(name) = self.table.names.name(registers)
        {
            program.name(variable, name);
        }
        Ok(variable)
    }
}

#[inline]
pub(super) fn descriptor_type(program: &Program, pointer: Type) -> DescriptorType {
    match program.composite(pointer.pointee()) {
        Some(Composite::Sampler) => DescriptorType::Sampler,
        Some(Composite::AccelerationStructure) => DescriptorType::AccelerationStructure,
        Some(Composite::Image(ImageType { dimension, storage, .. })) => {
            match (dimension, storage) {
                (Dim::DimBuffer, true) => DescriptorType::StorageTexelBuffer,
                (Dim::DimBuffer, false) => DescriptorType::UniformTexelBuffer,
                (_, true) => DescriptorType::StorageImage,
                (_, false) => DescriptorType::SampledImage,
            }
        }
        _ if pointer.storage_class() == Some(StorageClass::Uniform) => {
            DescriptorType::UniformBuffer
        }
        _ => DescriptorType::StorageBuffer,
    }
}

fn allow_image(program: &mut Program, image: ImageType) {
    let ImageType { texel, dimension, arrayed, multisampled, storage, .. } = image;
    let needs = [
        (
            dimension == Dim::Dim1D,
            if storage { Capability::Image1D } else { Capability::Sampled1D },
        ),
        (
            dimension == Dim::DimBuffer,
            if storage { Capability::ImageBuffer } else { Capability::SampledBuffer },
        ),
        (dimension == Dim::DimCube && arrayed, Capability::SampledCubeArray),
        (
            multisampled && storage && dimension != Dim::DimSubpassData,
            Capability::StorageImageMultisample,
        ),
        (multisampled && storage && arrayed, Capability::ImageMSArray),
        (texel.bits() == 64, Capability::Int64ImageEXT),
    ];
    needs.into_iter().filter(|&(applies, _)| applies).for_each(|(_, it)| program.capability(it));
}

pub(super) fn allow_indexing(program: &mut Program, descriptor: DescriptorType, non_uniform: bool) {
    if non_uniform {
        program.capability(Capability::ShaderNonUniform);
    }
    let needed = indexing_capabilities(descriptor).into_iter().flatten();
    needed.take(1 + usize::from(non_uniform)).for_each(|it| program.capability(it));
}

/// What it takes to index an array of such descriptors by a value, and by one that differs between lanes.
pub(crate) fn indexing_capabilities(descriptor: DescriptorType) -> Option<[Capability; 2]> {
    use Capability as C;
    let (dynamic, divergent) = match descriptor {
        DescriptorType::SampledImage
        | DescriptorType::Sampler
        | DescriptorType::CombinedImageSampler => {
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
        DescriptorType::StorageBuffer => {
            (C::StorageBufferArrayDynamicIndexing, C::StorageBufferArrayNonUniformIndexing)
        }
        DescriptorType::UniformBuffer => {
            (C::UniformBufferArrayDynamicIndexing, C::UniformBufferArrayNonUniformIndexing)
        }
        DescriptorType::AccelerationStructure => return None,
    };
    Some([dynamic, divergent])
}
