//! The properties and limits of a physical device.

use ash::vk;
use ferry_translator::Limits;

use crate::stages::stages_of;
use crate::vulkan::additions::DerivativesProperties;

#[derive(Default)]
pub struct Properties {
    pub core: vk::PhysicalDeviceLimits,
    pub vulkan11: vk::PhysicalDeviceVulkan11Properties<'static>,
    pub vulkan12: vk::PhysicalDeviceVulkan12Properties<'static>,
    pub vulkan13: vk::PhysicalDeviceVulkan13Properties<'static>,
    /// All false unless the application enabled the extension.
    pub conservative: vk::PhysicalDeviceConservativeRasterizationPropertiesEXT<'static>,
    /// False unless the extension is enabled.
    pub derivatives: DerivativesProperties,
    /// All zero unless the application enabled the extension.
    pub acceleration: vk::PhysicalDeviceAccelerationStructurePropertiesKHR<'static>,
}

impl Properties {
    pub fn has_subgroup_ops(&self, ops: vk::SubgroupFeatureFlags) -> bool {
        self.vulkan11.subgroup_supported_operations.contains(ops)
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
        limits
    }
}
