//! One pipeline's create info on its way down.

use std::ops::Range;

use ash::vk::{self, PipelineCreateFlags as Flags, TaggedStructure};

use super::{flags, kinds::PipelineInfo, pixel_state::PixelState, stage::StageCopy};
use crate::device::Device;
use crate::failure::Failure;
use crate::module::{Libraries, libraries};
use crate::shader::{self, CodeReader, PipelineContext, ShaderSet, Translated};
use crate::stages;
use crate::vulkan::{self, Chain};

type Groups<'a> = vk::GraphicsPipelineShaderGroupsCreateInfoNV<'a>;

/// A copy of the application's create info. It holds no pointer into itself: the structures for
/// the next layer exist only during [`with_create_infos`](Self::with_create_infos).
pub struct PipelineCopy<'a, P> {
    info: P,
    chain: Chain<'a>,
    /// The pipeline's own stages, then those of each NV shader group.
    stages: Vec<StageCopy<'a>>,
    /// Which of the stages run together, in the same order, and the state that they share.
    lists: Vec<(Range<usize>, PipelineContext)>,
    groups: Vec<vk::GraphicsShaderGroupCreateInfoNV<'a>>,
    /// Those that are chained to the pipeline.
    libraries: Option<Libraries>,
    /// What `info` points to in place of the application's state.
    pixel_state: PixelState<'a>,
}

pub unsafe fn flags_of<'a>(mut info: impl PipelineInfo<'a>) -> Flags {
    let common = info.common();
    // SAFETY: a valid create info has a valid chain.
    flags::effective(*common.flags, &unsafe { Chain::new(*common.p_next) })
}

