//! The check of a test that the device cannot run.

use super::NotApplicable;
use super::messages::Refused;
use crate::corpus;
use crate::execute::Code;
use crate::spec::{Options, Pipeline, Stage};
use anyhow::{Result, anyhow, bail, ensure};
use ash::vk;
use ferry_cache::Validator;
use ferry_translator::Target;

/// Translates each shader for the default target and for one with every feature, and validates.
pub fn validate(pipeline: &Pipeline, code: &[Code]) -> Result<()> {
    if pipeline.has_own_layout() {
        bail!(NotApplicable("root signatures and explicit tables need the device".into()));
    }
    if pipeline.traces_rays() && (code.len() > 1 || pipeline.expected_error.is_some()) {
        bail!(NotApplicable("only the device links a ray-tracing pipeline".into()));
    }
    let validator = Validator::load().map_err(|error| anyhow!(NotApplicable(error.to_string())))?;
    let options = pipeline.options.as_ref().map(Options::for_translator).unwrap_or_default();
    let blobs = pipeline.blob_indices().map(|index| &code[index]);
    let mut shaders: Vec<_> = pipeline.shaders.iter().map(|it| it.stage).zip(blobs).collect();
    shaders.sort_by_key(|&(stage, _)| stage);
    for mut target in [Target::default(), corpus::all_features()] {
        target.pipeline.draws_points =
            pipeline.bindings.topology() == vk::PrimitiveTopology::POINT_LIST;
        target.pipeline.dual_source_blending = pipeline.raster.blends_two_sources();
        target.pipeline.sample_count = Some(pipeline.samples());
        for (index, (_, code)) in shaders.iter().enumerate() {
            let next = shaders.get(index + 1);
            target.pipeline.feeds_rasterizer = next.is_none_or(|&(stage, _)| stage == Stage::Pixel);
            let entries = corpus::check_blob(&code.dxil, &options, &target, &validator);
            ensure!(!entries.is_empty(), "a blob has no entry point");
            if let Some(cause) = entries.iter().find_map(|entry| entry.verdict.cause()) {
                bail!(Refused(cause.into()));
            }
            target.pipeline.previous_stage = ferry_translator::inspect(&code.dxil).ok();
        }
    }
    Ok(())
}
