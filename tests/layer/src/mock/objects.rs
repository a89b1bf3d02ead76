//! The driver's modules, pipelines and shader objects.

use std::ffi::c_void;
use std::sync::atomic::{AtomicU64, Ordering};

use ash::vk::{self, Handle, PipelineShaderStageCreateInfo as StageInfo};

use super::seen::{Call, SeenModule, SeenPipeline, SeenStage, find, slice, types};
use super::{driver, seen};
use crate::additions::{PipelineBinaryCreateInfo, PipelineBinaryKey, PipelineCreateInfo};

/// The driver's identifier of every module.
pub const IDENTIFIER: &[u8] = b"the driver's";
pub const GLOBAL_KEY: [u8; 32] = [0x5a; 32];

pub fn command(name: &[u8]) -> Option<*const ()> {
    Some(match name {
        b"vkCreateShaderModule" => create_module as _,
        b"vkDestroyShaderModule" => destroy_module as _,
        b"vkGetShaderModuleIdentifierEXT" | b"vkGetShaderModuleCreateInfoIdentifierEXT" => {
            identify as _
        }
        b"vkCreateComputePipelines" => create::<vk::ComputePipelineCreateInfo> as _,
        b"vkCreateGraphicsPipelines" => create::<vk::GraphicsPipelineCreateInfo> as _,
        b"vkCreateRayTracingPipelinesNV" => create::<vk::RayTracingPipelineCreateInfoNV> as _,
        b"vkCreateExecutionGraphPipelinesAMDX" => {
            create::<vk::ExecutionGraphPipelineCreateInfoAMDX> as _
        }
        b"vkCreateRayTracingPipelinesKHR" => create_ray_tracing as _,
        b"vkCreateShadersEXT" => create_shaders as _,
        b"vkGetPipelineIndirectMemoryRequirementsNV" => get_indirect_memory as _,
        b"vkGetPipelineKeyKHR" => get_key as _,
        b"vkCreatePipelineBinariesKHR" => create_binaries as _,
        b"vkCreateRenderPass" | b"vkCreateRenderPass2" | b"vkCreateImage" => create_object as _,
        b"vkCreatePipelineCache" => create_object as _,
        b"vkCmdBlitImage2" => blit as _,
        b"vkDestroyRenderPass"
        | b"vkDestroyPipelineCache"
        | b"vkCmdDraw"
        | b"vkCmdBlitImage"
        | b"vkCmdBindPipeline"
        | b"vkQueueSubmit" => nothing as _,
        _ => return None,
    })
}

extern "system" fn nothing() {}

pub fn new_handle<H: Handle>() -> H {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    H::from_raw(NEXT.fetch_add(1, Ordering::Relaxed))
}

unsafe fn words(code: *const u32, size: usize) -> Vec<u32> {
    unsafe { slice(code, size as u32 / 4) }.to_vec()
}

unsafe extern "system" fn create_module(
    _: vk::Device,
    info: &vk::ShaderModuleCreateInfo,
    allocator: usize,
    out: &mut vk::ShaderModule,
) -> vk::Result {
    if let Some(failure) = driver().failure {
        return failure;
    }
    let (code, chain) = unsafe { (words(info.p_code, info.code_size), types(info.p_next)) };
    *out = new_handle();
    seen().modules.insert(*out, SeenModule { code, chain, allocator });
    vk::Result::SUCCESS
}

extern "system" fn destroy_module(_: vk::Device, module: vk::ShaderModule, allocator: usize) {
    if !module.is_null() {
        assert_eq!(seen().modules.remove(&module).unwrap().allocator, allocator);
    }
}

extern "system" fn identify(_: vk::Device, _: u64, out: &mut vk::ShaderModuleIdentifierEXT) {
    *out = out.identifier(IDENTIFIER);
}

unsafe extern "system" fn blit(_: vk::CommandBuffer, info: &vk::BlitImageInfo2) {
    let regions = unsafe { slice(info.p_regions, info.region_count) };
    seen().blit_depths.extend(regions.iter().map(|region| region.dst_offsets.map(|it| it.z)));
}

extern "system" fn create_object(
    _: vk::Device,
    _: usize,
    _: usize,
    out: &mut vk::RenderPass,
) -> vk::Result {
    *out = new_handle();
    vk::Result::SUCCESS
}

unsafe fn see_stage(info: &StageInfo) -> SeenStage {
    let mut stage = unsafe { SeenStage::of_chain(info.p_next, info.name_as_c_str()) };
    stage.flags = info.flags.as_raw();
    stage.has_specialization = !info.p_specialization_info.is_null();
    if !info.module.is_null() {
        let module = seen().modules[&info.module].clone();
        (stage.code, stage.module_allocator) = (module.code, module.allocator);
    } else if let Some(inline) = unsafe { find::<vk::ShaderModuleCreateInfo>(info.p_next) } {
        stage.code = unsafe { words(inline.p_code, inline.code_size) };
    }
    stage
}

trait Info {
    unsafe fn see(&self) -> SeenPipeline;
}

macro_rules! infos {
    ($($type:ident => |$info:ident| $stages:expr,)*) => {$(
        impl Info for vk::$type<'_> {
            unsafe fn see(&self) -> SeenPipeline {
                let $info = self;
                unsafe { see_pipeline(self.p_next, self.flags, self.base_pipeline_index, $stages) }
            }
        }
    )*};
}

infos! {
    ComputePipelineCreateInfo => |info| &[info.stage],
    RayTracingPipelineCreateInfoKHR => |info| slice(info.p_stages, info.stage_count),
    RayTracingPipelineCreateInfoNV => |info| slice(info.p_stages, info.stage_count),
    ExecutionGraphPipelineCreateInfoAMDX => |info| slice(info.p_stages, info.stage_count),
}

