//! The machine's Vulkan, loaded only by the commands that ask for it.

use std::ffi::CStr;

use anyhow::{Context, Result, anyhow, ensure};
use ash::vk;
use ferry_interop::PhysicalDevice;
use ferry_translator::Target;

pub struct Vulkan {
    pub instance: ash::Instance,
    /// Keeps the loader's library open.
    _entry: ash::Entry,
}

pub struct Device {
    pub handle: vk::PhysicalDevice,
    /// Its place in the loader's list.
    pub number: usize,
    pub name: String,
    pub api_version: u32,
    pub offers_dxil: bool,
    pub storage_buffer_alignment: u32,
    /// All that it supports. `None` before Vulkan 1.3.
    pub target: Option<Target>,
}

impl Vulkan {
    pub fn loader() -> Result<ash::Entry> {
        // SAFETY: loading the Vulkan loader asks nothing of its caller.
        unsafe { ash::Entry::load() }.map_err(|why| anyhow!("there is no Vulkan loader ({why})"))
    }

    pub fn open(entry: &ash::Entry, layer: Option<&CStr>) -> Result<Self> {
        let application = vk::ApplicationInfo::default()
            .application_name(c"ferry")
            .api_version(vk::API_VERSION_1_3);
        let layers: Vec<_> = layer.iter().map(|name| name.as_ptr()).collect();
        let info = vk::InstanceCreateInfo::default()
            .application_info(&application)
            .enabled_layer_names(&layers);
        // SAFETY: the create info is valid.
        let instance = unsafe { entry.create_instance(&info, None) };
        let instance = instance.map_err(|code| anyhow!("vkCreateInstance gave {code:?}"))?;
        Ok(Self { instance, _entry: entry.clone() })
    }

    /// The devices with this number or part of a name, or else all. There is at least one.
    pub fn choose(&self, choice: Option<&str>) -> Result<Vec<Device>> {
        // SAFETY: the instance is alive.
        let handles = unsafe { self.instance.enumerate_physical_devices() };
        let handles = handles.context("Vulkan has no device")?;
        ensure!(!handles.is_empty(), "Vulkan has no device");
        let devices = handles.into_iter().enumerate().map(|(number, it)| self.device(number, it));
        let mut devices = devices.collect::<Result<Vec<_>>>()?;
        let Some(choice) = choice else { return Ok(devices) };
        let all: Vec<_> = devices.iter().map(|it| format!("{}: {}", it.number, it.name)).collect();
        devices.retain(|device| match choice.parse::<usize>() {
            Ok(number) if number < all.len() => device.number == number,
            _ if choice.len() < 3 => false,
            _ => device.name.to_lowercase().contains(&choice.to_lowercase()),
        });
        ensure!(!devices.is_empty(), "no device is {choice:?}; there is {}", all.join("; "));
        Ok(devices)
    }

    fn device(&self, number: usize, handle: vk::PhysicalDevice) -> Result<Device> {
        // SAFETY: the device is one of this instance's.
        let (properties, extensions) = unsafe {
            let extensions = self.instance.enumerate_device_extension_properties(handle)?;
            (self.instance.get_physical_device_properties(handle), extensions)
        };
        let extensions: Vec<_> =
            extensions.iter().filter_map(|it| it.extension_name_as_c_str().ok()).collect();
        let is_recent = properties.api_version >= vk::API_VERSION_1_3;
        Ok(Device {
            handle,
            number,
            name: text(properties.device_name_as_c_str()),
            api_version: properties.api_version,
            storage_buffer_alignment: properties.limits.min_storage_buffer_offset_alignment as u32,
            offers_dxil: extensions.contains(&ferry_ext::NAME),
            target: is_recent.then(|| {
                // SAFETY: the instance and the device have Vulkan 1.3, and these are its extensions.
                unsafe {
                    PhysicalDevice::new(&self.instance, handle, vk::API_VERSION_1_3, &extensions)
                }
                .target()
            }),
        })
    }

    /// The active layers, from the application down.
    pub fn layers(&self, device: &Device) -> Result<Vec<String>> {
        // SAFETY: the device is one of this instance's.
        let layers = unsafe { self.instance.enumerate_device_layer_properties(device.handle) }?;
        Ok(layers.iter().map(|layer| text(layer.layer_name_as_c_str())).collect())
    }
}

impl Drop for Vulkan {
    fn drop(&mut self) {
        // SAFETY: whatever was made from the instance borrowed it, and is gone.
        unsafe { self.instance.destroy_instance(None) }
    }
}

fn text<E>(name: Result<&CStr, E>) -> String {
    name.unwrap_or_default().to_string_lossy().into_owned()
}

pub fn version(packed: u32) -> String {
    let parts = [vk::api_version_major, vk::api_version_minor, vk::api_version_patch];
    parts.map(|part| part(packed).to_string()).join(".")
}
