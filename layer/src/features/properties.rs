//! The properties of a physical device that the layer itself acts on.

use ash::vk;

#[derive(Default)]
pub struct Properties {
    pub core: vk::PhysicalDeviceLimits,
    pub vulkan12: vk::PhysicalDeviceVulkan12Properties<'static>,
    pub vulkan13: vk::PhysicalDeviceVulkan13Properties<'static>,
    /// All zero unless the application enabled the extension.
    pub acceleration: vk::PhysicalDeviceAccelerationStructurePropertiesKHR<'static>,
}
