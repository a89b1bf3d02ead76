//! What a driver's compiler makes of Ferry's SPIR-V and of dxil-spirv's, and how long it takes.

mod bindings;
mod pipeline;
mod report;
mod worker;

pub use worker::serve_parent;

use crate::shader::Shader;
use crate::{gpu, prepared};
use anyhow::{Result, ensure};
use bindings::Bindings;
use ferry_cache::Hash;
use ferry_harness::batch::files_under;
use ferry_harness::gpu::Instance;
use ferry_translator::{Stage, Target};
use pipeline::{Capture, Compiled};
use std::fs;
use std::path::{Path, PathBuf};
use worker::Outcome;

#[derive(clap::Args)]
pub struct Settings {
    /// Also lists every shader
    #[arg(long)]
    each: bool,
    /// The ways to bind
    #[arg(long, value_delimiter = ',', default_value = "plain,root")]
    bindings: Vec<Bindings>,
    /// Takes a compile time as the best of this many. 0 measures none
    #[arg(long, default_value_t = 3)]
    rounds: usize,
    /// Takes only blobs with this in their path
    #[arg(long, default_value = "")]
    filter: String,
    /// Leaves out blobs with one of these in their path
    #[arg(long, value_delimiter = ',')]
    skip: Vec<String>,
    /// Keeps Ferry's SPIR-V and the driver's statistics here, and reuses the statistics
    #[arg(long, value_name = "DIR")]
    keep: Option<PathBuf>,
    /// Also keeps the driver's machine code, or a pipeline cache where the driver shows none
    #[arg(long, requires = "keep")]
    code: bool,
}

/// One entry point.
struct Subject {
    name: String,
    /// Ferry's, and then dxil-spirv's if there is one.
    shaders: Vec<Shader>,
    /// The seconds that each takes to translate, if they were recorded.
    translation: Option<[f64; 2]>,
    /// For each shader.
    compiled: Vec<Compiled>,
}

/// Fails if the driver cannot compile what Ferry made.
pub fn report(instance: &Instance, folder: &Path, settings: &Settings) -> Result<()> {
    let (scratch, target) = (tempfile::tempdir()?, gpu::target(instance)?);
    let out = settings.keep.as_deref().unwrap_or(scratch.path());
    fs::create_dir_all(out.join("statistics"))?;
    let mut blobs = files_under(folder, &["dxil", "dxbc"])?;
    blobs.retain(|path| path.to_string_lossy().contains(&settings.filter));
    blobs.retain(|path| !settings.skip.iter().any(|part| path.to_string_lossy().contains(part)));
    let mut faults = Vec::new();
    for &bindings in &settings.bindings {
        let (mut subjects, mut left_out) = (Vec::new(), Vec::new());
        for blob in &blobs {
            let name = blob.strip_prefix(folder)?.with_extension("");
            let name = name.to_string_lossy().replace('/', ".");
            match Subject::all_of(blob, &name, &target, bindings, out) {
                Ok(entry_points) => subjects.extend(entry_points),
                Err(why) => left_out.push(format!("{name}: {why}")),
            }
        }
        ensure!(!subjects.is_empty(), "no shader under {} translates", folder.display());
        let device = gpu::describe(instance);
        faults.extend(measure(&mut subjects, &device, out, settings)?);
        println!(
            "\n{}, by {}: {} shaders compiled, {} blobs left out",
            prepared::stem(folder),
            bindings.title(),
            subjects.len(),
            left_out.len()
        );
        if settings.each {
            left_out.iter().for_each(|why| println!("  left out {why}"));
        }
        report::print(&subjects, settings.each, settings.rounds > 0);
    }
    ensure!(faults.is_empty(), "the driver fails on Ferry's SPIR-V of\n{}", faults.join("\n"));
    Ok(())
}

