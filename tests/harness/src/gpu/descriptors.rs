//! Turns a table of descriptors into set layouts, sets and a pipeline layout.

use super::Device;
use anyhow::{Result, ensure};
use ash::vk::{self, DescriptorType as Type};
use std::collections::BTreeMap;
use std::slice::from_ref;

/// What a resource heap holds, in the order of its arrays where descriptors are not mutable.
pub const HEAP_TYPES: [Type; 6] = [
    Type::SAMPLED_IMAGE,
    Type::STORAGE_IMAGE,
    Type::UNIFORM_TEXEL_BUFFER,
    Type::STORAGE_TEXEL_BUFFER,
    Type::STORAGE_BUFFER,
    Type::UNIFORM_BUFFER,
];

/// The payload of a descriptor. Its type picks the field, and the default is a null descriptor.
#[derive(Clone, Copy, Default)]
pub struct Descriptor {
    pub buffer: vk::Buffer,
    pub texels: vk::BufferView,
    pub image: vk::ImageView,
    pub sampler: vk::Sampler,
    pub structure: vk::AccelerationStructureKHR,
}

/// A set and a binding.
pub type Place = (u32, u32);

struct Binding {
    kind: Type,
    count: u32,
    is_heap: bool,
}

#[derive(Default)]
pub struct Table {
    bindings: BTreeMap<Place, Binding>,
    descriptors: BTreeMap<(Place, u32), (Type, Descriptor)>,
}

/// A pipeline layout with its sets.
pub struct Sets {
    pub layout: vk::PipelineLayout,
    sets: Vec<vk::DescriptorSet>,
}

impl Table {
    /// Adds an array whose descriptors need not all be set.
    pub fn declare_heap(&mut self, place: Place, kind: Type) {
        self.bindings.entry(place).or_insert(Binding { kind, count: 1, is_heap: true });
    }

    /// Sets one descriptor. Its binding grows to hold it.
    pub fn set(
        &mut self,
        place: Place,
        index: u32,
        kind: Type,
        descriptor: Descriptor,
    ) -> Result<()> {
        let binding =
            self.bindings.entry(place).or_insert(Binding { kind, count: 1, is_heap: false });
        binding.count = binding.count.max(index + 1);
        let old = self.descriptors.insert((place, index), (kind, descriptor));
        ensure!(old.is_none(), "two resources have one register or heap index");
        Ok(())
    }

    pub fn create(&self, device: &Device) -> Result<Sets> {
        let set_count = self.bindings.keys().last().map_or(1, |&(set, _)| set + 1);
        let layouts = (0..set_count).map(|set| self.set_layout(device, set));
        let layouts = layouts.collect::<Result<Vec<_>>>()?;
        let size =
            |it: &Binding| vk::DescriptorPoolSize { ty: it.kind, descriptor_count: it.count };
        let sizes: Vec<_> = self.bindings.values().map(size).collect();
        let pool = vk::DescriptorPoolCreateInfo::default().max_sets(set_count).pool_sizes(&sizes);
        let layout = vk::PipelineLayoutCreateInfo::default().set_layouts(&layouts);
        // SAFETY: each info struct is complete, and the pool is sized for these layouts.
        let sets = unsafe {
            let pool = device.create_descriptor_pool(&pool, None)?;
            device.own(pool, ash::Device::destroy_descriptor_pool);
            let layout = device.create_pipeline_layout(&layout, None)?;
            device.own(layout, ash::Device::destroy_pipeline_layout);
            let info = vk::DescriptorSetAllocateInfo::default().descriptor_pool(pool);
            Sets { layout, sets: device.allocate_descriptor_sets(&info.set_layouts(&layouts))? }
        };
        for (&((set, binding), index), &(kind, descriptor)) in &self.descriptors {
            let write = vk::WriteDescriptorSet::default().dst_set(sets.sets[set as usize]);
            let write = write.dst_binding(binding).dst_array_element(index).descriptor_type(kind);
            descriptor.write(device, write);
        }
        Ok(sets)
    }

    fn set_layout(&self, device: &Device, set: u32) -> Result<vk::DescriptorSetLayout> {
        let (mut bindings, mut flags, mut types) = (Vec::new(), Vec::new(), Vec::new());
        for (&(_, number), binding) in self.bindings.range((set, 0)..=(set, u32::MAX)) {
            let entry = vk::DescriptorSetLayoutBinding::default().binding(number);
            let entry = entry.descriptor_type(binding.kind).descriptor_count(binding.count);
            bindings.push(entry.stage_flags(vk::ShaderStageFlags::ALL));
            let partial = vk::DescriptorBindingFlags::PARTIALLY_BOUND;
            flags.push(if binding.is_heap { partial } else { Default::default() });
            let list: &[Type] = if binding.kind == Type::MUTABLE_EXT { &HEAP_TYPES } else { &[] };
            types.push(vk::MutableDescriptorTypeListEXT::default().descriptor_types(list));
        }
        let mut flags =
            vk::DescriptorSetLayoutBindingFlagsCreateInfo::default().binding_flags(&flags);
        let mut types =
            vk::MutableDescriptorTypeCreateInfoEXT::default().mutable_descriptor_type_lists(&types);
        let mut info = vk::DescriptorSetLayoutCreateInfo::default().bindings(&bindings);
        info = info.push_next(&mut flags);
        if bindings.iter().any(|binding| binding.descriptor_type == Type::MUTABLE_EXT) {
            info = info.push_next(&mut types);
        }
        // SAFETY: `info` is complete.
        let layout = unsafe { device.create_descriptor_set_layout(&info, None) }?;
        Ok(device.own(layout, ash::Device::destroy_descriptor_set_layout))
    }
}

impl Descriptor {
    fn write(self, device: &Device, to: vk::WriteDescriptorSet<'_>) {
        let buffer =
            vk::DescriptorBufferInfo { buffer: self.buffer, offset: 0, range: vk::WHOLE_SIZE };
        let image = vk::DescriptorImageInfo {
            sampler: self.sampler,
            image_view: self.image,
            image_layout: vk::ImageLayout::GENERAL,
        };
        let mut structure = vk::WriteDescriptorSetAccelerationStructureKHR::default()
            .acceleration_structures(from_ref(&self.structure));
        let mut write = to.buffer_info(from_ref(&buffer)).image_info(from_ref(&image));
        if write.descriptor_type == Type::ACCELERATION_STRUCTURE_KHR {
            write = write.push_next(&mut structure);
        }
        // SAFETY: Vulkan reads only the array that fits the descriptor's type.
        unsafe {
            device.update_descriptor_sets(&[write.texel_buffer_view(from_ref(&self.texels))], &[])
        }
    }
}

impl Sets {
    /// Binds `pipeline` and the sets.
    pub fn bind(
        &self,
        device: &Device,
        commands: vk::CommandBuffer,
        point: vk::PipelineBindPoint,
        pipeline: vk::Pipeline,
    ) {
        // SAFETY: `commands` is recording, and the device owns all of these.
        unsafe {
            device.cmd_bind_pipeline(commands, point, pipeline);
            device.cmd_bind_descriptor_sets(commands, point, self.layout, 0, &self.sets, &[]);
        }
    }
}