impl Info for vk::GraphicsPipelineCreateInfo<'_> {
    unsafe fn see(&self) -> SeenPipeline {
        unsafe {
            let stages = slice(self.p_stages, self.stage_count);
            let mut seen = see_pipeline(self.p_next, self.flags, self.base_pipeline_index, stages);
            if driver().reads_pixel_state {
                seen.pixel_state = super::SeenPixelState::of(self);
            }
            seen
        }
    }
}

unsafe fn see_pipeline(
    chain: *const c_void,
    flags: vk::PipelineCreateFlags,
    base_index: i32,
    stages: &[StageInfo],
) -> SeenPipeline {
    unsafe {
        let wide = find::<vk::PipelineCreateFlags2CreateInfoKHR>(chain);
        let groups = find::<vk::GraphicsPipelineShaderGroupsCreateInfoNV>(chain);
        let groups = groups.map_or(&[][..], |it| slice(it.p_groups, it.group_count));
        let grouped = groups.iter().flat_map(|group| slice(group.p_stages, group.stage_count));
        let stages = stages.iter().map(|stage| see_stage(stage));
        SeenPipeline {
            flags: wide.map_or(flags.as_raw().into(), |wide| wide.flags.as_raw()),
            base_index,
            stages: stages.chain(grouped.map(|stage| see_stage(stage))).collect(),
            ..Default::default()
        }
    }
}

impl Info for vk::ShaderCreateInfoEXT<'_> {
    unsafe fn see(&self) -> SeenPipeline {
        let stage = SeenStage {
            code: unsafe { words(self.p_code.cast(), self.code_size) },
            flags: self.flags.as_raw(),
            has_specialization: !self.p_specialization_info.is_null(),
            ..unsafe { SeenStage::of_chain(self.p_next, self.name_as_c_str()) }
        };
        SeenPipeline { stages: vec![stage], ..Default::default() }
    }
}

unsafe fn record<I: Info>(infos: *const I, count: u32, allocator: usize, is_deferred: bool) {
    let pipelines = unsafe { slice(infos, count).iter().map(|info| info.see()).collect() };
    seen().calls.push(Call { address: infos.addr(), allocator, is_deferred, pipelines });
}

unsafe extern "system" fn create<I: Info>(
    _: vk::Device,
    _: vk::PipelineCache,
    count: u32,
    infos: *const I,
    allocator: usize,
    out: *mut vk::Pipeline,
) -> vk::Result {
    unsafe { record(infos, count, allocator, false) };
    let (failure, meeting) = {
        let driver = driver();
        (driver.failure.or(driver.pipeline_failure), driver.meeting.clone())
    };
    meeting.iter().for_each(|meeting| _ = meeting.wait());
    for (index, info) in unsafe { slice(infos, count) }.iter().enumerate() {
        let handle = match (failure, &meeting) {
            (Some(_), _) => vk::Pipeline::null(),
            (_, Some(_)) => Handle::from_raw(unsafe { info.see() }.base_index as u64),
            _ => new_handle(),
        };
        unsafe { out.add(index).write(handle) };
    }
    failure.unwrap_or(vk::Result::SUCCESS)
}

unsafe extern "system" fn create_shaders(
    device: vk::Device,
    count: u32,
    infos: *const vk::ShaderCreateInfoEXT,
    allocator: usize,
    out: *mut vk::ShaderEXT,
) -> vk::Result {
    unsafe { create(device, Default::default(), count, infos, allocator, out.cast()) }
}

unsafe extern "system" fn create_ray_tracing(
    device: vk::Device,
    operation: vk::DeferredOperationKHR,
    cache: vk::PipelineCache,
    count: u32,
    infos: *const vk::RayTracingPipelineCreateInfoKHR,
    allocator: usize,
    out: *mut vk::Pipeline,
) -> vk::Result {
    let result = unsafe { create(device, cache, count, infos, allocator, out) };
    seen().calls.last_mut().unwrap().is_deferred = !operation.is_null();
    if operation.is_null() { result } else { vk::Result::OPERATION_DEFERRED_KHR }
}

unsafe extern "system" fn get_indirect_memory(
    _: vk::Device,
    info: *const vk::ComputePipelineCreateInfo,
    out: &mut vk::MemoryRequirements2,
) {
    unsafe { record(info, 1, 0, false) };
    out.memory_requirements.size = 64;
}

unsafe fn record_wrapped(wrapper: Option<&PipelineCreateInfo>, allocator: usize) {
    let Some(PipelineCreateInfo { p_next, .. }) = wrapper else { return };
    unsafe {
        match find::<vk::ComputePipelineCreateInfo>(*p_next) {
            Some(compute) => record(compute, 1, allocator, false),
            None => record(p_next.cast::<vk::GraphicsPipelineCreateInfo>(), 1, allocator, false),
        }
    }
}

unsafe extern "system" fn get_key(
    _: vk::Device,
    info: Option<&PipelineCreateInfo>,
    out: &mut PipelineBinaryKey,
) -> vk::Result {
    unsafe { record_wrapped(info, 0) };
    (out.key, out.key_size) = (GLOBAL_KEY, 32);
    vk::Result::SUCCESS
}

unsafe extern "system" fn create_binaries(
    _: vk::Device,
    info: &PipelineBinaryCreateInfo,
    allocator: usize,
    _: usize,
) -> vk::Result {
    unsafe { record_wrapped(info.p_pipeline_create_info.as_ref(), allocator) };
    vk::Result::SUCCESS
}
