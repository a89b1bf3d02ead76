//! `VK_LAYER_FERRY_dxil`: lets a Vulkan program pass DXIL wherever Vulkan takes SPIR-V.
//!
//! Each module uses only those after it in this list, and no file is part of a cycle:
//!
//! - [`hooks`] are the commands that the layer intercepts.
//! - [`pipeline`] and [`shader_object`] rebuild create infos around translations.
//! - [`shader`] is the one path from code to a translation, whichever command brought the code.
//! - [`device`] is what the layer keeps of a device.
//! - [`direct3d`] keeps descriptor heaps and root arguments, for commands shaped like Direct3D's.
//! - [`checks`] gives checked shaders their memory, and sends what they find.
//! - [`blit`] keeps blits valid that the automatic `maintenance8` would forbid.
//! - [`reflection`] describes shaders to the application.
//! - [`layouts`] holds shaders against the application's own pipeline layouts.
//! - [`module`] is DXIL with the structures that were chained to it.
//! - [`bindings`] lays out heaps and root signatures, and decides where registers live.
//! - [`features`] decides what a device is created with, and what shaders may then use.
//! - [`report`] sends messages, and [`vulkan`] reads Vulkan's arrays, strings and `pNext` chains.
//!
//! `unsafe` stays at the two edges: where the application's pointers are read into owned values,
//! and where the next layer is called. An `unsafe fn` that says no more asks that its arguments
//! follow Vulkan's valid usage. The application's structures are never written to: what must
//! change is copied.

#[cfg(not(target_pointer_width = "64"))]
compile_error!("the structure sizes in vulkan/registry.rs are those of 64-bit machines");

mod bindings;
mod blit;
mod callers;
mod checks;
mod device;
mod direct3d;
mod environment;
mod failure;
mod features;
mod guard;
mod hooks;
mod instance;
mod layouts;
mod loader;
mod log;
mod message;
mod messengers;
mod module;
mod pipeline;
mod platform;
mod reflection;
mod report;
mod shader;
mod shader_object;
mod spirv;
mod spreading;
mod stages;
mod vulkan;

use ash::vk;

/// The library's only export: the loader asks it for the two proc-address functions.
///
/// # Safety
/// `interface` points to a `VkNegotiateLayerInterface`.
#[unsafe(no_mangle)]
unsafe extern "system" fn vkNegotiateLoaderLayerInterfaceVersion(
    interface: *mut loader::Interface,
) -> vk::Result {
    // SAFETY: the loader owns the structure, and lends it for this call alone.
    match unsafe { interface.as_mut() } {
        Some(interface) if interface.version >= loader::INTERFACE_VERSION => {
            platform::stay_loaded();
            interface.version = loader::INTERFACE_VERSION;
            interface.get_instance_proc_addr = Some(hooks::get_instance_proc_addr);
            interface.get_device_proc_addr = Some(hooks::get_device_proc_addr);
            interface.get_physical_device_proc_addr = None;
            vk::Result::SUCCESS
        }
        _ => vk::Result::ERROR_INITIALIZATION_FAILED,
    }
}
