//! The ways to lay out the heaps, and whether each is within a device's limits.

use ash::vk::{self, DescriptorType as Type};
use ferry_ext::{DeviceDxilHeapCreateFlags as Flags, DeviceDxilHeapCreateInfo};
use ferry_interop::BUFFER_RANGES;
use ferry_translator::{CounterForm, Heaps, Slot};

use crate::features::{DescriptorCapabilities, DescriptorCounts};

const DEFAULT_RESOURCES: u32 = 65536;
const DEFAULT_SAMPLERS: u32 = 2048;
/// The side tables come before the default bindings, so that a large array stays last.
const ACCELERATION_STRUCTURE_ADDRESSES: Slot = Slot { set: 1, binding: 4999 };

/// One binding of a heap's set. With several types it is mutable.
pub struct Array {
    pub slot: Slot,
    pub types: Vec<Type>,
    pub count: u32,
}

impl Array {
    pub fn descriptor_type(&self) -> Type {
        if let [only] = self.types[..] { only } else { Type::MUTABLE_EXT }
    }

    pub fn pool_size(&self) -> vk::DescriptorPoolSize {
        vk::DescriptorPoolSize { ty: self.descriptor_type(), descriptor_count: self.count }
    }
}

pub struct Plan {
    pub layout: Heaps,
    pub resources: u32,
    pub samplers: u32,
    pub arrays: Vec<Array>,
}

impl Plan {
    /// Every plan that the device's features allow, the most direct first.
    pub fn all(info: &DeviceDxilHeapCreateInfo, device: &DescriptorCapabilities) -> Vec<Self> {
        let or = |given: u32, default| if given == 0 { default } else { given };
        let resources = or(info.resource_descriptor_count, DEFAULT_RESOURCES);
        let samplers = or(info.sampler_descriptor_count, DEFAULT_SAMPLERS);
        let view_alignment = or(info.buffer_view_alignment, device.storage_buffer_alignment);
        let is_checked = info.flags.contains(Flags::BOUNDS_CHECKS);
        let plan = |fallbacks: u8| {
            let [typed, storage_constants, structure_addresses, counter_addresses] =
                [8, 4, 2, 1].map(|bit| fallbacks & bit != 0);
            let is_allowed = (typed || device.has_mutable)
                && (!structure_addresses || device.has_acceleration_structures)
                && (!counter_addresses || device.has_addresses);
            let mut layout = if typed { Heaps::typed() } else { Heaps::mutable() };
            layout.constant_buffers_as_storage = storage_constants;
            if storage_constants {
                layout.uniform_buffers = layout.storage_buffers;
            }
            if structure_addresses {
                layout.acceleration_structures_by_address = true;
                layout.acceleration_structures = ACCELERATION_STRUCTURE_ADDRESSES;
            }
            if counter_addresses {
                layout.counter_form = CounterForm::Addresses;
            }
            layout.buffer_ranges =
                (view_alignment % device.storage_buffer_alignment != 0).then_some(BUFFER_RANGES);
            layout.last_resource = is_checked.then_some(resources - 1);
            layout.last_sampler = is_checked.then_some(samplers - 1);
            is_allowed.then(|| Self::new(layout, resources, samplers, device))
        };
        (0..16).filter_map(plan).collect()
    }

    pub fn new(
        layout: Heaps,
        resources: u32,
        samplers: u32,
        device: &DescriptorCapabilities,
    ) -> Self {
        let mut arrays = Vec::<Array>::new();
        let mut add = |slot, kind, count| match arrays.iter_mut().find(|it| it.slot == slot) {
            Some(shared) => shared.types.push(kind),
            None => arrays.push(Array { slot, types: vec![kind], count }),
        };
        layout.buffer_ranges.into_iter().for_each(|slot| add(slot, Type::STORAGE_BUFFER, 1));
        let counters = if layout.counter_form == CounterForm::Addresses { 1 } else { resources };
        add(layout.counters, Type::STORAGE_BUFFER, counters);
        add(layout.sampled_images, Type::SAMPLED_IMAGE, resources);
        add(layout.storage_images, Type::STORAGE_IMAGE, resources);
        add(layout.uniform_texel_buffers, Type::UNIFORM_TEXEL_BUFFER, resources);
        add(layout.storage_texel_buffers, Type::STORAGE_TEXEL_BUFFER, resources);
        add(layout.storage_buffers, Type::STORAGE_BUFFER, resources);
        if !layout.constant_buffers_as_storage {
            add(layout.uniform_buffers, Type::UNIFORM_BUFFER, resources);
        }
        if layout.acceleration_structures_by_address {
            add(layout.acceleration_structures, Type::STORAGE_BUFFER, 1);
        } else if device.has_acceleration_structures {
            add(layout.acceleration_structures, Type::ACCELERATION_STRUCTURE_KHR, resources);
        }
        add(layout.samplers, Type::SAMPLER, samplers);
        // Lavapipe 26.2 misplaces mutable descriptors unless the bindings are in order.
        arrays.sort_by_key(|array| (array.slot.set, array.slot.binding));
        Self { layout, resources, samplers, arrays }
    }

    /// Whether the binding is one buffer with an entry for each index, and not an array.
    pub fn is_table(&self, slot: Slot) -> bool {
        [BUFFER_RANGES, ACCELERATION_STRUCTURE_ADDRESSES].contains(&slot)
            || (slot == self.layout.counters && self.layout.counter_form == CounterForm::Addresses)
    }

    /// The error says which limit is broken.
    pub fn check(&self, limits: &DescriptorCounts) -> Result<(), String> {
        let within = |name: &str, limit: u32, counts: &dyn Fn(&Type) -> bool| {
            // A mutable descriptor counts once against each limit that any of its types has.
            let arrays = self.arrays.iter().filter(|array| array.types.iter().any(counts));
            match arrays.map(|array| u64::from(array.count)).sum::<u64>() {
                sum if sum > limit.into() => {
                    Err(format!("they need {sum} {name}, and this device allows {limit}"))
                }
                _ => Ok(()),
            }
        };
        let groups: [(_, _, &[Type]); 6] = [
            ("samplers", limits.samplers, &[Type::SAMPLER]),
            (
                "sampled images",
                limits.sampled_images,
                &[Type::SAMPLED_IMAGE, Type::UNIFORM_TEXEL_BUFFER],
            ),
            (
                "storage images",
                limits.storage_images,
                &[Type::STORAGE_IMAGE, Type::STORAGE_TEXEL_BUFFER],
            ),
            ("storage buffers", limits.storage_buffers, &[Type::STORAGE_BUFFER]),
            ("uniform buffers", limits.uniform_buffers, &[Type::UNIFORM_BUFFER]),
            (
                "acceleration structures",
                limits.acceleration_structures,
                &[Type::ACCELERATION_STRUCTURE_KHR],
            ),
        ];
        for (name, limit, types) in groups {
            within(name, limit, &|kind| types.contains(kind))?;
        }
        within("resources", limits.resources, &|&kind| kind != Type::SAMPLER)
    }
}
