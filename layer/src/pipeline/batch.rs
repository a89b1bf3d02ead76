//! Vulkan's rules for commands that create several pipelines.

use ash::vk::{self, PipelineCreateFlags as Flags};

use super::copy::{PipelineCopy, flags_of};
use super::kinds::PipelineInfo;
use super::spread;
use crate::device::Device;
use crate::failure::{Failure, worse};
use crate::shader::{CodeReader, translate_all};

type Allocator<'a> = Option<&'a vk::AllocationCallbacks<'a>>;

/// Creates pipelines by `create`, which may be [called on several threads](spread), and gets those that Ferry did not refuse.
///
/// `create` gets one create info for each handle. Its last argument is true if they are the
/// application's own; otherwise they last only for the call. `pipelines` must hold null handles.
pub unsafe fn create_all<'a, P: PipelineInfo<'a>>(
    device: &'a Device,
    cache: vk::PipelineCache,
    infos: &[P],
    allocator: Allocator<'a>,
    pipelines: &mut [vk::Pipeline],
    create: impl Fn(*const P, &mut [vk::Pipeline], bool) -> vk::Result,
) -> vk::Result {
    let mut reader = CodeReader::new(device);
    // SAFETY: the application's create infos are valid until its command returns.
    let read = |&info| unsafe { (PipelineCopy::read(&mut reader, info), flags_of(info)) };
    let (copies, flags): (Vec<_>, Vec<_>) = infos.iter().map(read).unzip();
    if copies.iter().all(|copy| copy.as_ref().is_ok_and(|copy| !copy.is_changed())) {
        return create(infos.as_ptr(), pipelines, true);
    }

    let may_compile =
        |index: usize| !flags[index].contains(Flags::FAIL_ON_PIPELINE_COMPILE_REQUIRED);
    let mut result = vk::Result::SUCCESS;
    let (mut places, mut accepted) = (Vec::new(), Vec::new());
    for (index, copy) in translate(device, copies, may_compile, allocator).into_iter().enumerate() {
        match copy {
            Ok(mut copy) => {
                copy.rebase(|base| places.binary_search(&base).ok());
                places.push(index);
                accepted.push(copy);
            }
            Err(failure) => {
                result = worse(result, failure.report(&device.reporter, P::ON_INVALID));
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
    let below = PipelineCopy::with_create_infos(&accepted, |infos| {
        let create = |infos, out: &mut [vk::Pipeline]| create(infos, out, false);
        // SAFETY: the copies are as valid as the application's create infos.
        unsafe { spread::create(device, cache, allocator.is_some(), infos, &mut created, create) }
    });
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
    ask: impl FnOnce(*const P) -> R,
) -> Result<R, Failure> {
    // SAFETY: the application's create infos are valid until its command returns.
    let copy = unsafe { PipelineCopy::read(&mut CodeReader::new(device), *info) }?;
    if !copy.is_changed() {
        return Ok(ask(info));
    }
    let copy = translate(device, vec![Ok(copy)], |_| true, allocator).remove(0)?;
    Ok(PipelineCopy::with_create_infos(&[copy], ask))
}

fn translate<'a, P: PipelineInfo<'a>>(
    device: &'a Device,
    copies: Vec<Result<PipelineCopy<'a, P>, Failure>>,
    may_compile: impl Fn(usize) -> bool,
    allocator: Allocator<'a>,
) -> Vec<Result<PipelineCopy<'a, P>, Failure>> {
    let sets = copies.iter().enumerate().map(|(index, copy)| {
        copy.as_ref().map_err(Failure::clone)?.shaders(device, may_compile(index))
    });
    let translations = translate_all(device, sets.collect());
    let translated = copies.into_iter().zip(translations);
    translated.map(|(copy, spirv)| copy?.with_spirv(device, spirv?, allocator)).collect()
}
