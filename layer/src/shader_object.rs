//! Rebuilds the create infos of shader objects around translated shaders.

use std::ptr;

use ash::vk::{self, ShaderCreateFlagsEXT as Flags, ShaderStageFlags};

use crate::device::Device;
use crate::shader::{self, Order, Refusal, Settings, Sources, Stage, Surroundings, Translated};
use crate::vulkan::{self, Chain};

const ON_FAULT: vk::Result = vk::Result::ERROR_INITIALIZATION_FAILED;

/// Creates shaders by one call of `create`, which gets those that Ferry did not refuse.
/// `shaders` must hold null handles.
pub unsafe fn create_all(
    device: &Device,
    infos: &[vk::ShaderCreateInfoEXT],
    shaders: &mut [vk::ShaderEXT],
    create: impl FnOnce(&[vk::ShaderCreateInfoEXT], &mut [vk::ShaderEXT]) -> vk::Result,
) -> vk::Result {
    let mut sources = Sources::new(device);
    // SAFETY: the caller's promise.
    let drafts: Vec<_> =
        infos.iter().map(|&info| unsafe { Draft::read(&mut sources, info) }).collect();
    let linked = drafts.iter().flatten().filter(|draft| is_linked(&draft.info));
    let linked: Vec<&Stage> = linked.map(|draft| &draft.given).collect();
    let orders =
        drafts.iter().map(|draft| draft.as_ref().map_err(Refusal::clone)?.order(device, &linked));
    let translations = shader::translate_all(device, orders.collect());

    let (mut result, mut is_link_broken) = (vk::Result::SUCCESS, false);
    let mut accepted = Vec::new();
    for (place, (draft, translations)) in drafts.into_iter().zip(translations).enumerate() {
        match draft.and_then(|draft| Ok(draft.fill(device, translations?.pop().flatten()))) {
            Ok(draft) => accepted.push((place, draft)),
            Err(refusal) => {
                result = refusal.report(device, ON_FAULT);
                is_link_broken |= is_linked(&infos[place]);
            }
        }
    }
    // Linked shaders are compiled as one, so they fail as one.
    accepted.retain(|(_, draft)| !(is_link_broken && is_linked(&draft.info)));
    if accepted.is_empty() {
        return result;
    }

    let mut created = vec![vk::ShaderEXT::null(); accepted.len()];
    let infos: Vec<_> = accepted.iter().map(|(_, draft)| draft.info()).collect();
    let below = create(&infos, &mut created);
    for (&(place, _), shader) in accepted.iter().zip(created) {
        shaders[place] = shader;
    }
    shader::worse(below, result)
}

fn is_linked(info: &vk::ShaderCreateInfoEXT) -> bool {
    info.flags.contains(Flags::LINK_STAGE)
}

/// A copy of the application's create info, and all that it comes to point to.
struct Draft<'a> {
    info: vk::ShaderCreateInfoEXT<'a>,
    chain: Chain<'a>,
    given: Stage,
    _translated: Option<Translated>,
}

impl<'a> Draft<'a> {
    unsafe fn read(
        sources: &mut Sources,
        info: vk::ShaderCreateInfoEXT<'a>,
    ) -> Result<Self, Refusal> {
        // SAFETY: the caller's promise.
        let mut chain = unsafe { Chain::new(info.p_next) };
        let settings = Settings::take(sources.device, &mut chain);
        let mut given = Stage::new(info.stage, &chain);
        if info.code_type == vk::ShaderCodeTypeEXT::SPIRV {
            // SAFETY: the caller's promise.
            let (code, name) = unsafe {
                (vulkan::slice(info.p_code.cast(), info.code_size), vulkan::text(info.p_name))
            };
            given.entry_point = name.unwrap_or_default();
            given.dxil = sources.read(code, Some(&given.entry_point), settings)?;
        }
        Ok(Self { info, chain, given, _translated: None })
    }

    fn order(&self, device: &Device, linked: &[&Stage]) -> Result<Order, Refusal> {
        let vk::ShaderCreateInfoEXT { stage, next_stage, .. } = self.info;
        let linked = linked.iter().copied().filter(|_| is_linked(&self.info));
        // All state is dynamic, and any of the next stages may be bound.
        let surroundings = Surroundings {
            feeds_rasterizer: next_stage.contains(ShaderStageFlags::FRAGMENT)
                || shader::feeds_rasterizer(stage, next_stage),
            draws_points: true,
            dual_source_blending: None,
            sample_count: None,
            rasterized_stream: 0,
            previous_stage: shader::previous_stage(stage, linked),
            ..Surroundings::default()
        };
        Ok(Order { shaders: vec![self.given.shader(device, surroundings)?], may_compile: true })
    }

    fn fill(mut self, device: &Device, translated: Option<Translated>) -> Self {
        let Some(translated) = translated else { return self };
        self.info.p_code = translated.words().as_ptr().cast();
        self.info.code_size = size_of_val(translated.words());
        self.info.p_name = translated.entry_point.as_ptr();
        self.info.p_specialization_info = ptr::null();
        self.info.flags = Flags::from_raw(translated.fit_subgroups(
            &mut self.chain,
            self.info.flags.as_raw(),
            Flags::ALLOW_VARYING_SUBGROUP_SIZE.as_raw(),
            Flags::REQUIRE_FULL_SUBGROUPS.as_raw(),
        ));
        if let Some(warning) = &device.abilities.robustness.object_warning
            && translated.wants_robustness
        {
            device.reporter.warn_once(warning);
        }
        Self { _translated: Some(translated), ..self }
    }

    /// What goes down. It is valid while the draft lives.
    fn info(&self) -> vk::ShaderCreateInfoEXT<'a> {
        vk::ShaderCreateInfoEXT { p_next: self.chain.first(), ..self.info }
    }
}
