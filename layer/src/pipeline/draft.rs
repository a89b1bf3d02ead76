//! One pipeline's create info on its way down.

use std::ops::Range;

use ash::vk::{self, PipelineCreateFlags as Flags};

use super::kinds::{self, PipelineInfo};
use super::stage::StageDraft;
use crate::device::Device;
use crate::shader::{self, Libraries, Order, Refusal, Sources, Surroundings, Translated};
use crate::vulkan::{self, Chain};

type Groups<'a> = vk::GraphicsPipelineShaderGroupsCreateInfoNV<'a>;

/// A copy of the application's create info, and all that it comes to point to.
pub struct Draft<'a, P> {
    info: P,
    chain: Chain<'a>,
    /// The pipeline's own stages, then those of each NV shader group.
    stages: Vec<StageDraft<'a>>,
    /// Which of the stages run together, in the same order.
    lists: Vec<Range<usize>>,
    groups: Vec<vk::GraphicsShaderGroupCreateInfoNV<'a>>,
    /// Those that are chained to the pipeline.
    libraries: Option<Libraries>,
    stage_infos: Vec<vk::PipelineShaderStageCreateInfo<'a>>,
}

/// The flags of a valid create info.
pub unsafe fn flags_of<'a>(mut info: impl PipelineInfo<'a>) -> Flags {
    let common = info.common();
    // SAFETY: the caller's promise.
    kinds::flags(*common.flags, &unsafe { Chain::new(*common.p_next) })
}

impl<'a, P: PipelineInfo<'a>> Draft<'a, P> {
    pub unsafe fn read(sources: &mut Sources, mut info: P) -> Result<Self, Refusal> {
        let (mut stages, mut lists) = (Vec::new(), Vec::new());
        // SAFETY: the caller's promise.
        unsafe {
            let mut chain = Chain::new(*info.common().p_next);
            let libraries = chain.take().map(|it| shader::read_libraries(sources.device, &it));
            let libraries = libraries.transpose()?;
            let groups = chain.find::<Groups>().unwrap_or_default();
            let groups = vulkan::slice(groups.p_groups, groups.group_count as usize).to_vec();
            let of_groups = groups.iter().map(|it| vulkan::slice(it.p_stages, it.stage_count as _));
            for list in [info.stages(&chain)].into_iter().chain(of_groups) {
                lists.push(stages.len()..stages.len() + list.len());
                for &stage in list {
                    stages.push(StageDraft::read(sources, stage)?);
                }
            }
            Ok(Self { info, chain, stages, lists, groups, libraries, stage_infos: Vec::new() })
        }
    }

    /// Whether the application's own structure will not do.
    pub fn is_changed(&self) -> bool {
        self.libraries.is_some() || self.stages.iter().any(StageDraft::is_changed)
    }

    pub fn order(&self, device: &Device, may_compile: bool) -> Result<Order, Refusal> {
        let mut shaders = Vec::new();
        let layout = device.bindings.of_layout({ self.info }.common().layout);
        let code = self.stages.iter().filter_map(|stage| stage.given.dxil.as_ref());
        let of_stages = code.filter(|dxil| dxil.is_library()).map(|dxil| &dxil.blob);
        let chained = self.libraries.as_deref().unwrap_or_default();
        let libraries: Libraries = shader::distinct(chained.iter().chain(of_stages)).collect();
        for list in &self.lists {
            let stages = self.stages[list.clone()].iter().map(|stage| &stage.given);
            let all = stages.clone().fold(Default::default(), |all, stage| all | stage.flag);
            let shared = match stages.clone().any(|stage| stage.dxil.is_some()) {
                // SAFETY: the create info was valid when it was read.
                true => unsafe { self.info.surroundings(device, &self.chain, all) },
                false => Surroundings::default(),
            };
            for stage in stages.clone() {
                let surroundings = Surroundings {
                    feeds_rasterizer: shader::feeds_rasterizer(stage.flag, all),
                    previous_stage: shader::previous_stage(stage.flag, stages.clone()),
                    layout: layout.clone(),
                    libraries: libraries.clone(),
                    ..shared
                };
                shaders.push(stage.shader(device, surroundings)?);
            }
        }
        Ok(Order { shaders, may_compile })
    }

    /// Puts in the answer to [`order`](Self::order).
    pub fn fill(
        &mut self,
        device: &'a Device,
        translations: Vec<Option<Translated>>,
        allocator: Option<&'a vk::AllocationCallbacks<'a>>,
    ) -> Result<(), Refusal> {
        for (stage, translated) in self.stages.iter_mut().zip(translations) {
            if let Some(translated) = translated {
                stage.replace(device, translated, &self.chain, allocator)?;
            }
        }
        self.stage_infos = self.stages.iter().map(StageDraft::info).collect();
        self.info.set_stages(&self.stage_infos[self.lists[0].clone()]);

        let of_groups = &self.stages[self.lists[0].end..];
        if of_groups.iter().any(|stage| stage.given.dxil.is_some()) {
            for (group, list) in self.groups.iter_mut().zip(&self.lists[1..]) {
                group.p_stages = self.stage_infos[list.clone()].as_ptr();
            }
            if !self.chain.edit(|groups: &mut Groups| groups.p_groups = self.groups.as_ptr()) {
                return Err(Refusal::Fault(
                    "shader groups with DXIL follow a structure that Ferry does not know; put \
                     VkGraphicsPipelineShaderGroupsCreateInfoNV first in its chain"
                        .into(),
                ));
            }
        }
        Ok(())
    }

    /// Follows a base pipeline to its place among the create infos that go down, if it has one.
    pub fn rebase(&mut self, new_index: impl FnOnce(usize) -> Option<usize>) {
        let common = self.info.common();
        let is_derivative = kinds::flags(*common.flags, &self.chain).contains(Flags::DERIVATIVE);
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

    /// What goes down. It is valid while the draft lives.
    pub fn info(&self) -> P {
        let mut info = self.info;
        *info.common().p_next = self.chain.first();
        info
    }
}
