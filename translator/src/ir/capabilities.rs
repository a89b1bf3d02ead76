//! What Vulkan asks for before a module may declare a capability.

use super::Capability;
use crate::Feature;

/// `None` if Vulkan 1.3 always allows it.
pub(crate) fn feature_of(capability: Capability) -> Option<Feature> {
    use Capability as C;
    Some(match capability {
        C::Geometry => Feature::GeometryShader,
        C::Tessellation => Feature::TessellationShader,
        C::GeometryPointSize | C::TessellationPointSize => {
            Feature::TessellationAndGeometryPointSize
        }
        C::GeometryStreams => Feature::GeometryStreams,
        C::TransformFeedback => Feature::TransformFeedback,
        C::Float16 => Feature::Float16,
        C::Float64 => Feature::Float64,
        C::Int16 => Feature::Int16,
        C::Int8 => Feature::Int8,
        C::Float8EXT => Feature::Float8,
        C::CooperativeMatrixKHR => Feature::CooperativeMatrix,
        C::CooperativeMatrixConversionsNV => Feature::CooperativeMatrixConversions,
        C::Float8CooperativeMatrixEXT => Feature::Float8CooperativeMatrix,
        C::ShaderInvocationReorderEXT => Feature::InvocationReorder,
        C::ShaderInvocationReorderNV => Feature::InvocationReorderNv,
        C::RayTracingClusterAccelerationStructureNV => Feature::ClusterAccelerationStructure,
        C::Int64 => Feature::Int64,
        C::Int64ImageEXT => Feature::ImageInt64Atomics,
        C::StorageBuffer16BitAccess => Feature::StorageBuffer16BitAccess,
        C::DotProduct | C::DotProductInput4x8BitPacked => Feature::IntegerDotProduct,

        C::PhysicalStorageBufferAddresses => Feature::BufferDeviceAddress,
        C::RayTracingKHR => Feature::RayTracingPipeline,
        C::RayQueryKHR => Feature::RayQuery,
        C::RawAccessChainsNV => Feature::RawAccessChains,
        C::VulkanMemoryModel => Feature::VulkanMemoryModel,
        C::FloatControls2 => Feature::FloatControls2,

        C::ImageGatherExtended => Feature::ImageGatherExtended,
        C::StorageImageMultisample | C::ImageMSArray => Feature::StorageImageMultisample,
        C::SampledCubeArray => Feature::ImageCubeArray,
        C::SparseResidency => Feature::ResourceResidency,
        C::MinLod => Feature::ResourceMinLod,
        C::RuntimeDescriptorArray => Feature::RuntimeDescriptorArray,
        C::UniformBufferArrayDynamicIndexing => Feature::UniformBufferArrayDynamicIndexing,
        C::SampledImageArrayDynamicIndexing => Feature::SampledImageArrayDynamicIndexing,
        C::StorageBufferArrayDynamicIndexing => Feature::StorageBufferArrayDynamicIndexing,
        C::StorageImageArrayDynamicIndexing => Feature::StorageImageArrayDynamicIndexing,
        C::UniformTexelBufferArrayDynamicIndexing => {
            Feature::UniformTexelBufferArrayDynamicIndexing
        }
        C::StorageTexelBufferArrayDynamicIndexing => {
            Feature::StorageTexelBufferArrayDynamicIndexing
        }
        C::UniformBufferArrayNonUniformIndexing => Feature::UniformBufferArrayNonUniformIndexing,
        C::SampledImageArrayNonUniformIndexing => Feature::SampledImageArrayNonUniformIndexing,
        C::StorageBufferArrayNonUniformIndexing => Feature::StorageBufferArrayNonUniformIndexing,
        C::StorageImageArrayNonUniformIndexing => Feature::StorageImageArrayNonUniformIndexing,
        C::UniformTexelBufferArrayNonUniformIndexing => {
            Feature::UniformTexelBufferArrayNonUniformIndexing
        }
        C::StorageTexelBufferArrayNonUniformIndexing => {
            Feature::StorageTexelBufferArrayNonUniformIndexing
        }

        C::ClipDistance => Feature::ClipDistance,
        C::CullDistance => Feature::CullDistance,
        C::DrawParameters => Feature::DrawParameters,
        C::MultiView => Feature::Multiview,
        C::MultiViewport => Feature::MultiViewport,
        C::ShaderLayer => Feature::OutputLayer,
        C::ShaderViewportIndex => Feature::OutputViewportIndex,
        C::SampleRateShading | C::InterpolationFunction => Feature::SampleRateShading,
        C::DemoteToHelperInvocation => Feature::DemoteToHelperInvocation,
        C::StencilExportEXT => Feature::StencilExport,
        C::FragmentFullyCoveredEXT => Feature::FullyCoveredInput,
        C::FragmentBarycentricKHR => Feature::FragmentShaderBarycentric,
        C::FragmentShaderPixelInterlockEXT => Feature::FragmentShaderPixelInterlock,
        C::FragmentShaderSampleInterlockEXT => Feature::FragmentShaderSampleInterlock,

        C::GroupNonUniformVote => Feature::SubgroupVote,
        C::GroupNonUniformArithmetic => Feature::SubgroupArithmetic,
        C::GroupNonUniformBallot => Feature::SubgroupBallot,
        C::GroupNonUniformShuffle => Feature::SubgroupShuffle,
        C::GroupNonUniformQuad => Feature::SubgroupQuad,
        C::GroupNonUniformPartitionedEXT => Feature::PartitionedSubgroups,
        C::QuadControlKHR => Feature::QuadControl,
        C::ComputeDerivativeGroupQuadsKHR => Feature::ComputeDerivativeGroupQuads,
        C::ComputeDerivativeGroupLinearKHR => Feature::ComputeDerivativeGroupLinear,
        // The rest are free, or any of several features allows them and their user names the right one.
        _ => return None,
    })
}

