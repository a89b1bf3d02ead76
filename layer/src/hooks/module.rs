//! Shader modules and their identifiers.

use ash::vk;

use super::dispatch::{on_device, try_on_device};
use crate::device::Device;
use crate::failure::Failure;
use crate::module::{Dxil, placeholder};
use crate::shader::CodeReader;
use crate::spirv::Interfaces;
use crate::vulkan::{self, Chain};

const ON_INVALID: vk::Result = vk::Result::ERROR_INVALID_SHADER_NV;

/// The DXIL of a create info, if it has any, and its chain without Ferry's structures.
unsafe fn read<'a>(
    device: &Device,
    info: &vk::ShaderModuleCreateInfo<'a>,
) -> Result<(Option<Dxil>, Chain<'a>), Failure> {
    // SAFETY: a valid create info has valid code and a valid chain.
    let (code, mut chain) = unsafe { (vulkan::code_of(info), Chain::new(info.p_next)) };
    let mut reader = CodeReader::new(device);
    Ok((reader.read(code, None, reader.take_settings(&mut chain))?, chain))
}

/// DXIL is translated with its pipeline. Until then a real module stands in, so that the handle
/// works in every command that takes one.
pub unsafe extern "system" fn create(
    handle: vk::Device,
    info: *const vk::ShaderModuleCreateInfo,
    allocator: *const vk::AllocationCallbacks,
    out: *mut vk::ShaderModule,
) -> vk::Result {
    // SAFETY: the device is alive, `info` is valid, and `out` has room for a handle. The copy of
    // `info` points only to what outlives the call.
    unsafe {
        out.write(vk::ShaderModule::null());
        on_device(handle, |device| {
            let (dxil, chain) = match read(device, &*info) {
                Ok(read) => read,
                Err(failure) => return failure.report(&device.reporter, ON_INVALID),
            };
            let create = device.next.create_shader_module();
            let info = vk::ShaderModuleCreateInfo { p_next: chain.first(), ..*info };
            let Some(dxil) = dxil else {
                let result = create(handle, &info, allocator, out);
                if result == vk::Result::SUCCESS
                    && let Some(interfaces) = Interfaces::of_code(vulkan::code_of(&info))
                {
                    device.interfaces.insert(*out, interfaces);
                }
                return result;
            };
            let result = create(handle, &info.code(&placeholder()), allocator, out);
            if result == vk::Result::SUCCESS {
                device.modules.insert(*out, dxil);
            }
            result
        })
    }
}

pub unsafe extern "system" fn destroy(
    handle: vk::Device,
    module: vk::ShaderModule,
    allocator: *const vk::AllocationCallbacks,
) {
    // SAFETY: the device is alive, and the application's arguments go down as they are.
    unsafe {
        try_on_device(handle, |device| {
            // First, because another thread may get the same handle as soon as it is free.
            device.modules.remove(&module);
            device.interfaces.remove(&module);
            device.names.forget(module);
            device.next.destroy_shader_module()(handle, module, allocator);
        });
    }
}

pub unsafe extern "system" fn identify(
    handle: vk::Device,
    module: vk::ShaderModule,
    out: *mut vk::ShaderModuleIdentifierEXT,
) {
    // SAFETY: the device and the module are alive, and `out` points to a structure.
    unsafe {
        try_on_device(handle, |device| match device.modules.get(&module).map(|it| it.clone()) {
            Some(dxil) => write_identifier(device, dxil, &mut *out),
            None => device.next.get_module_identifier()(handle, module, out),
        });
    }
}

pub unsafe extern "system" fn identify_code(
    handle: vk::Device,
    info: *const vk::ShaderModuleCreateInfo,
    out: *mut vk::ShaderModuleIdentifierEXT,
) {
    // SAFETY: the device is alive, `info` is valid, and `out` points to a structure.
    unsafe {
        (*out).identifier_size = 0;
        try_on_device(handle, |device| match read(device, &*info) {
            Ok((Some(dxil), _)) => write_identifier(device, dxil, &mut *out),
            Ok((None, chain)) => {
                let info = vk::ShaderModuleCreateInfo { p_next: chain.first(), ..*info };
                device.next.get_code_identifier()(handle, &info, out);
            }
            Err(failure) => _ = failure.report(&device.reporter, ON_INVALID),
        });
    }
}

fn write_identifier(device: &Device, dxil: Dxil, out: &mut vk::ShaderModuleIdentifierEXT) {
    out.identifier = device.identifiers.identify(dxil);
    out.identifier_size = out.identifier.len() as u32;
}
