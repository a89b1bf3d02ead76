//! Structures and commands that `ash` lacks. Newer features come from the registry by name.

use std::ffi::c_void;

use ash::vk;

pub const PIPELINE_BINARY_MISSING: vk::Result = vk::Result::from_raw(1_000_483_000);

/// `VkPipelineCreateInfoKHR`
#[repr(C)]
#[derive(Clone, Copy)]
pub struct PipelineCreateInfo {
    pub s_type: vk::StructureType,
    /// The create info of a pipeline of any kind.
    pub p_next: *const c_void,
}

/// `VkPipelineBinaryKeyKHR`
#[repr(C)]
pub struct PipelineBinaryKey {
    pub s_type: vk::StructureType,
    pub p_next: *mut c_void,
    pub key_size: u32,
    pub key: [u8; 32],
}

/// `VkPipelineBinaryCreateInfoKHR`
#[repr(C)]
#[derive(Clone, Copy)]
pub struct PipelineBinaryCreateInfo {
    pub s_type: vk::StructureType,
    pub p_next: *const c_void,
    pub p_keys_and_data_info: *const c_void,
    pub pipeline: vk::Pipeline,
    pub p_pipeline_create_info: *const PipelineCreateInfo,
}

/// `VkPipelineBinaryHandlesInfoKHR`
#[repr(C)]
pub struct PipelineBinaryHandlesInfo {
    pub s_type: vk::StructureType,
    pub p_next: *const c_void,
    pub pipeline_binary_count: u32,
    pub p_pipeline_binaries: *mut u64,
}

/// `PFN_vkGetPipelineKeyKHR`
pub type GetPipelineKey = unsafe extern "system" fn(
    vk::Device,
    *const PipelineCreateInfo,
    *mut PipelineBinaryKey,
) -> vk::Result;

/// `PFN_vkCreatePipelineBinariesKHR`
pub type CreatePipelineBinaries = unsafe extern "system" fn(
    vk::Device,
    *const PipelineBinaryCreateInfo,
    *const vk::AllocationCallbacks<'_>,
    *mut PipelineBinaryHandlesInfo,
) -> vk::Result;
