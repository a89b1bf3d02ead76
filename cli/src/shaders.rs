//! From requests to translations: what `translate` and `cache build` have in common.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread;

use anyhow::Result;
use ferry_cache::{Cache, Config, Error, Request, Validation, Validator};
use ferry_translator::{Target, Translation};

use crate::inputs::{InputFlags, Inputs, describe};
use crate::report::Report;

/// Enough to keep the threads busy, and few enough to keep memory small.
const FILES_PER_THREAD: usize = 32;

#[derive(clap::Args)]
pub struct ShaderFlags {
    /// How many threads to use [default: one for each core]
    #[arg(short, long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    /// Skip Khronos' validator; the built-in checks still run
    #[arg(long)]
    no_validate: bool,
    /// Look here for the PDBs that blobs name, for lines in errors and --debug-info; repeat it for several
    #[arg(long, value_name = "DIR")]
    pdb_dir: Vec<PathBuf>,
    #[command(flatten)]
    pub inputs: InputFlags,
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
    pub inputs: Inputs<'a>,
    threads: usize,
    cache: Cache,
    pub validates: bool,
}

impl<'a> Translator<'a> {
    /// It keeps nothing on disk, and takes no settings from the layer's environment variables.
    pub fn new(flags: &'a ShaderFlags, targets: &[Target], report: &Report) -> Result<Self> {
        let inputs = Inputs::new(&flags.inputs, targets)?;
        let warn =
            |why: &_| report.note(format_args!("warning: {why}; only Ferry's built-in checks run"));
        let validates = !flags.no_validate && Validator::load().inspect_err(warn).is_ok();
        let cores = || thread::available_parallelism().map_or(1, usize::from);
        let threads = flags.jobs.map_or_else(cores, usize::from);
        let mut config = Config::default();
        config.pdb_folders.clone_from(&flags.pdb_dir);
        config.threads = threads - 1;
        config.validation = if validates { Validation::Full } else { Validation::BuiltIn };
        Ok(Self { inputs, threads, cache: Cache::new(config), validates })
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
            let plans: Vec<_> = files.iter().map(|file| self.inputs.requests(file)).collect();
            let requests: Vec<_> = plans.iter().flatten().flatten().cloned().collect();
            let mut outcomes = self.translate(requests).into_iter();
            for (file, plan) in files.iter().zip(plans) {
                let count = plan.map_err(|error| report.error(error)).map_or(0, |all| all.len());
                for (ref request, outcome) in outcomes.by_ref().take(count) {
                    match outcome {
                        Ok(translation) => {
                            let shader = Shader { file, request, translation, siblings: count - 1 };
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

    /// Gives each request, linked if it had to be, with its outcome.
    fn translate(&self, requests: Vec<Request>) -> Vec<(Request, Result<Arc<Translation>, Error>)> {
        let outcomes = self.cache.get_all(&requests);
        let mut all: Vec<_> = requests.into_iter().zip(outcomes).collect();
        let retries = all.iter_mut().filter_map(|row| {
            let linked = self.inputs.linked(&row.0, row.1.as_ref().err()?)?;
            Some((row, linked))
        });
        let (rows, linked): (Vec<_>, Vec<_>) = retries.unzip();
        let outcomes = self.cache.get_all(&linked);
        rows.into_iter().zip(linked.into_iter().zip(outcomes)).for_each(|(row, new)| *row = new);
        all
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
