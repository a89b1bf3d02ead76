//! From files to translations: what `translate` and `cache build` have in common.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, thread};

use anyhow::{Context, Result, anyhow, ensure};
use ferry_cache::{Blob, Cache, Config, Error, Request, Validation, Validator, read_dump};
use ferry_translator::{Options, Target, Translation};

use crate::options::OptionFlags;
use crate::report::Report;

/// Enough to keep the threads busy, and few enough to keep memory small.
const FILES_PER_THREAD: usize = 32;

#[derive(clap::Args)]
pub struct ShaderFlags {
    /// Translate only this entry point
    #[arg(long, value_name = "NAME")]
    entry: Option<String>,
    /// How many threads to use [default: one for each core]
    #[arg(short, long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    /// Skip Khronos' validator; the built-in checks still run
    #[arg(long)]
    no_validate: bool,
    #[command(flatten)]
    options: OptionFlags,
}

/// One entry point of one file, translated.
pub struct Shader<'a> {
    pub file: &'a Path,
    pub request: &'a Request,
    pub translation: Arc<Translation>,
    /// How many other requests the file gave.
    pub siblings: usize,
}

pub struct Translator<'a> {
    flags: &'a ShaderFlags,
    /// Empty for the default target, or for a dump's own.
    targets: &'a [Target],
    threads: usize,
    cache: Cache,
    pub validates: bool,
}

impl<'a> Translator<'a> {
    /// It keeps nothing on disk, and takes no settings from the layer's environment variables.
    pub fn new(flags: &'a ShaderFlags, targets: &'a [Target], report: &Report) -> Self {
        let warn =
            |why: &_| report.note(format_args!("warning: {why}; only Ferry's built-in checks run"));
        let validates = !flags.no_validate && Validator::load().inspect_err(warn).is_ok();
        let cores = || thread::available_parallelism().map_or(1, usize::from);
        let threads = flags.jobs.map_or_else(cores, usize::from);
        let mut config = Config::default();
        config.threads = threads - 1;
        config.validation = if validates { Validation::Full } else { Validation::BuiltIn };
        Self { flags, targets, threads, cache: Cache::new(config), validates }
    }

    /// Translates every entry point of `files`, reports what fails, and hands the rest to `take` in
    /// order. An error from `take` ends the run.
    pub fn run(
        &self,
        files: &[PathBuf],
        report: &mut Report,
        mut take: impl FnMut(Shader, &mut Report) -> Result<()>,
    ) -> Result<()> {
        report.start_progress(files.len(), "files");
        for files in files.chunks(FILES_PER_THREAD * self.threads) {
            let plans: Vec<_> = files.iter().map(|file| self.requests(file)).collect();
            let requests: Vec<_> = plans.iter().flatten().flatten().cloned().collect();
            let mut outcomes = self.cache.get_all(&requests).into_iter();
            for (file, plan) in files.iter().zip(plans) {
                let requests = plan.map_err(|error| report.error(error)).unwrap_or_default();
                for (request, outcome) in requests.iter().zip(&mut outcomes) {
                    match outcome {
                        Ok(translation) => {
                            let shader =
                                Shader { file, request, translation, siblings: requests.len() - 1 };
                            shader.warn(report);
                            take(shader, report)?;
                        }
                        Err(error) => report.error(describe(file, request, error)),
                    }
                }
                report.advance();
            }
        }
        report.finish_progress();
        Ok(())
    }

    /// One request for each entry point of `file` and each target.
    fn requests(&self, file: &Path) -> Result<Vec<Request>> {
        let mut requests = if is_dump(file) {
            vec![read_dump(file)?]
        } else {
            self.entry_points(file).with_context(|| file.display().to_string())?
        };
        for request in &mut requests {
            self.flags.options.apply(&mut request.options);
            if let Some(entry) = &self.flags.entry {
                request.entry_point.clone_from(entry);
            }
        }
        if self.targets.is_empty() {
            return Ok(requests);
        }
        Ok(requests
            .iter()
            .flat_map(|it| self.targets.iter().map(|target| retarget(it, target)))
            .collect())
    }

    fn entry_points(&self, file: &Path) -> Result<Vec<Request>> {
        let blob = Blob::new(&fs::read(file)?)?;
        // Where one request will do, the parse is left to a worker.
        let names = if blob.summary().stage.is_some() || self.flags.entry.is_some() {
            vec!["main".to_owned()]
        } else {
            blob.entry_points()?.into_iter().map(|(name, _)| name).collect()
        };
        ensure!(!names.is_empty(), "shader {:?}: this library has no entry point", blob.hash());
        let request =
            |name| Request::new(blob.clone(), name, Options::default(), Target::default());
        Ok(names.into_iter().map(request).collect())
    }
}

impl Shader<'_> {
    fn warn(&self, report: &Report) {
        let (file, hash) = (self.file.display(), self.request.blob.hash());
        let Translation { entry_point, warnings, .. } = &*self.translation;
        for warning in warnings {
            report
                .note(format_args!("warning: {file}: shader {hash:?} {entry_point:?}: {warning}"));
        }
    }
}

pub fn is_dump(file: &Path) -> bool {
    file.extension().is_some_and(|extension| extension == "request")
}

/// Another device, in the same pipeline.
fn retarget(request: &Request, device: &Target) -> Request {
    let mut moved = request.clone();
    moved.target = device.clone();
    moved.target.pipeline = request.target.pipeline.clone();
    moved
}

/// Names the file, and the entry point as its author knows it.
fn describe(file: &Path, request: &Request, mut error: Error) -> anyhow::Error {
    if request.entry_point == "main" {
        error.entry_point = match request.blob.entry_points().as_deref() {
            Ok([(name, _)]) => Some(name.clone()),
            Ok(_) => error.entry_point,
            Err(_) => None,
        };
    }
    anyhow!("{}: {error}", file.display())
}
