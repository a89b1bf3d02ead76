//! What wave operations and `WaveSize` ask of the device and the pipeline.

use crate::analysis::Usage;
use crate::error::Result;
use crate::facts::{Facts, Question};
use crate::ir::{Class, ExecutionMode as Mode, Program};
use crate::shader::EntryPoint;
use crate::{Error, Feature, Stage, WaveSize};

fn vulkan_stage(entry: &EntryPoint) -> Stage {
    if entry.stage == Stage::Node { Stage::Compute } else { entry.stage }
}

pub(super) fn allow_operations(
    program: &mut Program,
    entry: &EntryPoint,
    usage: &Usage,
    facts: &mut Facts,
) -> Result<()> {
    let stage = vulkan_stage(entry);
    if !(usage.has_class(Class::Wave) || usage.has_class(Class::Quad)) {
        return Ok(());
    }
    if !facts.check(Question::HasSubgroupOpsIn, stage as u32) {
        let cause = format!(
            "the shader uses wave operations, but this device's subgroupSupportedStages lacks the {stage} stage"
        );
        return Err(Error::DeviceLimit(cause).into());
    }
    // A ray stage may change its wave at any call, so Vulkan forbids the mode there.
    if !stage.is_ray_tracing() && facts.has(Feature::MaximalReconvergence) {
        program.require(Feature::MaximalReconvergence);
        program.extension("SPV_KHR_maximal_reconvergence");
        program.mode(Mode::MaximallyReconvergesKHR, &[]);
    }
    Ok(())
}

/// The size that the pipeline must require, if it has to.
pub(super) fn choose_size(
    program: &mut Program,
    entry: &EntryPoint,
    facts: &mut Facts,
) -> Result<Option<u32>> {
    let Some(WaveSize { min, max, preferred }) = entry.wave_size else {
        return Ok(None);
    };
    let stage = vulkan_stage(entry);
    let allowed = [4, 8, 16, 32, 64, 128].into_iter().filter(|size| (min..=max).contains(size));
    let size = preferred
        .into_iter()
        .chain(allowed)
        .find(|&size| facts.check(Question::RunsSubgroupSize, size));
    if let Some(size) = size {
        if facts.has(Feature::SubgroupSizeControl)
            && facts.check(Question::CanSetSubgroupSizeIn, stage as u32)
        {
            program.require(Feature::SubgroupSizeControl);
            return Ok(Some(size));
        } else if ![min / 2, max * 2]
            .into_iter()
            .any(|other| facts.check(Question::RunsSubgroupSize, other))
        {
            return Ok(None);
        }
    }
    let limits = facts.limits_for_message();
    let range = |least: u32, most: u32, separator: &str| {
        if least == most { least.to_string() } else { format!("{least}{separator}{most}") }
    };
    let (wanted, offered) =
        (range(min, max, ", "), range(limits.min_subgroup_size, limits.max_subgroup_size, " to "));
    let hitch = if size.is_some() { ", and cannot be held to one size in this stage" } else { "" };
    Err(Error::DeviceLimit(format!(
        "WaveSize({wanted}) is required, but this device runs subgroups of {offered}{hitch}"
    ))
    .into())
}
