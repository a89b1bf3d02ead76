//! Rebuilds the create infos of shader objects around translated shaders.

use std::sync::Arc;

use ash::vk::{self, ShaderCreateFlagsEXT as Flags, ShaderStageFlags};

use crate::device::Device;
use crate::failure::{Failure, worse};
use crate::layouts::PipelineLayout;
use crate::shader::{self, CodeReader, PipelineContext, ShaderSet, Stage, Translated};
use crate::spirv::Interfaces;
use crate::stages;
use crate::vulkan::{self, Chain};

const ON_INVALID: vk::Result = vk::Result::ERROR_INITIALIZATION_FAILED;
/// `VK_SHADER_CREATE_DESCRIPTOR_HEAP_BIT_EXT`: the shader has no layouts.
const DESCRIPTOR_HEAP: Flags = Flags::from_raw(0x400);

/// Creates shaders by one call of `create`, which gets those that Ferry did not refuse.
/// `shaders` must hold null handles.
pub unsafe fn create_all(
    device: &Device,
    infos: &[vk::ShaderCreateInfoEXT],
    shaders: &mut [vk::ShaderEXT],
    create: impl FnOnce(&[vk::ShaderCreateInfoEXT], &mut [vk::ShaderEXT]) -> vk::Result,
) -> vk::Result {
    let mut reader = CodeReader::new(device);
    // SAFETY: the application's create infos are valid until its command returns.
    let copies: Vec<_> =
        infos.iter().map(|&info| unsafe { ObjectCopy::read(&mut reader, info) }).collect();
    let linked = copies.iter().flatten().filter(|copy| is_linked(&copy.info));
    let linked: Vec<&Stage> = linked.map(|copy| &copy.given).collect();
    let sets =
        copies.iter().map(|copy| copy.as_ref().map_err(Failure::clone)?.shaders(device, &linked));
    let translations = shader::translate_all(device, sets.collect());

    let (mut result, mut is_link_broken) = (vk::Result::SUCCESS, false);
    let mut accepted = Vec::new();
    for (place, (copy, translations)) in copies.into_iter().zip(translations).enumerate() {
        match copy.and_then(|copy| Ok(copy.with_spirv(device, translations?.pop().flatten()))) {
            Ok(copy) => accepted.push((place, copy)),
            Err(failure) => {
                result = failure.report(&device.reporter, ON_INVALID);
                is_link_broken |= is_linked(&infos[place]);
            }
        }
    }
    // Linked shaders are compiled as one, so they fail as one.
    accepted.retain(|(_, copy)| !(is_link_broken && is_linked(&copy.info)));
    if accepted.is_empty() {
        return result;
    }

    let mut created = vec![vk::ShaderEXT::null(); accepted.len()];
    let infos: Vec<_> = accepted.iter().map(|(_, copy)| copy.info()).collect();
    let below = create(&infos, &mut created);
    for (&(place, _), shader) in accepted.iter().zip(created) {
        shaders[place] = shader;
    }
    worse(below, result)
}

fn is_linked(info: &vk::ShaderCreateInfoEXT) -> bool {
    info.flags.contains(Flags::LINK_STAGE)
}

/// A copy of the application's create info, and the SPIR-V that replaces its DXIL.
struct ObjectCopy<'a> {
    info: vk::ShaderCreateInfoEXT<'a>,
    chain: Chain<'a>,
    given: Stage,
    layout: Option<Arc<PipelineLayout>>,
    translated: Option<Translated>,
}

impl<'a> ObjectCopy<'a> {
    unsafe fn read(
        reader: &mut CodeReader,
        info: vk::ShaderCreateInfoEXT<'a>,
    ) -> Result<Self, Failure> {
        // SAFETY: a valid create info has a valid chain.
        let mut chain = unsafe { Chain::new(info.p_next) };
        let settings = reader.take_settings(&mut chain);
        let mut given = Stage::new(info.stage, &chain);
        if info.code_type == vk::ShaderCodeTypeEXT::SPIRV {
            // SAFETY: `codeSize` counts the bytes at `pCode`, and the name is null or a string.
            let (code, name) = unsafe {
                (vulkan::slice(info.p_code.cast(), info.code_size), vulkan::text(info.p_name))
            };
            given.entry_point = name.unwrap_or_default();
            given.dxil = reader.read(code, Some(&given.entry_point), settings)?;
            given.interfaces = is_linked(&info).then(|| Interfaces::of_code(code)).flatten();
            given.is_specialized = !info.p_specialization_info.is_null();
        }
        // SAFETY: each array of a valid create info has its count of items.
        let layout = (!info.flags.contains(DESCRIPTOR_HEAP)).then(|| unsafe {
            reader.device.layouts.combine(
                vulkan::slice(info.p_set_layouts, info.set_layout_count as usize),
                vulkan::slice(info.p_push_constant_ranges, info.push_constant_range_count as usize),
            )
        });
        Ok(Self { info, chain, given, layout, translated: None })
    }

    fn shaders(&self, device: &Device, linked: &[&Stage]) -> Result<ShaderSet, Failure> {
        let vk::ShaderCreateInfoEXT { stage, next_stage, .. } = self.info;
        let linked = linked.iter().copied().filter(|_| is_linked(&self.info));
        // All state is dynamic, and any of the next stages may be bound.
        let context = PipelineContext {
            feeds_rasterizer: next_stage.contains(ShaderStageFlags::FRAGMENT)
                || stages::feeds_rasterizer(stage, next_stage),
            draws_points: true,
            dual_source_blending: None,
            sample_count: None,
            rasterized_stream: 0,
            layout: self.layout.clone().map(|layout| (vk::PipelineLayout::null(), layout)),
            previous_stage: shader::previous_stage(stage, linked.clone()),
            spirv_neighbours: shader::spirv_neighbours(stage, linked),
            ..PipelineContext::default()
        };
        Ok(ShaderSet { shaders: vec![self.given.shader(device, context)?], may_compile: true })
    }

    fn with_spirv(mut self, device: &Device, translated: Option<Translated>) -> Self {
        let Some(translated) = translated else { return self };
        self.info.flags = Flags::from_raw(translated.fit_subgroups(
            &mut self.chain,
            self.info.flags.as_raw(),
            Flags::ALLOW_VARYING_SUBGROUP_SIZE.as_raw(),
            Flags::REQUIRE_FULL_SUBGROUPS.as_raw(),
        ));
        if let Some(warning) = &device.capabilities.robustness.object_warning
            && translated.wants_robustness
        {
            device.reporter.warn_once(warning);
        }
        Self { translated: Some(translated), ..self }
    }

    /// What goes down.
    fn info(&self) -> vk::ShaderCreateInfoEXT<'_> {
        let info = vk::ShaderCreateInfoEXT { p_next: self.chain.first(), ..self.info };
        let Some(translated) = &self.translated else { return info };
        vk::ShaderCreateInfoEXT {
            p_code: translated.words().as_ptr().cast(),
            code_size: size_of_val(translated.words()),
            p_specialization_info: translated.specialization(info.p_specialization_info),
            ..info.name(&translated.entry_point)
        }
    }
}