/// `None` if it is part of SPIR-V 1.6.
pub(super) fn extension_of(capability: Capability) -> Option<&'static str> {
    use Capability as C;
    Some(match capability {
        C::Int64ImageEXT => "SPV_EXT_shader_image_int64",
        C::MeshShadingEXT => "SPV_EXT_mesh_shader",
        C::RayTracingKHR => "SPV_KHR_ray_tracing",
        C::RayQueryKHR => "SPV_KHR_ray_query",
        C::Float8EXT => "SPV_EXT_float8",
        C::CooperativeMatrixKHR => "SPV_KHR_cooperative_matrix",
        C::CooperativeMatrixConversionsNV => "SPV_NV_cooperative_matrix2",
        C::ShaderInvocationReorderEXT => "SPV_EXT_shader_invocation_reorder",
        C::ShaderInvocationReorderNV => "SPV_NV_shader_invocation_reorder",
        C::RayTracingClusterAccelerationStructureNV => "SPV_NV_cluster_acceleration_structure",
        C::QuadControlKHR => "SPV_KHR_quad_control",
        C::RawAccessChainsNV => "SPV_NV_raw_access_chains",
        C::FloatControls2 => "SPV_KHR_float_controls2",
        C::GroupNonUniformPartitionedEXT => "SPV_NV_shader_subgroup_partitioned",
        C::StencilExportEXT => "SPV_EXT_shader_stencil_export",
        C::FragmentFullyCoveredEXT => "SPV_EXT_fragment_fully_covered",
        C::FragmentBarycentricKHR => "SPV_KHR_fragment_shader_barycentric",
        C::FragmentShadingRateKHR => "SPV_KHR_fragment_shading_rate",
        C::FragmentShaderPixelInterlockEXT | C::FragmentShaderSampleInterlockEXT => {
            "SPV_EXT_fragment_shader_interlock"
        }
        C::ComputeDerivativeGroupQuadsKHR | C::ComputeDerivativeGroupLinearKHR => {
            "SPV_KHR_compute_shader_derivatives"
        }
        _ => return None,
    })
}
