//! From a stage as the application gave it to a request for the translator.

use std::sync::Arc;

use ash::vk;
use ferry_cache::Request;
use ferry_translator::{Error, Summary};

use super::mixed::{self, Neighbour};
use super::{context::PipelineContext, origin::Origin};
use crate::device::Device;
use crate::failure::Failure;
use crate::layouts::PipelineLayout;
use crate::module::{Dxil, Libraries, Resolved};
use crate::spirv::Interfaces;
use crate::stages::{self, rank};
use crate::vulkan::Chain;

/// A stage as the application gave it, in a pipeline or as a shader object.
pub struct Stage {
    pub flag: vk::ShaderStageFlags,
    pub entry_point: String,
    /// `None` for code that is the driver's business.
    pub dxil: Option<Dxil>,
    /// Those of SPIR-V.
    pub interfaces: Option<Arc<Interfaces>>,
    /// It has a `pSpecializationInfo`.
    pub is_specialized: bool,
    pub origin: Origin,
    /// The subgroup size that the application requires.
    pub subgroup_size: Option<u32>,
}

/// A DXIL stage, with all that decides its translation.
pub struct Shader {
    /// The request without any other library.
    pub(super) request: Request,
    /// The shader's own libraries, then its pipeline's.
    pub(super) libraries: [Libraries; 2],
    pub(super) layout: Option<(vk::PipelineLayout, Arc<PipelineLayout>)>,
    pub(super) origin: Origin,
    pub(super) flag: vk::ShaderStageFlags,
    pub(super) subgroup_size: Option<u32>,
    pub(super) wants_robustness: bool,
    /// Nothing says whether blending has two sources, so it is taken to have one.
    pub(super) guesses_blending: bool,
    /// The pipeline layout is a root signature's, and has no set but that of its static samplers.
    pub(super) lacks_heaps: bool,
    pub(super) is_specialized: bool,
    /// For a vertex shader, the locations that have an attribute.
    pub(super) attributes: Option<Arc<[u32]>>,
    /// What is in doubt about its links to stages in SPIR-V.
    pub(super) doubts: Vec<String>,
}

impl Stage {
    /// A stage that has no DXIL or entry point yet.
    pub fn new(flag: vk::ShaderStageFlags, chain: &Chain) -> Self {
        let size = chain.find::<vk::PipelineShaderStageRequiredSubgroupSizeCreateInfo>();
        let subgroup_size = size.map(|size| size.required_subgroup_size);
        Self {
            flag,
            entry_point: String::new(),
            dxil: None,
            interfaces: None,
            is_specialized: false,
            origin: Origin::default(),
            subgroup_size,
        }
    }

    /// `None` unless the stage is DXIL.
    pub fn shader(
        &self,
        device: &Device,
        context: PipelineContext,
    ) -> Result<Option<Shader>, Failure> {
        let Some(dxil @ Dxil { blob, settings }) = &self.dxil else { return Ok(None) };
        let target = device.capabilities.target.clone();
        let mut request = Request::new(blob.clone(), &self.entry_point, Default::default(), target);
        let fault = |error| Failure::Invalid(self.origin.error(device, &request, error));
        let Resolved { options: mut chosen, overrides, bindings, libraries } =
            settings.resolve().map_err(|why| fault(Error::Options(why)))?;
        let root_signature = context.root_signature.as_ref();
        let may_have_record = stages::may_trace_rays(self.flag);
        let (shifts, map) = bindings
            .resolve(
                &device.bindings.device,
                (blob, &self.entry_point),
                chosen.has_shifts,
                root_signature,
                &device.default_bindings,
                may_have_record,
            )
            .map_err(|why| fault(Error::Binding(why)))?;
        chosen.options.bindings = map;
        if let Some(shifts) = shifts {
            chosen.options.shifts = shifts;
            device.default_bindings.fill_options(&mut chosen.options);
        }
        let lacks_heaps = root_signature.is_some() && device.bindings.device.heaps.is_none();
        if lacks_heaps {
            request.target.limits.descriptor_sets = 1;
        }
        let libraries = match dxil.is_library() {
            true => [libraries, context.libraries.clone()],
            false => Default::default(),
        };
        let layout = context.layout.clone();
        let context = context.with_overrides(overrides);
        let guesses_blending = context.dual_source_blending.is_none();
        request.options = chosen.options;
        request.options.debug_info |= device.wants_debug_info;
        device.workarounds.iter().for_each(|it| request.options.workarounds.insert(it));
        match &device.checks {
            Some(checks) => request.options.check.extend(&checks.wanted),
            None if request.options.check.is_empty() => {}
            None => {
                request.options.check.clear();
                device.reporter.warn_once("the option check is ignored unless FERRY_CHECK is set");
            }
        }
        let neighbours = context.spirv_neighbours.clone();
        let attributes =
            context.attributes.clone().filter(|_| self.flag == vk::ShaderStageFlags::VERTEX);
        request.target.pipeline = context.into();
        let doubts = mixed::link(&mut request, &neighbours);
        if let Some(size) = self.subgroup_size {
            // A `WaveSize` range then settles on the application's size.
            request.target.limits.min_subgroup_size = size;
            request.target.limits.max_subgroup_size = size;
        }
        Ok(Some(Shader {
            request,
            libraries,
            layout,
            lacks_heaps,
            is_specialized: self.is_specialized,
            attributes,
            doubts,
            origin: self.origin.clone(),
            flag: self.flag,
            subgroup_size: self.subgroup_size,
            wants_robustness: chosen.wants_robustness,
            guesses_blending,
        }))
    }
}

/// The summary of the stage that runs just before `stage`, if that one is DXIL.
pub fn previous_stage<'a>(
    stage: vk::ShaderStageFlags,
    all: impl Iterator<Item = &'a Stage>,
) -> Option<Summary> {
    let own = rank(stage)?;
    let earlier = all.filter(|other| rank(other.flag).is_some_and(|rank| rank < own));
    let previous = earlier.max_by_key(|other| rank(other.flag))?;
    Some(previous.dxil.as_ref()?.blob.summary().clone())
}

/// The stages that run just before and just after `stage`, if they are there and are not DXIL.
pub fn spirv_neighbours<'a>(
    stage: vk::ShaderStageFlags,
    all: impl Iterator<Item = &'a Stage> + Clone,
) -> [Option<Neighbour>; 2] {
    let Some(own) = rank(stage) else { return [None, None] };
    let ranked = all.filter_map(|other| Some((rank(other.flag)?, other)));
    let before = ranked.clone().filter(|it| it.0 < own).max_by_key(|it| it.0);
    let after = ranked.filter(|it| it.0 > own).min_by_key(|it| it.0);
    [(before, 1), (after, 0)].map(|(neighbour, side)| {
        let (_, Stage { flag, entry_point, interfaces, dxil: None, .. }) = neighbour? else {
            return None;
        };
        let sides = interfaces.as_ref().and_then(|it| it.of(*flag, entry_point));
        Some(Neighbour { flag: *flag, side: sides.map(|sides| sides[side].clone()) })
    })
}
