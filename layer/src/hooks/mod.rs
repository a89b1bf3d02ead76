//! The commands that the layer intercepts or adds, and how the loader finds them.

#[macro_use]
mod table;

mod bindings;
mod blit;
mod checks;
mod command_buffer;
mod commands;
mod descriptor_heap;
mod device;
mod dispatch;
mod guard;
mod instance;
mod intercepted;
mod layout;
mod messenger;
mod module;
mod object_name;
mod pipeline;
mod pipeline_binary;
mod pipeline_cache;
mod reflection;
mod render_pass;
mod shader_object;

use std::ffi::{CStr, c_char};

use ash::vk;

use crate::direct3d::DescriptorHeaps;
use crate::loader::DispatchKey;
use dispatch::{DEVICES, DeviceMode, INSTANCES};
use intercepted::{extension_hook, object_name_hook};

/// What the layer needs in order to pass everything else through.
fn device_lifetime_hook(name: &CStr) -> vk::PFN_vkVoidFunction {
    hooks! { name;
        b"vkGetDeviceProcAddr" => get_device_proc_addr as vk::PFN_vkGetDeviceProcAddr,
        b"vkDestroyDevice" => device::destroy as vk::PFN_vkDestroyDevice,
    }
}

fn instance_hook(name: &CStr) -> vk::PFN_vkVoidFunction {
    hooks! { name;
        b"vkGetInstanceProcAddr" => get_instance_proc_addr as vk::PFN_vkGetInstanceProcAddr,
        b"vkCreateInstance" => instance::create as vk::PFN_vkCreateInstance,
        b"vkDestroyInstance" => instance::destroy as vk::PFN_vkDestroyInstance,
        b"vkEnumerateDeviceExtensionProperties"
            => instance::enumerate_extensions as vk::PFN_vkEnumerateDeviceExtensionProperties,
        b"vkCreateDevice" => device::create as vk::PFN_vkCreateDevice,
    }
}

fn messenger_hook(name: &CStr) -> vk::PFN_vkVoidFunction {
    use vk::*;
    hooks! { name;
        b"vkCreateDebugUtilsMessengerEXT" => messenger::create as PFN_vkCreateDebugUtilsMessengerEXT,
        b"vkDestroyDebugUtilsMessengerEXT"
            => messenger::destroy as PFN_vkDestroyDebugUtilsMessengerEXT,
        b"vkCreateDebugReportCallbackEXT"
            => messenger::create_report as PFN_vkCreateDebugReportCallbackEXT,
        b"vkDestroyDebugReportCallbackEXT"
            => messenger::destroy_report as PFN_vkDestroyDebugReportCallbackEXT,
    }
}

fn guard_hook(name: &CStr) -> vk::PFN_vkVoidFunction {
    hooks! { name;
        b"vkCreateShaderModule" => guard::create_module as vk::PFN_vkCreateShaderModule,
        b"vkCreateShadersEXT" => guard::create_objects as vk::PFN_vkCreateShadersEXT,
    }
}

fn blit_hook(name: &CStr) -> vk::PFN_vkVoidFunction {
    hooks! { name;
        b"vkCreateImage" => blit::create_image as vk::PFN_vkCreateImage,
        b"vkDestroyImage" => blit::destroy_image as vk::PFN_vkDestroyImage,
        b"vkCmdBlitImage" => blit::blit as vk::PFN_vkCmdBlitImage,
        b"vkCmdBlitImage2" | b"vkCmdBlitImage2KHR" => blit::blit2 as vk::PFN_vkCmdBlitImage2,
    }
}

