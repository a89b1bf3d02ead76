//! What a device has, by name, and a device with some of it enabled.

use crate::gpu::{Device, Instance};
use crate::spec::root::DeviceHeaps;
use crate::spec::same_name;
use anyhow::Result;
use ash::vk;
use std::collections::BTreeSet;
use std::ffi::{CStr, CString};

/// One feature: its name, the extension that defines it, and its place in a struct.
type Flag<'a> = (&'static str, Option<&'static str>, &'a mut vk::Bool32);

macro_rules! feature_structs {
    (
        core { $($core:ident)* }
        $($field:ident: $type:ident $(in $extension:literal)? { $($flag:ident)* })*
    ) => {
        #[derive(Default)]
        struct Structs {
            core: vk::PhysicalDeviceFeatures,
            $($field: vk::$type<'static>,)*
        }

        impl Structs {
            fn flags(&mut self) -> Vec<Flag<'_>> {
                let mut flags = vec![$((stringify!($core), None, &mut self.core.$core)),*];
                $(
                    let extension = None$(.or(Some($extension)))?;
                    $(flags.push((stringify!($flag), extension, &mut self.$field.$flag));)*
                )*
                flags
            }

            /// Chains the core structs, and those of the extensions among `names`.
            fn chain(&mut self, names: &BTreeSet<String>) -> vk::PhysicalDeviceFeatures2<'_> {
                let mut chain = vk::PhysicalDeviceFeatures2::default().features(self.core);
                $(if true $(&& names.contains($extension))? {
                    chain = chain.push_next(&mut self.$field);
                })*
                chain
            }
        }
    };
}

feature_structs! {
    core {
        robust_buffer_access image_cube_array independent_blend geometry_shader tessellation_shader
        sample_rate_shading dual_src_blend multi_viewport vertex_pipeline_stores_and_atomics
        fragment_stores_and_atomics shader_tessellation_and_geometry_point_size
        shader_image_gather_extended shader_storage_image_multisample shader_clip_distance
        shader_cull_distance shader_float64 shader_int64 shader_int16 shader_resource_residency
        shader_resource_min_lod sparse_binding sparse_residency_buffer sparse_residency_image2_d
        sparse_residency_image3_d shader_uniform_buffer_array_dynamic_indexing
        shader_sampled_image_array_dynamic_indexing shader_storage_buffer_array_dynamic_indexing
        shader_storage_image_array_dynamic_indexing
    }
    v11: PhysicalDeviceVulkan11Features {
        storage_buffer16_bit_access uniform_and_storage_buffer16_bit_access storage_input_output16
        multiview multiview_geometry_shader multiview_tessellation_shader shader_draw_parameters
    }
    v12: PhysicalDeviceVulkan12Features {
        sampler_mirror_clamp_to_edge shader_buffer_int64_atomics shader_shared_int64_atomics
        shader_float16 descriptor_binding_partially_bound runtime_descriptor_array
        scalar_block_layout uniform_buffer_standard_layout shader_subgroup_extended_types
        shader_output_viewport_index shader_output_layer buffer_device_address
        shader_uniform_texel_buffer_array_dynamic_indexing
        shader_storage_texel_buffer_array_dynamic_indexing
        shader_uniform_buffer_array_non_uniform_indexing
        shader_sampled_image_array_non_uniform_indexing
        shader_storage_buffer_array_non_uniform_indexing
        shader_storage_image_array_non_uniform_indexing
        shader_uniform_texel_buffer_array_non_uniform_indexing
        shader_storage_texel_buffer_array_non_uniform_indexing
    }
    v13: PhysicalDeviceVulkan13Features {
        dynamic_rendering subgroup_size_control shader_demote_to_helper_invocation
        shader_integer_dot_product maintenance4
    }
    acceleration: PhysicalDeviceAccelerationStructureFeaturesKHR
        in "VK_KHR_acceleration_structure" { acceleration_structure }
    barycentric: PhysicalDeviceFragmentShaderBarycentricFeaturesKHR
        in "VK_KHR_fragment_shader_barycentric" { fragment_shader_barycentric }
    // The KHR extension took over NVIDIA's struct.
    derivatives: PhysicalDeviceComputeShaderDerivativesFeaturesNV
        in "VK_KHR_compute_shader_derivatives"
        { compute_derivative_group_quads compute_derivative_group_linear }
    image_atomics: PhysicalDeviceShaderImageAtomicInt64FeaturesEXT
        in "VK_EXT_shader_image_atomic_int64" { shader_image_int64_atomics }
    interlock: PhysicalDeviceFragmentShaderInterlockFeaturesEXT
        in "VK_EXT_fragment_shader_interlock"
        { fragment_shader_pixel_interlock fragment_shader_sample_interlock }
    mesh: PhysicalDeviceMeshShaderFeaturesEXT in "VK_EXT_mesh_shader"
        { mesh_shader task_shader multiview_mesh_shader }
    mutable: PhysicalDeviceMutableDescriptorTypeFeaturesEXT
        in "VK_EXT_mutable_descriptor_type" { mutable_descriptor_type }
    ray_query: PhysicalDeviceRayQueryFeaturesKHR in "VK_KHR_ray_query" { ray_query }
    ray_tracing: PhysicalDeviceRayTracingPipelineFeaturesKHR
        in "VK_KHR_ray_tracing_pipeline" { ray_tracing_pipeline ray_traversal_primitive_culling }
    reconvergence: PhysicalDeviceShaderMaximalReconvergenceFeaturesKHR
        in "VK_KHR_shader_maximal_reconvergence" { shader_maximal_reconvergence }
    robustness: PhysicalDeviceRobustness2FeaturesEXT
        in "VK_EXT_robustness2" { null_descriptor robust_buffer_access2 robust_image_access2 }
    shading_rate: PhysicalDeviceFragmentShadingRateFeaturesKHR in "VK_KHR_fragment_shading_rate"
        { pipeline_fragment_shading_rate primitive_fragment_shading_rate }
    stream_output: PhysicalDeviceTransformFeedbackFeaturesEXT
        in "VK_EXT_transform_feedback" { transform_feedback geometry_streams }
}

