//! Short ways to make devices with heaps, root signatures and ray-tracing pipelines.

use std::ffi::CStr;

use ash::prelude::VkResult;
use ash::vk::{self, PipelineShaderStageCreateInfo as StageInfo};
use ferry_ext::{DeviceDxilHeapCreateInfo, DeviceDxilLimits};
use ferry_ext::{RootSignature, RootSignatureCreateInfo, RootSignatureProperties};

use crate::create::{Batch, keep};
use crate::mock;

pub const RAY_TRACING: [&CStr; 4] = [
    c"VK_KHR_acceleration_structure",
    c"VK_KHR_deferred_host_operations",
    c"VK_KHR_pipeline_library",
    c"VK_KHR_ray_tracing_pipeline",
];
/// `D3D12_ROOT_SIGNATURE_FLAG_LOCAL_ROOT_SIGNATURE`
pub const LOCAL: u32 = 0x80;

/// Has heaps, and addresses for root descriptors.
pub fn device_info(
    heaps: DeviceDxilHeapCreateInfo<'static>,
    limits: DeviceDxilLimits<'static>,
) -> vk::DeviceCreateInfo<'static> {
    let addresses = vk::PhysicalDeviceBufferDeviceAddressFeatures::default();
    let info = vk::DeviceCreateInfo::default().push_next(keep(heaps)).push_next(keep(limits));
    info.push_next(keep(addresses.buffer_device_address(true)))
}

/// Adds the features of [`RAY_TRACING`].
pub fn with_ray_tracing(info: vk::DeviceCreateInfo<'static>) -> vk::DeviceCreateInfo<'static> {
    let structures = vk::PhysicalDeviceAccelerationStructureFeaturesKHR::default();
    let pipelines = vk::PhysicalDeviceRayTracingPipelineFeaturesKHR::default();
    info.push_next(keep(structures.acceleration_structure(true)))
        .push_next(keep(pipelines.ray_tracing_pipeline(true)))
}

impl mock::Device {
    /// Has default heaps, and traces rays.
    pub fn with_heaps() -> Self {
        Self::new(
            with_ray_tracing(device_info(Default::default(), Default::default())),
            &RAY_TRACING,
        )
    }

    pub fn try_signature(&self, code: &[u8], locals: &[RootSignature]) -> VkResult<RootSignature> {
        let info = RootSignatureCreateInfo::default().code(code).local_root_signatures(locals);
        unsafe { self.ferry().create_root_signature(&info, None) }
    }

    pub fn signature(&self, code: &[u8]) -> RootSignature {
        self.try_signature(code, &[]).unwrap()
    }

    pub fn properties(&self, signature: RootSignature) -> RootSignatureProperties<'static> {
        unsafe { self.ferry().root_signature_properties(signature) }
    }

    pub fn layout(&self, code: &[u8]) -> vk::PipelineLayout {
        self.properties(self.signature(code)).pipeline_layout
    }

    pub fn ray_tracing(&self, info: vk::RayTracingPipelineCreateInfoKHR) -> Batch<vk::Pipeline> {
        let create: vk::PFN_vkCreateRayTracingPipelinesKHR =
            unsafe { self.typed_command(c"vkCreateRayTracingPipelinesKHR") };
        let (at_once, cache) = Default::default();
        Batch::of(1, |count, out| unsafe {
            create(self.handle(), at_once, cache, count, &info, std::ptr::null(), out)
        })
    }
}

pub fn rays<'a>(stages: &'a [StageInfo]) -> vk::RayTracingPipelineCreateInfoKHR<'a> {
    vk::RayTracingPipelineCreateInfoKHR::default().stages(stages)
}

/// The words of a `D3D12_STATIC_SAMPLER_DESC1`.
pub type Sampler = [u32; 14];

/// Serialises a root signature of version 1.2. Each `[register, count]` is root constants.
pub fn serialize(flags: u32, constants: &[[u32; 2]], samplers: &[Sampler]) -> Vec<u8> {
    let count = constants.len() as u32;
    let header = [3, count, 24, samplers.len() as u32, 24 + 24 * count, flags];
    let parameters = (0..count).flat_map(|index| [1, 0, 24 + 12 * (count + index)]);
    let payloads = constants.iter().flat_map(|&[register, words]| [register, 0, words]);
    let words = header.into_iter().chain(parameters).chain(payloads).chain(samplers.concat());
    words.flat_map(u32::to_le_bytes).collect()
}

/// A string that the layer gave, or `"null"`.
pub unsafe fn text<'a>(start: *const std::ffi::c_char) -> &'a str {
    if start.is_null() { "null" } else { unsafe { CStr::from_ptr(start) }.to_str().unwrap() }
}
