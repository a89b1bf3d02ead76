//! Pipeline keys and binaries, which the driver derives from a create info.

use std::ffi::c_void;
use std::ptr;

use ash::vk::{self, StructureType};

use super::dispatch::on_device;
use crate::device::Device;
use crate::failure::Failure;
use crate::pipeline::{self, PipelineInfo};
use crate::vulkan::{self, additions::*};

pub unsafe extern "system" fn get_key(
    handle: vk::Device,
    info: *const PipelineCreateInfo,
    out: *mut PipelineBinaryKey,
) -> vk::Result {
    // SAFETY: the device is alive, `info` is null or valid, and `out` points to a key.
    unsafe {
        on_device(handle, |device| {
            let ask = |info| device.next.get_pipeline_key()(handle, info, out);
            let Some(info) = info.as_ref() else {
                // The global key says whether stored binaries still hold, and they hold only for
                // the translator that made their SPIR-V.
                let result = ask(ptr::null());
                let bytes = (*out).key.iter_mut().take((*out).key_size as usize);
                bytes.zip(ferry_translator::FINGERPRINT).for_each(|(byte, ours)| *byte ^= ours);
                return result;
            };
            with_translated(device, info, None, ask).unwrap_or_else(|failure| match failure {
                Failure::CompileRequired => {
                    device
                        .reporter
                        .error("a pipeline key needs DXIL that only an identifier names");
                    vk::Result::ERROR_UNKNOWN
                }
                other => other.report(&device.reporter, vk::Result::ERROR_UNKNOWN),
            })
        })
    }
}

pub unsafe extern "system" fn create(
    handle: vk::Device,
    info: *const PipelineBinaryCreateInfo,
    allocator: *const vk::AllocationCallbacks,
    out: *mut PipelineBinaryHandlesInfo,
) -> vk::Result {
    // SAFETY: the device is alive, `info` is valid, and `out` has room for its count of handles.
    unsafe {
        on_device(handle, |device| {
            let next = device.next.create_pipeline_binaries();
            let Some(pipeline) = (*info).p_pipeline_create_info.as_ref() else {
                return next(handle, info, allocator, out);
            };
            let create = |p_pipeline_create_info| {
                let info = PipelineBinaryCreateInfo { p_pipeline_create_info, ..*info };
                next(handle, &info, allocator, out)
            };
            with_translated(device, pipeline, allocator.as_ref(), create).unwrap_or_else(
                |failure| {
                    vulkan::null_handles(
                        (*out).p_pipeline_binaries,
                        (*out).pipeline_binary_count as _,
                    );
                    match failure {
                        Failure::CompileRequired => PIPELINE_BINARY_MISSING,
                        other => other.report(&device.reporter, vk::Result::ERROR_UNKNOWN),
                    }
                },
            )
        })
    }
}

/// Lends `wrapper` with the translation of the create info in it, whatever its kind.
unsafe fn with_translated<'a>(
    device: &'a Device,
    wrapper: &PipelineCreateInfo,
    allocator: Option<&'a vk::AllocationCallbacks<'a>>,
    ask: impl FnOnce(*const PipelineCreateInfo) -> vk::Result,
) -> Result<vk::Result, Failure> {
    unsafe fn of_kind<'a, P: PipelineInfo<'a>>(
        device: &'a Device,
        info: *const c_void,
        allocator: Option<&'a vk::AllocationCallbacks<'a>>,
        ask: impl FnOnce(*const c_void) -> vk::Result,
    ) -> Result<vk::Result, Failure> {
        let ask = |info: *const P| ask(info.cast());
        // SAFETY: `info` points to a valid `P`, as its tag has shown.
        unsafe { pipeline::with_translated(device, &*info.cast::<P>(), allocator, ask) }
    }

    let info = wrapper.p_next;
    let ask = |p_next| ask(&PipelineCreateInfo { p_next, ..*wrapper });
    // SAFETY: the wrapper leads straight to a create info of the kind that its tag names.
    unsafe {
        let translate = match info.cast::<vk::BaseInStructure>().as_ref().map(|it| it.s_type) {
            Some(StructureType::COMPUTE_PIPELINE_CREATE_INFO) => {
                of_kind::<vk::ComputePipelineCreateInfo>
            }
            Some(StructureType::GRAPHICS_PIPELINE_CREATE_INFO) => {
                of_kind::<vk::GraphicsPipelineCreateInfo>
            }
            Some(StructureType::RAY_TRACING_PIPELINE_CREATE_INFO_KHR) => {
                of_kind::<vk::RayTracingPipelineCreateInfoKHR>
            }
            Some(StructureType::EXECUTION_GRAPH_PIPELINE_CREATE_INFO_AMDX) => {
                of_kind::<vk::ExecutionGraphPipelineCreateInfoAMDX>
            }
            _ => return Ok(ask(info)),
        };
        translate(device, info, allocator, ask)
    }
}