/// `VkPhysicalDeviceComputeShaderDerivativesPropertiesKHR`, which ash lacks.
#[repr(C)]
struct DerivativesProperties {
    s_type: vk::StructureType,
    p_next: *mut std::ffi::c_void,
    in_mesh_and_task_shaders: vk::Bool32,
}

// SAFETY: it is laid out as in Vulkan's header.
unsafe impl vk::ExtendsPhysicalDeviceProperties2 for DerivativesProperties {}

/// The features, extensions and boolean properties of a device.
pub struct Support {
    pub driver: vk::DriverId,
    pub driver_version: u32,
    /// The size that a shader gets unless it asks for another.
    pub wave_size: u32,
    pub wave_sizes: std::ops::RangeInclusive<u32>,
    features: Vec<(&'static str, bool)>,
    properties: Vec<(&'static str, bool)>,
    extensions: BTreeSet<String>,
}

impl Support {
    pub fn query(instance: &Instance) -> Result<Self> {
        let extensions = BTreeSet::from_iter(instance.device_extensions()?);
        let mut structs = Structs::default();
        let mut features = structs.chain(&extensions);
        let mut v11 = vk::PhysicalDeviceVulkan11Properties::default();
        let mut v12 = vk::PhysicalDeviceVulkan12Properties::default();
        let mut v13 = vk::PhysicalDeviceVulkan13Properties::default();
        let mut raster = vk::PhysicalDeviceConservativeRasterizationPropertiesEXT::default();
        let mut derivatives = DerivativesProperties {
            s_type: vk::StructureType::from_raw(1_000_511_000),
            p_next: std::ptr::null_mut(),
            in_mesh_and_task_shaders: vk::FALSE,
        };
        let mut properties = vk::PhysicalDeviceProperties2::default();
        properties = properties.push_next(&mut v11).push_next(&mut v12).push_next(&mut v13);
        if extensions.contains(super::needs::CONSERVATIVE) {
            properties = properties.push_next(&mut raster);
        }
        if extensions.contains("VK_KHR_compute_shader_derivatives") {
            properties = properties.push_next(&mut derivatives);
        }
        // SAFETY: both chains hold only structs that the device knows.
        unsafe {
            instance.get_physical_device_features2(instance.physical, &mut features);
            instance.get_physical_device_properties2(instance.physical, &mut properties);
        }
        structs.core = features.features;
        let all_stages = v11.subgroup_supported_stages.contains(vk::ShaderStageFlags::ALL_GRAPHICS);
        let properties = [
            ("shaderDenormPreserveFloat16", v12.shader_denorm_preserve_float16),
            ("shaderDenormPreserveFloat32", v12.shader_denorm_preserve_float32),
            ("shaderDenormPreserveFloat64", v12.shader_denorm_preserve_float64),
            ("shaderDenormFlushToZeroFloat32", v12.shader_denorm_flush_to_zero_float32),
            (
                "fullyCoveredFragmentShaderInputVariable",
                raster.fully_covered_fragment_shader_input_variable,
            ),
            ("meshAndTaskShaderDerivatives", derivatives.in_mesh_and_task_shaders),
            ("WaveOpsInAllStages", all_stages.into()),
        ];
        Ok(Self {
            driver: v12.driver_id,
            driver_version: instance.properties().driver_version,
            wave_size: v11.subgroup_size,
            wave_sizes: v13.min_subgroup_size..=v13.max_subgroup_size,
            features: structs.flags().into_iter().map(|(name, _, set)| (name, *set != 0)).collect(),
            properties: properties.map(|(name, set)| (name, set != 0)).into(),
            extensions,
        })
    }

    /// Whether the device has the thing with this Vulkan name. `None` for an unknown name.
    pub fn lookup(&self, name: &str) -> Option<bool> {
        let mut known = self.features.iter().chain(&self.properties);
        let found = known.find(|(known, _)| same_name(known, name)).map(|&(_, has)| has);
        found.or(name.starts_with("VK_").then(|| self.extensions.contains(name)))
    }

    pub fn has(&self, name: &str) -> bool {
        self.lookup(name) == Some(true)
    }

    /// What to enable where no layer sees to the shaders' needs.
    pub fn all_that_spirv_may_use(&self) -> impl Iterator<Item = String> {
        let features = self.features.iter().map(|&(name, _)| name);
        let names = features.chain(["VK_EXT_shader_stencil_export"]);
        names.filter(|name| self.has(name)).map(String::from)
    }

    /// Makes a device with just these features and extensions, and the extensions that they need.
    pub fn create_device<'a>(
        instance: &'a Instance,
        names: &BTreeSet<String>,
        heaps: Option<&DeviceHeaps>,
    ) -> Result<Device<'a>> {
        let mut extensions: BTreeSet<_> =
            names.iter().filter(|name| name.starts_with("VK_")).cloned().collect();
        let mut structs = Structs::default();
        for (name, extension, flag) in structs.flags() {
            if names.iter().any(|wanted| same_name(wanted, name)) {
                *flag = vk::TRUE;
                extensions.extend(extension.map(String::from));
            }
        }
        if extensions.contains("VK_KHR_acceleration_structure") {
            extensions.insert("VK_KHR_deferred_host_operations".into());
        }
        let owned = extensions.iter().map(|name| CString::new(name.as_str()));
        let owned = owned.collect::<Result<Vec<_>, _>>()?;
        let borrowed: Vec<&CStr> = owned.iter().map(CString::as_c_str).collect();
        let mut features = structs.chain(&extensions);
        let Some(heaps) = heaps else { return Device::new(instance, &borrowed, &mut features) };
        let (mut sizes, mut limits) = (heaps.create_info(), heaps.limits());
        let info = vk::DeviceCreateInfo::default().push_next(&mut features);
        Device::with_info(instance, &borrowed, info.push_next(&mut sizes).push_next(&mut limits))
    }
}
