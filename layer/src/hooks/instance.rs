//! Instances, and the offer of the extension.

use std::ffi::{CStr, c_char};
use std::mem;
use std::sync::Arc;

use ash::vk;

use super::dispatch::{INSTANCES, contain};
use crate::instance::{Instance, InstanceRequest};
use crate::loader::{self, DispatchKey};
use crate::{callers, vulkan};

const FAILED: vk::Result = vk::Result::ERROR_INITIALIZATION_FAILED;

pub unsafe extern "system" fn create(
    info: *const vk::InstanceCreateInfo,
    allocator: *const vk::AllocationCallbacks,
    out: *mut vk::Instance,
) -> vk::Result {
    // SAFETY: `info` is valid and has the loader's link, `out` is read only after it was written,
    // and `vkCreateInstance` has that type.
    let work = || unsafe {
        let link =
            loader::take_link((*info).p_next, vk::StructureType::LOADER_INSTANCE_CREATE_INFO)?;
        let next_proc_addr = link.get_instance_proc_addr;
        let create = next_proc_addr(vk::Instance::null(), c"vkCreateInstance".as_ptr());
        let create =
            mem::transmute::<vk::PFN_vkVoidFunction, Option<vk::PFN_vkCreateInstance>>(create)?;
        let application = (*info).p_application_info.as_ref().copied().unwrap_or_default();
        let request = InstanceRequest::new(application.api_version, !allocator.is_null());
        let raised = application.api_version(request.api_version);
        let raised = (*info).application_info(&raised);
        let is_raised = request.api_version != application.api_version;
        let result = create(if is_raised { &raised } else { info }, allocator, out);
        if result == vk::Result::SUCCESS {
            let instance = Instance::new(*out, request, next_proc_addr);
            INSTANCES.insert(DispatchKey::of(*out), Arc::new(instance));
        }
        Some(result)
    };
    contain(work).flatten().unwrap_or(FAILED)
}

pub unsafe extern "system" fn destroy(
    handle: vk::Instance,
    allocator: *const vk::AllocationCallbacks,
) {
    // SAFETY: the handle is null or alive, and the allocator is the one that made it.
    contain(|| unsafe {
        if let Some(instance) = INSTANCES.remove(DispatchKey::of(handle)) {
            instance.next.destroy_instance(allocator.as_ref());
        }
    });
}

pub unsafe extern "system" fn enumerate_extensions(
    physical: vk::PhysicalDevice,
    p_layer: *const c_char,
    count: *mut u32,
    out: *mut vk::ExtensionProperties,
) -> vk::Result {
    // SAFETY: the device is alive, the name is null or a string, and `out` is null or has room for
    // `count` items.
    let work = || unsafe {
        let instance = INSTANCES.get(DispatchKey::of(physical)).ok_or(FAILED)?;
        let layer = if p_layer.is_null() { c"" } else { CStr::from_ptr(p_layer) };
        // The loader checks a create info against this list, and fails without a word. Listing the
        // extension for that check alone lets the layer's own `vkCreateDevice` name the cause.
        let is_offered = instance.offers_extension(physical)
            || (!instance.request.is_disabled && callers::include_create_device());
        let mut extensions = if layer == ferry_ext::LAYER_NAME {
            Vec::new()
        } else if layer.is_empty() && is_offered {
            instance.extensions_below(physical)?
        } else {
            let next = instance.next.fp_v1_0().enumerate_device_extension_properties;
            return Ok(next(physical, p_layer, count, out));
        };
        let own = vk::ExtensionProperties::default().spec_version(ferry_ext::SPEC_VERSION);
        extensions.extend(own.extension_name(ferry_ext::NAME).ok().filter(|_| is_offered));
        Ok(vulkan::enumerate(&extensions, count, out))
    };
    contain(work).unwrap_or(Err(FAILED)).unwrap_or_else(|error| error)
}
