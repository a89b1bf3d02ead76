//! The one kind of device that all measurements use.

use anyhow::{Context, Result};
use ash::vk;
use ferry_harness::gpu::{Device, Instance};
use std::ffi::CStr;

pub fn describe(instance: &Instance) -> String {
    let mut driver = vk::PhysicalDeviceDriverProperties::default();
    let mut properties = vk::PhysicalDeviceProperties2::default().push_next(&mut driver);
    // SAFETY: the device is one of this instance's.
    unsafe { instance.get_physical_device_properties2(instance.physical, &mut properties) };
    let driver = driver.driver_info_as_c_str().unwrap_or_default().to_string_lossy();
    format!("{}, driver {driver}, {} cores", instance.device_name(), cores())
}

pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

pub fn has_raw_chains(instance: &Instance) -> Result<bool> {
    let name = ash::nv::raw_access_chains::NAME.to_string_lossy();
    Ok(instance.device_extensions()?.iter().any(|offered| *offered == name))
}

/// Has Ferry's extension and every core feature. Robustness is device-wide, so that SPIR-V gets
/// the same as DXIL.
pub fn device(instance: &Instance) -> Result<Device<'_>> {
    let mut extensions = vec![ferry_ext::NAME, ash::ext::robustness2::NAME];
    let mut v11 = vk::PhysicalDeviceVulkan11Features::default();
    let mut v12 = vk::PhysicalDeviceVulkan12Features::default();
    let mut v13 = vk::PhysicalDeviceVulkan13Features::default();
    let mut robustness = vk::PhysicalDeviceRobustness2FeaturesEXT::default();
    let mut raw_chains = vk::PhysicalDeviceRawAccessChainsFeaturesNV::default();
    let features = vk::PhysicalDeviceFeatures2::default().push_next(&mut robustness);
    let mut features = features.push_next(&mut v11).push_next(&mut v12).push_next(&mut v13);
    if has_raw_chains(instance)? {
        extensions.push(ash::nv::raw_access_chains::NAME);
        features = features.push_next(&mut raw_chains);
    }
    // SAFETY: the device is one of this instance's.
    unsafe { instance.get_physical_device_features2(instance.physical, &mut features) };
    Device::new(instance, &extensions, &mut features)
}

/// `code` is DXIL or SPIR-V.
pub fn stage<'a>(
    device: &Device,
    stage: vk::ShaderStageFlags,
    code: &[u32],
    entry_point: &'a CStr,
) -> Result<vk::PipelineShaderStageCreateInfo<'a>> {
    let info = vk::ShaderModuleCreateInfo::default().code(code);
    // SAFETY: the info struct is complete.
    let module = unsafe { device.create_shader_module(&info, None) }.context("making a module")?;
    device.own(module, ash::Device::destroy_shader_module);
    Ok(vk::PipelineShaderStageCreateInfo::default().stage(stage).module(module).name(entry_point))
}
