//! The extension's commands for reflection.

use std::ffi::c_void;
use std::ptr;

use ash::vk;
use ferry_ext::{DxilModuleReflection, DxilShaderReflection};

use super::dispatch::{deliver, on_device, try_on_device};
use crate::device::Device;
use crate::failure::Failure;
use crate::pipeline::StageCopy;
use crate::reflection::{describe_module, describe_shader};
use crate::shader::{CodeReader, PipelineContext};

const ON_INVALID: vk::Result = vk::Result::ERROR_UNKNOWN;

fn not_dxil() -> Failure {
    Failure::Invalid("only DXIL can be reflected".into())
}

pub unsafe extern "system" fn reflect_module(
    handle: vk::Device,
    module: vk::ShaderModule,
    out: *mut *const DxilModuleReflection<'static>,
) -> vk::Result {
    let reflect = |device: &Device| {
        let blob = device.modules.get(&module).ok_or_else(not_dxil)?.blob.clone();
        let entry_points = blob.entry_points()?;
        let subobjects = ferry_translator::subobjects(blob.bytes())
            .map_err(|cause| format!("shader {}: {cause}", blob.hash().short()))?;
        Ok(device.reflections.keep(|arena| describe_module(arena, &entry_points, subobjects)))
    };
    // SAFETY: the device is alive, and `out` has room for a pointer.
    unsafe {
        out.write(ptr::null());
        on_device(handle, |device| deliver(device, reflect(device), out, ON_INVALID))
    }
}

pub unsafe extern "system" fn reflect_shader(
    handle: vk::Device,
    stage: *const vk::PipelineShaderStageCreateInfo,
    layout: vk::PipelineLayout,
    out: *mut *const DxilShaderReflection<'static>,
) -> vk::Result {
    let reflect = |device: &Device| {
        // SAFETY: `stage` points to a valid stage.
        let mut stage = unsafe { StageCopy::read(&mut CodeReader::new(device), *stage) }?.given;
        stage.flag = vk::ShaderStageFlags::ALL;
        let root_signature = device.bindings.of_layout(layout);
        let shader =
            stage.shader(device, PipelineContext { root_signature, ..Default::default() })?;
        let reflection = shader.ok_or_else(not_dxil)?.reflect(device)?;
        Ok(device.reflections.keep(|arena| describe_shader(arena, &reflection)))
    };
    // SAFETY: the device is alive, and `out` has room for a pointer.
    unsafe {
        out.write(ptr::null());
        on_device(handle, |device| deliver(device, reflect(device), out, ON_INVALID))
    }
}

pub unsafe extern "system" fn free(handle: vk::Device, reflection: *const c_void) {
    // SAFETY: the device is alive.
    unsafe { try_on_device(handle, |device| device.reflections.free(reflection)) };
}