impl Subject {
    fn all_of(
        blob: &Path,
        name: &str,
        target: &Target,
        bindings: Bindings,
        out: &Path,
    ) -> Result<Vec<Self>> {
        let (module, options) =
            (ferry_translator::parse(&prepared::read(blob)?)?, bindings.options());
        let is_alone = module.entry_points().count() == 1;
        let peer = format!("{}{}", prepared::peer_for(target.driver), bindings.suffix());
        let (peer, times) =
            (blob.with_extension(format!("{peer}.spv")), blob.with_extension("times"));
        let subject = |(number, (entry_point, stage)): (usize, (&str, Stage))| {
            let made = ferry_translator::translate(&[&module], entry_point, &options, target)?;
            let kind = blob.extension().unwrap_or_default().to_string_lossy();
            let name = if is_alone { name.into() } else { format!("{name}.{number}-{stage:?}") };
            let own = out.join(format!("{name}.{kind}{}.spv", bindings.suffix()));
            fs::write(&own, Vec::from_iter(made.words.iter().flat_map(|word| word.to_le_bytes())))?;
            let mut shaders = vec![Shader::new(&own, &made.words)?];
            ensure!(shaders[0].set_count() <= target.limits.descriptor_sets, "too many sets");
            shaders.extend(is_alone.then(|| Shader::from_spirv(&peer).ok()).flatten());
            shaders.iter_mut().for_each(|it| it.subgroup_size = made.required_subgroup_size);
            let translation = fs::read(&times).ok().and_then(|it| serde_json::from_slice(&it).ok());
            Ok(Self { name, shaders, translation, compiled: Vec::new() })
        };
        module.entry_points().enumerate().map(subject).collect()
    }
}

/// Drops the shaders on which the driver fails, and gives the causes for Ferry's.
fn measure(
    subjects: &mut Vec<Subject>,
    device: &str,
    out: &Path,
    settings: &Settings,
) -> Result<Vec<String>> {
    let shaders: Vec<&Shader> = subjects.iter().flat_map(|it| &it.shaders).collect();
    let mut outcomes = statistics(&shaders, device, out, settings.code)?.into_iter();
    let mut faults = Vec::new();
    subjects.retain_mut(|subject| {
        let own: Vec<Outcome> = outcomes.by_ref().take(subject.shaders.len()).collect();
        faults.extend(own[0].as_ref().err().map(|why| format!("{}: {why}", subject.name)));
        let untimed = |it: Outcome| Some(Compiled { seconds: f64::INFINITY, ..it.ok()? });
        subject.compiled = own.into_iter().map_while(untimed).collect();
        subject.shaders.truncate(subject.compiled.len());
        !subject.compiled.is_empty()
    });
    for _ in 0..settings.rounds {
        let of = |maker: usize| subjects.iter().filter_map(|it| it.shaders.get(maker)).collect();
        let outcomes = worker::compile_all(&[of(0), of(1)], Capture::Nothing)?;
        for (maker, outcomes) in outcomes.into_iter().enumerate() {
            let best = subjects.iter_mut().filter_map(|it| it.compiled.get_mut(maker));
            for (best, outcome) in best.zip(outcomes) {
                best.seconds = best.seconds.min(outcome.map_err(anyhow::Error::msg)?.seconds);
            }
        }
    }
    Ok(faults)
}

/// Compiles only what `out` has no record of.
fn statistics(shaders: &[&Shader], device: &str, out: &Path, code: bool) -> Result<Vec<Outcome>> {
    let file = |shader: &&Shader| {
        let setting = format!("{device} {code} {:?}", shader.subgroup_size).into_bytes();
        let key = Hash::of(&[prepared::read(&shader.path)?, setting].concat());
        Ok(out.join("statistics").join(key.to_string()))
    };
    let files = shaders.iter().map(file).collect::<Result<Vec<_>>>()?;
    let kept = |file| Some(Ok(serde_json::from_slice(&fs::read(file).ok()?).ok()?));
    let mut outcomes: Vec<Option<Outcome>> = files.iter().map(kept).collect();
    let missing: Vec<usize> = (0..shaders.len()).filter(|&at| outcomes[at].is_none()).collect();
    let capture = if code { Capture::Code } else { Capture::Statistics };
    let list = missing.iter().map(|&at| shaders[at]).collect();
    for (at, outcome) in missing.into_iter().zip(worker::compile_all(&[list], capture)?.remove(0)) {
        if let Ok(compiled) = &outcome {
            fs::write(&files[at], serde_json::to_vec(compiled)?)?;
        }
        outcomes[at] = Some(outcome);
    }
    let outcomes: Vec<Outcome> = outcomes.into_iter().flatten().collect();
    for (shader, outcome) in shaders.iter().zip(&outcomes).filter(|_| code) {
        let text = outcome.as_ref().map_or_else(|why| why, |compiled| &compiled.code);
        let name = prepared::stem(&shader.path);
        match outcome {
            Ok(it) if !it.cache.is_empty() => fs::write(out.join(name + ".cache"), &it.cache)?,
            _ => fs::write(out.join(name + ".txt"), text)?,
        }
    }
    Ok(outcomes)
}
