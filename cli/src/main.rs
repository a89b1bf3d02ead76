//! The `ferry` command. `docs/cli.md` is its manual.

mod cache;
mod disasm;
mod doctor;
mod findings;
mod inputs;
mod known_devices;
mod manual;
mod named;
mod options;
mod platform;
mod reflect;
mod report;
mod retarget;
mod root_signature;
mod search;
mod shaders;
mod shifts;
mod target;
mod translate;
mod vulkan;

use std::env;
use std::process::ExitCode;

use clap::Parser;
use ferry_cache::internal::{HELPER_COMMAND, run_helper};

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
    /// Show what the entry points of a DXIL file use, and where Vulkan must put it
    Reflect(reflect::Reflect),
    /// Show the parts of a DXIL file, and its entry points in Ferry's IR and in SPIR-V
    Disasm(disasm::Disasm),
    /// Show what a checked shader has found, from the bytes of its report
    Findings(findings::Findings),
    /// Build packs, and look after packs and the disk cache
    #[command(subcommand)]
    Cache(cache::Command),
    /// Check Vulkan and Ferry's installation, run a shader, and say how to mend what is wrong
    Doctor(doctor::Doctor),
    #[command(flatten)]
    Platform(platform::Command),
    /// Print the completions for a shell
    Completions(manual::Completions),
    /// Write the man pages
    Man(manual::Man),
}

fn run(report: &mut Report) -> anyhow::Result<()> {
    if env::args_os().skip(1).eq([known_devices::DESCRIBE_COMMAND]) {
        return target::describe_device();
    }
    match Command::parse_from(shifts::respell_dxc_flags(env::args_os())?) {
        Command::Translate(command) => command.run(report),
        Command::Reflect(command) => command.run(report),
        Command::Disasm(command) => command.run(report),
        Command::Findings(command) => command.run(),
        Command::Cache(command) => command.run(report),
        Command::Doctor(command) => command.run(),
        Command::Platform(command) => command.run(report),
        Command::Completions(command) => command.run(),
        Command::Man(command) => command.run(),
    }
}

fn main() -> ExitCode {
    // Not a subcommand: it is for the layer and libferry, and no help or completion lists it.
    if env::args_os().skip(1).eq([HELPER_COMMAND]) {
        run_helper();
    }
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
