//! The instance and the choice of a physical device.

use super::messages::{Inbox, Message, messenger_info};
use super::setup::{Setup, activate};
use anyhow::{Context, Result};
use ash::{ext::debug_utils, vk};
use std::ffi::CStr;

/// A Vulkan 1.3 instance that collects every warning and error. It derefs to [`ash::Instance`].
pub struct Instance {
    pub entry: ash::Entry,
    /// The device that the [`Setup`] chose.
    pub physical: vk::PhysicalDevice,
    raw: ash::Instance,
    messenger: vk::DebugUtilsMessengerEXT,
    inbox: Box<Inbox>,
}

impl Instance {
    pub fn new(setup: &Setup) -> Result<Self> {
        if let Some(library) = &setup.layer {
            activate(library, setup.validation)?;
        }
        // SAFETY: the loader has no requirements on being loaded.
        let entry = unsafe { ash::Entry::load() }.context("there is no Vulkan loader")?;
        let inbox = Box::<Inbox>::default();
        let mut messages = messenger_info(&inbox);
        let application = vk::ApplicationInfo::default().api_version(vk::API_VERSION_1_3);
        let layers = [c"VK_LAYER_KHRONOS_validation".as_ptr()];
        let extensions = [debug_utils::NAME.as_ptr()];
        let info = vk::InstanceCreateInfo::default()
            .application_info(&application)
            .enabled_layer_names(if setup.validation { &layers } else { &[] })
            .enabled_extension_names(&extensions)
            .push_next(&mut messages);
        // SAFETY: `info` is complete, and `inbox` lives as long as the instance.
        let raw = unsafe { entry.create_instance(&info, None) }
            .context("vkCreateInstance (scripts/test sets up a driver and the validation layer)")?;
        let debug = debug_utils::Instance::new(&entry, &raw);
        // SAFETY: as above.
        let messenger =
            unsafe { debug.create_debug_utils_messenger(&messenger_info(&inbox), None) }?;
        let mut instance = Self { entry, physical: Default::default(), raw, messenger, inbox };
        instance.physical = instance.choose_device(setup.device.as_deref().unwrap_or_default())?;
        Ok(instance)
    }

    /// Takes the warnings and errors that have arrived since the last call.
    pub fn take_messages(&self) -> Vec<Message> {
        std::mem::take(&mut self.inbox.lock())
    }

    /// Collects no more messages. Only then may the layer call the driver on several threads.
    pub fn without_messenger(mut self) -> Self {
        let debug = debug_utils::Instance::new(&self.entry, &self.raw);
        // SAFETY: the messenger is this instance's, and destroying a null one later does nothing.
        unsafe { debug.destroy_debug_utils_messenger(std::mem::take(&mut self.messenger), None) };
        self
    }

    pub fn properties(&self) -> vk::PhysicalDeviceProperties {
        self.properties_of(self.physical)
    }

    pub fn device_name(&self) -> String {
        name_of(&self.properties())
    }

    /// The names of the extensions that the device and the layers offer.
    pub fn device_extensions(&self) -> Result<Vec<String>> {
        // SAFETY: `physical` belongs to this instance.
        let offered = unsafe { self.enumerate_device_extension_properties(self.physical) }?;
        let names = offered.iter().flat_map(|extension| extension.extension_name_as_c_str());
        Ok(names.map(|name| name.to_string_lossy().into_owned()).collect())
    }

    fn properties_of(&self, physical: vk::PhysicalDevice) -> vk::PhysicalDeviceProperties {
        // SAFETY: callers pass a device of this instance.
        unsafe { self.get_physical_device_properties(physical) }
    }

    fn choose_device(&self, part_of_name: &str) -> Result<vk::PhysicalDevice> {
        // SAFETY: the instance is alive.
        let devices = unsafe { self.enumerate_physical_devices() }?;
        let fits = |properties: &vk::PhysicalDeviceProperties| {
            properties.api_version >= vk::API_VERSION_1_3
                && name_of(properties).to_lowercase().contains(&part_of_name.to_lowercase())
        };
        let fitting = devices.into_iter().filter(|&device| fits(&self.properties_of(device)));
        let best = fitting.min_by_key(|&device| match self.properties_of(device).device_type {
            vk::PhysicalDeviceType::DISCRETE_GPU => 0,
            vk::PhysicalDeviceType::CPU => 2,
            _ => 1,
        });
        best.with_context(|| format!("no Vulkan 1.3 device has {part_of_name:?} in its name"))
    }
}

fn name_of(properties: &vk::PhysicalDeviceProperties) -> String {
    properties.device_name_as_c_str().map(CStr::to_string_lossy).unwrap_or_default().into_owned()
}

impl std::ops::Deref for Instance {
    type Target = ash::Instance;

    fn deref(&self) -> &ash::Instance {
        &self.raw
    }
}

impl Drop for Instance {
    fn drop(&mut self) {
        let debug = debug_utils::Instance::new(&self.entry, &self.raw);
        // SAFETY: devices borrow the instance, so they are gone.
        unsafe {
            debug.destroy_debug_utils_messenger(self.messenger, None);
            self.raw.destroy_instance(None);
        }
    }
}
