//! The extension's commands for heaps and root signatures.

use ash::vk;
use ferry_ext::{DxilHeapProperties, RootSignature};
use ferry_ext::{RootSignatureCreateInfo, RootSignatureProperties};

use super::{on_device, try_on_device};

const ON_FAULT: vk::Result = vk::Result::ERROR_INITIALIZATION_FAILED;

pub unsafe extern "system" fn get_heap_properties(
    handle: vk::Device,
    out: *mut DxilHeapProperties,
) -> vk::Result {
    // SAFETY: the arguments are valid.
    unsafe {
        on_device(handle, |device| {
            let Some(heaps) = &device.bindings.heaps else {
                device.reporter.error(
                    "the device has no heaps; chain VkDeviceDxilHeapCreateInfoFERRY to its create info",
                );
                return ON_FAULT;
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
    // SAFETY: the arguments are valid.
    unsafe {
        out.write(RootSignature::default());
        on_device(handle, |device| {
            let created = device.bindings.create_signature(&*info, allocator.as_ref());
            super::deliver(device, created, out, ON_FAULT)
        })
    }
}

pub unsafe extern "system" fn destroy_signature(
    handle: vk::Device,
    signature: RootSignature,
    allocator: *const vk::AllocationCallbacks,
) {
    // SAFETY: the arguments are valid.
    unsafe {
        try_on_device(handle, |it| it.bindings.destroy_signature(signature, allocator.as_ref()));
    }
}

pub unsafe extern "system" fn get_signature_properties(
    handle: vk::Device,
    signature: RootSignature,
    out: *mut RootSignatureProperties,
) {
    // SAFETY: the arguments are valid.
    unsafe {
        try_on_device(handle, |device| {
            let found = device.bindings.properties(signature);
            let found = found.inspect_err(|cause| device.reporter.error(cause)).unwrap_or_default();
            out.write(RootSignatureProperties { p_next: (*out).p_next, ..found });
        });
    }
}
