//! Root signatures.

use std::ffi::c_void;

use ash::vk;

use crate::{DxilRootData, DxilSourceType};

/// `VkRootSignatureFERRY`: a root signature. The default is the null handle.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RootSignature(u64);
handle!(RootSignature);

tagged! {
    /// `VkRootSignatureCreateInfoFERRY`: a root signature of version 1.0, 1.1 or 1.2, global or
    /// local.
    RootSignatureCreateInfo = 2046000009, *const c_void {
        /// The bytes at `p_code`. With none, the signature is global and empty.
        pub code_size: usize,
        /// A serialised root signature, or a shader that embeds one.
        pub p_code: *const c_void,
        /// The length of `p_local_root_signatures`.
        pub local_root_signature_count: u32,
        /// The local root signatures whose static samplers the pipeline layout must hold too.
        pub p_local_root_signatures: *const RootSignature,
    }
}

impl<'a> RootSignatureCreateInfo<'a> {
    array_setter!(local_root_signatures: RootSignature = local_root_signature_count, p_local_root_signatures);

    /// Sets `p_code` and its size.
    #[must_use]
    pub fn code(self, code: &'a [u8]) -> Self {
        Self { code_size: code.len(), p_code: code.as_ptr().cast(), ..self }
    }

    push_next!(ExtendsRootSignatureCreateInfo);
}

/// A structure that can be chained to a [`RootSignatureCreateInfo`].
///
/// # Safety
/// It starts with `sType` and `pNext`.
pub unsafe trait ExtendsRootSignatureCreateInfo {}

tagged! {
    /// `VkRootSignatureDescriptionFERRY`: a root signature that is built at run time. Extends
    /// `VkRootSignatureCreateInfoFERRY`, whose `code_size` is then 0.
    RootSignatureDescription = 2046000040, *const c_void {
        /// A `D3D12_VERSIONED_ROOT_SIGNATURE_DESC` of version 1.0, 1.1 or 1.2.
        pub p_description: *const c_void,
    }
}
extends!(RootSignatureDescription: ExtendsRootSignatureCreateInfo);

impl RootSignatureDescription<'_> {
    setters!(p_description: *const c_void);
}

/// `VkDxilRootParameterFERRY`: the place of one root parameter's argument.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DxilRootParameter {
    /// A table, constants or an address.
    pub source_type: DxilSourceType,
    /// Where the argument goes.
    pub data: DxilRootData,
    /// Its size in bytes.
    pub size: u32,
}

tagged! {
    /// `VkRootSignaturePropertiesFERRY`: a root signature in Vulkan's terms. Handles and arrays
    /// live as long as it does. A local one has only flags, parameters and a shader record.
    RootSignatureProperties = 2046000010, *mut c_void {
        /// `D3D12_ROOT_SIGNATURE_FLAGS`
        pub flags: u32,
        /// A pipeline made with this translates its DXIL to match.
        pub pipeline_layout: vk::PipelineLayout,
        /// The length of `p_set_layouts`.
        pub set_layout_count: u32,
        /// The static samplers, then the device's resource and sampler heaps if it has them.
        pub p_set_layouts: *const vk::DescriptorSetLayout,
        /// The length of `p_push_constant_ranges`.
        pub push_constant_range_count: u32,
        /// One range for all stages, or none.
        pub p_push_constant_ranges: *const vk::PushConstantRange,
        /// The length of `p_parameters`.
        pub parameter_count: u32,
        /// The root parameters, in order.
        pub p_parameters: *const DxilRootParameter,
        /// The bytes of the spilled arguments. If there are any, their buffer's address is the
        /// first eight bytes of the push constants.
        pub spill_size: u32,
        /// The bytes of a local root signature's arguments.
        pub shader_record_size: u32,
        /// Set 0, ready to bind. Null with descriptor buffers.
        pub static_sampler_set: vk::DescriptorSet,
        /// The length of `p_static_samplers`.
        pub static_sampler_count: u32,
        /// The sampler at each binding of set 0.
        pub p_static_samplers: *const vk::SamplerCreateInfo<'a>,
    }
}

impl<'a> RootSignatureProperties<'a> {
    array_getter!(set_layouts: vk::DescriptorSetLayout = set_layout_count, p_set_layouts);
    array_getter!(push_constant_ranges: vk::PushConstantRange = push_constant_range_count, p_push_constant_ranges);
    array_getter!(parameters: DxilRootParameter = parameter_count, p_parameters);
    array_getter!(static_samplers: vk::SamplerCreateInfo<'a> = static_sampler_count, p_static_samplers);
}

flags! {
    /// `VkShaderDxilRootSignatureFlagsFERRY`: options for finding root signatures.
    ShaderDxilRootSignatureFlags {
        /// Uses the root signature that the shader embeds, or those that its library associates
        /// with it.
        EMBEDDED = 1,
    }
}

tagged! {
    /// `VkShaderDxilRootSignatureInfoFERRY`: the root signatures of one shader.
    ShaderDxilRootSignatureInfo = 2046000011, *const c_void {
        /// The options that are on or off.
        pub flags: ShaderDxilRootSignatureFlags,
        /// The global root signature, or null for that of the pipeline layout.
        pub root_signature: RootSignature,
        /// The local root signature of a ray-tracing shader, or null.
        pub local_root_signature: RootSignature,
    }
}
extends_shaders!(ShaderDxilRootSignatureInfo);

impl ShaderDxilRootSignatureInfo<'_> {
    setters!(flags: ShaderDxilRootSignatureFlags, root_signature: RootSignature);
    setters!(local_root_signature: RootSignature);
}
