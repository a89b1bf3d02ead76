//! What it costs to create compute pipelines, in the driver and in the layer.

mod driver;
mod job;
mod layer;
mod shader;

pub use job::serve_parent;

use crate::Measurement;
use crate::prepared::{self, Folder};
use anyhow::{Context, Result};
use ferry_harness::batch::files_under;
use job::{Job, Outcome};
use shader::Shader;
use std::path::Path;

/// What Vulkan promises of `maxBoundDescriptorSets`.
const MAX_SETS: u32 = 4;

pub fn report(
    folders: &[Folder],
    rounds: usize,
    wants: impl Fn(Measurement) -> bool,
) -> Result<()> {
    let mut all_blobs = Vec::new();
    for folder in folders {
        let dump = tempfile::tempdir()?;
        let set = Set::new(folder, dump.path())?;
        println!(
            "\n{}: {} compute shaders that all translate",
            prepared::stem(&folder.path),
            set.blobs.len()
        );
        if set.blobs.is_empty() {
            continue;
        }
        if wants(Measurement::Driver) || wants(Measurement::Layer) {
            let compared =
                if wants(Measurement::Driver) { &set.spirv[..] } else { &set.spirv[..1] };
            let times = driver::measure(compared, rounds)?;
            if wants(Measurement::Driver) {
                driver::print(&folder.makers(), &set.blobs, &times);
            }
            if wants(Measurement::Layer) {
                layer::report_pipelines(&set.blobs, &times[0], rounds)?;
            }
        }
        all_blobs.extend(set.blobs);
    }
    if wants(Measurement::Pool) { layer::report_pool(&all_blobs, rounds) } else { Ok(()) }
}

/// The compute shaders of a folder that every maker has SPIR-V for.
struct Set {
    blobs: Vec<Shader>,
    /// For each maker, its SPIR-V of each blob.
    spirv: Vec<Vec<Shader>>,
}

impl Set {
    /// Ferry's SPIR-V is what the layer makes for this device, and saves in `dump`.
    fn new(folder: &Folder, dump: &Path) -> Result<Self> {
        let paths = files_under(&folder.path, &["dxil"])?;
        let blobs = paths.iter().filter_map(|path| Shader::from_dxil(path).ok());
        let blobs: Vec<Shader> = blobs.filter(|blob| blob.set_count() <= MAX_SETS).collect();
        let outcome = Job::HandOver.run(&blobs, &[("FERRY_DUMP_DIR", dump.as_ref())])?;
        let dumped = files_under(dump, &["spv"])?;

        let mut set = Self { blobs: Vec::new(), spirv: vec![Vec::new(); folder.makers().len()] };
        for (blob, _) in
            blobs.into_iter().zip(&outcome.passes[0]).filter(|(_, time)| time.is_some())
        {
            let hash = ferry_cache::Blob::new(&prepared::read(&blob.path)?)?.hash().short();
            let own = dumped.iter().find(|path| prepared::stem(path).starts_with(&hash));
            let own =
                own.with_context(|| format!("the layer saved no SPIR-V of {:?}", blob.path))?;
            let name = prepared::stem(&blob.path);
            let rivals =
                folder.rivals.iter().map(|rival| prepared::file(&folder.path, &name, rival));
            let all = [own.clone()].into_iter().chain(rivals).map(|path| Shader::from_spirv(&path));
            if let Ok(all) = all.collect::<Result<Vec<_>>>() {
                set.spirv.iter_mut().zip(all).for_each(|(column, shader)| column.push(shader));
                set.blobs.push(blob);
            }
        }
        Ok(set)
    }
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
