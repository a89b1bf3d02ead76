//! Command buffers, on a device that has the commands for root arguments.

use std::ffi::c_void;
use std::sync::{Arc, LazyLock};

use ash::vk::{self, Handle, PipelineBindPoint as Point};
use dashmap::DashMap;
use ferry_ext::{DescriptorHeap, DxilSourceType, RootSignature};
use parking_lot::Mutex;

use super::dispatch::{contain, enabled_device, on_device, try_on_device};
use crate::device::Device;
use crate::direct3d::{Context, Recording, UNAVAILABLE};
use crate::failure::Failure;
use crate::vulkan;

/// These hooks run for every draw, on many threads. So they find their state without the lock and
/// the reference count that all users of a device share.
static COMMAND_BUFFERS: LazyLock<DashMap<vk::CommandBuffer, CommandBuffer>> =
    LazyLock::new(DashMap::new);

struct CommandBuffer {
    device: Arc<Device>,
    pool: vk::CommandPool,
    /// With the first error, which `vkEndCommandBuffer` gives.
    state: Mutex<(Recording, Option<vk::Result>)>,
}

/// Frees what the layer keeps of the command buffers of one pool, or else of all.
///
/// # Safety
/// None of them is pending.
pub unsafe fn release(device: &Device, pool: Option<vk::CommandPool>) {
    COMMAND_BUFFERS.retain(|_, it| {
        let goes = it.device.handle == device.handle && pool.is_none_or(|pool| pool == it.pool);
        if goes {
            // SAFETY: it is of this device, and is not pending.
            unsafe { it.state.get_mut().0.release(&device.bindings.device.next) }
        }
        !goes
    });
}

pub unsafe extern "system" fn allocate(
    handle: vk::Device,
    info: *const vk::CommandBufferAllocateInfo,
    out: *mut vk::CommandBuffer,
) -> vk::Result {
    // SAFETY: the device is alive, `info` is valid, and `out` is read only after it was written.
    let work = || unsafe {
        let device = enabled_device(handle)?;
        let result = device.next.allocate_command_buffers()(handle, info, out);
        if result == vk::Result::SUCCESS {
            for &made in vulkan::slice(out, (*info).command_buffer_count as usize) {
                let (device, pool) = (device.clone(), (*info).command_pool);
                COMMAND_BUFFERS
                    .insert(made, CommandBuffer { device, pool, state: Mutex::default() });
            }
        }
        Some(result)
    };
    contain(work).flatten().unwrap_or(vk::Result::ERROR_UNKNOWN)
}

pub unsafe extern "system" fn free(
    handle: vk::Device,
    pool: vk::CommandPool,
    count: u32,
    buffers: *const vk::CommandBuffer,
) {
    // SAFETY: the device is alive, and the array has `count` command buffers that are not pending.
    unsafe {
        try_on_device(handle, |device| {
            // First, because another thread may get the same handle as soon as it is free.
            for (_, it) in vulkan::slice(buffers, count as usize)
                .iter()
                .filter_map(|it| COMMAND_BUFFERS.remove(it))
            {
                it.state.into_inner().0.release(&device.bindings.device.next);
            }
            device.next.free_command_buffers()(handle, pool, count, buffers);
        });
    }
}

pub unsafe extern "system" fn destroy_pool(
    handle: vk::Device,
    pool: vk::CommandPool,
    allocator: *const vk::AllocationCallbacks,
) {
    // SAFETY: the device is alive, and no command buffer of the pool is pending.
    unsafe {
        try_on_device(handle, |device| {
            release(device, Some(pool));
            device.next.destroy_command_pool()(handle, pool, allocator);
        });
    }
}

pub unsafe extern "system" fn begin(
    commands: vk::CommandBuffer,
    info: *const vk::CommandBufferBeginInfo,
) -> vk::Result {
    // SAFETY: the command buffer is alive, and the application's arguments go down as they are.
    unsafe {
        on_device(commands, |device| {
            if let Some(known) = COMMAND_BUFFERS.get(&commands) {
                let (recording, error) = &mut *known.state.lock();
                recording.begin();
                *error = None;
            }
            device.next.begin_command_buffer()(commands, info)
        })
    }
}

pub unsafe extern "system" fn end(commands: vk::CommandBuffer) -> vk::Result {
    // SAFETY: the command buffer is recording.
    unsafe {
        on_device(commands, |device| {
            let result = device.next.end_command_buffer()(commands);
            COMMAND_BUFFERS.get(&commands).and_then(|it| it.state.lock().1).unwrap_or(result)
        })
    }
}

