//! The table for one folder of blobs.

use crate::measure::{self, Run, Subject};
use crate::translators::TRANSLATORS;
use anyhow::{Context, Result, ensure};
use ferry_cache::Validator;
use ferry_translator::{Feature, Features};
use std::path::{Path, PathBuf};

/// One translator's figures for one blob.
#[derive(Default)]
struct Figures {
    /// With the translators taking turns on the blob, so that each finds the caches cold.
    seconds: f64,
    batch_seconds: f64,
    peak_bytes: f64,
    spirv_bytes: f64,
    validation_seconds: f64,
    is_invalid: bool,
}

/// For each translator, its figures for each blob.
struct Table(Vec<Vec<Figures>>);

pub fn report(folder: &Path, rounds: u32, each: bool) -> Result<()> {
    let validator = Validator::load()?;
    let subjects = blobs_under(folder)?.into_iter().map(|path| Subject::probe(&path));
    let mut subjects = subjects.collect::<Result<Vec<_>>>()?;
    print!("\n{}: {} blobs", folder.display(), subjects.len());
    for (at, translator) in TRANSLATORS.iter().enumerate() {
        let count = subjects.iter().filter(|subject| subject.runs[at].is_some()).count();
        print!(", {} translates {count}", translator.name);
    }
    subjects.retain(|subject| subject.runs.iter().all(Option::is_some));
    let bytes: usize = subjects.iter().map(|subject| subject.blob.len()).sum();
    println!("; {} compared ({} kB)", subjects.len(), bytes / 1000);
    ensure!(!subjects.is_empty(), "there is nothing to compare in {}", folder.display());

    measure::time_in_batches(&mut subjects, rounds);
    let batches = measure::take_seconds(&mut subjects);
    measure::time(&mut subjects, rounds, 1);
    let column = |at: usize| {
        let of = |(it, &batch_seconds): (&Subject, &f64)| {
            Some(Figures {
                batch_seconds,
                ..Figures::new(&it.blob, it.runs[at].as_ref()?, &validator)
            })
        };
        subjects.iter().zip(&batches[at]).filter_map(of).collect()
    };
    let table = Table((0..TRANSLATORS.len()).map(column).collect());
    table.print_summary();
    table.print_ratios(&subjects, each);
    Ok(())
}

/// Writes `BLOB.times` beside each blob that all translate, with each one's seconds in a batch.
pub fn record_times(prepared: &Path, rounds: u32) -> Result<()> {
    let blobs = blobs_under(prepared)?;
    for paths in blobs.chunk_by(|a, b| a.parent() == b.parent()) {
        let subjects = paths.iter().map(|path| Subject::probe(path));
        let mut subjects = subjects.collect::<Result<Vec<_>>>()?;
        measure::time_in_batches(&mut subjects, rounds);
        for (path, subject) in paths.iter().zip(subjects) {
            let seconds = subject.runs.iter().map(|run| Some(run.as_ref()?.seconds));
            if let Some(seconds) = seconds.collect::<Option<Vec<_>>>() {
                std::fs::write(path.with_extension("times"), format!("{seconds:?}"))?;
            }
        }
    }
    Ok(())
}

fn blobs_under(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut blobs = Vec::new();
    for entry in folder.read_dir().with_context(|| format!("cannot read {}", folder.display()))? {
        let entry = entry?;
        if entry.file_type()?.is_dir() {
            blobs.extend(blobs_under(&entry.path())?);
        } else if entry.path().extension().is_some_and(|it| it == "dxil" || it == "dxbc") {
            blobs.push(entry.path());
        }
    }
    blobs.sort();
    Ok(blobs)
}

impl Figures {
    fn new(blob: &[u8], run: &Run, validator: &Validator) -> Self {
        let mut figures =
            Self { seconds: run.seconds, peak_bytes: run.peak_bytes as f64, ..Self::default() };
        // Both translators use variable texture offsets where a shader cannot do without them.
        let features = Features::from_iter([Feature::Maintenance8]);
        (run.translator.translate)(blob, &mut |words| {
            let (seconds, verdict) = measure::cpu_seconds(|| validator.validate(words, features));
            figures.spirv_bytes += size_of_val(words) as f64;
            figures.validation_seconds += seconds;
            figures.is_invalid |= verdict.is_err();
        });
        figures
    }
}

impl Table {
    fn print_summary(&self) {
        print!("  {:28}", "");
        TRANSLATORS.iter().for_each(|translator| print!("{:>12}", translator.name));
        println!("{:>9}", "ratio");
        self.print_row("in a batch, total (ms)", sum, |it| it.batch_seconds * 1e3);
        self.print_row("in a batch, median (µs)", median, |it| it.batch_seconds * 1e6);
        self.print_row("in turns, total (ms)", sum, |it| it.seconds * 1e3);
        self.print_row("in turns, median (µs)", median, |it| it.seconds * 1e6);
        self.print_row("peak memory, largest (kB)", largest, |it| it.peak_bytes / 1e3);
        self.print_row("peak memory, median (kB)", median, |it| it.peak_bytes / 1e3);
        self.print_row("SPIR-V, total (kB)", sum, |it| it.spirv_bytes / 1e3);
        self.print_row("Khronos' validator (ms)", sum, |it| it.validation_seconds * 1e3);
        print!("  {:28}", "blobs that it refuses");
        let refused = |column: &Vec<Figures>| column.iter().filter(|it| it.is_invalid).count();
        self.0.iter().for_each(|column| print!("{:12}", refused(column)));
        println!();
    }

    fn print_row(&self, label: &str, combine: fn(Vec<f64>) -> f64, figure: fn(&Figures) -> f64) {
        let cell = |column: &Vec<Figures>| combine(column.iter().map(figure).collect());
        let cells: Vec<f64> = self.0.iter().map(cell).collect();
        print!("  {label:28}");
        cells.iter().for_each(|cell| print!("{cell:12.1}"));
        cells[1..].iter().for_each(|cell| print!("{:8.2}x", cell / cells[0]));
        println!();
    }

    fn print_ratios(&self, subjects: &[Subject], each: bool) {
        let [ferry, peer] = &self.0[..] else { return };
        let ratio = |at: usize| peer[at].seconds / ferry[at].seconds;
        let mut order: Vec<usize> = (0..subjects.len()).collect();
        order.sort_by(|&a, &b| ratio(a).total_cmp(&ratio(b)));
        println!(
            "  time ratio of a blob, in turns: median {:.2}x, worst {:.2}x ({})",
            ratio(order[order.len() / 2]),
            ratio(order[0]),
            subjects[order[0]].name
        );
        for at in order.into_iter().filter(|_| each) {
            print!("  {:8.2}x", ratio(at));
            for Figures { seconds, peak_bytes, spirv_bytes, .. } in [&ferry[at], &peer[at]] {
                let (time, heap) = (seconds * 1e6, peak_bytes / 1e3);
                print!(" |{time:8.0} µs {heap:6.0} kB heap {spirv_bytes:7} B out");
            }
            println!(" | {}", subjects[at].name);
        }
    }
}

fn sum(values: Vec<f64>) -> f64 {
    values.into_iter().sum()
}

fn largest(values: Vec<f64>) -> f64 {
    values.into_iter().fold(0.0, f64::max)
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}
