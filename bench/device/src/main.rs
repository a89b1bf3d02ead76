//! Measures Ferry's output and its pipelines on a device. See `docs/performance.md`.

mod creation;
mod gpu;
mod prepare;
mod prepared;
mod running;
mod table;

use anyhow::Result;
use clap::{Parser, ValueEnum};
use ferry_harness::gpu::{Instance, Setup};
use std::path::PathBuf;

/// Measures Ferry's output and its pipelines on a device.
#[derive(Parser)]
enum Command {
    /// Compiles the workloads, and has the peer translate them and any other compute shaders
    Prepare {
        /// The folder to fill
        prepared: PathBuf,
        /// Folders of *.dxil files
        folders: Vec<PathBuf>,
        /// The program that runs dxil-spirv. Without it the peer is left out
        #[arg(long)]
        peer: Option<PathBuf>,
    },
    /// Measures what was prepared, on the device that FERRY_TEST_DEVICE names or the best one
    Run {
        prepared: PathBuf,
        /// The measurements to make [default: all]
        #[arg(long, value_delimiter = ',')]
        only: Vec<Measurement>,
        /// Makes the workloads small enough for a software driver, and repeats little
        #[arg(long)]
        small: bool,
        /// Runs the workloads under Khronos' validation layer, and fails on any message
        #[arg(long)]
        validate: bool,
    },
    #[command(hide = true)]
    Job { file: PathBuf },
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Measurement {
    /// How fast the workloads run
    Workloads,
    /// How long the driver compiles
    Driver,
    /// What a pipeline costs through the layer
    Layer,
    /// One batch on more and more threads
    Pool,
}

fn main() -> Result<()> {
    match Command::parse() {
        Command::Prepare { prepared, folders, peer } => {
            prepare::prepare(&prepared, &folders, peer.as_deref())
        }
        Command::Job { file } => creation::serve_parent(&file),
        Command::Run { prepared, only, small, validate } => {
            let wants = |measurement| only.is_empty() || only.contains(&measurement);
            let instance = Instance::new(&Setup { validation: validate, ..Setup::from_env()? })?;
            println!("{}", gpu::describe(&instance));
            let has_raw_chains = gpu::has_raw_chains(&instance)?;
            if wants(Measurement::Workloads) {
                let folder = prepared.join(prepared::WORKLOADS);
                running::report(
                    &instance,
                    &prepared::Folder::open(&folder, has_raw_chains)?,
                    small,
                )?;
            }
            if only != [Measurement::Workloads] {
                let folders = prepared::Folder::all(&prepared, has_raw_chains)?;
                creation::report(&folders, if small { 1 } else { 3 }, wants)?;
            }
            Ok(())
        }
    }
}
