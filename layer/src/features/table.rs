//! Where each of the translator's features comes from in Vulkan, and who may turn it on.
//!
//! The layer turns a feature on only if that makes no valid program invalid and changes the result
//! of none. `docs/extension.md` has the list.

use std::ffi::CStr;

use ash::vk::{self, ShaderFloatControlsIndependence as Independence, SubgroupFeatureFlags as Ops};
use ferry_translator::Feature;

use super::properties::Properties;

pub enum Source {
    /// A feature that the layer turns on.
    Automatic(Switch),
    /// A feature that only the application turns on.
    Application(Switch),
    /// An extension without a feature, which the layer turns on.
    Extension(&'static CStr),
    Property(fn(&Properties) -> bool),
}

/// A member of a features structure, and the ways to have that structure.
#[derive(Clone, Copy)]
pub struct Switch {
    pub name: &'static str,
    /// The version from which no extension is needed.
    pub core_since: u32,
    /// Otherwise any one of these is.
    pub extensions: &'static [&'static CStr],
    /// A feature that must be on first.
    pub needs: Option<&'static str>,
    /// An older extension that implies the feature.
    pub implied_by: Option<&'static CStr>,
}

const fn core(name: &'static str) -> Switch {
    Switch { name, core_since: vk::API_VERSION_1_3, extensions: &[], needs: None, implied_by: None }
}

