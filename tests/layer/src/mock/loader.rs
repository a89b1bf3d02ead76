//! The loader's part: it opens the layer and links it to the driver.

use std::ffi::{CStr, CString, c_void};
use std::os::unix::ffi::OsStringExt;
use std::sync::LazyLock;
use std::{mem, ptr};

use ash::prelude::VkResult;
use ash::vk;

use super::driver;
use crate::process;

/// `VkNegotiateLayerInterface`
#[repr(C)]
struct Interface(i32, usize, u32, Option<vk::PFN_vkGetInstanceProcAddr>, usize, usize);
/// `VkLayerDeviceLink`, which also serves as a `VkLayerInstanceLink`.
#[repr(C)]
struct Link(usize, vk::PFN_vkGetInstanceProcAddr, vk::PFN_vkGetDeviceProcAddr);
/// `VkLayerDeviceCreateInfo`
#[repr(C)]
struct LinkInfo(vk::StructureType, *const c_void, i32, *const Link);

static LINK: Link = Link(0, driver::get_instance_proc_addr, driver::get_device_proc_addr);

static ENTRY: LazyLock<ash::Entry> = LazyLock::new(|| unsafe {
    let path = CString::new(process::layer().into_os_string().into_vec()).unwrap();
    let library = libc::dlopen(path.as_ptr(), libc::RTLD_NOW);
    let negotiate = libc::dlsym(library, c"vkNegotiateLoaderLayerInterfaceVersion".as_ptr());
    let negotiate: Option<extern "system" fn(&mut Interface) -> vk::Result> =
        mem::transmute(negotiate);
    let mut interface = Interface(1, 0, 2, None, 0, 0);
    negotiate.unwrap()(&mut interface).result().unwrap();
    ash::Entry::from_static_fn(ash::StaticFn { get_instance_proc_addr: interface.3.unwrap() })
});

/// An instance with a debug messenger. It derefs to [`ash::Instance`].
pub struct Instance {
    raw: ash::Instance,
    pub physical: vk::PhysicalDevice,
}

impl Instance {
    pub fn new(api_version: u32) -> Self {
        let instance = Self::without_messenger(api_version, None);
        let utils = ash::ext::debug_utils::Instance::new(&ENTRY, &instance);
        unsafe { utils.create_debug_utils_messenger(&super::messenger_info(), None) }.unwrap();
        instance
    }

    pub fn without_messenger(
        api_version: u32,
        allocator: Option<&vk::AllocationCallbacks>,
    ) -> Self {
        let mut link =
            LinkInfo(vk::StructureType::LOADER_INSTANCE_CREATE_INFO, ptr::null(), 0, &LINK);
        let application = vk::ApplicationInfo::default().api_version(api_version);
        let extensions = [ash::ext::debug_utils::NAME.as_ptr()];
        let info = vk::InstanceCreateInfo { p_next: (&raw mut link).cast(), ..Default::default() };
        let info = info.application_info(&application).enabled_extension_names(&extensions);
        let raw = unsafe { ENTRY.create_instance(&info, allocator) }.unwrap();
        // The driver's physical device is its instance again.
        Self { physical: vk::Handle::from_raw(vk::Handle::as_raw(raw.handle())), raw }
    }

    pub fn has_command(&self, name: &CStr) -> bool {
        unsafe { ENTRY.get_instance_proc_addr(self.handle(), name.as_ptr()) }.is_some()
    }

    pub fn create_device(
        self,
        info: vk::DeviceCreateInfo,
        extensions: &[&CStr],
    ) -> VkResult<Device> {
        self.create_device_with(info, extensions, None)
    }

    pub fn create_device_with(
        self,
        info: vk::DeviceCreateInfo,
        extensions: &[&CStr],
        allocator: Option<&vk::AllocationCallbacks>,
    ) -> VkResult<Device> {
        let mut link =
            LinkInfo(vk::StructureType::LOADER_DEVICE_CREATE_INFO, info.p_next, 0, &LINK);
        let names: Vec<_> = extensions.iter().map(|name| name.as_ptr()).collect();
        let info = vk::DeviceCreateInfo { p_next: (&raw mut link).cast(), ..info };
        let info = info.enabled_extension_names(&names);
        let raw = unsafe { self.raw.create_device(self.physical, &info, allocator) }?;
        assert!(link.3.is_null(), "the layer must step the link for the one below");
        let mut seen = super::seen();
        seen.device.is_original = seen.device.address == ptr::from_ref(&info).addr();
        Ok(Device { raw, instance: self })
    }
}

impl std::ops::Deref for Instance {
    type Target = ash::Instance;

    fn deref(&self) -> &ash::Instance {
        &self.raw
    }
}

impl Drop for Instance {
    fn drop(&mut self) {
        unsafe { self.raw.destroy_instance(None) }
    }
}

/// A device with an instance of its own. It derefs to [`ash::Device`].
pub struct Device {
    raw: ash::Device,
    pub instance: Instance,
}

impl Device {
    /// Enables the extension and nothing else.
    pub fn plain() -> Self {
        Self::new(Default::default(), &[])
    }

    /// Enables the extension besides what is given.
    pub fn new(info: vk::DeviceCreateInfo, extensions: &[&CStr]) -> Self {
        let instance = Instance::new(vk::make_api_version(0, 1, 4, 0));
        instance.create_device(info, &[extensions, &[ferry_ext::NAME]].concat()).unwrap()
    }

    pub fn ferry(&self) -> ferry_ext::Device {
        ferry_ext::Device::new(&self.instance, self).unwrap()
    }

    pub fn command(&self, name: &CStr) -> vk::PFN_vkVoidFunction {
        unsafe { self.instance.get_device_proc_addr(self.handle(), name.as_ptr()) }
    }

    /// A command that ash does not have, as a function pointer `F`.
    pub unsafe fn typed_command<F>(&self, name: &CStr) -> F {
        unsafe { mem::transmute_copy(&self.command(name).unwrap()) }
    }
}

impl std::ops::Deref for Device {
    type Target = ash::Device;

    fn deref(&self) -> &ash::Device {
        &self.raw
    }
}

impl Drop for Device {
    fn drop(&mut self) {
        unsafe { self.raw.destroy_device(None) }
    }
}
