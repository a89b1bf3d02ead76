//! A ray-tracing pipeline, its shader tables, and the dispatch of rays.

use super::root::record_arguments;
use super::shader::Shader;
use super::views::Views;
use crate::gpu::{Device, Sets};
use crate::spec::rays::{HitGroupKind, Record};
use crate::spec::{Pipeline, Stage};
use anyhow::{Context, Result};
use ash::khr::ray_tracing_pipeline::Device as Extension;
use ash::vk::{self, RayTracingShaderGroupTypeKHR as GroupType};
use std::slice::from_ref;

/// Vulkan fixes this size, and caps the two alignments at these.
const HANDLE_BYTES: usize = 32;
const RECORD_ALIGNMENT: usize = 32;
const TABLE_ALIGNMENT: usize = 64;

type Group = vk::RayTracingShaderGroupCreateInfoKHR<'static>;

/// Makes the pipeline and its tables, and returns what records the dispatch.
///
/// `libraries` are the modules that give functions but no stage.
pub(super) fn prepare<'a>(
    views: &mut Views<'a, '_>,
    shaders: &[Shader],
    libraries: &[vk::ShaderModule],
    sets: Sets,
) -> Result<impl Fn(vk::CommandBuffer) + use<'a>> {
    let (device, spec) = (views.device, views.pipeline);
    let extension = Extension::new(device.instance, device);
    let (names, groups): (Vec<_>, Vec<_>) = groups(spec)?.into_iter().unzip();
    let pipeline = create_pipeline(device, spec, shaders, libraries, &groups, sets.layout)?;
    let (count, size) = (groups.len() as u32, groups.len() * HANDLE_BYTES);
    // SAFETY: the pipeline has these groups.
    let handles =
        unsafe { extension.get_ray_tracing_shader_group_handles(pipeline, 0, count, size) }?;
    let mut record = |record: &Record| -> Result<Vec<u8>> {
        let name = &record.shader_name;
        let group = names.iter().position(|known| known == name);
        let group = group.with_context(|| format!("no shader or hit group is named {name:?}"))?;
        Ok([&handles[group * HANDLE_BYTES..][..HANDLE_BYTES], &record_arguments(views, record)?]
            .concat())
    };
    let tables = spec.shader_binding_table.as_ref().context("rays need a ShaderBindingTable")?;
    let mut regions = Vec::new();
    for records in [from_ref(&tables.ray_gen), &tables.miss, &tables.hit_group, &tables.callable] {
        regions.push(table(device, records.iter().map(&mut record).collect::<Result<_>>()?)?);
    }
    let [x, y, z] = spec.dispatch_parameters.dispatch_group_count;
    Ok(move |commands| {
        sets.bind(device, commands, vk::PipelineBindPoint::RAY_TRACING_KHR, pipeline);
        let [first, miss, hit, callable] = [0, 1, 2, 3].map(|index| &regions[index]);
        // SAFETY: `commands` is recording, with a pipeline bound.
        unsafe { extension.cmd_trace_rays(commands, first, miss, hit, callable, x, y, z) }
    })
}

/// A group for each shader that stands alone, and the hit groups, with their names.
fn groups(spec: &Pipeline) -> Result<Vec<(&str, Group)>> {
    let empty = Group::default()
        .general_shader(vk::SHADER_UNUSED_KHR)
        .closest_hit_shader(vk::SHADER_UNUSED_KHR)
        .any_hit_shader(vk::SHADER_UNUSED_KHR)
        .intersection_shader(vk::SHADER_UNUSED_KHR);
    let mut groups = Vec::new();
    for (shader, index) in spec.shaders.iter().zip(0..) {
        if matches!(shader.stage, Stage::RayGeneration | Stage::Miss | Stage::Callable) {
            groups.push((shader.name(), empty.ty(GroupType::GENERAL).general_shader(index)));
        }
    }
    let index = |name: &Option<String>| -> Result<u32> {
        let Some(name) = name else { return Ok(vk::SHADER_UNUSED_KHR) };
        let found = spec.shaders.iter().position(|shader| shader.name() == name);
        Ok(found.with_context(|| format!("no shader is named {name:?}"))? as u32)
    };
    for hit in &spec.hit_groups {
        let kind = match hit.kind {
            HitGroupKind::Triangles => GroupType::TRIANGLES_HIT_GROUP,
            HitGroupKind::Procedural => GroupType::PROCEDURAL_HIT_GROUP,
        };
        let group = (empty.ty(kind))
            .closest_hit_shader(index(&hit.closest_hit)?)
            .any_hit_shader(index(&hit.any_hit)?)
            .intersection_shader(index(&hit.intersection)?);
        groups.push((&hit.name, group));
    }
    Ok(groups)
}

fn create_pipeline(
    device: &Device,
    spec: &Pipeline,
    shaders: &[Shader],
    libraries: &[vk::ShaderModule],
    groups: &[Group],
    layout: vk::PipelineLayout,
) -> Result<vk::Pipeline> {
    let config = &spec.ray_tracing_pipeline_config;
    let stages: Vec<_> = shaders.iter().map(Shader::stage_info).collect();
    let common = vk::RayTracingPipelineCreateInfoKHR::default()
        .max_pipeline_ray_recursion_depth(config.max_trace_recursion_depth.unwrap_or(1))
        .layout(layout);
    let mut whole = common.stages(&stages).groups(groups);
    let mut functions = ferry_ext::ShaderDxilLibraries::default().libraries(libraries);
    if !libraries.is_empty() {
        whole = whole.push_next(&mut functions);
    }
    if !config.through_library {
        return device.ray_tracing_pipeline(whole);
    }
    let interface = vk::RayTracingPipelineInterfaceCreateInfoKHR::default()
        .max_pipeline_ray_payload_size(config.max_payload_size_in_bytes)
        .max_pipeline_ray_hit_attribute_size(config.max_attribute_size_in_bytes.unwrap_or(8));
    let library = whole.library_interface(&interface).flags(vk::PipelineCreateFlags::LIBRARY_KHR);
    let libraries = [device.ray_tracing_pipeline(library)?];
    let linked = vk::PipelineLibraryCreateInfoKHR::default().libraries(&libraries);
    device.ray_tracing_pipeline(common.library_interface(&interface).library_info(&linked))
}

fn table(device: &Device, mut records: Vec<Vec<u8>>) -> Result<vk::StridedDeviceAddressRegionKHR> {
    let Some(longest) = records.iter().map(Vec::len).max() else { return Ok(Default::default()) };
    let stride = longest.next_multiple_of(RECORD_ALIGNMENT);
    records.iter_mut().for_each(|record| record.resize(stride, 0));
    let bytes = records.concat();
    let usage = vk::BufferUsageFlags::SHADER_BINDING_TABLE_KHR
        | vk::BufferUsageFlags::SHADER_DEVICE_ADDRESS;
    let buffer = device.buffer(&vec![0; bytes.len() + TABLE_ALIGNMENT], usage)?;
    let device_address = buffer.address.next_multiple_of(TABLE_ALIGNMENT as u64);
    buffer.write((device_address - buffer.address) as usize, &bytes);
    let (stride, size) = (stride as u64, bytes.len() as u64);
    Ok(vk::StridedDeviceAddressRegionKHR { device_address, stride, size })
}
