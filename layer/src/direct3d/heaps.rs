//! The descriptor heaps of a device, by their handles.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use ash::vk::{self, Handle};
use dashmap::DashMap;
use ferry_ext::{
    DescriptorCopy, DescriptorHeap, DescriptorHeapCreateInfo, DescriptorHeapType, DescriptorView,
};

use super::{heap::Heap, host_buffer::HostMemory, view::Views};
use crate::bindings::{DescriptorDevice, DeviceHeaps};
use crate::failure::Failure;

pub const UNAVAILABLE: &str = "the device needs bufferDeviceAddress, and a VkDeviceDxilHeapCreateInfoFERRY without the \
    DESCRIPTOR_BUFFER flag";

pub struct DescriptorHeaps {
    pub(super) memory: HostMemory,
    structure_address: Option<vk::PFN_vkGetAccelerationStructureDeviceAddressKHR>,
    heaps: DashMap<DescriptorHeap, Arc<Heap>>,
}

impl DescriptorHeaps {
    pub fn new(
        memory: HostMemory,
        structure_address: Option<vk::PFN_vkGetAccelerationStructureDeviceAddressKHR>,
    ) -> Self {
        Self { memory, structure_address, heaps: DashMap::new() }
    }

    /// Some forms need addresses. Asking for them everywhere keeps a program from failing only there.
    pub fn are_available(device: &DescriptorDevice) -> bool {
        layout_of(device).is_ok()
    }

    pub unsafe fn create(
        &self,
        device: &DescriptorDevice,
        info: &DescriptorHeapCreateInfo,
        allocator: Option<&vk::AllocationCallbacks>,
    ) -> Result<DescriptorHeap, Failure> {
        static MADE: AtomicU64 = AtomicU64::new(1);
        // SAFETY: the layout and the memory are this device's, and the allocator is valid.
        let heap =
            unsafe { Heap::create(device, layout_of(device)?, &self.memory, info, allocator) }?;
        let handle = DescriptorHeap::from_raw(MADE.fetch_add(1, Ordering::Relaxed));
        self.heaps.insert(handle, Arc::new(heap));
        Ok(handle)
    }

    pub unsafe fn destroy(
        &self,
        device: &DescriptorDevice,
        handle: DescriptorHeap,
        allocator: Option<&vk::AllocationCallbacks>,
    ) {
        if let Some((_, heap)) = self.heaps.remove(&handle) {
            // SAFETY: Vulkan has the application finish with an object before destroying it.
            unsafe { heap.destroy(&device.next, allocator) }
        }
    }

    /// Writes all of the views, or none.
    pub unsafe fn write(
        &self,
        device: &DescriptorDevice,
        handle: DescriptorHeap,
        first: u32,
        given: &[DescriptorView],
    ) -> Result<(), String> {
        let (heaps, heap) = (layout_of(device)?, self.get(handle)?);
        let views = Views {
            heaps,
            device: &device.next,
            allows_null: device.capabilities.has_null_descriptors,
            structure_address: self
                .structure_address
                .filter(|_| device.capabilities.has_acceleration_structures),
        };
        heap.check_range(first, given.len() as u32)?;
        for (view, index) in given.iter().zip(first..) {
            views
                .check(view, heap.kind)
                .map_err(|cause| format!("the view for index {index}: {cause}"))?;
        }
        for (view, index) in given.iter().zip(first..) {
            // SAFETY: the view and its index were checked, and the application is not using it.
            unsafe { views.lower(view, |write| heap.write(&device.next, index, write)) }
        }
        Ok(())
    }

    /// Makes all of the copies, in order, or none.
    pub unsafe fn copy(
        &self,
        device: &DescriptorDevice,
        copies: &[DescriptorCopy],
    ) -> Result<(), String> {
        let checked = copies.iter().enumerate().map(|(index, copy)| {
            self.check_copy(copy).map_err(|cause| format!("pCopies[{index}]: {cause}"))
        });
        for ([to, from], copy) in checked.collect::<Result<Vec<_>, _>>()?.iter().zip(copies) {
            if copy.descriptor_count != 0 {
                // SAFETY: the copy was checked, and the application is not using its destination.
                unsafe { to.copy(&device.next, from, copy) }
            }
        }
        Ok(())
    }

    fn check_copy(&self, copy: &DescriptorCopy) -> Result<[Arc<Heap>; 2], String> {
        let (to, from, count) =
            (self.get(copy.dst_heap)?, self.get(copy.src_heap)?, copy.descriptor_count);
        to.check_range(copy.dst_index, count)?;
        from.check_range(copy.src_index, count)?;
        if from.is_shader_visible {
            Err("srcHeap is shader-visible; as in Direct3D, a copy reads a CPU-only heap".into())
        } else if to.kind != from.kind {
            Err("one heap holds samplers, and the other does not".into())
        } else if copy.dst_heap == copy.src_heap && copy.dst_index.abs_diff(copy.src_index) < count
        {
            Err("the two ranges overlap".into())
        } else {
            Ok([to, from])
        }
    }

    /// The set to bind for a heap, which is null for a null heap.
    pub(super) fn set_of(
        &self,
        handle: DescriptorHeap,
        kind: DescriptorHeapType,
        name: &str,
    ) -> Result<vk::DescriptorSet, String> {
        if handle.is_null() {
            return Ok(vk::DescriptorSet::null());
        }
        match self.get(handle)? {
            heap if heap.kind != kind => Err(format!("{name} is the other type of heap")),
            heap if !heap.is_shader_visible => Err(format!("{name} is not shader-visible")),
            heap => Ok(heap.set.handle),
        }
    }

    fn get(&self, handle: DescriptorHeap) -> Result<Arc<Heap>, String> {
        let found = self.heaps.get(&handle).map(|heap| heap.clone());
        found.ok_or_else(|| {
            format!("{:#x} is not a descriptor heap of this device", handle.as_raw())
        })
    }
}

fn layout_of(device: &DescriptorDevice) -> Result<&DeviceHeaps, String> {
    let heaps = device.heaps.as_ref().filter(|heaps| !heaps.is_for_descriptor_buffers);
    heaps.filter(|_| device.capabilities.has_addresses).ok_or_else(|| UNAVAILABLE.into())
}
