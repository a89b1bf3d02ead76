//! Has the driver compile one stage by itself, and says what it made.

use crate::shader::Shader;
use crate::{gpu, prepared};
use anyhow::Result;
use ash::vk::{self, PipelineCreateFlags as Flags, ShaderStageFlags as Stage};
use ferry_harness::gpu::Device;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::ffi::CStr;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Capture {
    /// Only the time counts, and capturing would add to it.
    Nothing,
    Statistics,
    Code,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Compiled {
    /// The processor time of all threads.
    pub seconds: f64,
    /// By the driver's names. There are none for a stage that cannot make a pipeline alone.
    pub statistics: BTreeMap<String, f64>,
    /// The driver's intermediate forms and machine code.
    pub code: String,
    /// A pipeline cache with only this pipeline. NVIDIA's driver shows its machine code nowhere else.
    pub cache: Vec<u8>,
}

pub fn compile(device: &Device, shader: &Shader, capture: Capture) -> Result<Compiled> {
    let flags = match capture {
        Capture::Nothing => Flags::empty(),
        Capture::Statistics => Flags::CAPTURE_STATISTICS_KHR,
        Capture::Code => {
            Flags::CAPTURE_STATISTICS_KHR | Flags::CAPTURE_INTERNAL_REPRESENTATIONS_KHR
        }
    };
    let (words, layout) = (prepared::read_words(&shader.path)?, shader.layout(device)?);
    let cache = if capture == Capture::Code { new_cache(device)? } else { Default::default() };
    let start = processor_seconds();
    let mut stage = gpu::stage(device, shader.stage(), &words, &shader.entry_point)?;
    let mut size = vk::PipelineShaderStageRequiredSubgroupSizeCreateInfo::default();
    if let Some(required) = shader.subgroup_size {
        size.required_subgroup_size = required;
        stage = stage.push_next(&mut size);
    }
    let pipeline = match shader.stage() {
        Stage::COMPUTE => {
            let info = vk::ComputePipelineCreateInfo::default().stage(stage).layout(layout);
            // SAFETY: the info struct is complete.
            let made =
                unsafe { device.create_compute_pipelines(cache, &[info.flags(flags)], None) };
            Some(device.own(made.map_err(|failed| failed.1)?[0], ash::Device::destroy_pipeline))
        }
        Stage::VERTEX | Stage::MESH_EXT | Stage::FRAGMENT => {
            Some(graphics_library(device, stage, layout, flags, cache)?)
        }
        Stage::TESSELLATION_CONTROL
        | Stage::TESSELLATION_EVALUATION
        | Stage::GEOMETRY
        | Stage::TASK_EXT => shader_object(device, shader, &words).map(|()| None)?,
        _ => ray_library(device, stage, layout).map(|()| None)?,
    };
    let mut compiled = Compiled { seconds: processor_seconds() - start, ..Compiled::default() };
    if let Some(pipeline) = pipeline.filter(|_| capture != Capture::Nothing) {
        describe(device, pipeline, capture, &mut compiled)?;
    }
    if capture == Capture::Code && compiled.code.is_empty() {
        // SAFETY: the cache is this device's.
        compiled.cache = unsafe { device.get_pipeline_cache_data(cache) }?;
    }
    Ok(compiled)
}

fn new_cache(device: &Device) -> Result<vk::PipelineCache> {
    // SAFETY: the default info struct is complete.
    let cache = unsafe { device.create_pipeline_cache(&Default::default(), None) }?;
    Ok(device.own(cache, ash::Device::destroy_pipeline_cache))
}

fn processor_seconds() -> f64 {
    let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: `time` is a valid place for the result.
    unsafe { libc::clock_gettime(libc::CLOCK_PROCESS_CPUTIME_ID, &mut time) };
    time.tv_sec as f64 + time.tv_nsec as f64 * 1e-9
}

fn graphics_library(
    device: &Device,
    stage: vk::PipelineShaderStageCreateInfo,
    layout: vk::PipelineLayout,
    flags: Flags,
    cache: vk::PipelineCache,
) -> Result<vk::Pipeline> {
    let mut part = vk::GraphicsPipelineLibraryCreateInfoEXT::default().flags(match stage.stage {
        Stage::FRAGMENT => vk::GraphicsPipelineLibraryFlagsEXT::FRAGMENT_SHADER,
        _ => vk::GraphicsPipelineLibraryFlagsEXT::PRE_RASTERIZATION_SHADERS,
    });
    let dynamic = [vk::DynamicState::VIEWPORT_WITH_COUNT, vk::DynamicState::SCISSOR_WITH_COUNT];
    let dynamic = vk::PipelineDynamicStateCreateInfo::default().dynamic_states(&dynamic);
    let raster = vk::PipelineRasterizationStateCreateInfo::default().line_width(1.0);
    let samples = vk::PipelineMultisampleStateCreateInfo::default()
        .rasterization_samples(vk::SampleCountFlags::TYPE_1);
    let (viewports, depth, stages) = (Default::default(), Default::default(), [stage]);
    let info = vk::GraphicsPipelineCreateInfo::default()
        .flags(flags | Flags::LIBRARY_KHR)
        .stages(&stages)
        .layout(layout)
        .dynamic_state(&dynamic)
        .viewport_state(&viewports)
        .rasterization_state(&raster)
        .multisample_state(&samples)
        .depth_stencil_state(&depth)
        .push_next(&mut part);
    // SAFETY: the info struct is complete for its part.
    let made = unsafe { device.create_graphics_pipelines(cache, &[info], None) };
    Ok(device.own(made.map_err(|failed| failed.1)?[0], ash::Device::destroy_pipeline))
}

fn shader_object(device: &Device, shader: &Shader, words: &[u32]) -> Result<()> {
    let objects = ash::ext::shader_object::Device::new(device.instance, device);
    let (sets, constants) = (shader.set_layouts(device)?, [Shader::PUSH_CONSTANTS]);
    let mut info = vk::ShaderCreateInfoEXT::default()
        .stage(shader.stage())
        .code_type(vk::ShaderCodeTypeEXT::SPIRV)
        .name(&shader.entry_point)
        .set_layouts(&sets)
        .push_constant_ranges(&constants);
    (info.p_code, info.code_size) = (words.as_ptr().cast(), size_of_val(words));
    // SAFETY: the info struct is complete, and nothing uses the object.
    unsafe {
        let made = objects.create_shaders(&[info], None).map_err(|failed| failed.1)?;
        objects.destroy_shader(made[0], None);
    }
    Ok(())
}

fn ray_library(
    device: &Device,
    stage: vk::PipelineShaderStageCreateInfo,
    layout: vk::PipelineLayout,
) -> Result<()> {
    let rays = ash::khr::ray_tracing_pipeline::Device::new(device.instance, device);
    let interface = vk::RayTracingPipelineInterfaceCreateInfoKHR::default()
        .max_pipeline_ray_payload_size(256)
        .max_pipeline_ray_hit_attribute_size(32);
    let stages = [stage];
    let info = vk::RayTracingPipelineCreateInfoKHR::default()
        .flags(Flags::LIBRARY_KHR)
        .stages(&stages)
        .max_pipeline_ray_recursion_depth(1)
        .library_interface(&interface)
        .layout(layout);
    let (deferred, cache) = Default::default();
    // SAFETY: the info struct is complete.
    let made = unsafe { rays.create_ray_tracing_pipelines(deferred, cache, &[info], None) };
    device.own(made.map_err(|failed| failed.1)?[0], ash::Device::destroy_pipeline);
    Ok(())
}

fn describe(
    device: &Device,
    pipeline: vk::Pipeline,
    capture: Capture,
    compiled: &mut Compiled,
) -> Result<()> {
    use vk::PipelineExecutableStatisticFormatKHR as Format;
    let api = ash::khr::pipeline_executable_properties::Device::new(device.instance, device);
    let whole = vk::PipelineInfoKHR::default().pipeline(pipeline);
    let first = vk::PipelineExecutableInfoKHR::default().pipeline(pipeline);
    // SAFETY: the pipeline captured what is asked for, a value is read in its format, and each
    // buffer has the size that the driver gave.
    unsafe {
        if api.get_pipeline_executable_properties(&whole)?.is_empty() {
            return Ok(());
        }
        for statistic in api.get_pipeline_executable_statistics(&first)? {
            let value = match statistic.format {
                Format::UINT64 | Format::INT64 => statistic.value.u64 as f64,
                Format::FLOAT64 => statistic.value.f64,
                _ => continue,
            };
            compiled.statistics.insert(statistic.name_as_c_str()?.to_str()?.into(), value);
        }
        if capture == Capture::Code {
            let mut forms = api.get_pipeline_executable_internal_representations(&first)?;
            let mut texts: Vec<_> =
                forms.iter().map(|form| vec![0u8; form.data_size + 1]).collect();
            for (form, text) in forms.iter_mut().zip(&mut texts) {
                form.p_data = text.as_mut_ptr().cast();
            }
            let read = api.fp().get_pipeline_executable_internal_representations_khr;
            read(device.handle(), &first, &mut (forms.len() as u32), forms.as_mut_ptr())
                .result()?;
            for (form, text) in forms.iter().zip(&texts) {
                let (name, text) = (form.name_as_c_str()?, CStr::from_bytes_until_nul(text)?);
                compiled.code += &format!("== {}\n{}\n", name.to_str()?, text.to_string_lossy());
            }
        }
    }
    Ok(())
}
