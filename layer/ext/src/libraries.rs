//! Linking libraries, and finding what they hold.

use std::ffi::{c_char, c_void};

use ash::vk;

tagged! {
    /// `VkShaderDxilLibrariesFERRY`: libraries whose exported functions a shader may call, besides
    /// those among its pipeline's stages.
    ShaderDxilLibraries = 2046000012, *const c_void {
        /// The length of `p_libraries`.
        pub library_count: u32,
        /// Modules of DXIL libraries. The first that has a function gives it.
        pub p_libraries: *const vk::ShaderModule,
    }
}
extends_shaders!(ShaderDxilLibraries);
extends!(ShaderDxilLibraries: vk::ExtendsRayTracingPipelineCreateInfoKHR);

impl<'a> ShaderDxilLibraries<'a> {
    array_setter!(libraries: vk::ShaderModule = library_count, p_libraries);
}

/// `VkDxilEntryPointFERRY`: an entry point of a module.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct DxilEntryPoint {
    /// Its name in HLSL.
    pub p_name: *const c_char,
    /// Its stage, or none if Vulkan has no such stage.
    pub stage: vk::ShaderStageFlags,
}

enumeration! {
    /// `VkDxilSubobjectTypeFERRY`: what a subobject is.
    DxilSubobjectType {
        /// It has `flags`.
        STATE_OBJECT_CONFIG = 0,
        /// It has `p_code`.
        GLOBAL_ROOT_SIGNATURE = 1,
        /// It has `p_code`.
        LOCAL_ROOT_SIGNATURE = 2,
        /// It has `p_associated_subobject` and exports.
        ASSOCIATION = 3,
        /// It has the two sizes.
        SHADER_CONFIG = 4,
        /// It has `max_recursion_depth` and `flags`.
        PIPELINE_CONFIG = 5,
        /// It has `procedural` and shaders.
        HIT_GROUP = 6,
    }
}

/// `VkDxilSubobjectFERRY`: a part of a Direct3D state object that a library declares. Members that
/// its type does not use are zero.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct DxilSubobject {
    /// Its name in HLSL.
    pub p_name: *const c_char,
    /// What it is.
    pub subobject_type: DxilSubobjectType,
    /// `D3D12_STATE_OBJECT_FLAGS` or `D3D12_RAYTRACING_PIPELINE_FLAGS`.
    pub flags: u32,
    /// The bytes at `p_code`.
    pub code_size: usize,
    /// A serialised root signature.
    pub p_code: *const c_void,
    /// The name of the subobject that is associated.
    pub p_associated_subobject: *const c_char,
    /// The length of `pp_exports`.
    pub export_count: u32,
    /// The shaders and hit groups that get it. With none, it is the default.
    pub pp_exports: *const *const c_char,
    /// In bytes.
    pub max_payload_size: u32,
    /// In bytes.
    pub max_attribute_size: u32,
    /// How deep traces may nest.
    pub max_recursion_depth: u32,
    /// Whether the hit group is for procedural primitives.
    pub procedural: vk::Bool32,
    /// The shader's name, or null.
    pub p_any_hit: *const c_char,
    /// The shader's name, or null.
    pub p_closest_hit: *const c_char,
    /// The shader's name, or null.
    pub p_intersection: *const c_char,
}

impl DxilSubobject {
    array_getter!(exports: *const c_char = export_count, pp_exports);
}

tagged! {
    /// `VkDxilModuleReflectionFERRY`: what a module offers.
    DxilModuleReflection = 2046000013, *mut c_void {
        /// The length of `p_entry_points`.
        pub entry_point_count: u32,
        /// Its shaders.
        pub p_entry_points: *const DxilEntryPoint,
        /// The length of `p_subobjects`.
        pub subobject_count: u32,
        /// A library's subobjects.
        pub p_subobjects: *const DxilSubobject,
    }
}

impl DxilModuleReflection<'_> {
    array_getter!(entry_points: DxilEntryPoint = entry_point_count, p_entry_points);
    array_getter!(subobjects: DxilSubobject = subobject_count, p_subobjects);
}
