//! The driver's instances and devices.

use std::ffi::{CStr, c_char, c_void};
use std::mem;

use ash::vk::{self, Handle};
use ferry_interop::registry::FEATURES;

use super::seen::{SeenDevice, find, nodes, slice, types};
use super::{descriptors, driver, objects, seen};

type Allocator<'a> = *const vk::AllocationCallbacks<'a>;

fn as_command(function: *const ()) -> vk::PFN_vkVoidFunction {
    unsafe { mem::transmute::<*const (), vk::PFN_vkVoidFunction>(function) }
}

pub unsafe extern "system" fn get_instance_proc_addr(
    _: vk::Instance,
    name: *const c_char,
) -> vk::PFN_vkVoidFunction {
    as_command(match unsafe { CStr::from_ptr(name) }.to_bytes() {
        b"vkCreateInstance" => create_instance as _,
        b"vkDestroyInstance" => destroy_dispatchable as _,
        b"vkEnumerateDeviceExtensionProperties" => enumerate_extensions as _,
        b"vkGetPhysicalDeviceProperties" => get_properties as _,
        b"vkGetPhysicalDeviceProperties2" => get_properties2 as _,
        b"vkGetPhysicalDeviceFeatures2" => get_features2 as _,
        b"vkCreateDebugUtilsMessengerEXT" => create_messenger as _,
        b"vkCreateDevice" => create_device as _,
        _ => return None,
    })
}

pub unsafe extern "system" fn get_device_proc_addr(
    _: vk::Device,
    name: *const c_char,
) -> vk::PFN_vkVoidFunction {
    let name = unsafe { CStr::from_ptr(name) };
    if driver().missing_commands.contains(&name) {
        return None;
    }
    as_command(match name.to_bytes() {
        b"vkDestroyDevice" => destroy_dispatchable as _,
        other => objects::command(other).or_else(|| descriptors::command(other))?,
    })
}

/// A dispatchable object starts with the address of its table, for which its own serves.
fn dispatchable<H: Handle>() -> H {
    let object = Box::into_raw(Box::new(0_usize));
    unsafe { *object = object.addr() };
    H::from_raw(object as u64)
}

unsafe extern "system" fn destroy_dispatchable(object: *mut usize, _: Allocator) {
    drop(unsafe { Box::from_raw(object) });
}

extern "system" fn create_instance(_: usize, _: Allocator, out: &mut vk::Instance) -> vk::Result {
    *out = dispatchable();
    vk::Result::SUCCESS
}

unsafe extern "system" fn enumerate_extensions(
    _: vk::PhysicalDevice,
    layer: *const c_char,
    count: &mut u32,
    out: *mut vk::ExtensionProperties,
) -> vk::Result {
    let names = if layer.is_null() { driver().extensions.clone() } else { Vec::new() };
    *count = names.len() as u32;
    for (index, name) in names.iter().enumerate().filter(|_| !out.is_null()) {
        let extension = vk::ExtensionProperties::default().extension_name(name).unwrap();
        unsafe { out.add(index).write(extension) };
    }
    vk::Result::SUCCESS
}

unsafe extern "system" fn get_properties(
    _: vk::PhysicalDevice,
    out: *mut vk::PhysicalDeviceProperties,
) {
    let limits = vk::PhysicalDeviceLimits::default()
        .max_bound_descriptor_sets(7)
        .max_compute_shared_memory_size(40_000)
        .max_compute_work_group_invocations(512);
    let properties = vk::PhysicalDeviceProperties::default().api_version(driver().api_version);
    unsafe { out.write(properties.limits(limits)) };
}

unsafe extern "system" fn get_properties2(
    physical: vk::PhysicalDevice,
    out: &mut vk::PhysicalDeviceProperties2,
) {
    use vk::ShaderStageFlags as Stages;
    unsafe { get_properties(physical, &mut out.properties) };
    unsafe { descriptors::fill_limits(out) };
    let driver = driver();
    if let Some(it) = unsafe { find::<vk::PhysicalDeviceVulkan11Properties>(out.p_next) } {
        it.subgroup_supported_stages = Stages::COMPUTE | Stages::FRAGMENT;
        it.subgroup_supported_operations = vk::SubgroupFeatureFlags::from_raw(0x7f);
    }
    if let Some(it) = unsafe { find::<vk::PhysicalDeviceVulkan12Properties>(out.p_next) } {
        it.robust_buffer_access_update_after_bind = driver.robust_update_after_bind.into();
        it.shader_denorm_preserve_float16 = vk::TRUE;
        it.denorm_behavior_independence = vk::ShaderFloatControlsIndependence::TYPE_32_ONLY;
    }
    if let Some(it) = unsafe { find::<vk::PhysicalDeviceVulkan13Properties>(out.p_next) } {
        [it.min_subgroup_size, it.max_subgroup_size] = driver.subgroup_sizes;
        it.max_compute_workgroup_subgroups = driver.max_workgroup_subgroups;
        it.required_subgroup_size_stages = Stages::COMPUTE;
    }
}

/// The name and place of each feature in a chain.
unsafe fn features(chain: *const c_void) -> impl Iterator<Item = (&'static str, *mut vk::Bool32)> {
    unsafe { nodes(chain) }.flat_map(|(s_type, node)| {
        let rows = FEATURES.iter().filter(move |row| row.1 == s_type.as_raw());
        let first = node.wrapping_byte_add(size_of::<vk::BaseInStructure>()).cast::<vk::Bool32>();
        rows.map(move |&(name, _, index)| (name, first.wrapping_add(index.into())))
    })
}

unsafe extern "system" fn get_features2(_: vk::PhysicalDevice, out: *mut c_void) {
    for (name, value) in unsafe { features(out) } {
        unsafe { *value = (!driver().lacking.contains(&name)).into() };
    }
}

unsafe extern "system" fn create_device(
    _: vk::PhysicalDevice,
    info: &vk::DeviceCreateInfo,
    _: Allocator,
    out: &mut vk::Device,
) -> vk::Result {
    unsafe {
        let names = slice(info.pp_enabled_extension_names, info.enabled_extension_count);
        let mut core =
            vk::PhysicalDeviceFeatures2 { p_next: info.p_next.cast_mut(), ..Default::default() };
        core.features = info.p_enabled_features.as_ref().copied().unwrap_or_default();
        let enabled = features((&raw const core).cast()).filter(|&(_, value)| *value != vk::FALSE);
        seen().device = SeenDevice {
            address: std::ptr::from_ref(info).addr(),
            is_original: false,
            extensions: names.iter().map(|&name| CStr::from_ptr(name).into()).collect(),
            features: enabled.map(|(name, _)| name).collect(),
            chain: types(info.p_next),
        };
    }
    *out = dispatchable();
    vk::Result::SUCCESS
}

extern "system" fn create_messenger(
    _: vk::Instance,
    _: usize,
    _: Allocator,
    out: &mut vk::DebugUtilsMessengerEXT,
) -> vk::Result {
    *out = objects::new_handle();
    vk::Result::SUCCESS
}
