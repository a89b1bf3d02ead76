//! The commands that `FERRY_CHECK` watches. Each goes on as the program gave it.

use std::ffi::{CStr, c_void};
use std::mem;

use ash::vk::{self, *};

use super::dispatch::try_on_device;
use crate::checks::{Checks, Start};
use crate::device::Device;
use crate::vulkan::{Chain, slice};

/// Declares hooks, and `hook`, which finds them by name. The work of one comes `before` the call
/// to the next layer, or `after` its success.
macro_rules! watch {
    ($device:ident, $checks:ident; $(
        $($name:literal)|+ $table:ident => $command:ident($handle:ident: $owner:ty $(, $argument:ident: $type:ty)*)
        $(-> $result:ty)? { $(before $before:block)? $(after $after:block)? }
    )*) => {
        $(unsafe extern "system" fn $command($handle: $owner $(, $argument: $type)*) $(-> $result)? {
            // SAFETY: the handle is alive, and the program's arguments are valid, outputs too once
            // the command has succeeded.
            let outcome = unsafe {
                try_on_device($handle, |$device: &Device| {
                    let $checks = $device.checks.as_ref()?;
                    $($before)?
                    let outcome = ($checks.next.$table.$command)($handle $(, $argument)*);
                    $(if outcome.is_success() $after)?
                    Some(outcome)
                })
            };
            outcome.flatten().unwrap_or(Outcome::LOST)
        })*

        pub fn hook(name: &CStr) -> vk::PFN_vkVoidFunction {
            match name.to_bytes() {
                $($($name)|+ => {
                    type Command = unsafe extern "system" fn($owner $(, $type)*) $(-> $result)?;
                    // SAFETY: the program casts the pointer back to the command's type.
                    unsafe { mem::transmute::<Command, vk::PFN_vkVoidFunction>($command) }
                })*
                _ => None,
            }
        }
    };
}

trait Outcome {
    /// After a panic.
    const LOST: Self;
    fn is_success(&self) -> bool;
}

impl Outcome for () {
    const LOST: Self = ();

    fn is_success(&self) -> bool {
        true
    }
}

impl Outcome for vk::Result {
    const LOST: Self = Self::ERROR_UNKNOWN;

    fn is_success(&self) -> bool {
        matches!(*self, Self::SUCCESS | Self::SUBOPTIMAL_KHR)
    }
}

type Allocator<'a> = *const AllocationCallbacks<'a>;
type Commands = CommandBuffer;

