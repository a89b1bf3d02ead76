//! What the layer keeps of an instance.

use std::ffi::CStr;
use std::ptr;

use ash::ext::{debug_report, debug_utils};
use ash::prelude::VkResult;
use ash::vk;

use crate::messengers::Messengers;

pub struct Instance {
    /// The commands of the layer below.
    pub next: ash::Instance,
    pub next_proc_addr: vk::PFN_vkGetInstanceProcAddr,
    pub messengers: Messengers,
    /// Loaded with the instance: later, an old loader would give the layer's own hooks.
    pub next_debug_utils: debug_utils::InstanceFn,
    pub next_debug_report: debug_report::InstanceFn,
    api_version: u32,
    is_disabled: bool,
}

impl Instance {
    pub unsafe fn new(
        handle: vk::Instance,
        info: &vk::InstanceCreateInfo,
        next_proc_addr: vk::PFN_vkGetInstanceProcAddr,
    ) -> Self {
        // SAFETY: the instance was just created from `info`.
        unsafe {
            let entry = ash::StaticFn { get_instance_proc_addr: next_proc_addr };
            let next = ash::Instance::load(&entry, handle);
            let load = |name: &CStr| {
                next_proc_addr(handle, name.as_ptr()).map_or(ptr::null(), |it| it as _)
            };
            Self {
                next,
                next_debug_utils: debug_utils::InstanceFn::load(load),
                next_debug_report: debug_report::InstanceFn::load(load),
                next_proc_addr,
                messengers: Messengers::default(),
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
