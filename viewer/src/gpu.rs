//! A window, and a device that takes DXIL and can draw in it.

use anyhow::{Context, Result};
use ash::{khr, vk};
use winit::raw_window_handle::{HasDisplayHandle, HasWindowHandle};
use winit::window::Window;

pub struct Gpu {
    pub device: ash::Device,
    pub ferry: ferry_ext::Device,
    pub swapchains: khr::swapchain::Device,
    pub surfaces: khr::surface::Instance,
    pub surface: vk::SurfaceKHR,
    pub format: vk::SurfaceFormatKHR,
    pub physical: vk::PhysicalDevice,
    pub family: u32,
    pub window: Window,
    instance: ash::Instance,
    _entry: ash::Entry,
}

impl Gpu {
    /// What is made before an error is not destroyed, since the program then ends.
    pub fn new(window: Window) -> Result<Self> {
        let (display, handle) =
            (window.display_handle()?.as_raw(), window.window_handle()?.as_raw());
        let application = vk::ApplicationInfo::default().api_version(vk::API_VERSION_1_3);
        let info = vk::InstanceCreateInfo::default()
            .application_info(&application)
            .enabled_extension_names(ash_window::enumerate_required_extensions(display)?);
        // SAFETY: the create infos are valid, and the window outlives its surface.
        unsafe {
            let entry =
                ash::Entry::load().context("there is no Vulkan loader; run `ferry doctor`")?;
            let instance = entry
                .create_instance(&info, None)
                .context("Vulkan does not start; run `ferry doctor`")?;
            let surface = ash_window::create_surface(&entry, &instance, display, handle, None)?;
            let surfaces = khr::surface::Instance::new(&entry, &instance);
            let (physical, family) = (instance.enumerate_physical_devices()?.into_iter())
                .find_map(|it| Some((it, drawing_family(&instance, &surfaces, surface, it)?)))
                .context("no device offers VK_FERRY_shader_dxil here; run `ferry doctor`")?;

            let queues = [vk::DeviceQueueCreateInfo::default()
                .queue_family_index(family)
                .queue_priorities(&[1.0])];
            let extensions = [khr::swapchain::NAME.as_ptr(), ferry_ext::NAME.as_ptr()];
            let mut features =
                vk::PhysicalDeviceVulkan13Features::default().dynamic_rendering(true);
            let info = vk::DeviceCreateInfo::default()
                .queue_create_infos(&queues)
                .enabled_extension_names(&extensions)
                .push_next(&mut features);
            let device = instance.create_device(physical, &info, None)?;

            let formats = surfaces.get_physical_device_surface_formats(physical, surface)?;
            let plain = [vk::Format::B8G8R8A8_UNORM, vk::Format::R8G8B8A8_UNORM];
            let format =
                *formats.iter().find(|it| plain.contains(&it.format)).unwrap_or(&formats[0]);
            let ferry =
                ferry_ext::Device::new(&instance, &device).context("the layer has no commands")?;
            let swapchains = khr::swapchain::Device::new(&instance, &device);
            Ok(Self {
                device,
                ferry,
                swapchains,
                surfaces,
                surface,
                format,
                physical,
                family,
                window,
                instance,
                _entry: entry,
            })
        }
    }
}

/// # Safety
/// The surface and the device are the instance's.
unsafe fn drawing_family(
    instance: &ash::Instance,
    surfaces: &khr::surface::Instance,
    surface: vk::SurfaceKHR,
    physical: vk::PhysicalDevice,
) -> Option<u32> {
    // SAFETY: the caller's promise.
    unsafe {
        let extensions = instance.enumerate_device_extension_properties(physical).ok()?;
        extensions.iter().find(|it| it.extension_name_as_c_str() == Ok(ferry_ext::NAME))?;
        let families = (0..).zip(instance.get_physical_device_queue_family_properties(physical));
        families
            .filter(|(_, family)| family.queue_flags.contains(vk::QueueFlags::GRAPHICS))
            .map(|(index, _)| index)
            .find(|&index| {
                surfaces.get_physical_device_surface_support(physical, index, surface) == Ok(true)
            })
    }
}

impl Drop for Gpu {
    fn drop(&mut self) {
        // SAFETY: the painter, which owns this, has destroyed what it made.
        unsafe {
            self.device.destroy_device(None);
            self.surfaces.destroy_surface(self.surface, None);
            self.instance.destroy_instance(None);
        }
    }
}
