//! Runs test files, each in a child process, so that a driver's crash fails one test.

mod blobs;
mod child;
mod conditions;
mod dxc_spirv;
mod job;
mod messages;
mod validate;

pub use blobs::{Source, sources_under};
pub use child::{CHILD_FLAG, serve_parent};
pub use dxc_spirv::{add_flags as add_spirv_flags, portable as portable_spirv};

use crate::execute::Support;
use crate::file::TestFile;
use crate::gpu::{Instance, Setup};
use anyhow::{Result, bail};
use blobs::Blobs;
use conditions::{Applicability, applicability, is_expected_to_fail};
use job::{Job, Mode};
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};
use std::time::Duration;

/// What became of a test. Each text starts with a line that gives the cause.
#[derive(Serialize, Deserialize, Debug, PartialEq)]
pub enum Outcome {
    Passed,
    /// The device lacks what the test declares, so its shaders were translated and validated.
    Validated(String),
    NotApplicable(String),
    Failed(String),
}

/// An error that makes a test [`Outcome::NotApplicable`] rather than failed.
#[derive(Debug)]
struct NotApplicable(String);

impl std::fmt::Display for NotApplicable {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}

impl From<Result<Outcome>> for Outcome {
    fn from(result: Result<Outcome>) -> Self {
        result.unwrap_or_else(|error| match error.downcast() {
            Ok(NotApplicable(cause)) => Outcome::NotApplicable(cause),
            Err(error) => Outcome::Failed(format!("{error:#}")),
        })
    }
}

pub struct Runner {
    /// `ferry-shaders`, which serves as the child.
    pub program: PathBuf,
    /// Without a layer, DXC's own SPIR-V runs in place of the DXIL.
    pub setup: Setup,
    /// Keeps the blobs that are not beside their tests.
    pub blob_folder: PathBuf,
    pub time_limit: Duration,
    pub device_name: String,
    support: Support,
}

impl Runner {
    pub fn new(program: PathBuf, setup: Setup, blob_folder: PathBuf) -> Result<Self> {
        let probe = Instance::new(&Setup { layer: None, validation: false, ..setup.clone() })?;
        let (device_name, support) = (probe.device_name(), Support::query(&probe)?);
        let time_limit = Duration::from_secs(120);
        Ok(Self { program, setup, blob_folder, time_limit, device_name, support })
    }

    pub fn run(&self, path: &Path) -> Outcome {
        self.try_run(path).into()
    }

    fn try_run(&self, path: &Path) -> Result<Outcome> {
        let file = TestFile::read(path)?;
        let modes = match applicability(&file, &self.support)? {
            Applicability::Never(cause) => bail!(NotApplicable(cause)),
            Applicability::NotOnThisDevice(cause) => vec![Mode::Validate { cause }],
            Applicability::AtWaveSizes(sizes) => {
                sizes.into_iter().map(|wave_size| Mode::Run { wave_size }).collect()
            }
        };
        let script = file.script()?;
        if let Some(cause) = script.obstacle {
            bail!(NotApplicable(cause.into()));
        }
        let mut images = script.runs.iter().flat_map(|run| &run.golden_image);
        if images.any(|name| crate::check::golden::find(name).is_none()) {
            bail!(NotApplicable("FERRY_GOLDEN_IMAGES does not have its image".into()));
        }
        let blobs = Blobs::gather(&file, &script, &self.blob_folder, self.setup.layer.is_none())?;
        let outcome = self.run_modes(path, &blobs, &modes)?;
        if self.setup.layer.is_some() && matches!(outcome, Outcome::Passed | Outcome::Validated(_))
        {
            for (form, blobs) in blobs.dxbc_forms(&file, &script) {
                if let Outcome::Failed(cause) = self.run_modes(path, &blobs, &modes)? {
                    bail!("as {form}: {cause}");
                }
            }
        }
        if matches!(outcome, Outcome::Failed(_)) && is_expected_to_fail(&file, &self.support)? {
            bail!(NotApplicable("it fails, as XFAIL says".into()));
        }
        Ok(outcome)
    }

    fn run_modes(&self, path: &Path, blobs: &Blobs, modes: &[Mode]) -> Result<Outcome> {
        for mode in modes {
            let (blobs, setup, mode) = (blobs.clone(), self.setup.clone(), mode.clone());
            let job = Job { path: path.into(), blobs, setup, mode };
            let outcome = child::run(&self.program, &job, self.time_limit)?;
            if outcome != Outcome::Passed {
                return Ok(outcome);
            }
        }
        Ok(Outcome::Passed)
    }
}
