//! The extension's own commands.

use std::ffi::{CStr, c_char};
use std::time::Duration;

use ash::vk;
use ferry_ext::{DxilCounters, DxilPrefetchInfo};

use super::dispatch::{on_device, try_on_device};
use crate::failure::Failure;
use crate::platform;
use crate::shader::{CodeReader, PipelineContext, Stage};
use crate::vulkan::{self, Chain};

pub unsafe extern "system" fn prefetch(
    handle: vk::Device,
    count: u32,
    infos: *const DxilPrefetchInfo,
) -> vk::Result {
    // SAFETY: the device is alive, and `infos` leads to `count` valid structures.
    unsafe {
        on_device(handle, |device| {
            let (mut result, mut reader) = (vk::Result::SUCCESS, CodeReader::new(device));
            for info in vulkan::slice(infos, count as usize) {
                if let Err(failure) = prefetch_one(&mut reader, info) {
                    result = failure.report(&device.reporter, vk::Result::ERROR_UNKNOWN);
                }
            }
            result
        })
    }
}

unsafe fn prefetch_one(reader: &mut CodeReader, info: &DxilPrefetchInfo) -> Result<(), Failure> {
    let device = reader.device;
    // SAFETY: `codeSize` counts the bytes at `pCode`, the name is null or a string, and the chain
    // is valid.
    let (code, name, mut chain) = unsafe {
        let code = vulkan::slice(info.p_code.cast(), info.code_size);
        (code, vulkan::text(info.p_name), Chain::new(info.p_next))
    };
    let mut stage = Stage::new(vk::ShaderStageFlags::ALL, &chain);
    stage.entry_point = name.unwrap_or_else(|| "main".into());
    stage.dxil = reader.read(code, Some(&stage.entry_point), reader.take_settings(&mut chain))?;
    if let Some(shader) = stage.shader(device, PipelineContext::default())? {
        shader.prefetch(device);
    }
    Ok(())
}

pub unsafe extern "system" fn wait_idle(handle: vk::Device) {
    // SAFETY: the device is alive.
    unsafe { try_on_device(handle, |device| device.cache.wait_until_stored()) };
}

pub unsafe extern "system" fn add_pack(handle: vk::Device, path: *const c_char) -> vk::Result {
    // SAFETY: the device is alive, and the path is a string.
    unsafe {
        let path = platform::path(CStr::from_ptr(path));
        on_device(handle, |device| match device.cache.add_pack(&path) {
            Ok(()) => vk::Result::SUCCESS,
            Err(error) => {
                device.reporter.error(format!("cannot use the pack {error}"));
                vk::Result::ERROR_INITIALIZATION_FAILED
            }
        })
    }
}

pub unsafe extern "system" fn get_counters(handle: vk::Device, out: *mut DxilCounters) {
    // SAFETY: the device is alive, and nothing else has `out` during the call.
    let (counters, out) =
        unsafe { (try_on_device(handle, |device| device.cache.counters()), &mut *out) };
    let counters = counters.unwrap_or_default();
    let nanoseconds = |time: Duration| time.as_nanos() as u64;
    out.memory_hits = counters.memory_hits;
    out.disk_hits = counters.disk_hits;
    out.pack_hits = counters.pack_hits;
    out.misses = counters.misses;
    out.translations = counters.translations;
    out.failures = counters.failures;
    out.load_nanoseconds = nanoseconds(counters.load_time);
    out.translation_nanoseconds = nanoseconds(counters.translation_time);
    out.validation_nanoseconds = nanoseconds(counters.validation_time);
}

pub unsafe extern "system" fn enumerate_features(
    handle: vk::Device,
    count: *mut u32,
    out: *mut *const c_char,
) -> vk::Result {
    // SAFETY: the device is alive, and `out` is null or has room for `count` pointers.
    unsafe {
        on_device(handle, |device| {
            let names: Vec<_> = device.auto_enabled.iter().map(|name| name.as_ptr()).collect();
            vulkan::enumerate(&names, count, out)
        })
    }
}
