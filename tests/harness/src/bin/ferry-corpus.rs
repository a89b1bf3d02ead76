//! Translates and validates folders of DXIL blobs, and reports what fails and why.

use anyhow::{Context, Result, ensure};
use clap::Parser;
use ferry_cache::Validator;
use ferry_harness::batch::{ByCause, files_under, parallel_map};
use ferry_harness::corpus::{self, Entry, Verdict};
use ferry_harness::say;
use ferry_translator::{Options, Target};
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

/// Translates and validates every entry point of every blob. Exits with 1 if any fails.
#[derive(Parser)]
struct Arguments {
    /// Blobs, or folders to search for *.dxil, *.dxbc, *.cso and *.bc
    #[arg(required = true)]
    paths: Vec<PathBuf>,
    /// Translate for a device with every feature, rather than the default target
    #[arg(long)]
    all_features: bool,
    /// Write the SPIR-V that the validator refuses into this folder
    #[arg(long, value_name = "DIR")]
    failures: Option<PathBuf>,
    /// How many blobs to name for each cause
    #[arg(long, value_name = "N", default_value_t = 3)]
    show: usize,
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N")]
    jobs: Option<usize>,
}

#[derive(Default)]
struct Counts {
    entries: usize,
    translated: usize,
    valid: usize,
}

impl Counts {
    fn add(&mut self, verdict: &Verdict) {
        self.entries += 1;
        self.translated += usize::from(!matches!(verdict, Verdict::Untranslated { .. }));
        self.valid += usize::from(matches!(verdict, Verdict::Valid));
    }

    fn print(&self, label: &str) {
        let Self { entries, translated, valid } = self;
        say!("{label:16}{entries:8}{translated:12}{valid:8}{:8}", entries - valid);
    }
}

fn main() -> Result<ExitCode> {
    let arguments = Arguments::parse();
    let mut files = Vec::new();
    for path in &arguments.paths {
        files.extend(files_under(path, &["dxil", "dxbc", "cso", "bc"])?);
    }
    ensure!(!files.is_empty(), "there are no blobs in {:?}", arguments.paths);
    let validator = Validator::load()?;
    let target = if arguments.all_features { corpus::all_features() } else { Target::default() };

    corpus::record_panic_places();
    let results = parallel_map(&files, arguments.jobs, |file| {
        let blob = fs::read(file).with_context(|| format!("cannot read {}", file.display()))?;
        Ok(corpus::check_blob(&blob, &Options::default(), &target, &validator))
    });
    drop(std::panic::take_hook());
    let blobs: Vec<_> =
        files.into_iter().zip(results.into_iter().collect::<Result<Vec<_>>>()?).collect();

    if let Some(folder) = &arguments.failures {
        write_invalid_modules(&blobs, folder)?;
    }
    Ok(if report(&blobs, arguments.show) { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Prints causes and counts. True if everything is valid.
fn report(blobs: &[(PathBuf, Vec<Entry>)], shown: usize) -> bool {
    let mut causes = ByCause::default();
    causes.shown = Some(shown);
    let mut stages = BTreeMap::<String, Counts>::new();
    let mut total = Counts::default();
    for (file, entries) in blobs {
        for Entry { name, stage, verdict } in entries {
            let stage = stage.map_or("(not parsed)".into(), |stage| stage.to_string());
            stages.entry(stage).or_default().add(verdict);
            total.add(verdict);
            if let Some(cause) = verdict.cause() {
                causes.add(cause, format!("{} {}", file.display(), name.escape_debug()));
            }
        }
    }
    say!("{causes}");
    say!("{:16}{:>8}{:>12}{:>8}{:>8}", "stage", "entries", "translated", "valid", "failed");
    stages.iter().for_each(|(stage, counts)| counts.print(stage));
    total.print("all");

    let is_valid = |entry: &Entry| entry.verdict.cause().is_none();
    let empty = blobs.iter().filter(|(_, entries)| entries.is_empty()).count();
    let valid = blobs.iter().filter(|(_, entries)| entries.iter().all(is_valid)).count() - empty;
    let failed = blobs.len() - valid - empty;
    say!("\n{} blobs: {valid} valid, {failed} failed, {empty} without entry points", blobs.len());
    failed == 0
}

fn write_invalid_modules(blobs: &[(PathBuf, Vec<Entry>)], folder: &Path) -> Result<()> {
    fs::create_dir_all(folder)?;
    for (file, entries) in blobs {
        for entry in entries {
            let Verdict::Invalid { words, .. } = &entry.verdict else { continue };
            // The parent's name tells apart builds of one shader with different flags.
            let parent = file.parent().and_then(Path::file_name).unwrap_or_default();
            let stem = file.file_stem().unwrap_or_default();
            let name = format!("{}-{}-{:.60}", parent.display(), stem.display(), entry.name);
            let name = name.replace(|c: char| !c.is_alphanumeric() && !"-._".contains(c), "_");
            let bytes: Vec<u8> = words.iter().flat_map(|word| word.to_le_bytes()).collect();
            fs::write(folder.join(name + ".spv"), bytes)?;
        }
    }
    Ok(())
}
