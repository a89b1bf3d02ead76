//! The extension's commands for descriptor heaps.

use ash::vk;
use ferry_ext::{DescriptorCopy, DescriptorHeap, DescriptorHeapCreateInfo, DescriptorView};

use super::dispatch::{deliver, on_device, try_on_device};
use crate::device::Device;
use crate::vulkan;

fn outcome(device: &Device, command: &str, done: Result<(), String>) -> vk::Result {
    let Err(cause) = done else { return vk::Result::SUCCESS };
    device.reporter.error(format!("{command}: {cause}"));
    vk::Result::ERROR_UNKNOWN
}

pub unsafe extern "system" fn create(
    handle: vk::Device,
    info: *const DescriptorHeapCreateInfo,
    allocator: *const vk::AllocationCallbacks,
    out: *mut DescriptorHeap,
) -> vk::Result {
    // SAFETY: the device is alive, `info` and the allocator are valid, and `out` has room for a handle.
    unsafe {
        out.write(DescriptorHeap::default());
        on_device(handle, |device| {
            let made = device.heaps.create(&device.bindings.device, &*info, allocator.as_ref());
            deliver(device, made, out, vk::Result::ERROR_INITIALIZATION_FAILED)
        })
    }
}

pub unsafe extern "system" fn destroy(
    handle: vk::Device,
    heap: DescriptorHeap,
    allocator: *const vk::AllocationCallbacks,
) {
    // SAFETY: the device is alive, and the allocator is the one that made the heap.
    unsafe {
        try_on_device(handle, |it| it.heaps.destroy(&it.bindings.device, heap, allocator.as_ref()))
    };
}

pub unsafe extern "system" fn write(
    handle: vk::Device,
    heap: DescriptorHeap,
    first: u32,
    count: u32,
    views: *const DescriptorView,
) -> vk::Result {
    // SAFETY: the device and the views' objects are alive, and the array is null or has `count` items.
    unsafe {
        on_device(handle, |device| {
            let views = vulkan::array(views, count as usize, "pViews");
            let done =
                views.and_then(|it| device.heaps.write(&device.bindings.device, heap, first, it));
            outcome(device, "vkWriteDescriptorsFERRY", done)
        })
    }
}

pub unsafe extern "system" fn copy(
    handle: vk::Device,
    count: u32,
    copies: *const DescriptorCopy,
) -> vk::Result {
    // SAFETY: the device is alive, and the array is null or has `count` items.
    unsafe {
        on_device(handle, |device| {
            let copies = vulkan::array(copies, count as usize, "pCopies");
            let done = copies.and_then(|it| device.heaps.copy(&device.bindings.device, it));
            outcome(device, "vkCopyDescriptorsFERRY", done)
        })
    }
}