impl<'a, P: PipelineInfo<'a>> PipelineCopy<'a, P> {
    /// # Safety
    /// `info` follows Vulkan's valid usage for `'a`.
    pub unsafe fn read(reader: &mut CodeReader, mut info: P) -> Result<Self, Failure> {
        let (device, mut stages, mut lists) = (reader.device, Vec::new(), Vec::new());
        // SAFETY: a valid create info has a valid chain, stages and groups.
        unsafe {
            let mut chain = Chain::new(*info.common().p_next);
            let libraries = libraries::take(&mut chain, |it| device.library(it)).transpose()?;
            let groups = chain.find::<Groups>().unwrap_or_default();
            let groups = vulkan::slice(groups.p_groups, groups.group_count as usize).to_vec();
            let of_groups = groups.iter().map(|it| vulkan::slice(it.p_stages, it.stage_count as _));
            for list in [info.stages(&chain)].into_iter().chain(of_groups) {
                let range = stages.len()..stages.len() + list.len();
                for &stage in list {
                    stages.push(StageCopy::read(reader, stage)?);
                }
                let context = match has_dxil(&stages[range.clone()]) {
                    true => info.context(device, &chain, stage_flags(&stages[range.clone()])),
                    false => PipelineContext::default(),
                };
                lists.push((range, context));
            }
            if has_dxil(&stages[lists[0].0.end..]) && !chain.can_edit(Groups::STRUCTURE_TYPE) {
                return Err(Failure::Invalid(
                    "shader groups with DXIL follow a structure that Ferry does not know; put \
                     VkGraphicsPipelineShaderGroupsCreateInfoNV first in its chain"
                        .into(),
                ));
            }
            Ok(Self {
                info,
                chain,
                stages,
                lists,
                groups,
                libraries,
                pixel_state: PixelState::default(),
            })
        }
    }

    /// Whether the application's own structure will not do.
    pub fn is_changed(&self) -> bool {
        self.libraries.is_some() || self.stages.iter().any(StageCopy::is_changed)
    }

    pub fn shaders(&self, device: &Device, may_compile: bool) -> Result<ShaderSet, Failure> {
        let mut shaders = Vec::new();
        let handle = { self.info }.common().layout;
        let root_signature = device.bindings.of_layout(handle);
        let layout = device.layouts.pipelines.get(&handle).map(|it| (handle, it.clone()));
        let code = self.stages.iter().filter_map(|stage| stage.given.dxil.as_ref());
        let of_stages = code.filter(|dxil| dxil.is_library()).map(|dxil| &dxil.blob);
        let chained = self.libraries.iter().flat_map(|set| set.blobs());
        let libraries = Libraries::new(chained.chain(of_stages).cloned().collect());
        for (range, shared) in &self.lists {
            let all = stage_flags(&self.stages[range.clone()]);
            let list = self.stages[range.clone()].iter().map(|stage| &stage.given);
            for stage in list.clone() {
                let context = PipelineContext {
                    feeds_rasterizer: stages::feeds_rasterizer(stage.flag, all),
                    previous_stage: shader::previous_stage(stage.flag, list.clone()),
                    root_signature: root_signature.clone(),
                    spirv_neighbours: shader::spirv_neighbours(stage.flag, list.clone()),
                    layout: layout.clone(),
                    libraries: libraries.clone(),
                    ..shared.clone()
                };
                shaders.push(stage.shader(device, context)?);
            }
        }
        Ok(ShaderSet { shaders, may_compile })
    }

    /// Puts in the translations of its [`shaders`](Self::shaders).
    pub fn with_spirv(
        mut self,
        device: &'a Device,
        translations: Vec<Option<Translated>>,
        allocator: Option<&'a vk::AllocationCallbacks<'a>>,
    ) -> Result<Self, Failure> {
        let mut own = translations[self.lists[0].0.clone()].iter().flatten();
        if let Some(pixel) = own.find(|it| it.writes_coverage() || it.writes_depth()) {
            // SAFETY: `read` was given a valid create info, and `self` keeps the result beside it.
            self.pixel_state = unsafe { self.info.fit_pixel_shader(device, &self.chain, pixel) };
        }
        for (stage, translated) in self.stages.iter_mut().zip(translations) {
            if let Some(translated) = translated {
                stage.replace(device, translated, &self.chain, allocator)?;
            }
        }
        Ok(self)
    }

    /// Follows a base pipeline to its place among the create infos that go down, if it has one.
    pub fn rebase(&mut self, new_index: impl FnOnce(usize) -> Option<usize>) {
        let common = self.info.common();
        let is_derivative =
            flags::effective(*common.flags, &self.chain).contains(Flags::DERIVATIVE);
        let (true, Ok(base)) = (is_derivative, usize::try_from(*common.base_index)) else { return };
        if let Some(moved) = new_index(base) {
            *common.base_index = moved as i32;
            return;
        }
        // Deriving is only a hint, so the pipeline is still made when its base is not.
        *common.base_index = -1;
        *common.flags &= !Flags::DERIVATIVE;
        self.chain.edit(|wide: &mut vk::PipelineCreateFlags2CreateInfoKHR| {
            wide.flags &= !vk::PipelineCreateFlags2KHR::DERIVATIVE;
        });
    }

    /// Calls `work` with an array of one create info for each pipeline, valid during the call.
    pub fn with_create_infos<R>(pipelines: &[Self], work: impl FnOnce(*const P) -> R) -> R {
        // What a create info points to is on the heap, so moving its owner here leaves it in place.
        let mut owners = Vec::new();
        let mut infos = Vec::new();
        for pipeline in pipelines {
            let stages: Vec<_> = pipeline.stages.iter().map(StageCopy::info).collect();
            let (own, of_groups) = (pipeline.lists[0].0.clone(), &pipeline.lists[1..]);
            let (mut info, mut chain) = (pipeline.info, pipeline.chain.fork());
            let mut groups = pipeline.groups.clone();
            for (group, (range, _)) in groups.iter_mut().zip(of_groups) {
                group.p_stages = stages[range.clone()].as_ptr();
            }
            // SAFETY: `owners` keeps the stages and the groups until `work` has returned.
            unsafe {
                info.set_stages(&stages[own]);
                chain.edit_pointers(|it: &mut Groups| it.p_groups = groups.as_ptr());
            }
            *info.common().p_next = chain.first();
            infos.push(info);
            owners.push((stages, groups, chain));
        }
        work(infos.as_ptr())
    }
}

fn has_dxil(stages: &[StageCopy]) -> bool {
    stages.iter().any(|stage| stage.given.dxil.is_some())
}

fn stage_flags(stages: &[StageCopy]) -> vk::ShaderStageFlags {
    stages.iter().fold(Default::default(), |all, stage| all | stage.given.flag)
}