watch! { device, checks;
    // Where a program learns that work is done, its findings are ready.
    b"vkWaitForFences" v1_0 => wait_for_fences(
        handle: vk::Device, count: u32, fences: *const Fence, all: Bool32, timeout: u64
    ) -> vk::Result { after { checks.collect(&device.reporter) } }
    b"vkGetFenceStatus" v1_0 => get_fence_status(handle: vk::Device, fence: Fence)
        -> vk::Result { after { checks.collect(&device.reporter) } }
    b"vkWaitSemaphores" | b"vkWaitSemaphoresKHR" v1_2 => wait_semaphores(
        handle: vk::Device, info: *const SemaphoreWaitInfo, timeout: u64
    ) -> vk::Result { after { checks.collect(&device.reporter) } }
    b"vkQueueWaitIdle" v1_0 => queue_wait_idle(queue: Queue)
        -> vk::Result { after { checks.collect(&device.reporter) } }
    b"vkDeviceWaitIdle" v1_0 => device_wait_idle(handle: vk::Device)
        -> vk::Result { after { checks.collect(&device.reporter) } }
    b"vkQueuePresentKHR" swapchain => queue_present_khr(queue: Queue, info: *const PresentInfoKHR)
        -> vk::Result { after { checks.collect(&device.reporter) } }

    // An object is forgotten before it is destroyed: another thread may then get its handle.
    b"vkCreateBuffer" v1_0 => create_buffer(
        handle: vk::Device, info: *const BufferCreateInfo, allocator: Allocator, out: *mut Buffer
    ) -> vk::Result { after { checks.views.add_buffer(*out, usage_of(&*info)) } }
    b"vkDestroyBuffer" v1_0 => destroy_buffer(handle: vk::Device, it: Buffer, allocator: Allocator)
        { before { checks.views.buffers.remove(&it); } }
    b"vkCreateBufferView" v1_0 => create_buffer_view(
        handle: vk::Device, info: *const BufferViewCreateInfo, allocator: Allocator,
        out: *mut BufferView
    ) -> vk::Result { after { checks.views.add_texel_view(below(device), *out, &*info) } }
    b"vkDestroyBufferView" v1_0 => destroy_buffer_view(
        handle: vk::Device, it: BufferView, allocator: Allocator
    ) { before { checks.views.texel_views.remove(&it); } }

    b"vkAllocateDescriptorSets" v1_0 => allocate_descriptor_sets(
        handle: vk::Device, info: *const DescriptorSetAllocateInfo, out: *mut DescriptorSet
    ) -> vk::Result { after { allocate_sets(device, checks, &*info, out) } }
    b"vkFreeDescriptorSets" v1_0 => free_descriptor_sets(
        handle: vk::Device, pool: DescriptorPool, count: u32, sets: *const DescriptorSet
    ) -> vk::Result {
        before {
            slice(sets, count as usize).iter().for_each(|&it| checks.descriptors.lock().free(pool, it))
        }
    }
    b"vkResetDescriptorPool" v1_0 => reset_descriptor_pool(
        handle: vk::Device, pool: DescriptorPool, flags: DescriptorPoolResetFlags
    ) -> vk::Result { before { checks.descriptors.lock().reset(pool) } }
    b"vkDestroyDescriptorPool" v1_0 => destroy_descriptor_pool(
        handle: vk::Device, pool: DescriptorPool, allocator: Allocator
    ) { before { checks.descriptors.lock().reset(pool) } }
    b"vkUpdateDescriptorSets" v1_0 => update_descriptor_sets(
        handle: vk::Device, write_count: u32, writes: *const WriteDescriptorSet, copy_count: u32,
        copies: *const CopyDescriptorSet
    ) {
        after {
            slice(writes, write_count as usize).iter().for_each(|it| write(device, checks, it));
            slice(copies, copy_count as usize).iter().for_each(|it| copy(checks, it));
        }
    }
    b"vkCreateDescriptorUpdateTemplate" | b"vkCreateDescriptorUpdateTemplateKHR" v1_1
    => create_descriptor_update_template(
        handle: vk::Device, info: *const DescriptorUpdateTemplateCreateInfo, allocator: Allocator,
        out: *mut DescriptorUpdateTemplate
    ) -> vk::Result {
        after {
            let count = (*info).descriptor_update_entry_count as usize;
            let entries = slice((*info).p_descriptor_update_entries, count);
            checks.views.templates.insert(*out, entries.to_vec());
        }
    }
    b"vkDestroyDescriptorUpdateTemplate" | b"vkDestroyDescriptorUpdateTemplateKHR" v1_1
    => destroy_descriptor_update_template(
        handle: vk::Device, it: DescriptorUpdateTemplate, allocator: Allocator
    ) { before { checks.views.templates.remove(&it); } }
    b"vkUpdateDescriptorSetWithTemplate" | b"vkUpdateDescriptorSetWithTemplateKHR" v1_1
    => update_descriptor_set_with_template(
        handle: vk::Device, set: DescriptorSet, template: DescriptorUpdateTemplate,
        data: *const c_void
    ) {
        after {
            for entry in checks.views.templates.get(&template).iter().flat_map(|it| it.iter()) {
                write_entry(device, checks, set, entry, data);
            }
        }
    }

    b"vkCmdDispatch" v1_0 => cmd_dispatch(commands: Commands, x: u32, y: u32, z: u32)
        { before { checks.races.before_dispatch(below(device), commands) } }
    b"vkCmdDispatchBase" | b"vkCmdDispatchBaseKHR" v1_1 => cmd_dispatch_base(
        commands: Commands, x: u32, y: u32, z: u32, width: u32, height: u32, depth: u32
    ) { before { checks.races.before_dispatch(below(device), commands) } }
    b"vkCmdDispatchIndirect" v1_0 => cmd_dispatch_indirect(
        commands: Commands, buffer: Buffer, offset: DeviceSize
    ) { before { checks.races.before_dispatch(below(device), commands) } }

    // All that can order one dispatch after another.
    b"vkBeginCommandBuffer" v1_0 => begin_command_buffer(
        commands: Commands, info: *const CommandBufferBeginInfo
    ) -> vk::Result { before { checks.races.note_barrier(commands) } }
    b"vkEndCommandBuffer" v1_0 => end_command_buffer(commands: Commands)
        -> vk::Result { before { checks.races.note_barrier(commands) } }
    b"vkCmdExecuteCommands" v1_0 => cmd_execute_commands(
        commands: Commands, count: u32, others: *const Commands
    ) { before { checks.races.note_barrier(commands) } }
    b"vkCmdEndRenderPass" v1_0 => cmd_end_render_pass(commands: Commands)
        { before { checks.races.note_barrier(commands) } }
    b"vkCmdEndRenderPass2" | b"vkCmdEndRenderPass2KHR" v1_2 => cmd_end_render_pass2(
        commands: Commands, info: *const SubpassEndInfo
    ) { before { checks.races.note_barrier(commands) } }
    b"vkCmdPipelineBarrier" v1_0 => cmd_pipeline_barrier(
        commands: Commands, from: PipelineStageFlags, to: PipelineStageFlags, flags: DependencyFlags,
        memory_count: u32, memory: *const MemoryBarrier, buffer_count: u32,
        buffers: *const BufferMemoryBarrier, image_count: u32, images: *const ImageMemoryBarrier
    ) { before { checks.races.note_barrier(commands) } }
    b"vkCmdPipelineBarrier2" | b"vkCmdPipelineBarrier2KHR" v1_3 => cmd_pipeline_barrier2(
        commands: Commands, info: *const DependencyInfo
    ) { before { checks.races.note_barrier(commands) } }
    b"vkCmdWaitEvents" v1_0 => cmd_wait_events(
        commands: Commands, count: u32, events: *const Event, from: PipelineStageFlags,
        to: PipelineStageFlags, memory_count: u32, memory: *const MemoryBarrier, buffer_count: u32,
        buffers: *const BufferMemoryBarrier, image_count: u32, images: *const ImageMemoryBarrier
    ) { before { checks.races.note_barrier(commands) } }
    b"vkCmdWaitEvents2" | b"vkCmdWaitEvents2KHR" v1_3 => cmd_wait_events2(
        commands: Commands, count: u32, events: *const Event, infos: *const DependencyInfo
    ) { before { checks.races.note_barrier(commands) } }
}

