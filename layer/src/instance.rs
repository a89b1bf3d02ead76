//! What the layer keeps of an instance.

use std::ffi::CStr;
use std::ptr;

use ash::ext::{debug_report, debug_utils};
use ash::prelude::VkResult;
use ash::vk;

use crate::environment;
use crate::messengers::Messengers;

/// What the application and the environment ask of an instance.
#[derive(Clone, Copy)]
pub struct InstanceRequest {
    /// The application's, or the one that `FERRY_FORCE` has raised it to.
    pub api_version: u32,
    pub is_disabled: bool,
    pub is_forced: bool,
    pub has_allocator: bool,
}

impl InstanceRequest {
    pub fn new(api_version: u32, has_allocator: bool) -> Self {
        let is_disabled = ferry_cache::internal::is_disabled();
        let is_forced = !is_disabled && environment::is_forced();
        let least = if is_forced { vk::API_VERSION_1_3 } else { 0 };
        Self { api_version: api_version.max(least), is_disabled, is_forced, has_allocator }
    }
}

pub struct Instance {
    /// The commands of the layer below.
    pub next: ash::Instance,
    pub next_proc_addr: vk::PFN_vkGetInstanceProcAddr,
    pub messengers: Messengers,
    /// Loaded with the instance: later, an old loader would give the layer's own hooks.
    pub next_debug_utils: debug_utils::InstanceFn,
    pub next_object_commands: debug_utils::DeviceFn,
    pub next_debug_report: debug_report::InstanceFn,
    pub request: InstanceRequest,
}

impl Instance {
    pub unsafe fn new(
        handle: vk::Instance,
        request: InstanceRequest,
        next_proc_addr: vk::PFN_vkGetInstanceProcAddr,
    ) -> Self {
        // SAFETY: the instance was just created by the layer that `next_proc_addr` belongs to.
        unsafe {
            let entry = ash::StaticFn { get_instance_proc_addr: next_proc_addr };
            let next = ash::Instance::load(&entry, handle);
            let load = |name: &CStr| {
                next_proc_addr(handle, name.as_ptr()).map_or(ptr::null(), |it| it as _)
            };
            Self {
                next,
                next_debug_utils: debug_utils::InstanceFn::load(load),
                next_object_commands: debug_utils::DeviceFn::load(load),
                next_debug_report: debug_report::InstanceFn::load(load),
                next_proc_addr,
                messengers: Messengers::default(),
                request,
            }
        }
    }

    /// The version of Vulkan that the application may use on a device.
    pub unsafe fn api_version(&self, physical: vk::PhysicalDevice) -> u32 {
        // SAFETY: the device belongs to this instance.
        unsafe { self.next.get_physical_device_properties(physical) }
            .api_version
            .min(self.request.api_version)
    }

    /// Whether the instance allows the extension on devices that are new enough.
    pub fn may_offer_extension(&self) -> bool {
        !self.request.is_disabled && self.request.api_version >= vk::API_VERSION_1_3
    }

    pub unsafe fn offers_extension(&self, physical: vk::PhysicalDevice) -> bool {
        // SAFETY: the device belongs to this instance.
        self.may_offer_extension() && unsafe { self.api_version(physical) } >= vk::API_VERSION_1_3
    }

    /// Why the versions of Vulkan rule the extension out on a device, if they do.
    pub unsafe fn version_problem(&self, physical: vk::PhysicalDevice) -> Option<String> {
        // SAFETY: the device belongs to this instance.
        let of_device = unsafe { self.next.get_physical_device_properties(physical) }.api_version;
        let (cause, version, remedy) = match (of_device, self.request.api_version) {
            (..vk::API_VERSION_1_3, _) => ("this device's driver has", of_device, "update it"),
            (_, asked @ ..vk::API_VERSION_1_3) => (
                "VkApplicationInfo::apiVersion is",
                asked.max(vk::API_VERSION_1_0),
                "raise it, or set FERRY_FORCE=1",
            ),
            _ => return None,
        };
        let (major, minor) = (vk::api_version_major(version), vk::api_version_minor(version));
        Some(format!(
            "VK_FERRY_shader_dxil needs Vulkan 1.3, but {cause} {major}.{minor}; {remedy}"
        ))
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
