//! The descriptor set of one heap.

use ash::vk::{self, DescriptorBindingFlags as BindingFlags};
use ferry_translator::Slot;

use super::descriptor_device::DescriptorDevice;
use super::heaps::{DeviceHeaps, is_supported, with_set_info};
use super::{heap_plan::Plan, objects::Objects};
use crate::failure::Failure;

pub struct HeapSet {
    pub handle: vk::DescriptorSet,
    /// The bindings with a descriptor for each index.
    pub arrays: Vec<Slot>,
    /// Those that are one buffer, with eight bytes for each index.
    pub tables: Vec<Slot>,
    /// Whether threads may update different descriptors at once.
    pub is_free_threaded: bool,
    objects: Objects,
}

impl HeapSet {
    /// With a `cpu_count`, the set has that size and is never bound.
    ///
    /// # Safety
    /// `heaps` are those of `device` and are not for descriptor buffers, and `set` is one of theirs.
    pub unsafe fn create(
        device: &DescriptorDevice,
        heaps: &DeviceHeaps,
        set: u32,
        cpu_count: Option<u32>,
        allocator: Option<&vk::AllocationCallbacks>,
    ) -> Result<Self, Failure> {
        let (below, mut capabilities) = (&*device.next, device.capabilities);
        let (mut flags, mut pool_flags) = (heaps.layout_flags, heaps.properties.pool_flags);
        // Other sets may be in memory that is slow to read.
        let is_host_only = cpu_count.is_some() && capabilities.has_mutable;
        if is_host_only {
            flags = vk::DescriptorSetLayoutCreateFlags::HOST_ONLY_POOL_EXT;
            pool_flags = vk::DescriptorPoolCreateFlags::HOST_ONLY_EXT;
            capabilities.binding_flags = BindingFlags::empty();
        }
        let resized = cpu_count.map(|count| Plan::new(heaps.layout, count, count, &capabilities));
        let plan = resized.as_ref().unwrap_or(&heaps.plan);
        if cpu_count.is_some()
            && !with_set_info(plan, set, &capabilities, flags, |it| is_supported(below, it))
        {
            let count = plan.resources;
            return Err(format!(
                "the driver has no descriptor set for a heap of {count}; make several smaller ones"
            )
            .into());
        }
        let arrays = || plan.arrays.iter().filter(|array| array.slot.set == set);
        let sizes: Vec<_> = arrays().map(|array| array.pool_size()).collect();
        // SAFETY: the driver supports the layout, and the pool is sized for one such set.
        let (objects, handle) = unsafe {
            Objects::make(below, allocator, |objects| {
                if cpu_count.is_some() {
                    objects.set_layouts.push(with_set_info(
                        plan,
                        set,
                        &capabilities,
                        flags,
                        |info| below.create_descriptor_set_layout(info, allocator),
                    )?);
                }
                let info = vk::DescriptorPoolCreateInfo::default().flags(pool_flags).max_sets(1);
                let pool = *objects
                    .pool
                    .insert(below.create_descriptor_pool(&info.pool_sizes(&sizes), allocator)?);
                let layouts =
                    [objects.set_layouts.first().copied().unwrap_or(heaps.set_layout(set))];
                let info = vk::DescriptorSetAllocateInfo::default().descriptor_pool(pool);
                Ok(below.allocate_descriptor_sets(&info.set_layouts(&layouts))?[0])
            })
        }?;
        let slots = |is_table| {
            arrays().filter(|it| plan.is_table(it.slot) == is_table).map(|it| it.slot).collect()
        };
        let concurrent =
            BindingFlags::UPDATE_AFTER_BIND | BindingFlags::UPDATE_UNUSED_WHILE_PENDING;
        let is_free_threaded = is_host_only || capabilities.binding_flags.intersects(concurrent);
        Ok(Self { handle, arrays: slots(false), tables: slots(true), is_free_threaded, objects })
    }

    /// # Safety
    /// It was made with this device and this allocator, and is not used again.
    pub unsafe fn destroy(&self, below: &ash::Device, allocator: Option<&vk::AllocationCallbacks>) {
        // SAFETY: nothing uses the set.
        unsafe { self.objects.destroy(below, allocator) }
    }
}
