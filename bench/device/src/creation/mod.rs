//! What it costs to create compute pipelines through the layer.

mod job;
mod layer;

pub use job::serve_parent;

use crate::Measurement;
use crate::prepared;
use crate::shader::Shader;
use anyhow::{Context, Result};
use ferry_harness::batch::files_under;
use job::{Job, Outcome};
use std::collections::BTreeSet;
use std::path::Path;

/// What Vulkan promises of `maxBoundDescriptorSets`.
const MAX_SETS: u32 = 4;

pub fn report(prepared: &Path, rounds: usize, wants: impl Fn(Measurement) -> bool) -> Result<()> {
    let (files, mut all_blobs) = (files_under(prepared, &["dxil"])?, Vec::new());
    for folder in BTreeSet::from_iter(files.iter().filter_map(|file| file.parent())) {
        let dump = tempfile::tempdir()?;
        let (blobs, spirv) = compute_shaders(folder, dump.path())?;
        println!("\n{}: {} compute shaders", prepared::stem(folder), blobs.len());
        if !blobs.is_empty() && wants(Measurement::Layer) {
            layer::report_pipelines(&blobs, &spirv, rounds)?;
        }
        all_blobs.extend(blobs);
    }
    if wants(Measurement::Batch) {
        layer::report_spreading(&all_blobs, rounds)?;
    }
    if wants(Measurement::Pool) { layer::report_pool(&all_blobs, rounds) } else { Ok(()) }
}

/// The blobs that the layer takes, and what it makes of each for this device and saves in `dump`.
fn compute_shaders(folder: &Path, dump: &Path) -> Result<(Vec<Shader>, Vec<Shader>)> {
    let paths = files_under(folder, &["dxil"])?;
    let blobs = paths.iter().filter_map(|path| Shader::from_dxil(path).ok());
    let blobs: Vec<Shader> = blobs.filter(|blob| blob.set_count() <= MAX_SETS).collect();
    let outcome = Job::HandOver.run(&blobs, &[("FERRY_DUMP_DIR", dump.as_ref())])?;
    let dumped = files_under(dump, &["spv"])?;

    let mut pairs = Vec::new();
    for (blob, _) in blobs.into_iter().zip(&outcome.passes[0]).filter(|(_, time)| time.is_some()) {
        let hash = ferry_cache::Blob::new(&prepared::read(&blob.path)?)?.hash().short();
        let own = dumped.iter().find(|path| prepared::stem(path).starts_with(&hash));
        let own = own.with_context(|| format!("the layer saved no SPIR-V of {:?}", blob.path))?;
        pairs.extend(Shader::from_spirv(own).map(|spirv| (blob, spirv)));
    }
    Ok(pairs.into_iter().unzip())
}

/// The least seconds of each call in one pass of several runs of a job.
fn best(outcomes: &[Outcome], pass: usize) -> Result<Vec<f64>> {
    let mut best = vec![f64::INFINITY; outcomes[0].passes[pass].len()];
    for outcome in outcomes {
        for (best, seconds) in best.iter_mut().zip(&outcome.passes[pass]) {
            *best = best.min(seconds.context("the layer refused a shader that it took before")?);
        }
    }
    Ok(best)
}
