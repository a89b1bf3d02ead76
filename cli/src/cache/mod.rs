//! `ferry cache`

mod build;
mod inspect;
mod merge;
mod prune;

use std::path::PathBuf;

use anyhow::Result;
use ferry_cache::Config;

use crate::report::{Report, Usage};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Make a pack from blobs, or from a run that FERRY_DUMP_DIR recorded
    Build(Box<build::Build>),
    /// Join packs into one
    Merge(merge::Merge),
    /// Count the modules of a pack or of the disk cache
    Stats(inspect::Stats),
    /// Check the checksums and the SPIR-V of a pack or of the disk cache
    Verify(inspect::Verify),
    /// Remove damaged and least recently used entries from the disk cache
    Prune(prune::Prune),
    /// Remove every entry from the disk cache
    Clear(prune::Clear),
}

impl Command {
    pub fn run(&self, report: &mut Report) -> Result<()> {
        match self {
            Self::Build(command) => command.run(report),
            Self::Merge(command) => command.run(report),
            Self::Stats(command) => command.run(report),
            Self::Verify(command) => command.run(report),
            Self::Prune(command) => command.run(),
            Self::Clear(command) => command.run(),
        }
    }
}

/// The path on the command line, which must exist, or else the folder that the layer uses.
fn given_or_default(path: Option<&PathBuf>) -> Result<PathBuf> {
    match path {
        Some(path) => match path.metadata() {
            Ok(_) => Ok(path.clone()),
            Err(error) => anyhow::bail!("{}: {error}", path.display()),
        },
        None => Ok(Config::from_env().folder.ok_or(Usage("name the cache's folder".into()))?),
    }
}
