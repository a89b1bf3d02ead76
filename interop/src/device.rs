//! Asks a physical device for features and properties by their names.

use std::ffi::CStr;

use ash::vk::{self, ShaderFloatControlsIndependence as Independence};
use ferry_translator::internal;
use ferry_translator::{Driver, Feature, Limits, Stage, Stages, Target};

use crate::{Field, registry};

/// A device of Vulkan 1.3 or later.
pub struct PhysicalDevice<'a> {
    instance: &'a ash::Instance,
    handle: vk::PhysicalDevice,
    api_version: u32,
    extensions: &'a [&'a CStr],
    pub core: vk::PhysicalDeviceLimits,
    pub vulkan11: vk::PhysicalDeviceVulkan11Properties<'static>,
    pub vulkan12: vk::PhysicalDeviceVulkan12Properties<'static>,
    pub vulkan13: vk::PhysicalDeviceVulkan13Properties<'static>,
}

impl<'a> PhysicalDevice<'a> {
    /// Whatever belongs to a later version or to another extension counts as absent.
    ///
    /// # Safety
    /// `handle` belongs to `instance`. Both have `api_version`, and the device has `extensions`.
    pub unsafe fn new(
        instance: &'a ash::Instance,
        handle: vk::PhysicalDevice,
        api_version: u32,
        extensions: &'a [&'a CStr],
    ) -> Self {
        let mut vulkan11 = vk::PhysicalDeviceVulkan11Properties::default();
        let mut vulkan12 = vk::PhysicalDeviceVulkan12Properties::default();
        let mut vulkan13 = vk::PhysicalDeviceVulkan13Properties::default();
        let mut query = vk::PhysicalDeviceProperties2::default()
            .push_next(&mut vulkan11)
            .push_next(&mut vulkan12)
            .push_next(&mut vulkan13);
        // SAFETY: Vulkan 1.3 has these structures.
        unsafe { instance.get_physical_device_properties2(handle, &mut query) };
        let core = query.properties.limits;
        Self { instance, handle, api_version, extensions, core, vulkan11, vulkan12, vulkan13 }
    }

    /// Whether it supports a feature or an extension, or has a property. `None` if Vulkan has no
    /// boolean of that name.
    pub fn has(&self, name: &str) -> Option<bool> {
        let is_provided = |field: &Field| {
            field.is_provided(self.api_version, |name| self.extensions.contains(&name))
        };
        let independence = self.vulkan12.denorm_behavior_independence;
        if Field::of_feature(name).next().is_some() {
            Some(Field::of_feature(name).find(is_provided).is_some_and(|it| self.feature(it)))
        } else if Field::of_property(name).next().is_some() {
            Some(Field::of_property(name).find(is_provided).is_some_and(|it| self.property(it)))
        } else if let Some(row) = registry::SUBGROUP_OPERATIONS.iter().find(|row| row.0 == name) {
            Some(self.vulkan11.subgroup_supported_operations.as_raw() & row.1 != 0)
        } else if name == Feature::IndependentDenormsFloat32.name() {
            Some(independence != Independence::NONE)
        } else if name == Feature::IndependentDenormsAll.name() {
            Some(independence == Independence::ALL)
        } else {
            let is_listed = self.extensions.iter().any(|it| it.to_bytes() == name.as_bytes());
            name.starts_with("VK_").then_some(is_listed)
        }
    }

    /// The device with all that it supports enabled.
    pub fn target(&self) -> Target {
        let supported = Feature::ALL.iter().filter(|it| self.has(it.name()) == Some(true));
        let mut target = Target::new(supported.copied().collect());
        (target.limits, target.driver) = (self.limits(), self.driver());
        target
    }

    pub fn driver(&self) -> Driver {
        Driver::from_id(self.vulkan12.driver_id.as_raw() as u32)
    }

    pub fn limits(&self) -> Limits {
        let mut limits = Limits::default();
        limits.descriptor_sets = self.core.max_bound_descriptor_sets;
        limits.shared_memory_bytes = self.core.max_compute_shared_memory_size;
        limits.workgroup_invocations = self.core.max_compute_work_group_invocations;
        limits.min_subgroup_size = self.vulkan13.min_subgroup_size;
        limits.max_subgroup_size = self.vulkan13.max_subgroup_size;
        limits.subgroup_stages = stages_of(self.vulkan11.subgroup_supported_stages);
        limits.required_subgroup_size_stages =
            stages_of(self.vulkan13.required_subgroup_size_stages);
        let has_quads = self.vulkan11.subgroup_quad_operations_in_all_stages;
        // A limit is 0 where its feature is lacking, which has an error of its own.
        let named = self.core_limits().into_iter().chain(self.mesh_limits()).filter(|it| it.1 != 0);
        for (name, value) in named.chain([("subgroupQuadOperationsInAllStages", has_quads)]) {
            let is_known = limits.set(name, value);
            debug_assert!(is_known, "{name}");
        }
        limits
    }

    fn core_limits(&self) -> Vec<(&'static str, u32)> {
        let it = &self.core;
        vec![
            ("maxVertexInputAttributes", it.max_vertex_input_attributes),
            ("maxVertexOutputComponents", it.max_vertex_output_components),
            (
                "maxTessellationControlPerVertexInputComponents",
                it.max_tessellation_control_per_vertex_input_components,
            ),
            (
                "maxTessellationControlPerVertexOutputComponents",
                it.max_tessellation_control_per_vertex_output_components,
            ),
            (
                "maxTessellationControlPerPatchOutputComponents",
                it.max_tessellation_control_per_patch_output_components,
            ),
            (
                "maxTessellationControlTotalOutputComponents",
                it.max_tessellation_control_total_output_components,
            ),
            (
                "maxTessellationEvaluationInputComponents",
                it.max_tessellation_evaluation_input_components,
            ),
            (
                "maxTessellationEvaluationOutputComponents",
                it.max_tessellation_evaluation_output_components,
            ),
            ("maxGeometryInputComponents", it.max_geometry_input_components),
            ("maxGeometryOutputComponents", it.max_geometry_output_components),
            ("maxGeometryOutputVertices", it.max_geometry_output_vertices),
            ("maxGeometryTotalOutputComponents", it.max_geometry_total_output_components),
            ("maxGeometryShaderInvocations", it.max_geometry_shader_invocations),
            ("maxFragmentInputComponents", it.max_fragment_input_components),
            ("maxFragmentOutputAttachments", it.max_fragment_output_attachments),
            ("maxTexelGatherOffset", it.max_texel_gather_offset),
            ("maxComputeWorkGroupSize[0]", it.max_compute_work_group_size[0]),
            ("maxComputeWorkGroupSize[1]", it.max_compute_work_group_size[1]),
            ("maxComputeWorkGroupSize[2]", it.max_compute_work_group_size[2]),
            ("-minTexelGatherOffset", it.min_texel_gather_offset.unsigned_abs()),
            ("maxComputeWorkgroupSubgroups", self.vulkan13.max_compute_workgroup_subgroups),
        ]
    }

    fn mesh_limits(&self) -> Vec<(&'static str, u32)> {
        if !self.extensions.contains(&vk::EXT_MESH_SHADER_NAME) {
            return Vec::new();
        }
        let mut it = vk::PhysicalDeviceMeshShaderPropertiesEXT::default();
        let mut query = vk::PhysicalDeviceProperties2::default().push_next(&mut it);
        // SAFETY: the device has the structure's extension.
        unsafe { self.instance.get_physical_device_properties2(self.handle, &mut query) };
        vec![
            ("maxTaskWorkGroupInvocations", it.max_task_work_group_invocations),
            ("maxTaskWorkGroupSize[0]", it.max_task_work_group_size[0]),
            ("maxTaskWorkGroupSize[1]", it.max_task_work_group_size[1]),
            ("maxTaskWorkGroupSize[2]", it.max_task_work_group_size[2]),
            ("maxTaskPayloadSize", it.max_task_payload_size),
            ("maxTaskSharedMemorySize", it.max_task_shared_memory_size),
            ("maxTaskPayloadAndSharedMemorySize", it.max_task_payload_and_shared_memory_size),
            ("maxMeshWorkGroupInvocations", it.max_mesh_work_group_invocations),
            ("maxMeshWorkGroupSize[0]", it.max_mesh_work_group_size[0]),
            ("maxMeshWorkGroupSize[1]", it.max_mesh_work_group_size[1]),
            ("maxMeshWorkGroupSize[2]", it.max_mesh_work_group_size[2]),
            ("maxMeshSharedMemorySize", it.max_mesh_shared_memory_size),
            ("maxMeshPayloadAndSharedMemorySize", it.max_mesh_payload_and_shared_memory_size),
            ("maxMeshOutputMemorySize", it.max_mesh_output_memory_size),
            ("maxMeshPayloadAndOutputMemorySize", it.max_mesh_payload_and_output_memory_size),
            ("maxMeshOutputComponents", it.max_mesh_output_components),
            ("maxMeshOutputVertices", it.max_mesh_output_vertices),
            ("maxMeshOutputPrimitives", it.max_mesh_output_primitives),
        ]
    }

    fn feature(&self, field: Field) -> bool {
        // SAFETY: the device is the instance's, and `has` found that it knows the structure.
        unsafe { query_feature(self.instance, self.handle, field) }
    }

    fn property(&self, field: Field) -> bool {
        let mut answer = Structure::of(field);
        let p_next = answer.as_mut_ptr().cast();
        let mut query = vk::PhysicalDeviceProperties2 { p_next, ..Default::default() };
        // SAFETY: the structure is whole, and the device knows it.
        unsafe { self.instance.get_physical_device_properties2(self.handle, &mut query) };
        answer.get(field)
    }
}

