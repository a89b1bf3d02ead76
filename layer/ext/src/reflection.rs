//! The interface of one shader.

use std::ffi::{c_char, c_void};

use ash::vk;

use crate::{DxilEntryPoint, DxilRegisterClass, DxilSlot, DxilSource};

/// `VkDxilDescriptorBindingFERRY`: what a `VkDescriptorSetLayoutBinding` must offer.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DxilDescriptorBinding {
    /// Where it is.
    pub slot: DxilSlot,
    /// What it holds.
    pub descriptor_type: vk::DescriptorType,
    /// How many, or `VK_DXIL_UNBOUNDED_FERRY` for a runtime array.
    pub descriptor_count: u32,
}

/// `VkDxilFieldFERRY`: a member of a constant buffer or of a struct in one.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct DxilField {
    /// The name in HLSL.
    pub p_name: *const c_char,
    /// The bytes from the start of the buffer or struct.
    pub offset: u32,
    /// The type of its scalars in HLSL, such as `float`. Null for a struct.
    pub p_scalar_type: *const c_char,
    /// 1 unless it is a matrix.
    pub rows: u32,
    /// 1 unless it is a vector or a matrix.
    pub columns: u32,
    /// For a matrix: each row, not each column, starts a 16-byte register.
    pub row_major: vk::Bool32,
    /// The length of `p_dimensions`.
    pub dimension_count: u32,
    /// The lengths of an array, outermost first.
    pub p_dimensions: *const u32,
    /// The length of `p_fields`.
    pub field_count: u32,
    /// The members of a struct.
    pub p_fields: *const DxilField,
}

impl DxilField {
    array_getter!(dimensions: u32 = dimension_count, p_dimensions);
    array_getter!(fields: DxilField = field_count, p_fields);
}

/// `VkDxilResourceFERRY`: a resource that a shader uses, an array of them, or one type of access to
/// a heap.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct DxilResource {
    /// The name in HLSL, or null if the blob does not keep it.
    pub p_name: *const c_char,
    /// The register's letter.
    pub register_class: DxilRegisterClass,
    /// The type in HLSL, numbered as DXIL's `ResourceKind`.
    pub kind: u32,
    /// The register space.
    pub space: u32,
    /// The first register.
    pub first_register: u32,
    /// How many there are, `VK_DXIL_UNBOUNDED_FERRY`, or 0 if the shader indexes a heap directly.
    pub register_count: u32,
    /// The stride of a structured buffer, or the size of a constant buffer, in bytes.
    pub size: u32,
    /// Where its first register is.
    pub source: DxilSource,
    /// The binding that holds it. Null for root constants and root descriptors.
    pub p_descriptor: *const DxilDescriptorBinding,
    /// The binding that holds its counter, or null if that is not used.
    pub p_counter: *const DxilDescriptorBinding,
    /// The length of `p_fields`.
    pub field_count: u32,
    /// The layout of a constant buffer, if the blob keeps it.
    pub p_fields: *const DxilField,
}

impl DxilResource {
    array_getter!(fields: DxilField = field_count, p_fields);
}

/// `VkDxilSignatureElementFERRY`: an input or output.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct DxilSignatureElement {
    /// The semantic's name without its index.
    pub p_semantic_name: *const c_char,
    /// The length of `p_semantic_indices`.
    pub row_count: u32,
    /// The semantic index of each row.
    pub p_semantic_indices: *const u32,
    /// The type of its components in Vulkan: `float`, `int` or `uint`.
    pub p_scalar_type: *const c_char,
    /// The components in each row.
    pub columns: u32,
    /// The geometry shader's stream.
    pub stream: u32,
    /// The length of `p_locations`.
    pub location_count: u32,
    /// The location of each row. There are none for a built-in.
    pub p_locations: *const u32,
    /// The first component within each location.
    pub component: u32,
}

impl DxilSignatureElement {
    array_getter!(semantic_indices: u32 = row_count, p_semantic_indices);
    array_getter!(locations: u32 = location_count, p_locations);
}

tagged! {
    /// `VkDxilShaderReflectionFERRY`: what an entry point uses, and where its translation expects
    /// each thing.
    DxilShaderReflection = 2046000014, *mut c_void {
        /// Its name and stage.
        pub entry_point: DxilEntryPoint,
        /// `numthreads`, or zeros.
        pub thread_group_size: [u32; 3],
        /// From `WaveSize`, or 0.
        pub min_wave_size: u32,
        /// From `WaveSize`, or 0.
        pub max_wave_size: u32,
        /// From `WaveSize`, or 0.
        pub preferred_wave_size: u32,
        /// The size that the layer requires of the pipeline, or 0.
        pub required_subgroup_size: u32,
        /// Where the push constant block starts, in bytes.
        pub push_constant_offset: u32,
        /// Its size, or 0.
        pub push_constant_size: u32,
        /// The bytes of the shader record that are read, counted from the end of the group handle.
        pub shader_record_size: u32,
        /// The length of `p_resources`.
        pub resource_count: u32,
        /// The resources that the code uses.
        pub p_resources: *const DxilResource,
        /// The length of `p_descriptors`.
        pub descriptor_count: u32,
        /// Every binding that the SPIR-V declares. A mutable one is listed once for each type.
        pub p_descriptors: *const DxilDescriptorBinding,
        /// The length of `p_inputs`.
        pub input_count: u32,
        /// The input signature.
        pub p_inputs: *const DxilSignatureElement,
        /// The length of `p_outputs`.
        pub output_count: u32,
        /// The output signature.
        pub p_outputs: *const DxilSignatureElement,
        /// The length of `p_patch_constants`.
        pub patch_constant_count: u32,
        /// The patch constants, or a mesh shader's outputs for each primitive.
        pub p_patch_constants: *const DxilSignatureElement,
        /// The length of `pp_features`.
        pub feature_count: u32,
        /// The Vulkan features that the SPIR-V needs, whether or not they are enabled.
        pub pp_features: *const *const c_char,
    }
}

impl DxilShaderReflection<'_> {
    array_getter!(resources: DxilResource = resource_count, p_resources);
    array_getter!(descriptors: DxilDescriptorBinding = descriptor_count, p_descriptors);
    array_getter!(inputs: DxilSignatureElement = input_count, p_inputs);
    array_getter!(outputs: DxilSignatureElement = output_count, p_outputs);
    array_getter!(patch_constants: DxilSignatureElement = patch_constant_count, p_patch_constants);
    array_getter!(features: *const c_char = feature_count, pp_features);
}
