//! What wave operations and `WaveSize` ask of the device and the pipeline.

use crate::analysis::Usage;
use crate::device_limit::Limit;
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
    let offered = preferred.into_iter().chain(allowed);
    let threads: u32 = entry.threads.map_or(0, |threads| threads.iter().product());
    let can_require = |facts: &mut Facts| {
        facts.has(Feature::SubgroupSizeControl)
            && facts.check(Question::CanSetSubgroupSizeIn, stage as u32)
    };
    let mut largest = None;
    for size in offered {
        if facts.check(Question::RunsSubgroupSize, size) {
            largest = largest.max(Some(size));
            if can_require(facts) && facts.fits(Limit::Subgroups, threads.div_ceil(size)) {
                program.require(Feature::SubgroupSizeControl);
                return Ok(Some(size));
            }
        }
    }
    if let Some(size) = largest {
        // Where every size of the device will do, none has to be required.
        if ![min / 2, max * 2].into_iter().any(|it| facts.check(Question::RunsSubgroupSize, it)) {
            return Ok(None);
        } else if can_require(facts) {
            let what = format!("subgroups for {threads} threads at WaveSize({size})");
            facts.need(Limit::Subgroups, threads.div_ceil(size), &what)?;
        }
    }
    let limits = facts.limits_for_message();
    let range = |least: u32, most: u32, separator: &str| {
        if least == most { least.to_string() } else { format!("{least}{separator}{most}") }
    };
    let (wanted, offered) =
        (range(min, max, ", "), range(limits.min_subgroup_size, limits.max_subgroup_size, " to "));
    let hitch =
        if largest.is_some() { ", and cannot be held to one size in this stage" } else { "" };
    Err(Error::DeviceLimit(format!(
        "WaveSize({wanted}) is required, but this device runs subgroups of {offered}{hitch}"
    ))
    .into())
}

#[cfg(test)]
mod tests {
    use crate::passes::testing::PassTest;

    #[test]
    fn a_range_takes_a_size_whose_subgroups_fit() {
        let input = "threads [1024, 1, 1] \n wave_size {min=8 max=32} \n return";
        let test = |limit| PassTest::new("modes").limit("maxComputeWorkgroupSubgroups", limit);
        assert_eq!(
            [128, 64, 32].map(|limit| test(limit).subgroup_size(input)),
            [8, 16, 32].map(Some)
        );
        test(31).check_error(input, "32 subgroups for 1024 threads at WaveSize(32)");
        let eight = test(31)
            .target(|it| (it.limits.min_subgroup_size, it.limits.max_subgroup_size) = (8, 8));
        assert_eq!(eight.subgroup_size(input), None);
    }
}
