//! Measures Ferry's output and its pipelines on a device. See `docs/performance.md`.

mod compiler;
mod creation;
mod gpu;
mod prepare;
mod prepared;
mod radv;
mod running;
mod shader;
mod table;

use anyhow::Result;
use clap::{Parser, ValueEnum};
use ferry_harness::gpu::{Instance, Setup};
use std::path::PathBuf;

/// Measures Ferry's output and its pipelines on a device.
#[derive(Parser)]
enum Command {
    /// Compiles the workloads, and has the peer translate them and any other shaders
    Prepare {
        /// The folder to fill
        prepared: PathBuf,
        /// Folders of *.dxil and *.dxbc files
        folders: Vec<PathBuf>,
        /// The program that runs dxil-spirv. Without it the peer is left out
        #[arg(long)]
        peer: Option<PathBuf>,
    },
    /// Reports what the driver's compiler makes of each shader, beside the peer's where prepared
    Compile {
        /// Folders of *.dxil and *.dxbc files
        #[arg(required = true)]
        folders: Vec<PathBuf>,
        /// Uses AMD's compiler, which FERRY_RADV names, for a chip such as vangogh or navi31
        #[arg(long, value_name = "FAMILY")]
        radv: Option<String>,
        #[command(flatten)]
        settings: compiler::Settings,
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
    #[command(hide = true)]
    Worker { file: PathBuf },
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Measurement {
    /// How fast the workloads run
    Workloads,
    /// What a pipeline costs through the layer
    Layer,
    /// One batch on more and more threads
    Pool,
    /// The same with the driver's compiling
    Batch,
}

fn main() -> Result<()> {
    match Command::parse() {
        Command::Prepare { prepared, folders, peer } => {
            prepare::prepare(&prepared, &folders, peer.as_deref())
        }
        Command::Job { file } => creation::serve_parent(&file),
        Command::Worker { file } => compiler::serve_parent(&file),
        Command::Compile { radv: Some(family), .. } if !radv::is_active() => {
            radv::run_again(&family)
        }
        Command::Compile { folders, settings, .. } => {
            let instance = Instance::new(&Setup { validation: false, ..Setup::from_env()? })?;
            println!("{}", gpu::describe(&instance));
            folders.iter().try_for_each(|folder| compiler::report(&instance, folder, &settings))
        }
        Command::Run { prepared, only, small, validate } => {
            let wants = |measurement| only.is_empty() || only.contains(&measurement);
            let instance = Instance::new(&Setup { validation: validate, ..Setup::from_env()? })?;
            println!("{}", gpu::describe(&instance));
            if wants(Measurement::Workloads) {
                let folder = prepared.join(prepared::WORKLOADS);
                let folder = prepared::Folder::open(&folder, gpu::target(&instance)?.driver)?;
                running::report(&instance, &folder, small)?;
            }
            if only != [Measurement::Workloads] {
                creation::report(&prepared, if small { 1 } else { 3 }, wants)?;
            }
            Ok(())
        }
    }
}
