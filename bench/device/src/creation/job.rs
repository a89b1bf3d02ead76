//! Creates pipelines in a fresh process, so that no cache in memory holds them.

use crate::shader::{Shader, pipeline_layout};
use crate::{gpu, prepared};
use anyhow::{Context, Result, ensure};
use ash::vk::{self, PipelineCreateFlags as Flags};
use ferry_harness::gpu::{Device, Instance, Setup};
use serde::{Deserialize, Serialize};
use std::ffi::{CStr, OsStr};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Job {
    /// Compiles each pipeline, and then each again.
    Compile,
    /// Compiles all in one call.
    CompileBatch,
    /// Takes each pipeline as far as the driver, and then each again.
    HandOver,
    /// Takes all as far as the driver in one call, and waits for the cache's work. The first
    /// shader goes ahead, untimed, to load the validator.
    HandOverBatch,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Outcome {
    /// The seconds of each call, and of its repeat. `None` where Ferry refused the shader.
    pub passes: [Vec<Option<f64>>; 2],
    pub translations: u64,
    pub disk_hits: u64,
    pub disk_is_written_after: f64,
    pub has_validated: bool,
    /// The calling thread's part of the process's CPU time, in a batch that is compiled.
    pub callers_share: f64,
}

impl Job {
    /// Ferry has an empty cache, unless `variables` give it another.
    pub fn run(self, shaders: &[Shader], variables: &[(&str, &OsStr)]) -> Result<Outcome> {
        let scratch = tempfile::tempdir()?;
        let file = scratch.path().join("job");
        std::fs::write(&file, serde_json::to_vec(&(self, shaders))?)?;
        let mut child = Command::new(std::env::current_exe()?);
        child.arg("job").arg(&file).envs(gpu::DRIVER_CACHES_OFF).stdout(Stdio::null());
        child.env("FERRY_TEST_LAYER", ferry_harness::gpu::built_layer()?);
        child.env("FERRY_CACHE_DIR", scratch.path().join("cache")).env("FERRY_LOG", "off");
        let status = child.envs(variables.iter().copied()).status()?;
        ensure!(status.success(), "a process that creates pipelines ended with {status}");
        Ok(serde_json::from_slice(&prepared::read(&file)?)?)
    }
}

/// Does the job in `file`, and puts the outcome in its place.
pub fn serve_parent(file: &Path) -> Result<()> {
    let (job, shaders): (Job, Vec<Shader>) = serde_json::from_slice(&prepared::read(file)?)?;
    let instance =
        Instance::new(&Setup { validation: false, ..Setup::from_env()? })?.without_messenger();
    let device = &gpu::device(&instance)?;
    let ferry = device.ferry()?;
    let subjects = shaders.iter().map(|shader| Subject::new(device, shader));
    let subjects = subjects.collect::<Result<Vec<_>>>()?;
    let empty = Subject {
        code: gpu::empty_shader()?,
        entry_point: c"main",
        layout: pipeline_layout(device, &[])?,
    };

    let mut outcome = Outcome::default();
    // SAFETY: the device is alive.
    let wait_for_cache = || unsafe { ferry.wait_idle() };
    match job {
        Job::Compile => {
            gpu::load_compiler(device)?;
            for pass in &mut outcome.passes {
                for (subject, shader) in subjects.iter().zip(&shaders) {
                    pass.push(Some(
                        compile(device, subject).with_context(|| format!("{:?}", shader.path))?,
                    ));
                }
            }
        }
        Job::CompileBatch => {
            compile(device, &empty)?;
            let infos = subjects.iter().map(|subject| subject.info(device));
            let infos = infos.collect::<Result<Vec<_>>>()?;
            let (start, before) = (Instant::now(), cpu_seconds());
            // SAFETY: the info structs are complete.
            let made = unsafe { device.create_compute_pipelines(Default::default(), &infos, None) };
            outcome.passes[0].push(Some(start.elapsed().as_secs_f64()));
            let [thread, process] = cpu_seconds();
            outcome.callers_share = (thread - before[0]) / (process - before[1]);
            for pipeline in made.map_err(|(_, error)| error)? {
                device.own(pipeline, ash::Device::destroy_pipeline);
            }
        }
        Job::HandOver => {
            for pass in &mut outcome.passes {
                *pass = subjects
                    .chunks(1)
                    .map(|one| hand_over(device, &empty, one))
                    .collect::<Result<_>>()?;
                wait_for_cache();
            }
        }
        Job::HandOverBatch => {
            hand_over(device, &empty, &subjects[..1])?;
            wait_for_cache();
            let start = Instant::now();
            outcome.passes[0].push(hand_over(device, &empty, &subjects[1..])?);
            wait_for_cache();
            outcome.disk_is_written_after = start.elapsed().as_secs_f64();
        }
    }
    // SAFETY: the device is alive.
    let counters = unsafe { ferry.counters() };
    (outcome.translations, outcome.disk_hits) = (counters.translations, counters.disk_hits);
    outcome.has_validated = counters.validation_nanoseconds > 0;
    Ok(std::fs::write(file, serde_json::to_vec(&outcome)?)?)
}

/// Those of this thread, and of the process.
fn cpu_seconds() -> [f64; 2] {
    [libc::CLOCK_THREAD_CPUTIME_ID, libc::CLOCK_PROCESS_CPUTIME_ID].map(|clock| {
        let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
        // SAFETY: `time` is there to be written.
        unsafe { libc::clock_gettime(clock, &mut time) };
        time.tv_sec as f64 + time.tv_nsec as f64 * 1e-9
    })
}

struct Subject<'a> {
    code: Vec<u32>,
    entry_point: &'a CStr,
    layout: vk::PipelineLayout,
}

impl<'a> Subject<'a> {
    fn new(device: &Device, shader: &'a Shader) -> Result<Self> {
        let code = prepared::read_words(&shader.path)?;
        Ok(Self { code, entry_point: &shader.entry_point, layout: shader.layout(device)? })
    }

    /// Makes a shader module.
    fn info(&self, device: &Device) -> Result<vk::ComputePipelineCreateInfo<'a>> {
        let stage =
            gpu::stage(device, vk::ShaderStageFlags::COMPUTE, &self.code, self.entry_point)?;
        Ok(vk::ComputePipelineCreateInfo::default().stage(stage).layout(self.layout))
    }
}

fn compile(device: &Device, subject: &Subject) -> Result<f64> {
    let start = Instant::now();
    device.compute_pipeline(subject.info(device)?)?;
    Ok(start.elapsed().as_secs_f64())
}

/// Times all that the layer does for these pipelines, and none of the driver's compiling: `empty`
/// goes first, with flags that make the driver give up there.
fn hand_over(device: &Device, empty: &Subject, subjects: &[Subject]) -> Result<Option<f64>> {
    let give_up = Flags::FAIL_ON_PIPELINE_COMPILE_REQUIRED | Flags::EARLY_RETURN_ON_FAILURE;
    let mut infos = vec![empty.info(device)?.flags(give_up)];
    let start = Instant::now();
    for subject in subjects {
        infos.push(subject.info(device)?);
    }
    // SAFETY: the info structs are complete.
    let result = unsafe { device.create_compute_pipelines(Default::default(), &infos, None) };
    let seconds = start.elapsed().as_secs_f64();
    let (pipelines, status) =
        result.map_or_else(|failed| failed, |made| (made, vk::Result::SUCCESS));
    ensure!(pipelines.iter().all(|&it| it == vk::Pipeline::null()), "the driver did not give up");
    Ok((status == vk::Result::PIPELINE_COMPILE_REQUIRED).then_some(seconds))
}
