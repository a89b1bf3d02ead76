//! Writes views into descriptor heaps, in whatever form their layout asks for.

use super::views::{View, Views};
use crate::gpu::{Descriptor, Device, Place, Table};
use crate::spec::{Class, Kind, resource_arrays};
use anyhow::Result;
use ash::vk::{self, DescriptorType as Type};
use ferry_ext::{DxilCounterForm as Form, DxilHeapLayoutFlags as Flags};
use ferry_ext::{DxilHeapLayout, DxilSlot};
use std::collections::BTreeMap;

pub struct Heaps {
    pub layout: DxilHeapLayout,
    /// What a descriptor's offset is rounded down to where the heap has a table of ranges.
    alignment: u64,
    /// The storage buffers that have eight bytes for each index.
    lists: BTreeMap<Place, Vec<u64>>,
}

fn place(slot: DxilSlot) -> Place {
    (slot.set, slot.binding)
}

/// Ferry's default heaps, as its manual gives them.
pub fn default_layout(has_mutable: bool) -> DxilHeapLayout {
    let binding = |index| if has_mutable { 5001 } else { 5010 + index as u32 };
    DxilHeapLayout {
        counters: DxilSlot { set: 1, binding: 5000 },
        samplers: DxilSlot { set: 2, binding: 5000 },
        ..resource_arrays(std::array::from_fn(|index| DxilSlot { set: 1, binding: binding(index) }))
    }
}

impl Heaps {
    fn new(layout: DxilHeapLayout, alignment: u64) -> Self {
        let by_address = layout.flags.contains(Flags::ACCELERATION_STRUCTURE_ADDRESSES);
        let lists = [
            (layout.acceleration_structures, by_address),
            (layout.buffer_ranges, layout.flags.contains(Flags::BUFFER_RANGES)),
            (layout.counters, layout.counter_form == Form::ADDRESSES),
        ];
        let lists = lists.into_iter().filter(|it| it.1).map(|it| (place(it.0), vec![0])).collect();
        Self { layout, alignment, lists }
    }

    /// Heaps in the application's own sets.
    pub fn declare(layout: DxilHeapLayout, has_scene: bool, table: &mut Table) -> Self {
        let heaps = Self::new(layout, u64::MAX);
        let mut arrays = Vec::from(heaps.arrays());
        arrays.retain(|it| has_scene || it.0 != Type::ACCELERATION_STRUCTURE_KHR);
        arrays.push((heaps.counter_type(), layout.counters));
        for (kind, slot) in arrays.into_iter().filter(|it| !heaps.lists.contains_key(&place(it.1)))
        {
            table.declare_heap(place(slot), kind);
        }
        heaps
    }

    /// The heaps that the layer laid out when the device was created.
    pub fn of_layer(device: &Device, table: &mut Table) -> Result<Self> {
        // SAFETY: the device is alive, and the pool is made as the layer says.
        unsafe {
            let heaps = device.ferry()?.heap_properties()?;
            let pool = vk::DescriptorPoolCreateInfo::default().flags(heaps.pool_flags).max_sets(2);
            let layouts = [heaps.resource_set_layout, heaps.sampler_set_layout];
            let sets = device.descriptor_sets(&pool.pool_sizes(heaps.pool_sizes()), &layouts)?;
            table.adopt_set(1, layouts[0], sets[0]);
            table.adopt_set(2, layouts[1], sets[1]);
            Ok(Self::new(heaps.layout, heaps.storage_buffer_alignment.into()))
        }
    }

    fn arrays(&self) -> [(Type, DxilSlot); 8] {
        let layout = &self.layout;
        [
            (Type::SAMPLED_IMAGE, layout.sampled_images),
            (Type::STORAGE_IMAGE, layout.storage_images),
            (Type::UNIFORM_TEXEL_BUFFER, layout.uniform_texel_buffers),
            (Type::STORAGE_TEXEL_BUFFER, layout.storage_texel_buffers),
            (Type::STORAGE_BUFFER, layout.storage_buffers),
            (Type::UNIFORM_BUFFER, layout.uniform_buffers),
            (Type::ACCELERATION_STRUCTURE_KHR, layout.acceleration_structures),
            (Type::SAMPLER, layout.samplers),
        ]
    }

    fn counter_type(&self) -> Type {
        let is_texel = self.layout.counter_form == Form::TEXEL_BUFFERS;
        if is_texel { Type::STORAGE_TEXEL_BUFFER } else { Type::STORAGE_BUFFER }
    }

    /// Sets an item of the list at `slot`. False if the slot holds descriptors.
    fn list(&mut self, slot: DxilSlot, index: u32, value: u64) -> bool {
        let Some(list) = self.lists.get_mut(&place(slot)) else { return false };
        list.resize(list.len().max(index as usize + 1), 0);
        list[index as usize] = value;
        true
    }

    pub fn put(
        &mut self,
        device: &Device,
        table: &mut Table,
        index: u32,
        mut kind: Kind,
        view: &View,
    ) -> Result<()> {
        let (layout, mut descriptor) = (self.layout, view.descriptor);
        let as_words = |buffer| device.texel_view(buffer, vk::Format::R32_UINT);
        if let Some(counter) = view.counter
            && !self.list(layout.counters, index, counter.address)
        {
            let both = Descriptor { texels: as_words(counter.raw)?, ..view.counter_descriptor() };
            table.set(place(layout.counters), index, self.counter_type(), both)?;
        }
        if kind.class == Class::RawBuffer && layout.flags.contains(Flags::BUFFER_RANGES) {
            let skipped = descriptor.offset % self.alignment;
            self.list(layout.buffer_ranges, index, descriptor.size.unwrap_or(0) << 32 | skipped);
            // The descriptor goes on to the buffer's end, so only the table bounds the view.
            (descriptor.offset, descriptor.size) = (descriptor.offset - skipped, None);
        }
        match kind.class {
            Class::RawBuffer if layout.flags.contains(Flags::RAW_BUFFERS_AS_TEXELS) => {
                (kind.class, descriptor.texels) =
                    (Class::TypedBuffer, as_words(descriptor.buffer)?);
            }
            Class::ConstantBuffer if layout.flags.contains(Flags::CONSTANT_BUFFERS_AS_STORAGE) => {
                kind.class = Class::RawBuffer;
            }
            _ => {}
        }
        for (held, slot) in self.arrays().into_iter().filter(|it| it.0 == kind.descriptor_type()) {
            if !self.list(slot, index, view.address) {
                table.set(place(slot), index, held, descriptor)?;
            }
        }
        Ok(())
    }

    /// Binds the lists of addresses and ranges.
    pub(super) fn finish(self, views: &Views, table: &mut Table) -> Result<()> {
        for (place, list) in self.lists {
            let bytes: Vec<_> = list.into_iter().flat_map(u64::to_le_bytes).collect();
            let descriptor = Descriptor::of(views.plain_buffer(&bytes)?.raw);
            table.set(place, 0, Type::STORAGE_BUFFER, descriptor)?;
        }
        Ok(())
    }
}
