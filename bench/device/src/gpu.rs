//! The one kind of device that all measurements use.

use anyhow::{Context, Result};
use ash::vk;
use ferry_harness::gpu::{Device, Instance};
use ferry_interop::PhysicalDevice;
use ferry_translator::Target;
use rspirv::binary::Assemble;
use rspirv::spirv;
use std::ffi::{CStr, CString};

pub const DRIVER_CACHES_OFF: [(&str, &str); 4] = [
    ("RADV_DEBUG", "nocache"),
    ("__GL_SHADER_DISK_CACHE", "0"),
    ("MESA_SHADER_CACHE_DISABLE", "true"),
    ("AMD_VK_USE_PIPELINE_CACHE", "false"),
];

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

fn extensions(instance: &Instance) -> Result<Vec<CString>> {
    Ok(instance.device_extensions()?.into_iter().flat_map(CString::new).collect())
}

/// The device with all that it supports.
pub fn target(instance: &Instance) -> Result<Target> {
    let (names, version) = (extensions(instance)?, vk::API_VERSION_1_3);
    let names: Vec<&CStr> = names.iter().map(CString::as_c_str).collect();
    // SAFETY: the device is one of this instance's, and both have Vulkan 1.3.
    Ok(unsafe { PhysicalDevice::new(instance, instance.physical, version, &names) }.target())
}

/// Has Ferry's extension, and so all that shaders use, and every core feature. Robustness is
/// device-wide, so that SPIR-V gets the same as DXIL.
pub fn device(instance: &Instance) -> Result<Device<'_>> {
    device_with(instance, Vec::new(), Default::default())
}

/// The same with what it takes to compile any stage alone, where the driver has that.
pub fn device_for_all_stages(instance: &Instance) -> Result<Device<'_>> {
    use ash::{ext, khr};
    let (offered, mut names) = (extensions(instance)?, Vec::new());
    let mut features = vk::PhysicalDeviceFeatures2::default();
    macro_rules! add {
        ($($feature:ident: $($name:path),+;)*) => {$(
            let mut feature = vk::$feature::default();
            if [$($name),+].iter().all(|&name| offered.contains(&name.into())) {
                names.extend([$($name),+]);
                features = features.push_next(&mut feature);
            }
        )*};
    }
    add! {
        PhysicalDevicePipelineExecutablePropertiesFeaturesKHR: khr::pipeline_executable_properties::NAME;
        PhysicalDeviceGraphicsPipelineLibraryFeaturesEXT: ext::graphics_pipeline_library::NAME, khr::pipeline_library::NAME;
        PhysicalDeviceShaderObjectFeaturesEXT: ext::shader_object::NAME;
        PhysicalDeviceMeshShaderFeaturesEXT: ext::mesh_shader::NAME;
        PhysicalDeviceFragmentShadingRateFeaturesKHR: khr::fragment_shading_rate::NAME;
        PhysicalDeviceAccelerationStructureFeaturesKHR: khr::acceleration_structure::NAME, khr::deferred_host_operations::NAME;
        PhysicalDeviceRayTracingPipelineFeaturesKHR: khr::ray_tracing_pipeline::NAME;
        PhysicalDeviceRayQueryFeaturesKHR: khr::ray_query::NAME;
    }
    device_with(instance, names, features)
}

fn device_with<'a>(
    instance: &'a Instance,
    mut names: Vec<&CStr>,
    features: vk::PhysicalDeviceFeatures2,
) -> Result<Device<'a>> {
    names.extend([ferry_ext::NAME, ash::ext::robustness2::NAME]);
    let mut v11 = vk::PhysicalDeviceVulkan11Features::default();
    let mut v12 = vk::PhysicalDeviceVulkan12Features::default();
    let mut v13 = vk::PhysicalDeviceVulkan13Features::default();
    let mut robustness = vk::PhysicalDeviceRobustness2FeaturesEXT::default();
    let features = vk::PhysicalDeviceFeatures2 { p_next: features.p_next, ..Default::default() };
    let features = features.push_next(&mut robustness);
    let mut features = features.push_next(&mut v11).push_next(&mut v12).push_next(&mut v13);
    // SAFETY: the device is one of this instance's.
    unsafe { instance.get_physical_device_features2(instance.physical, &mut features) };
    Device::new(instance, &names, &mut features)
}

/// A driver loads its compiler at the first pipeline.
pub fn load_compiler(device: &Device) -> Result<()> {
    let stage = stage(device, vk::ShaderStageFlags::COMPUTE, &empty_shader()?, c"main")?;
    let layout = crate::shader::pipeline_layout(device, &[])?;
    device
        .compute_pipeline(vk::ComputePipelineCreateInfo::default().stage(stage).layout(layout))?;
    Ok(())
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

pub fn empty_shader() -> Result<Vec<u32>> {
    let mut b = rspirv::dr::Builder::new();
    b.capability(spirv::Capability::Shader);
    b.memory_model(spirv::AddressingModel::Logical, spirv::MemoryModel::GLSL450);
    let void = b.type_void();
    let signature = b.type_function(void, []);
    let main = b.begin_function(void, None, spirv::FunctionControl::NONE, signature)?;
    b.begin_block(None)?;
    b.ret()?;
    b.end_function()?;
    b.entry_point(spirv::ExecutionModel::GLCompute, main, "main", []);
    b.execution_mode(main, spirv::ExecutionMode::LocalSize, [1; 3]);
    Ok(b.module().assemble())
}
