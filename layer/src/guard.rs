//! What the layer keeps of a device without the extension, whose driver would crash on DXIL.

use std::sync::Arc;

use ash::vk;

use crate::device::Next;
use crate::instance::Instance;
use crate::module::is_direct3d;
use crate::report::Reporter;

pub struct Guard {
    pub next: Next,
    instance: Arc<Instance>,
    physical: vk::PhysicalDevice,
}

impl Guard {
    /// # Safety
    /// `handle` was just made from `physical`, by the layer that `next_proc_addr` belongs to.
    pub unsafe fn new(
        instance: Arc<Instance>,
        physical: vk::PhysicalDevice,
        handle: vk::Device,
        next_proc_addr: vk::PFN_vkGetDeviceProcAddr,
    ) -> Self {
        // SAFETY: the device is alive.
        Self { next: unsafe { Next::load(handle, next_proc_addr) }, instance, physical }
    }

    /// Whether the code is DXIL, which is then reported. This reads only its first word.
    pub fn refuses(&self, code: &[u8]) -> bool {
        let is_dxil = is_direct3d(code);
        if is_dxil {
            // SAFETY: the physical device belongs to the instance.
            let remedy = unsafe { self.instance.version_problem(self.physical) };
            let remedy = remedy.as_deref().unwrap_or(
                "add it to VkDeviceCreateInfo::ppEnabledExtensionNames, or set FERRY_FORCE=1",
            );
            Reporter::new(self.instance.clone()).error(format!(
                "this is a Direct3D shader, but the device has not enabled VK_FERRY_shader_dxil: \
                 {remedy}"
            ));
        }
        is_dxil
    }
}