/// Whether a device supports a feature.
///
/// # Safety
/// `device` belongs to `instance`, and has the version or an extension of the field's structure.
pub unsafe fn query_feature(
    instance: &ash::Instance,
    device: vk::PhysicalDevice,
    field: Field,
) -> bool {
    let mut answer = Structure::of(field);
    let mut query = vk::PhysicalDeviceFeatures2::default();
    let first = if field.s_type() == query.s_type {
        answer.as_mut_ptr().cast()
    } else {
        query.p_next = answer.as_mut_ptr().cast();
        &raw mut query
    };
    // SAFETY: the structure is whole, and the device knows it.
    unsafe { instance.get_physical_device_features2(device, &mut *first) };
    answer.get(field)
}

/// A node of a work graph runs as a compute shader.
pub fn stages_of(flags: vk::ShaderStageFlags) -> Stages {
    let has = |&stage: &Stage| {
        let runs_as = if stage == Stage::Node { Stage::Compute } else { stage };
        flags.as_raw() & internal::stage_bit(runs_as) != 0
    };
    internal::all_stages().filter(has).collect()
}

/// A structure of the registry, which ash may lack. It starts as zeros, but for its `sType`.
pub struct Structure(Vec<u64>);

impl Structure {
    /// The one that has this field.
    pub fn of(field: Field) -> Self {
        let mut structure = Self(vec![0; field.structure_size().div_ceil(8)]);
        // SAFETY: every structure starts with a header.
        unsafe { (*structure.as_mut_ptr()).s_type = field.s_type() };
        structure
    }

    /// It stays valid when the structure is moved.
    pub fn as_mut_ptr(&mut self) -> *mut vk::BaseOutStructure<'static> {
        self.0.as_mut_ptr().cast()
    }

    pub fn get(&self, field: Field) -> bool {
        self.0[field.offset() / 8].to_ne_bytes()[field.offset() % 8..][..4] != [0; 4]
    }

    pub fn set(&mut self, field: Field) {
        let word = &mut self.0[field.offset() / 8];
        let mut bytes = word.to_ne_bytes();
        bytes[field.offset() % 8..][..4].copy_from_slice(&vk::TRUE.to_ne_bytes());
        *word = u64::from_ne_bytes(bytes);
    }
}
