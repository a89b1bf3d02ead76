//! The `ferry` command. `docs/cli.md` is its manual.

mod cache;
mod options;
mod report;
mod shaders;
mod target;
mod translate;

use std::env;
use std::process::ExitCode;

use clap::Parser;

use crate::report::{Report, Usage};

/// Translates Direct3D 12 shaders (DXIL) to SPIR-V for Vulkan.
#[derive(Parser)]
#[command(
    name = "ferry",
    version,
    after_help = "Exit status: 0, 1 (something failed) or 2 (usage)."
)]
enum Command {
    /// Translate DXIL files to SPIR-V
    Translate(translate::Translate),
    /// Build packs, and look after packs and the disk cache
    #[command(subcommand)]
    Cache(cache::Command),
}

fn run(report: &mut Report) -> anyhow::Result<()> {
    match Command::parse_from(options::respell_dxc_flags(env::args_os())?) {
        Command::Translate(command) => command.run(report),
        Command::Cache(command) => command.run(report),
    }
}

fn main() -> ExitCode {
    report::start_log();
    let mut report = Report::default();
    if let Err(error) = run(&mut report) {
        let is_usage = error.is::<Usage>();
        report.error(error);
        if is_usage {
            return ExitCode::from(2);
        }
    }
    ExitCode::from(u8::from(report.failures() > 0))
}
