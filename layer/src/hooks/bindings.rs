//! The extension's commands for heaps and root signatures.

use ash::vk;
use ferry_ext::{DxilHeapProperties, RootSignature};
use ferry_ext::{RootSignatureCreateInfo, RootSignatureProperties};

use super::dispatch::{deliver, on_device, try_on_device};

const ON_INVALID: vk::Result = vk::Result::ERROR_INITIALIZATION_FAILED;

pub unsafe extern "system" fn get_heap_properties(
    handle: vk::Device,
    out: *mut DxilHeapProperties,
) -> vk::Result {
    // SAFETY: the device is alive, and `out` points to a structure with its header set.
    unsafe {
        on_device(handle, |device| {
            let Some(heaps) = &device.bindings.device.heaps else {
                device.reporter.error(
                    "the device has no heaps; chain VkDeviceDxilHeapCreateInfoFERRY to its create info",
                );
                return ON_INVALID;
            };
            out.write(DxilHeapProperties { p_next: (*out).p_next, ..heaps.properties });
            vk::Result::SUCCESS
        })
    }
}

pub unsafe extern "system" fn create_signature(
    handle: vk::Device,
    info: *const RootSignatureCreateInfo,
    allocator: *const vk::AllocationCallbacks,
    out: *mut RootSignature,
) -> vk::Result {
    // SAFETY: the device is alive, `info` and the allocator are valid, and `out` has room for a handle.
    unsafe {
        out.write(RootSignature::default());
        on_device(handle, |device| {
            let created = device.bindings.create_signature(&*info, allocator.as_ref());
            deliver(device, created, out, ON_INVALID)
        })
    }
}

pub unsafe extern "system" fn destroy_signature(
    handle: vk::Device,
    signature: RootSignature,
    allocator: *const vk::AllocationCallbacks,
) {
    // SAFETY: the device is alive, and the allocator is the one that made the signature.
    unsafe {
        try_on_device(handle, |it| it.bindings.destroy_signature(signature, allocator.as_ref()));
    }
}

pub unsafe extern "system" fn get_signature_properties(
    handle: vk::Device,
    signature: RootSignature,
    out: *mut RootSignatureProperties,
) {
    // SAFETY: the device is alive, and `out` points to a structure with its header set.
    unsafe {
        try_on_device(handle, |device| {
            let found = device.bindings.properties(signature);
            let found = found.inspect_err(|cause| device.reporter.error(cause)).unwrap_or_default();
            out.write(RootSignatureProperties { p_next: (*out).p_next, ..found });
        });
    }
}
