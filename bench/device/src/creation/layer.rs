//! The layer's share of creating pipelines: one at a time, and as a batch on the pool.

use super::best;
use super::job::{Job, Outcome};
use crate::shader::Shader;
use crate::{gpu, table};
use anyhow::{Result, ensure};
use std::ffi::OsStr;

pub fn report_pipelines(blobs: &[Shader], spirv: &[Shader], rounds: usize) -> Result<()> {
    let (mut full, mut background, mut warm) = (Vec::new(), Vec::new(), Vec::new());
    let mut driver = Vec::new();
    for _ in 0..rounds {
        driver.push(Job::Compile.run(spirv, &[])?);
        let cache = tempfile::tempdir()?;
        let cache = ("FERRY_CACHE_DIR", cache.path().as_os_str());
        full.push(run_cold(Job::HandOver, blobs, &[validation("full")])?);
        background.push(run_cold(Job::HandOver, blobs, &[validation("background"), cache])?);
        let outcome = Job::HandOver.run(blobs, &[validation("background"), cache])?;
        ensure!(outcome.disk_hits == blobs.len() as u64, "the disk cache was missed");
        warm.push(outcome);
    }
    table::row("one pipeline (µs)", ["median", "mean"]);
    for (label, seconds) in [
        ("Ferry, cold, validated first", &best(&full, 0)?),
        ("Ferry, cold, validated later", &best(&background, 0)?),
        ("Ferry, from the disk", &best(&warm, 0)?),
        ("Ferry, from memory", &best(&warm, 1)?),
        ("the driver, cold", &best(&driver, 0)?),
        ("the driver, again in one process", &best(&driver, 1)?),
    ] {
        let figures = [table::median(seconds.iter().copied()), table::mean(seconds)];
        table::row(label, figures.map(|seconds| format!("{:.0}", seconds * 1e6)));
    }
    Ok(())
}

/// Without a worker the caller writes to the disk as it goes. So the call alone is timed without a
/// disk, and with one the time runs until all is written.
pub fn report_pool(blobs: &[Shader], rounds: usize) -> Result<()> {
    ensure!(blobs.len() > 1, "there are too few shaders for a batch");
    println!(
        "\nOne cold batch of {} pipelines, validated first. Ferry's share, in ms:",
        blobs.len() - 1
    );
    table::row("threads, with the caller", ["without a disk", "until on disk"]);
    let mut alone = None;
    for threads in (0..).map(|power| 1 << power).take_while(|&threads| threads <= gpu::cores()) {
        let workers = (threads - 1).to_string();
        let variables = [
            validation("full"),
            ("FERRY_THREADS", workers.as_ref()),
            ("FERRY_CACHE_SIZE", "0".as_ref()),
        ];
        let mut times = [f64::INFINITY; 2];
        for _ in 0..rounds {
            let without_disk = run_cold(Job::HandOverBatch, blobs, &variables)?;
            let with_disk = run_cold(Job::HandOverBatch, blobs, &variables[..2])?;
            times = [
                times[0].min(best(&[without_disk], 0)?[0]),
                times[1].min(with_disk.disk_is_written_after),
            ];
        }
        let alone = *alone.get_or_insert(times);
        let cell = |at: usize| format!("{:.1} ({:.2}x)", times[at] * 1e3, alone[at] / times[at]);
        table::row(&threads.to_string(), [0, 1].map(cell));
    }
    Ok(())
}

/// Without a worker the driver gets one call, and the caller's share tells whether it has threads of its own.
pub fn report_spreading(blobs: &[Shader], rounds: usize) -> Result<()> {
    println!("\nOne cold call for {} pipelines, with the driver's compiling:", blobs.len());
    table::row("threads, with the caller", ["ms", "caller's CPU (%)"]);
    let (mut counts, mut alone) = (vec![1, gpu::cores().min(4), gpu::cores()], None);
    counts.dedup();
    for threads in counts {
        let workers = (threads - 1).to_string();
        let variables = [
            validation("builtin"),
            ("FERRY_THREADS", workers.as_ref()),
            ("FERRY_CACHE_SIZE", "0".as_ref()),
        ];
        let runs = (0..rounds).map(|_| run_cold(Job::CompileBatch, blobs, &variables));
        let runs = runs.collect::<Result<Vec<_>>>()?;
        let seconds = best(&runs, 0)?[0];
        let time =
            format!("{:.0} ({:.2}x)", seconds * 1e3, *alone.get_or_insert(seconds) / seconds);
        table::row(&threads.to_string(), [time, format!("{:.0}", runs[0].callers_share * 100.0)]);
    }
    Ok(())
}

fn validation(mode: &str) -> (&str, &OsStr) {
    ("FERRY_VALIDATE", mode.as_ref())
}

fn run_cold(job: Job, blobs: &[Shader], variables: &[(&str, &OsStr)]) -> Result<Outcome> {
    let outcome = job.run(blobs, variables)?;
    let (count, wanted) = (outcome.translations, blobs.len() as u64);
    ensure!(count == wanted, "a cold run translated {count} shaders of {wanted}");
    // In the background, the verdicts come later and from another process.
    let validates_first = variables.contains(&validation("full"));
    ensure!(outcome.has_validated || !validates_first, "the layer did not find Khronos' validator");
    Ok(outcome)
}