/// Runs a command of the extension. As in Direct3D, a failure makes the end of the recording fail.
unsafe fn record(
    commands: vk::CommandBuffer,
    name: &str,
    work: impl FnOnce(&mut Recording, &Context) -> Result<(), Failure>,
) {
    // SAFETY: the command buffer is recording on this thread, with objects that are alive.
    contain(|| unsafe {
        let Some(known) = COMMAND_BUFFERS.get(&commands) else {
            try_on_device(commands, |device| {
                device.reporter.error(format!("{name}: {UNAVAILABLE}"))
            });
            return;
        };
        let (device, (recording, error)) = (&known.device, &mut *known.state.lock());
        if let Err(mut failure) =
            work(recording, &Context::new(commands, &device.bindings, &device.heaps))
        {
            if let Failure::Invalid(message) = &mut failure {
                message.text = format!("{name}: {}", message.text);
            }
            error.get_or_insert(failure.report(&device.reporter, vk::Result::ERROR_UNKNOWN));
        }
    });
}

/// Passes down a command that binds shaders at `point`, and puts that point's arguments in force.
unsafe fn bind(commands: vk::CommandBuffer, point: Option<Point>, pass_down: impl FnOnce(&Device)) {
    // SAFETY: the command buffer is recording on this thread, with objects that are alive.
    contain(|| unsafe {
        let Some(known) = COMMAND_BUFFERS.get(&commands) else {
            try_on_device(commands, pass_down);
            return;
        };
        pass_down(&known.device);
        let context = Context::new(commands, &known.device.bindings, &known.device.heaps);
        point.inspect(|&point| known.state.lock().0.bind_pipeline(&context, point));
    });
}

pub unsafe extern "system" fn bind_pipeline(
    commands: vk::CommandBuffer,
    point: Point,
    pipeline: vk::Pipeline,
) {
    // SAFETY: the application's arguments go down as they are.
    unsafe { bind(commands, Some(point), |it| it.next.bind_pipeline()(commands, point, pipeline)) }
}

pub unsafe extern "system" fn bind_shaders(
    commands: vk::CommandBuffer,
    count: u32,
    stages: *const vk::ShaderStageFlags,
    shaders: *const vk::ShaderEXT,
) {
    // SAFETY: each array is null or has `count` items, and they go down as they are.
    unsafe {
        let given = vulkan::slice(stages, count as usize)
            .iter()
            .zip(vulkan::slice(shaders, count as usize));
        let point = given.rev().find(|it| !it.1.is_null()).map(|(&stage, _)| match stage {
            vk::ShaderStageFlags::COMPUTE => Point::COMPUTE,
            _ => Point::GRAPHICS,
        });
        bind(commands, point, |it| it.next.bind_shaders()(commands, count, stages, shaders));
    }
}

pub unsafe extern "system" fn set_heaps(
    commands: vk::CommandBuffer,
    resources: DescriptorHeap,
    samplers: DescriptorHeap,
) {
    // SAFETY: the command buffer is recording.
    unsafe {
        record(commands, "vkCmdSetDescriptorHeapsFERRY", |it, context| {
            it.set_heaps(context, resources, samplers)
        })
    }
}

pub unsafe extern "system" fn set_signature(
    commands: vk::CommandBuffer,
    point: Point,
    signature: RootSignature,
) {
    // SAFETY: the command buffer is recording.
    unsafe {
        record(commands, "vkCmdSetRootSignatureFERRY", |it, context| {
            it.set_signature(context, point, signature)
        })
    }
}

pub unsafe extern "system" fn set_constants(
    commands: vk::CommandBuffer,
    point: Point,
    parameter: u32,
    count: u32,
    values: *const c_void,
    first: u32,
) {
    // SAFETY: the command buffer is recording, and `values` is null or has `count` words.
    unsafe {
        record(commands, "vkCmdSetRootConstantsFERRY", |it, context| {
            let bytes =
                vulkan::array(values.cast::<[u8; 4]>(), count as usize, "pValues")?.as_flattened();
            it.set_argument(
                context,
                point,
                (parameter, DxilSourceType::CONSTANTS),
                4 * first as usize,
                bytes,
            )
        });
    }
}

pub unsafe extern "system" fn set_address(
    commands: vk::CommandBuffer,
    point: Point,
    parameter: u32,
    address: vk::DeviceAddress,
) {
    // SAFETY: the command buffer is recording.
    unsafe {
        record(commands, "vkCmdSetRootAddressFERRY", |it, context| {
            it.set_argument(
                context,
                point,
                (parameter, DxilSourceType::ADDRESS),
                0,
                &address.to_le_bytes(),
            )
        });
    }
}

pub unsafe extern "system" fn set_table(
    commands: vk::CommandBuffer,
    point: Point,
    parameter: u32,
    index: u32,
) {
    // SAFETY: the command buffer is recording.
    unsafe {
        record(commands, "vkCmdSetRootTableFERRY", |it, context| {
            it.set_argument(
                context,
                point,
                (parameter, DxilSourceType::TABLE),
                0,
                &index.to_le_bytes(),
            )
        });
    }
}
