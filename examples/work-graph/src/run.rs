//! Records a plan into one command buffer. The host never learns how many records there are.

use std::ffi::CString;

use anyhow::Result;
use ash::vk;
use ferry_example_common::{Buffer, Descriptor, Device, Sets, Table};

use crate::plan::{Plan, Step};

const SIZE_SHADER: &[u8] = include_bytes!("../shaders/size.dxil");

/// A step's objects.
struct Dispatch<'a> {
    sets: Sets,
    size: vk::Pipeline,
    node: vk::Pipeline,
    command: Buffer<'a>,
    _launch_block: Buffer<'a>,
}

/// Runs the graph with `uav` at `u0`. Gives the queue memory afterwards.
pub fn run(device: &Device, library: &[u8], plan: &Plan, uav: &Buffer) -> Result<Vec<u32>> {
    let memory = upload(device, &plan.memory)?;
    let dispatches = plan.steps.iter().map(|step| prepare(device, library, step, &memory, uav));
    let dispatches = dispatches.collect::<Result<Vec<_>>>()?;
    // SAFETY: `commands` is recording, and each dispatch has its pipeline bound.
    device.submit(|commands| unsafe {
        for Dispatch { sets, size, node, command, .. } in &dispatches {
            sets.bind(device, commands, vk::PipelineBindPoint::COMPUTE, *size);
            device.cmd_dispatch(commands, 1, 1, 1);
            barrier(device, commands);
            sets.bind(device, commands, vk::PipelineBindPoint::COMPUTE, *node);
            device.cmd_dispatch_indirect(commands, command.raw, 0);
            barrier(device, commands);
        }
    })?;
    Ok(download(&memory))
}

pub fn upload<'a>(device: &'a Device, words: &[u32]) -> Result<Buffer<'a>> {
    let bytes: Vec<u8> = words.iter().flat_map(|word| word.to_le_bytes()).collect();
    device.buffer(
        &bytes,
        vk::BufferUsageFlags::STORAGE_BUFFER | vk::BufferUsageFlags::INDIRECT_BUFFER,
    )
}

pub fn download(buffer: &Buffer) -> Vec<u32> {
    buffer.read().as_chunks().0.iter().copied().map(u32::from_le_bytes).collect()
}

fn prepare<'a>(
    device: &'a Device,
    library: &[u8],
    Step { entry_point, node, launch_block }: &Step,
    memory: &Buffer,
    uav: &Buffer,
) -> Result<Dispatch<'a>> {
    let grid = node.input.grid.filter(|_| node.max_dispatch_grid.is_some());
    let [offset, components, bits] = grid.map_or([0; 3], |it| [it.offset, it.components, it.bits]);
    let command = upload(device, &[0, 0, 0, node.records_per_group, offset, components, bits])?;
    let launch_block = upload(device, launch_block)?;

    let for_node = [(2000, uav), (6000, &launch_block), (6001, memory)];
    let for_sizing = [(2001, &command), (2002, &launch_block), (2003, memory)];
    let mut table = Table::default();
    for (binding, buffer) in for_node.into_iter().chain(for_sizing) {
        let descriptor = Descriptor { buffer: buffer.raw, ..Default::default() };
        table.set((0, binding), 0, vk::DescriptorType::STORAGE_BUFFER, descriptor)?;
    }
    let sets = table.create(device)?;
    let size = pipeline(device, SIZE_SHADER, "main", &sets)?;
    let node = pipeline(device, library, entry_point, &sets)?;
    Ok(Dispatch { sets, size, node, command, _launch_block: launch_block })
}

/// To Vulkan, a node is a compute shader.
fn pipeline(device: &Device, dxil: &[u8], entry_point: &str, sets: &Sets) -> Result<vk::Pipeline> {
    let (words, name) = (ferry_ext::code_words(dxil), CString::new(entry_point)?);
    let info = vk::ShaderModuleCreateInfo::default().code(&words);
    // SAFETY: with the extension, DXIL is valid code.
    let module = unsafe { device.create_shader_module(&info, None) }?;
    device.own(module, ash::Device::destroy_shader_module);
    let stage = vk::PipelineShaderStageCreateInfo::default().module(module).name(&name);
    let info = vk::ComputePipelineCreateInfo::default().layout(sets.layout);
    device.compute_pipeline(info.stage(stage.stage(vk::ShaderStageFlags::COMPUTE)))
}

fn barrier(device: &Device, commands: vk::CommandBuffer) {
    use vk::{AccessFlags as Access, PipelineStageFlags as Stage};
    let next = Access::SHADER_READ | Access::SHADER_WRITE | Access::INDIRECT_COMMAND_READ;
    let memory = vk::MemoryBarrier::default().src_access_mask(Access::SHADER_WRITE);
    let (before, after) = (Stage::COMPUTE_SHADER, Stage::COMPUTE_SHADER | Stage::DRAW_INDIRECT);
    let (flags, memory) = (vk::DependencyFlags::empty(), [memory.dst_access_mask(next)]);
    // SAFETY: `commands` is recording.
    unsafe { device.cmd_pipeline_barrier(commands, before, after, flags, &memory, &[], &[]) }
}
