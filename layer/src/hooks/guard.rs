//! The two commands that the layer intercepts on a device without the extension.

use ash::vk;

use super::dispatch::{DEVICES, DeviceMode, contain};
use crate::guard::Guard;
use crate::loader::DispatchKey;
use crate::vulkan;

unsafe fn on_guard(handle: vk::Device, work: impl FnOnce(&Guard) -> vk::Result) -> vk::Result {
    // SAFETY: a live device starts with the address of its table.
    match DEVICES.get(unsafe { DispatchKey::of(handle) }).map(|entry| entry.mode) {
        Some(DeviceMode::Guarded(guard)) => contain(|| work(&guard)),
        _ => None,
    }
    .unwrap_or(vk::Result::ERROR_UNKNOWN)
}

pub unsafe extern "system" fn create_module(
    handle: vk::Device,
    info: *const vk::ShaderModuleCreateInfo,
    allocator: *const vk::AllocationCallbacks,
    out: *mut vk::ShaderModule,
) -> vk::Result {
    // SAFETY: the device is alive, `info` is valid, and `out` has room for a handle.
    unsafe {
        on_guard(handle, |guard| {
            if guard.refuses(vulkan::code_of(&*info)) {
                vulkan::null_handles(out, 1);
                return vk::Result::ERROR_INVALID_SHADER_NV;
            }
            guard.next.create_shader_module()(handle, info, allocator, out)
        })
    }
}

pub unsafe extern "system" fn create_objects(
    handle: vk::Device,
    count: u32,
    infos: *const vk::ShaderCreateInfoEXT,
    allocator: *const vk::AllocationCallbacks,
    out: *mut vk::ShaderEXT,
) -> vk::Result {
    // SAFETY: the device is alive, both arrays have `count` items, and `codeSize` counts bytes.
    unsafe {
        on_guard(handle, |guard| {
            let is_refused = |info: &vk::ShaderCreateInfoEXT| {
                info.code_type == vk::ShaderCodeTypeEXT::SPIRV
                    && guard.refuses(vulkan::slice(info.p_code.cast(), info.code_size))
            };
            if vulkan::slice(infos, count as usize).iter().any(is_refused) {
                vulkan::null_handles(out, count as usize);
                return vk::Result::ERROR_INITIALIZATION_FAILED;
            }
            guard.next.create_shaders()(handle, count, infos, allocator, out)
        })
    }
}
