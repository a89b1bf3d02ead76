//! One descriptor heap: a descriptor set, and the tables that its form keeps beside descriptors.
//!
//! A CPU-only heap is a set too. Direct3D programs copy ranges that hold views of destroyed
//! resources, which Vulkan allows of a copy and not of a write.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use ash::vk::{self, DescriptorType as Type};
use ferry_ext::{
    DescriptorCopy, DescriptorHeapCreateFlags as Flags, DescriptorHeapCreateInfo,
    DescriptorHeapType,
};
use ferry_translator::Slot;
use parking_lot::Mutex;

use super::host_buffer::{HostBuffer, HostMemory};
use super::view::{Payload, Write};
use crate::bindings::{DescriptorDevice, DeviceHeaps, HeapSet};
use crate::failure::Failure;
use crate::vulkan;

const ENTRY_BYTES: usize = 8;

pub struct Heap {
    pub kind: DescriptorHeapType,
    pub count: u32,
    pub is_shader_visible: bool,
    pub set: HeapSet,
    /// One for each of the set's `tables`.
    tables: Vec<Table>,
    /// Direct3D lets threads write different descriptors at once. Not every set does.
    lock: Option<Mutex<()>>,
}

enum Table {
    ShaderVisible(HostBuffer),
    CpuOnly(Box<[AtomicU64]>),
}

impl Heap {
    /// # Safety
    /// `heaps` and `memory` are those of `device`, and the allocator is valid.
    pub unsafe fn create(
        device: &DescriptorDevice,
        heaps: &DeviceHeaps,
        memory: &HostMemory,
        info: &DescriptorHeapCreateInfo,
        allocator: Option<&vk::AllocationCallbacks>,
    ) -> Result<Self, Failure> {
        vulkan::check_flags(info.flags.as_raw(), Flags::KNOWN.as_raw())?;
        let (kind, count) = (info.heap_type, info.descriptor_count);
        let is_shader_visible = info.flags.contains(Flags::SHADER_VISIBLE);
        let (slot, capacity, member) = match kind {
            DescriptorHeapType::RESOURCES => (
                heaps.layout.counters,
                heaps.properties.resource_descriptor_count,
                "resourceDescriptorCount",
            ),
            DescriptorHeapType::SAMPLERS => (
                heaps.layout.samplers,
                heaps.properties.sampler_descriptor_count,
                "samplerDescriptorCount",
            ),
            _ => return Err(format!("{} is not a type of descriptor heap", kind.as_raw()).into()),
        };
        if count == 0 {
            return Err(
                String::from("a descriptor heap needs a descriptorCount of 1 or more").into()
            );
        } else if is_shader_visible && count > capacity {
            return Err(format!(
                "a shader-visible heap of {count} descriptors is larger than the device's {capacity}; \
                 raise VkDeviceDxilHeapCreateInfoFERRY::{member}"
            ).into());
        }
        let cpu_count = (!is_shader_visible).then_some(count);
        // SAFETY: the device is alive, and a failure destroys only what nothing has used.
        unsafe {
            let set = HeapSet::create(device, heaps, slot.set, cpu_count, allocator)?;
            let lock = (!set.is_free_threaded).then(Mutex::default);
            let mut heap = Self { kind, count, is_shader_visible, set, tables: Vec::new(), lock };
            for slot in heap.set.tables.clone() {
                if !is_shader_visible {
                    heap.tables
                        .push(Table::CpuOnly((0..count).map(|_| AtomicU64::new(0)).collect()));
                    continue;
                }
                let buffer =
                    memory.allocate(&device.next, capacity as usize * ENTRY_BYTES, allocator);
                let buffer = buffer
                    .map_err(Failure::Driver)
                    .inspect_err(|_| heap.destroy(&device.next, allocator))?;
                let whole =
                    vk::DescriptorBufferInfo::default().buffer(buffer.buffer).range(vk::WHOLE_SIZE);
                heap.write(
                    &device.next,
                    0,
                    Write::Descriptor(slot, Type::STORAGE_BUFFER, Payload::Buffer(whole)),
                );
                heap.tables.push(Table::ShaderVisible(buffer));
            }
            Ok(heap)
        }
    }

    /// # Safety
    /// It was made with this device and this allocator, and is not used again.
    pub unsafe fn destroy(
        &self,
        device: &ash::Device,
        allocator: Option<&vk::AllocationCallbacks>,
    ) {
        // SAFETY: nothing uses the set or its tables.
        unsafe {
            self.set.destroy(device, allocator);
            for table in &self.tables {
                if let Table::ShaderVisible(buffer) = table {
                    buffer.destroy(device, allocator);
                }
            }
        }
    }

    pub fn check_range(&self, first: u32, count: u32) -> Result<(), String> {
        match u64::from(first) + u64::from(count) <= self.count.into() {
            true => Ok(()),
            false => Err(format!(
                "{count} descriptors from index {first} do not fit in a heap of {}",
                self.count
            )),
        }
    }

    /// # Safety
    /// The write is for this heap's form, and nothing else uses `index`, which is in range.
    pub unsafe fn write(&self, device: &ash::Device, index: u32, write: Write) {
        match write {
            Write::Descriptor(Slot { binding, .. }, kind, payload) => {
                let to =
                    vk::WriteDescriptorSet::default().dst_set(self.set.handle).dst_binding(binding);
                let _held = self.lock.as_ref().map(Mutex::lock);
                // SAFETY: the binding has this type, and the set is locked if it has to be.
                unsafe { payload.write(device, to.dst_array_element(index).descriptor_type(kind)) }
            }
            Write::Entry(slot, value) => {
                for (_, table) in
                    self.set.tables.iter().zip(&self.tables).filter(|it| *it.0 == slot)
                {
                    // SAFETY: nothing else uses the index.
                    unsafe { table.set(index, value) }
                }
            }
        }
    }

    /// Copies from every array, as a heap does not record which of them holds each view.
    ///
    /// # Safety
    /// `source` is a CPU-only heap of this type, both ranges fit and do not overlap, and nothing
    /// else uses the one that is written.
    pub unsafe fn copy(&self, device: &ash::Device, source: &Self, range: &DescriptorCopy) {
        let &DescriptorCopy { dst_index, src_index, descriptor_count, .. } = range;
        let copy = vk::CopyDescriptorSet::default()
            .src_set(source.set.handle)
            .src_array_element(src_index)
            .dst_set(self.set.handle)
            .dst_array_element(dst_index)
            .descriptor_count(descriptor_count);
        let copies =
            self.set.arrays.iter().map(|it| copy.src_binding(it.binding).dst_binding(it.binding));
        let _held = self.lock.as_ref().map(Mutex::lock);
        // SAFETY: both sets have the same arrays and the same tables.
        unsafe {
            device.update_descriptor_sets(&[], &copies.collect::<Vec<_>>());
            for (to, from) in self.tables.iter().zip(&source.tables) {
                let Table::CpuOnly(entries) = from else { continue };
                for (index, entry) in
                    (dst_index..).zip(&entries[src_index as usize..][..descriptor_count as usize])
                {
                    to.set(index, entry.load(Relaxed));
                }
            }
        }
    }
}

impl Table {
    unsafe fn set(&self, index: u32, value: u64) {
        match self {
            // SAFETY: the buffer lives as long as the heap, and nothing else uses the index.
            Self::ShaderVisible(buffer) => unsafe {
                buffer.write(index as usize * ENTRY_BYTES, &value.to_le_bytes())
            },
            Self::CpuOnly(entries) => entries[index as usize].store(value, Relaxed),
        }
    }
}