fn extension_command(name: &CStr) -> vk::PFN_vkVoidFunction {
    use ferry_ext::*;
    hooks! { name;
        b"vkPrefetchDxilShadersFERRY" => commands::prefetch as PFN_vkPrefetchDxilShadersFERRY,
        b"vkWaitDxilIdleFERRY" => commands::wait_idle as PFN_vkWaitDxilIdleFERRY,
        b"vkAddDxilPackFERRY" => commands::add_pack as PFN_vkAddDxilPackFERRY,
        b"vkGetDxilCountersFERRY" => commands::get_counters as PFN_vkGetDxilCountersFERRY,
        b"vkEnumerateDxilAutomaticFeaturesFERRY"
            => commands::enumerate_features as PFN_vkEnumerateDxilAutomaticFeaturesFERRY,
        b"vkGetDxilHeapPropertiesFERRY"
            => bindings::get_heap_properties as PFN_vkGetDxilHeapPropertiesFERRY,
        b"vkCreateRootSignatureFERRY" => bindings::create_signature as PFN_vkCreateRootSignatureFERRY,
        b"vkDestroyRootSignatureFERRY"
            => bindings::destroy_signature as PFN_vkDestroyRootSignatureFERRY,
        b"vkGetRootSignaturePropertiesFERRY"
            => bindings::get_signature_properties as PFN_vkGetRootSignaturePropertiesFERRY,
        b"vkCreateDescriptorHeapFERRY" => descriptor_heap::create as PFN_vkCreateDescriptorHeapFERRY,
        b"vkDestroyDescriptorHeapFERRY"
            => descriptor_heap::destroy as PFN_vkDestroyDescriptorHeapFERRY,
        b"vkWriteDescriptorsFERRY" => descriptor_heap::write as PFN_vkWriteDescriptorsFERRY,
        b"vkCopyDescriptorsFERRY" => descriptor_heap::copy as PFN_vkCopyDescriptorsFERRY,
        b"vkCmdSetDescriptorHeapsFERRY"
            => command_buffer::set_heaps as PFN_vkCmdSetDescriptorHeapsFERRY,
        b"vkCmdSetRootSignatureFERRY"
            => command_buffer::set_signature as PFN_vkCmdSetRootSignatureFERRY,
        b"vkCmdSetRootConstantsFERRY"
            => command_buffer::set_constants as PFN_vkCmdSetRootConstantsFERRY,
        b"vkCmdSetRootAddressFERRY" => command_buffer::set_address as PFN_vkCmdSetRootAddressFERRY,
        b"vkCmdSetRootTableFERRY" => command_buffer::set_table as PFN_vkCmdSetRootTableFERRY,
        b"vkReflectDxilModuleFERRY" => reflection::reflect_module as PFN_vkReflectDxilModuleFERRY,
        b"vkReflectDxilShaderFERRY" => reflection::reflect_shader as PFN_vkReflectDxilShaderFERRY,
        b"vkFreeDxilReflectionFERRY" => reflection::free as PFN_vkFreeDxilReflectionFERRY,
    }
}

pub unsafe extern "system" fn get_instance_proc_addr(
    handle: vk::Instance,
    p_name: *const c_char,
) -> vk::PFN_vkVoidFunction {
    // SAFETY: the name is a string, and the handle is null or alive.
    unsafe {
        let name = CStr::from_ptr(p_name);
        let own = instance_hook(name).or_else(|| device_lifetime_hook(name));
        own.or_else(|| {
            let instance = INSTANCES.get(DispatchKey::of(handle))?;
            let command = extension_command(name).filter(|_| instance.may_offer_extension());
            let below = || (instance.next_proc_addr)(handle, p_name);
            let hook = messenger_hook(name).or_else(|| object_name_hook(name));
            command.or_else(|| below().map(|next| hook.unwrap_or(next)))
        })
    }
}

pub unsafe extern "system" fn get_device_proc_addr(
    handle: vk::Device,
    p_name: *const c_char,
) -> vk::PFN_vkVoidFunction {
    // SAFETY: the name is a string, and the handle is null or alive.
    unsafe {
        let name = CStr::from_ptr(p_name);
        device_lifetime_hook(name).or_else(|| {
            let entry = DEVICES.get(DispatchKey::of(handle))?;
            let or_below = |hook: vk::PFN_vkVoidFunction| {
                (entry.next_proc_addr)(handle, p_name).map(|next| hook.unwrap_or(next))
            };
            match &entry.mode {
                DeviceMode::Disabled => or_below(None),
                DeviceMode::Guarded(_) => or_below(guard_hook(name)),
                DeviceMode::Enabled(device) => extension_command(name).or_else(|| {
                    let has_heaps = DescriptorHeaps::are_available(&device.bindings.device);
                    let watcher = device.checks.as_ref().and_then(|_| checks::hook(name));
                    let hook = watcher.or_else(|| extension_hook(name, has_heaps));
                    or_below(hook.or(device.blits.as_ref().and(blit_hook(name))))
                }),
            }
        })
    }
}
