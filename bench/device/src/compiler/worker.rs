//! Compiles in fresh processes, so that no cache holds a shader and a crash costs only its own.

use super::pipeline::{self, Capture, Compiled};
use crate::shader::Shader;
use crate::{gpu, prepared};
use anyhow::{Result, ensure};
use ferry_harness::batch::parallel_map;
use ferry_harness::gpu::{Instance, Setup};
use std::io::Write;
use std::path::Path;
use std::process::Command;

pub type Outcome = Result<Compiled, String>;

/// How many shaders one process takes.
const BATCH: usize = 64;
/// A driver that takes longer over one shader is ended.
const MAX_SECONDS: u32 = 120;

/// Each list has processes of its own, which take turns with the others'.
pub fn compile_all(lists: &[Vec<&Shader>], capture: Capture) -> Result<Vec<Vec<Outcome>>> {
    let longest = lists.iter().map(Vec::len).max().unwrap_or(0);
    let size = longest.div_ceil(gpu::cores()).clamp(1, BATCH);
    let mut batches = Vec::new();
    for (list, shaders) in lists.iter().enumerate() {
        batches.extend(shaders.chunks(size).enumerate().map(|(turn, batch)| (turn, list, batch)));
    }
    batches.sort_by_key(|&(turn, list, _)| (turn, list));
    // Threads that share a core would slow each other.
    let jobs = if capture == Capture::Nothing { gpu::cores().div_ceil(2) } else { gpu::cores() };
    let results = parallel_map(&batches, Some(jobs), |batch| compile_batch(batch.2, capture));
    let mut outcomes = vec![Vec::new(); lists.len()];
    for (&(_, list, _), result) in batches.iter().zip(results) {
        outcomes[list].extend(result?);
    }
    Ok(outcomes)
}

fn compile_batch(shaders: &[&Shader], capture: Capture) -> Result<Vec<Outcome>> {
    let (scratch, mut outcomes) = (tempfile::tempdir()?, Vec::new());
    let (job, answers) = (scratch.path().join("job"), scratch.path().join("job.out"));
    while outcomes.len() < shaders.len() {
        std::fs::write(&job, serde_json::to_vec(&(capture, &shaders[outcomes.len()..]))?)?;
        let mut child = Command::new(std::env::current_exe()?);
        let output = child.arg("worker").arg(&job).envs(gpu::DRIVER_CACHES_OFF).output()?;
        let messages = String::from_utf8_lossy(&output.stderr);
        ensure!(answers.exists(), "a process that compiles could not start: {messages}");
        for line in std::fs::read_to_string(&answers)?.lines() {
            outcomes.push(serde_json::from_str(line)?);
        }
        std::fs::remove_file(&answers)?;
        if outcomes.len() < shaders.len() {
            let last_words = messages.lines().last().unwrap_or_default();
            outcomes.push(Err(format!("the driver ended with {}: {last_words}", output.status)));
        }
    }
    Ok(outcomes)
}

/// Writes a line for each shader of a job, as soon as it is compiled.
pub fn serve_parent(job: &Path) -> Result<()> {
    let (capture, shaders): (Capture, Vec<Shader>) = serde_json::from_slice(&prepared::read(job)?)?;
    let instance = Instance::new(&Setup { validation: false, ..Setup::from_env()? })?;
    let device = gpu::device_for_all_stages(&instance)?;
    gpu::load_compiler(&device)?;
    let mut answers = std::fs::File::create(job.with_extension("out"))?;
    for shader in &shaders {
        // SAFETY: it only sets a timer.
        unsafe { libc::alarm(MAX_SECONDS) };
        let outcome = pipeline::compile(&device, shader, capture).map_err(|why| format!("{why:#}"));
        answers.write_all((serde_json::to_string(&outcome)? + "\n").as_bytes())?;
    }
    Ok(())
}
