//! Turns a table of descriptors into set layouts, sets and a pipeline layout.

use super::Device;
use anyhow::{Result, ensure};
use ash::vk::{self, DescriptorType as Type};
use std::collections::BTreeMap;
use std::slice::from_ref;

/// The payload of a descriptor. Its type picks the field, and the default is a null descriptor.
#[derive(Clone, Copy, Default)]
pub struct Descriptor {
    pub buffer: vk::Buffer,
    pub offset: u64,
    /// The rest of the buffer by default.
    pub size: Option<u64>,
    pub texels: vk::BufferView,
    pub image: vk::ImageView,
    pub sampler: vk::Sampler,
    pub structure: vk::AccelerationStructureKHR,
}

/// A set and a binding.
pub type Place = (u32, u32);

struct Binding {
    /// Several make it mutable.
    kinds: Vec<Type>,
    count: u32,
    is_heap: bool,
}

impl Binding {
    fn kind(&self) -> Type {
        if let [only] = self.kinds[..] { only } else { Type::MUTABLE_EXT }
    }
}

#[derive(Default)]
pub struct Table {
    bindings: BTreeMap<Place, Binding>,
    descriptors: BTreeMap<(Place, u32), (Type, Descriptor)>,
    adopted_sets: BTreeMap<u32, (vk::DescriptorSetLayout, vk::DescriptorSet)>,
    adopted_layout: Option<vk::PipelineLayout>,
    pushed: Vec<u8>,
}

/// A pipeline layout with its sets and push constants.
pub struct Sets {
    pub layout: vk::PipelineLayout,
    sets: Vec<vk::DescriptorSet>,
    pushed: Vec<u8>,
}

impl Table {
    /// Adds an array whose descriptors need not all be set. Each further type makes it mutable.
    pub fn declare_heap(&mut self, place: Place, kind: Type) {
        let empty = Binding { kinds: Vec::new(), count: 1, is_heap: true };
        self.bindings.entry(place).or_insert(empty).kinds.push(kind);
    }

    /// Writes this set's descriptors into a set that was made elsewhere.
    pub fn adopt_set(
        &mut self,
        number: u32,
        layout: vk::DescriptorSetLayout,
        set: vk::DescriptorSet,
    ) {
        self.adopted_sets.insert(number, (layout, set));
    }

    /// Uses a pipeline layout that was made elsewhere.
    pub fn adopt_layout(&mut self, layout: vk::PipelineLayout) {
        self.adopted_layout = Some(layout);
    }

    /// Sets the push constants of all stages.
    pub fn push_constants(&mut self, bytes: Vec<u8>) {
        self.pushed = bytes;
    }

    /// Sets one descriptor. Its binding grows to hold it.
    pub fn set(
        &mut self,
        place: Place,
        index: u32,
        kind: Type,
        descriptor: Descriptor,
    ) -> Result<()> {
        let binding = self.bindings.entry(place).or_insert(Binding {
            kinds: vec![kind],
            count: 1,
            is_heap: false,
        });
        binding.count = binding.count.max(index + 1);
        let old = self.descriptors.insert((place, index), (kind, descriptor));
        ensure!(old.is_none(), "two resources have one register or heap index");
        Ok(())
    }

    pub fn create(&self, device: &Device) -> Result<Sets> {
        let numbers = self.bindings.keys().map(|place| &place.0).chain(self.adopted_sets.keys());
        let made = (0..=numbers.copied().max().unwrap_or(0)).map(|set| {
            self.adopted_sets.get(&set).copied().map_or_else(|| self.new_set(device, set), Ok)
        });
        let (layouts, sets): (Vec<_>, Vec<_>) = made.collect::<Result<_>>()?;
        for (&((set, binding), index), &(kind, descriptor)) in &self.descriptors {
            let write = vk::WriteDescriptorSet::default().dst_set(sets[set as usize]);
            let write = write.dst_binding(binding).dst_array_element(index).descriptor_type(kind);
            descriptor.write(device, write);
        }
        let layout = self.adopted_layout.map_or_else(|| self.layout(device, &layouts), Ok)?;
        Ok(Sets { layout, sets, pushed: self.pushed.clone() })
    }

    fn new_set(
        &self,
        device: &Device,
        set: u32,
    ) -> Result<(vk::DescriptorSetLayout, vk::DescriptorSet)> {
        let bindings = self.bindings.range((set, 0)..=(set, u32::MAX));
        let sizes = bindings
            .map(|(_, it)| vk::DescriptorPoolSize { ty: it.kind(), descriptor_count: it.count });
        let (sizes, layout) = (sizes.collect::<Vec<_>>(), self.set_layout(device, set)?);
        let pool = vk::DescriptorPoolCreateInfo::default().max_sets(1).pool_sizes(&sizes);
        Ok((layout, device.descriptor_sets(&pool, &[layout])?[0]))
    }

    fn layout(
        &self,
        device: &Device,
        sets: &[vk::DescriptorSetLayout],
    ) -> Result<vk::PipelineLayout> {
        let range = vk::PushConstantRange::default().stage_flags(vk::ShaderStageFlags::ALL);
        let range = (!self.pushed.is_empty()).then(|| range.size(self.pushed.len() as u32));
        let info = vk::PipelineLayoutCreateInfo::default().set_layouts(sets);
        // SAFETY: the info struct is complete.
        let layout = unsafe {
            device.create_pipeline_layout(&info.push_constant_ranges(range.as_slice()), None)
        }?;
        Ok(device.own(layout, ash::Device::destroy_pipeline_layout))
    }

    fn set_layout(&self, device: &Device, set: u32) -> Result<vk::DescriptorSetLayout> {
        let (mut bindings, mut flags, mut types) = (Vec::new(), Vec::new(), Vec::new());
        for (&(_, number), binding) in self.bindings.range((set, 0)..=(set, u32::MAX)) {
            let entry = vk::DescriptorSetLayoutBinding::default().binding(number);
            let entry = entry.descriptor_type(binding.kind()).descriptor_count(binding.count);
            bindings.push(entry.stage_flags(vk::ShaderStageFlags::ALL));
            let partial = vk::DescriptorBindingFlags::PARTIALLY_BOUND;
            flags.push(if binding.is_heap { partial } else { Default::default() });
            let list: &[Type] = if binding.kinds.len() > 1 { &binding.kinds } else { &[] };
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
    /// All of a buffer.
    pub fn of(buffer: vk::Buffer) -> Self {
        Self { buffer, ..Self::default() }
    }

    fn write(self, device: &Device, to: vk::WriteDescriptorSet<'_>) {
        let buffer = vk::DescriptorBufferInfo {
            buffer: self.buffer,
            offset: self.offset,
            range: self.size.unwrap_or(vk::WHOLE_SIZE),
        };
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
            if !self.pushed.is_empty() {
                let stages = vk::ShaderStageFlags::ALL;
                device.cmd_push_constants(commands, self.layout, stages, 0, &self.pushed);
            }
        }
    }
}
