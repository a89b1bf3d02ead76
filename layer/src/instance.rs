//! What the layer keeps of an instance.

use std::ffi::CStr;
use std::mem;

use ash::prelude::VkResult;
use ash::{ext::debug_utils, vk};

use crate::vulkan;

pub struct Instance {
    /// The commands of the layer below.
    pub next: ash::Instance,
    pub next_proc_addr: vk::PFN_vkGetInstanceProcAddr,
    /// Set if the application enabled `VK_EXT_debug_utils`.
    pub submit_message: Option<vk::PFN_vkSubmitDebugUtilsMessageEXT>,
    api_version: u32,
    is_disabled: bool,
}

impl Instance {
    pub unsafe fn new(
        handle: vk::Instance,
        info: &vk::InstanceCreateInfo,
        next_proc_addr: vk::PFN_vkGetInstanceProcAddr,
    ) -> Self {
        // SAFETY: the instance was just created from `info`, and the command has that type.
        unsafe {
            let load = |name: &CStr| next_proc_addr(handle, name.as_ptr());
            let has_debug_utils =
                vulkan::names(info.pp_enabled_extension_names, info.enabled_extension_count)
                    .contains(&debug_utils::NAME);
            let submit = has_debug_utils.then(|| load(c"vkSubmitDebugUtilsMessageEXT")).flatten();
            Self {
                next: ash::Instance::load(
                    &ash::StaticFn { get_instance_proc_addr: next_proc_addr },
                    handle,
                ),
                next_proc_addr,
                submit_message: mem::transmute::<vk::PFN_vkVoidFunction, Option<_>>(submit),
                api_version: info.p_application_info.as_ref().map_or(0, |app| app.api_version),
                is_disabled: ferry_cache::internal::is_disabled(),
            }
        }
    }

    /// The version of Vulkan that the application may use on a device.
    pub unsafe fn api_version(&self, physical: vk::PhysicalDevice) -> u32 {
        // SAFETY: the device belongs to this instance.
        unsafe { self.next.get_physical_device_properties(physical) }
            .api_version
            .min(self.api_version)
    }

    /// Whether the instance allows the extension on devices that are new enough.
    pub fn may_offer_extension(&self) -> bool {
        !self.is_disabled && self.api_version >= vk::API_VERSION_1_3
    }

    pub unsafe fn offers_extension(&self, physical: vk::PhysicalDevice) -> bool {
        // SAFETY: the device belongs to this instance.
        self.may_offer_extension() && unsafe { self.api_version(physical) } >= vk::API_VERSION_1_3
    }

    /// The extensions of the driver and the layers below.
    pub unsafe fn extensions_below(
        &self,
        physical: vk::PhysicalDevice,
    ) -> VkResult<Vec<vk::ExtensionProperties>> {
        // SAFETY: the device belongs to this instance.
        unsafe { self.next.enumerate_device_extension_properties(physical) }
    }
}