/// The descriptors that the layer writes for the program count as its own.
pub fn hook_for_layer(name: &CStr) -> vk::PFN_vkVoidFunction {
    let watched = [
        c"vkAllocateDescriptorSets",
        c"vkUpdateDescriptorSets",
        c"vkDestroyDescriptorPool",
        c"vkCreateBufferView",
    ];
    hook(name).filter(|_| watched.contains(&name))
}

/// For the layer's own calls.
fn below(device: &Device) -> &ash::Device {
    &device.bindings.device.next
}

unsafe fn usage_of(info: &BufferCreateInfo) -> BufferUsageFlags {
    // SAFETY: the chain of a valid create info is valid.
    let wide = unsafe { Chain::new(info.p_next) }.find::<BufferUsageFlags2CreateInfoKHR>();
    wide.map_or(info.usage, |it| BufferUsageFlags::from_raw(it.usage.as_raw() as u32))
}

unsafe fn allocate_sets(
    device: &Device,
    checks: &Checks,
    info: &DescriptorSetAllocateInfo,
    sets: *const DescriptorSet,
) {
    let count = info.descriptor_set_count as usize;
    // SAFETY: both arrays have that many items.
    let (layouts, sets) = unsafe { (slice(info.p_set_layouts, count), slice(sets, count)) };
    for (&layout, &set) in layouts.iter().zip(sets) {
        let sizes = Checks::sizes(&device.bindings.device, &device.layouts, layout);
        checks.descriptors.lock().allocate(info.descriptor_pool, set, sizes);
    }
}

/// As an entry of a template.
unsafe fn write(device: &Device, checks: &Checks, write: &WriteDescriptorSet) {
    let (data, stride) = match write.descriptor_type {
        DescriptorType::STORAGE_BUFFER => {
            (write.p_buffer_info.cast(), size_of::<DescriptorBufferInfo>())
        }
        _ => (write.p_texel_buffer_view.cast(), size_of::<BufferView>()),
    };
    let entry = DescriptorUpdateTemplateEntry {
        dst_binding: write.dst_binding,
        dst_array_element: write.dst_array_element,
        descriptor_count: write.descriptor_count,
        descriptor_type: write.descriptor_type,
        offset: 0,
        stride,
    };
    // SAFETY: the array of a buffer's type has that many items.
    unsafe { write_entry(device, checks, write.dst_set, &entry, data) }
}

unsafe fn write_entry(
    device: &Device,
    checks: &Checks,
    set: DescriptorSet,
    entry: &DescriptorUpdateTemplateEntry,
    data: *const c_void,
) {
    let descriptors = (0..entry.descriptor_count as usize).map(|index| {
        let info = data.wrapping_byte_add(entry.offset + index * entry.stride);
        // SAFETY: the data holds what the entry says.
        Some(unsafe { checks.views.describe(below(device), entry.descriptor_type, info) })
    });
    checks
        .descriptors
        .lock()
        .write(Start(set, entry.dst_binding, entry.dst_array_element), descriptors);
}

fn copy(checks: &Checks, copy: &CopyDescriptorSet) {
    let from = Start(copy.src_set, copy.src_binding, copy.src_array_element);
    let to = Start(copy.dst_set, copy.dst_binding, copy.dst_array_element);
    checks.descriptors.lock().copy(from, to, copy.descriptor_count);
}
