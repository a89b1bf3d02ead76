//! Set layouts and pipeline layouts, which shaders are checked against.

use std::sync::Arc;

use ash::vk;

use super::dispatch::{on_device, try_on_device};
use crate::layouts::SetLayout;
use crate::vulkan;

pub unsafe extern "system" fn create_set(
    handle: vk::Device,
    info: *const vk::DescriptorSetLayoutCreateInfo,
    allocator: *const vk::AllocationCallbacks,
    out: *mut vk::DescriptorSetLayout,
) -> vk::Result {
    // SAFETY: the device is alive, `info` is valid, and `out` is read only after it was written.
    unsafe {
        on_device(handle, |device| {
            let result = device.next.create_set_layout()(handle, info, allocator, out);
            if result == vk::Result::SUCCESS {
                device.layouts.sets.insert(*out, Arc::new(SetLayout::read(&*info)));
            }
            result
        })
    }
}

pub unsafe extern "system" fn destroy_set(
    handle: vk::Device,
    layout: vk::DescriptorSetLayout,
    allocator: *const vk::AllocationCallbacks,
) {
    // SAFETY: the device is alive, and the application's arguments go down as they are.
    unsafe {
        try_on_device(handle, |device| {
            // First, because another thread may get the same handle as soon as it is free.
            device.layouts.sets.remove(&layout);
            device.next.destroy_set_layout()(handle, layout, allocator);
        });
    }
}

pub unsafe extern "system" fn create(
    handle: vk::Device,
    info: *const vk::PipelineLayoutCreateInfo,
    allocator: *const vk::AllocationCallbacks,
    out: *mut vk::PipelineLayout,
) -> vk::Result {
    // SAFETY: the device is alive, each array of a valid create info has its count of items, and
    // `out` is read only after it was written.
    unsafe {
        on_device(handle, |device| {
            let result = device.next.create_pipeline_layout()(handle, info, allocator, out);
            if result == vk::Result::SUCCESS {
                let info = &*info;
                let layout = device.layouts.combine(
                    vulkan::slice(info.p_set_layouts, info.set_layout_count as usize),
                    vulkan::slice(info.p_push_constant_ranges, info.push_constant_range_count as _),
                );
                device.layouts.pipelines.insert(*out, layout);
            }
            result
        })
    }
}

pub unsafe extern "system" fn destroy(
    handle: vk::Device,
    layout: vk::PipelineLayout,
    allocator: *const vk::AllocationCallbacks,
) {
    // SAFETY: the device is alive, and the application's arguments go down as they are.
    unsafe {
        try_on_device(handle, |device| {
            device.layouts.pipelines.remove(&layout);
            device.names.forget(layout);
            device.next.destroy_pipeline_layout()(handle, layout, allocator);
        });
    }
}