const fn from(name: &'static str, extensions: &'static [&'static CStr]) -> Switch {
    Switch { core_since: u32::MAX, extensions, ..core(name) }
}

const ROBUSTNESS_2: &[&CStr] = &[c"VK_EXT_robustness2", c"VK_KHR_robustness2"];
pub const ROBUST_BUFFERS: Switch = from("robustBufferAccess2", ROBUSTNESS_2);
pub const ROBUST_IMAGES: Switch = from("robustImageAccess2", ROBUSTNESS_2);
pub const PIPELINE_ROBUSTNESS: Switch = Switch {
    core_since: vk::make_api_version(0, 1, 4, 0),
    ..from("pipelineRobustness", &[c"VK_EXT_pipeline_robustness"])
};

/// Turned on for Direct3D's out-of-bounds behaviour.
pub const FOR_ROBUSTNESS: &[Switch] = &[PIPELINE_ROBUSTNESS, from("nullDescriptor", ROBUSTNESS_2)];

/// Atomics and barriers use the device scope, which the application's memory model would forbid.
pub const DEVICE_SCOPE: Switch =
    Switch { needs: Some("vulkanMemoryModel"), ..core("vulkanMemoryModelDeviceScope") };

/// Turned on although no translation depends on them. DXIL never names a storage image's format.
pub const FOR_ALL_SHADERS: &[Switch] = &[
    core("shaderStorageImageReadWithoutFormat"),
    core("shaderStorageImageWriteWithoutFormat"),
    core("computeFullSubgroups"),
    DEVICE_SCOPE,
];

pub const MUTABLE_DESCRIPTORS: Switch = from(
    "mutableDescriptorType",
    &[c"VK_EXT_mutable_descriptor_type", c"VK_VALVE_mutable_descriptor_type"],
);
pub const SAMPLER_MINMAX: Switch =
    Switch { implied_by: Some(c"VK_EXT_sampler_filter_minmax"), ..core("samplerFilterMinmax") };
pub const MIRROR_CLAMP: Switch = Switch {
    implied_by: Some(c"VK_KHR_sampler_mirror_clamp_to_edge"),
    ..core("samplerMirrorClampToEdge")
};

/// Turned on if the application asks for the layer's heaps.
pub const FOR_HEAPS: &[Switch] = &[
    core("descriptorBindingPartiallyBound"),
    core("descriptorBindingUpdateUnusedWhilePending"),
    core("samplerAnisotropy"),
    SAMPLER_MINMAX,
    MIRROR_CLAMP,
];

/// With all of these, a heap can be written while it is bound.
pub const NEEDED_UPDATES: &[Switch] = &[
    core("descriptorBindingSampledImageUpdateAfterBind"),
    core("descriptorBindingStorageImageUpdateAfterBind"),
    core("descriptorBindingStorageBufferUpdateAfterBind"),
    core("descriptorBindingUniformTexelBufferUpdateAfterBind"),
    core("descriptorBindingStorageTexelBufferUpdateAfterBind"),
];

/// Without one of these, such a heap holds that type in another form.
pub const OPTIONAL_UPDATES: &[Switch] = &[
    core("descriptorBindingUniformBufferUpdateAfterBind"),
    Switch {
        needs: Some("accelerationStructure"),
        ..from(
            "descriptorBindingAccelerationStructureUpdateAfterBind",
            &[c"VK_KHR_acceleration_structure"],
        )
    },
];

/// `None` for a feature that nobody has placed yet, which no shader then gets.
pub fn source(feature: Feature) -> Option<Source> {
    let switch = automatic(feature).map(Source::Automatic);
    let switch = switch.or_else(|| left_to_application(feature).map(Source::Application));
    switch.or_else(|| property(feature).map(Source::Property)).or(match feature {
        Feature::StencilExport => Some(Source::Extension(c"VK_EXT_shader_stencil_export")),
        _ => None,
    })
}

fn automatic(feature: Feature) -> Option<Switch> {
    use Feature::*;
    let name = feature.name();
    Some(match feature {
        SampleRateShading | MultiViewport | Multiview | ClipDistance | CullDistance => core(name),
        VertexPipelineStoresAndAtomics | FragmentStoresAndAtomics => core(name),
        ImageCubeArray | ImageGatherExtended | StorageImageMultisample => core(name),
        ResourceResidency | ResourceMinLod | DemoteToHelperInvocation => core(name),
        Float16 | Float64 | Int16 | Int64 | IntegerDotProduct => core(name),
        StorageBuffer16BitAccess | ScalarBlockLayout | Maintenance4 => core(name),
        BufferInt64Atomics | SharedInt64Atomics => core(name),
        SubgroupExtendedTypes | SubgroupSizeControl => core(name),
        RuntimeDescriptorArray
        | UniformBufferArrayDynamicIndexing
        | SampledImageArrayDynamicIndexing
        | StorageBufferArrayDynamicIndexing
        | StorageImageArrayDynamicIndexing
        | UniformTexelBufferArrayDynamicIndexing
        | StorageTexelBufferArrayDynamicIndexing
        | UniformBufferArrayNonUniformIndexing
        | SampledImageArrayNonUniformIndexing
        | StorageBufferArrayNonUniformIndexing
        | StorageImageArrayNonUniformIndexing
        | UniformTexelBufferArrayNonUniformIndexing
        | StorageTexelBufferArrayNonUniformIndexing => core(name),
        MultiviewGeometryShader | MultiviewTessellationShader => {
            Switch { needs: Some(Multiview.name()), ..core(name) }
        }
        DrawParameters => {
            Switch { implied_by: Some(c"VK_KHR_shader_draw_parameters"), ..core(name) }
        }
        OutputViewportIndex | OutputLayer => {
            Switch { implied_by: Some(c"VK_EXT_shader_viewport_index_layer"), ..core(name) }
        }
        InvocationReorder => Switch {
            needs: Some(RayTracingPipeline.name()),
            ..from(name, &[c"VK_EXT_ray_tracing_invocation_reorder"])
        },
        SubgroupClock => from(name, &[c"VK_KHR_shader_clock"]),
        RawAccessChains => from(name, &[c"VK_NV_raw_access_chains"]),
        Maintenance8 => from(name, &[c"VK_KHR_maintenance8"]),
        ImageInt64Atomics => from(name, &[c"VK_EXT_shader_image_atomic_int64"]),
        ImageFloat32Atomics => from(name, &[c"VK_EXT_shader_atomic_float"]),
        FragmentShaderPixelInterlock | FragmentShaderSampleInterlock => {
            from(name, &[c"VK_EXT_fragment_shader_interlock"])
        }
        FragmentShaderBarycentric => from(name, &[c"VK_KHR_fragment_shader_barycentric"]),
        ComputeDerivativeGroupQuads | ComputeDerivativeGroupLinear => {
            from(name, &[c"VK_KHR_compute_shader_derivatives"])
        }
        MaximalReconvergence => from(name, &[c"VK_KHR_shader_maximal_reconvergence"]),
        QuadControl => Switch {
            needs: Some(MaximalReconvergence.name()),
            ..from(name, &[c"VK_KHR_shader_quad_control"])
        },
        _ => return None,
    })
}

fn left_to_application(feature: Feature) -> Option<Switch> {
    use Feature::*;
    let name = feature.name();
    Some(match feature {
        // Shader objects would have to be bound for these stages.
        GeometryShader | TessellationShader => core(name),
        // The application's own geometry and tessellation shaders would have to write a size.
        TessellationAndGeometryPointSize => core(name),
        // These add state that must be set, and conflict with other extensions.
        PipelineFragmentShadingRate | PrimitiveFragmentShadingRate => {
            from(name, &[c"VK_KHR_fragment_shading_rate"])
        }
        TransformFeedback | GeometryStreams => from(name, &[c"VK_EXT_transform_feedback"]),
        TaskShader | MeshShader | MultiviewMeshShader | PrimitiveFragmentShadingRateMeshShader => {
            from(name, &[c"VK_EXT_mesh_shader"])
        }
        RayTracingPipeline | RayTraversalPrimitiveCulling => {
            from(name, &[c"VK_KHR_ray_tracing_pipeline"])
        }
        // These are of use only with addresses and acceleration structures that the application makes.
        BufferDeviceAddress => core(name),
        Micromap => from(name, &[c"VK_EXT_opacity_micromap"]),
        RayQuery => from(name, &[c"VK_KHR_ray_query"]),
        // This says how the application lays out its descriptors.
        MutableDescriptorType => MUTABLE_DESCRIPTORS,
        _ => return None,
    })
}

fn property(feature: Feature) -> Option<fn(&Properties) -> bool> {
    use Feature::*;
    Some(match feature {
        FullyCoveredInput => |p| p.conservative.fully_covered_fragment_shader_input_variable != 0,
        MeshAndTaskShaderDerivatives => |p| p.derivatives.mesh_and_task_shader_derivatives != 0,
        DenormPreserveFloat16 => |p| p.vulkan12.shader_denorm_preserve_float16 != 0,
        DenormPreserveFloat32 => |p| p.vulkan12.shader_denorm_preserve_float32 != 0,
        DenormPreserveFloat64 => |p| p.vulkan12.shader_denorm_preserve_float64 != 0,
        DenormFlushToZeroFloat32 => |p| p.vulkan12.shader_denorm_flush_to_zero_float32 != 0,
        IndependentDenormsFloat32 => {
            |p| p.vulkan12.denorm_behavior_independence != Independence::NONE
        }
        IndependentDenormsAll => |p| p.vulkan12.denorm_behavior_independence == Independence::ALL,
        SignedZeroInfNanPreserveFloat16 => {
            |p| p.vulkan12.shader_signed_zero_inf_nan_preserve_float16 != 0
        }
        SignedZeroInfNanPreserveFloat32 => {
            |p| p.vulkan12.shader_signed_zero_inf_nan_preserve_float32 != 0
        }
        SignedZeroInfNanPreserveFloat64 => {
            |p| p.vulkan12.shader_signed_zero_inf_nan_preserve_float64 != 0
        }
        SubgroupVote => |p| p.has_subgroup_ops(Ops::VOTE),
        SubgroupArithmetic => |p| p.has_subgroup_ops(Ops::ARITHMETIC),
        SubgroupBallot => |p| p.has_subgroup_ops(Ops::BALLOT),
        SubgroupShuffle => |p| p.has_subgroup_ops(Ops::SHUFFLE),
        SubgroupQuad => |p| p.has_subgroup_ops(Ops::QUAD),
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::vulkan::FeatureField;

    fn switches(include_applications: bool) -> Vec<Switch> {
        let rows = Feature::ALL.iter().filter_map(|&feature| match source(feature)? {
            Source::Automatic(switch) => Some(switch),
            Source::Application(switch) if include_applications => Some(switch),
            _ => None,
        });
        rows.chain(FOR_ALL_SHADERS.iter().chain(FOR_ROBUSTNESS).copied()).collect()
    }

    #[test]
    fn every_feature_has_a_source() {
        let unplaced: Vec<_> = Feature::ALL.iter().filter(|&&f| source(f).is_none()).collect();
        assert!(unplaced.is_empty(), "{unplaced:?}");
    }

    #[test]
    fn every_switch_can_be_set_without_a_version_structure() {
        for switch in [&switches(true), FOR_HEAPS, NEEDED_UPDATES, OPTIONAL_UPDATES].concat() {
            let own = FeatureField::named(switch.name).filter(|f| !f.is_in_version_structure());
            let ways = own.count();
            assert!(ways == 1 || (ways == 0 && switch.implied_by.is_some()), "{}", switch.name);
        }
    }

    #[test]
    fn a_switch_comes_after_the_one_it_needs() {
        let all = switches(false);
        for (index, switch) in all.iter().enumerate() {
            let is_late = |later: &Switch| Some(later.name) == switch.needs;
            assert!(!all[index..].iter().any(is_late), "{}", switch.name);
        }
    }

    #[test]
    fn the_specification_lists_just_the_automatic_features() {
        let specification = include_str!("../../../docs/extension.md");
        let section = specification.split("### Turned on by the layer").nth(1).unwrap();
        let rows = section.split("\n#").next().unwrap().lines().filter(|row| row.starts_with('|'));
        let mut listed: Vec<_> = rows.flat_map(|row| row.split('`').skip(1).step_by(2)).collect();
        listed.retain(|name| !name.starts_with("VK_"));
        listed.sort_unstable();
        let mut automatic: Vec<_> = switches(false).iter().map(|switch| switch.name).collect();
        automatic.sort_unstable();
        assert_eq!(listed, automatic);
    }
}
