//! Vulkan's rules for commands that create several pipelines.

use ash::vk::{self, PipelineCreateFlags as Flags};

use super::PipelineInfo;
use super::draft::{Draft, flags_of};
use crate::device::Device;
use crate::shader::{Refusal, Sources, translate_all, worse};

type Allocator<'a> = Option<&'a vk::AllocationCallbacks<'a>>;

/// Creates pipelines by one call of `create`, which gets those that Ferry did not refuse.
///
/// Its last argument is true if the create infos are the application's own. Otherwise they last
/// only for the call. `pipelines` must hold null handles.
pub unsafe fn create_all<'a, P: PipelineInfo<'a>>(
    device: &'a Device,
    infos: &[P],
    allocator: Allocator<'a>,
    pipelines: &mut [vk::Pipeline],
    create: impl FnOnce(&[P], &mut [vk::Pipeline], bool) -> vk::Result,
) -> vk::Result {
    let mut sources = Sources::new(device);
    // SAFETY: the caller's promise.
    let read = |&info| unsafe { (Draft::read(&mut sources, info), flags_of(info)) };
    let (drafts, flags): (Vec<_>, Vec<_>) = infos.iter().map(read).unzip();
    if drafts.iter().all(|draft| draft.as_ref().is_ok_and(|draft| !draft.is_changed())) {
        return create(infos, pipelines, true);
    }

    let may_compile =
        |index: usize| !flags[index].contains(Flags::FAIL_ON_PIPELINE_COMPILE_REQUIRED);
    let mut result = vk::Result::SUCCESS;
    let (mut places, mut accepted) = (Vec::new(), Vec::new());
    for (index, draft) in translate(device, drafts, may_compile, allocator).into_iter().enumerate()
    {
        match draft {
            Ok(mut draft) => {
                draft.rebase(|base| places.binary_search(&base).ok());
                places.push(index);
                accepted.push(draft);
            }
            Err(refusal) => {
                result = worse(result, refusal.report(device, P::ON_FAULT));
                if flags[index].contains(Flags::EARLY_RETURN_ON_FAILURE) {
                    break;
                }
            }
        }
    }
    if accepted.is_empty() {
        return result;
    }

    let mut created = vec![vk::Pipeline::null(); accepted.len()];
    let infos: Vec<P> = accepted.iter().map(Draft::info).collect();
    let below = create(&infos, &mut created, false);
    for (place, pipeline) in places.into_iter().zip(created) {
        pipelines[place] = pipeline;
    }
    worse(below, result)
}

/// Lends the create info that would go down, to a command that only asks about a pipeline.
pub unsafe fn with_translated<'a, P: PipelineInfo<'a>, R>(
    device: &'a Device,
    info: &P,
    allocator: Allocator<'a>,
    ask: impl FnOnce(&P) -> R,
) -> Result<R, Refusal> {
    // SAFETY: the caller's promise.
    let draft = unsafe { Draft::read(&mut Sources::new(device), *info) }?;
    if !draft.is_changed() {
        return Ok(ask(info));
    }
    let draft = translate(device, vec![Ok(draft)], |_| true, allocator).remove(0)?;
    Ok(ask(&draft.info()))
}

fn translate<'a, P: PipelineInfo<'a>>(
    device: &'a Device,
    drafts: Vec<Result<Draft<'a, P>, Refusal>>,
    may_compile: impl Fn(usize) -> bool,
    allocator: Allocator<'a>,
) -> Vec<Result<Draft<'a, P>, Refusal>> {
    let orders = drafts.iter().enumerate().map(|(index, draft)| {
        draft.as_ref().map_err(Refusal::clone)?.order(device, may_compile(index))
    });
    let translations = translate_all(device, orders.collect());
    let filled = drafts.into_iter().zip(translations).map(|(draft, translations)| {
        let mut draft = draft?;
        draft.fill(device, translations?, allocator)?;
        Ok(draft)
    });
    filled.collect()
}
