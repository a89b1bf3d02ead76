//! The extension's commands for reflection.

use std::ffi::c_void;
use std::ptr;

use ash::vk;
use ferry_ext::{DxilModuleReflection, DxilShaderReflection};

use super::{deliver, on_device, try_on_device};
use crate::device::Device;
use crate::pipeline::StageDraft;
use crate::reflection::{describe_module, describe_shader};
use crate::shader::{Refusal, Sources, Surroundings};

const ON_FAULT: vk::Result = vk::Result::ERROR_UNKNOWN;

fn not_dxil() -> Refusal {
    Refusal::Fault("only DXIL can be reflected".into())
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
    // SAFETY: the arguments are valid.
    unsafe {
        out.write(ptr::null());
        on_device(handle, |device| deliver(device, reflect(device), out, ON_FAULT))
    }
}

pub unsafe extern "system" fn reflect_shader(
    handle: vk::Device,
    stage: *const vk::PipelineShaderStageCreateInfo,
    layout: vk::PipelineLayout,
    out: *mut *const DxilShaderReflection<'static>,
) -> vk::Result {
    let reflect = |device: &Device| {
        // SAFETY: the argument is valid.
        let mut stage = unsafe { StageDraft::read(&mut Sources::new(device), *stage) }?.given;
        stage.flag = vk::ShaderStageFlags::ALL;
        let layout = device.bindings.of_layout(layout);
        let shader = stage.shader(device, Surroundings { layout, ..Default::default() })?;
        let reflection = shader.ok_or_else(not_dxil)?.reflect()?;
        Ok(device.reflections.keep(|arena| describe_shader(arena, &reflection)))
    };
    // SAFETY: the arguments are valid.
    unsafe {
        out.write(ptr::null());
        on_device(handle, |device| deliver(device, reflect(device), out, ON_FAULT))
    }
}

pub unsafe extern "system" fn free(handle: vk::Device, reflection: *const c_void) {
    // SAFETY: the arguments are valid.
    unsafe { try_on_device(handle, |device| device.reflections.free(reflection)) };
}
