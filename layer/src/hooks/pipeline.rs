//! The commands that create pipelines.

use ash::vk;

use super::dispatch::{on_device, try_on_device};
use crate::{pipeline, vulkan};

/// Defines the hook of a command that has the arguments of `vkCreateComputePipelines`.
macro_rules! create_pipelines {
    ($($hook:ident: $info:ty => $next:ident,)*) => {$(
        pub unsafe extern "system" fn $hook(
            handle: vk::Device,
            cache: vk::PipelineCache,
            count: u32,
            infos: *const $info,
            allocator: *const vk::AllocationCallbacks,
            out: *mut vk::Pipeline,
        ) -> vk::Result {
            // SAFETY: the device is alive, and both arrays have `count` items. So have those
            // that go down.
            unsafe {
                let infos = vulkan::slice(infos, count as usize);
                let out = vulkan::null_handles(out, infos.len());
                on_device(handle, |device| {
                    pipeline::create_all(device, cache, infos, allocator.as_ref(), out, |infos, out, _| {
                        let (next, count) = (device.next.$next(), out.len() as u32);
                        next(handle, cache, count, infos, allocator, out.as_mut_ptr())
                    })
                })
            }
        }
    )*};
}

create_pipelines! {
    create_compute: vk::ComputePipelineCreateInfo => create_compute_pipelines,
    create_graphics: vk::GraphicsPipelineCreateInfo => create_graphics_pipelines,
    create_nv_ray_tracing: vk::RayTracingPipelineCreateInfoNV => create_nv_ray_tracing_pipelines,
    create_execution_graphs: vk::ExecutionGraphPipelineCreateInfoAMDX => create_execution_graphs,
}

pub unsafe extern "system" fn create_ray_tracing(
    handle: vk::Device,
    operation: vk::DeferredOperationKHR,
    cache: vk::PipelineCache,
    count: u32,
    infos: *const vk::RayTracingPipelineCreateInfoKHR,
    allocator: *const vk::AllocationCallbacks,
    out: *mut vk::Pipeline,
) -> vk::Result {
    let at_once = vk::DeferredOperationKHR::null();
    // SAFETY: the device is alive, and both arrays have `count` items. So have those that go down.
    unsafe {
        let infos = vulkan::slice(infos, count as usize);
        let out = vulkan::null_handles(out, infos.len());
        on_device(handle, |device| {
            pipeline::create_all(
                device,
                cache,
                infos,
                allocator.as_ref(),
                out,
                |infos, out, are_original| {
                    // A deferred operation would outlive the layer's copies of the create infos.
                    let passed = if are_original { operation } else { at_once };
                    let (next, count) =
                        (device.next.create_ray_tracing_pipelines(), out.len() as u32);
                    match next(handle, passed, cache, count, infos, allocator, out.as_mut_ptr()) {
                        vk::Result::SUCCESS if passed != operation => {
                            vk::Result::OPERATION_NOT_DEFERRED_KHR
                        }
                        result => result,
                    }
                },
            )
        })
    }
}

pub unsafe extern "system" fn get_indirect_memory(
    handle: vk::Device,
    info: *const vk::ComputePipelineCreateInfo,
    out: *mut vk::MemoryRequirements2,
) {
    // SAFETY: the device is alive, `info` is valid, and `out` points to a structure.
    unsafe {
        (*out).memory_requirements = vk::MemoryRequirements::default();
        try_on_device(handle, |device| {
            let next = device.next.get_indirect_memory_requirements();
            pipeline::with_translated(device, &*info, None, |info| next(handle, info, out))
                .map_err(|failure| failure.report(&device.reporter, vk::Result::ERROR_UNKNOWN))
        });
    }
}
