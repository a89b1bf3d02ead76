//! Runs shader tests on a real driver, and reports what fails and why.

use anyhow::{Result, ensure};
use clap::Parser;
use ferry_harness::batch::{ByCause, files_under, parallel_map};
use ferry_harness::gpu::{Setup, built_layer};
use ferry_harness::say;
use ferry_harness::suite::{self, Outcome, Runner, Source};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

/// Runs shader tests through the loader, Ferry and a driver. Exits with 1 if any fails.
#[derive(Parser)]
struct Arguments {
    /// Test files, or folders to search for *.test and *.test.yaml
    #[arg(required = true)]
    paths: Vec<PathBuf>,
    /// First compile the DXIL that lies beside the tests, and beside *.hlsl with a "// dxc:" line
    #[arg(long)]
    rebuild: bool,
    /// Run nothing; for use with --rebuild
    #[arg(long, requires = "rebuild")]
    no_run: bool,
    /// Keep the blobs that are not beside their tests here, so that a later run needs no DXC
    #[arg(long, value_name = "DIR")]
    blobs: Option<PathBuf>,
    /// Run DXC's own SPIR-V without Ferry, for a second opinion
    #[arg(long, conflicts_with = "layer")]
    dxc_spirv: bool,
    /// Ferry's library [default: $FERRY_TEST_LAYER, or the one beside this program]
    #[arg(long, value_name = "FILE")]
    layer: Option<PathBuf>,
    /// Run without Khronos' validation layer
    #[arg(long)]
    no_validation: bool,
    /// A part of the device's name [default: a GPU if there is one]
    #[arg(long, value_name = "NAME")]
    device: Option<String>,
    /// The time that one test may take
    #[arg(long, value_name = "SECONDS", default_value_t = 120)]
    time_limit: u64,
    /// How many tests to run at once [default: one for each core]
    #[arg(long, value_name = "N")]
    jobs: Option<usize>,
}

fn main() -> Result<ExitCode> {
    if let [_, flag, job, outcome] = &std::env::args().collect::<Vec<_>>()[..]
        && flag == suite::CHILD_FLAG
    {
        suite::serve_parent(job, outcome.as_ref())?;
        return Ok(ExitCode::SUCCESS);
    }
    let arguments = Arguments::parse();
    if arguments.rebuild {
        for path in &arguments.paths {
            let results =
                parallel_map(&suite::sources_under(path)?, arguments.jobs, Source::rebuild);
            results.into_iter().collect::<Result<()>>()?;
        }
    }
    let passed = arguments.no_run || run(&arguments)?;
    Ok(if passed { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// True if no test failed.
fn run(arguments: &Arguments) -> Result<bool> {
    let mut tests = Vec::new();
    for path in &arguments.paths {
        tests.extend(files_under(path, &["test", "test.yaml"])?);
    }
    ensure!(!tests.is_empty(), "there are no tests in {:?}", arguments.paths);
    let temporary = tempfile::tempdir()?;
    let blobs = arguments.blobs.clone().unwrap_or(temporary.path().into());
    let mut runner = Runner::new(std::env::current_exe()?, setup(arguments)?, blobs)?;
    runner.time_limit = Duration::from_secs(arguments.time_limit);

    let outcomes = parallel_map(&tests, arguments.jobs, |test| {
        let outcome = runner.run(test);
        if let Outcome::Failed(cause) = &outcome {
            say!("FAILED {}: {cause}\n", test.display());
        }
        outcome
    });
    Ok(report(&tests, &outcomes, &runner.device_name))
}

fn setup(arguments: &Arguments) -> Result<Setup> {
    let mut setup = Setup::without_layer();
    if !arguments.dxc_spirv {
        setup.layer = Some(arguments.layer.clone().map_or_else(built_layer, Ok)?);
    }
    setup.validation &= !arguments.no_validation;
    setup.device = arguments.device.clone().or(setup.device);
    Ok(setup)
}

fn report(tests: &[PathBuf], outcomes: &[Outcome], device: &str) -> bool {
    let [mut validated, mut not_applicable, mut failed] = <[ByCause; 3]>::default();
    for (test, outcome) in tests.iter().zip(outcomes) {
        let name = test.display().to_string();
        match outcome {
            Outcome::Passed => {}
            Outcome::Validated(cause) => validated.add(cause, name),
            Outcome::NotApplicable(cause) => not_applicable.add(cause, name),
            Outcome::Failed(cause) => failed.add(cause, name),
        }
    }
    let passed = outcomes.iter().filter(|&outcome| *outcome == Outcome::Passed).count();
    let mut summary = format!("{} tests on {device}: {passed} passed", tests.len());
    let groups =
        [("not applicable", &not_applicable), ("validated only", &validated), ("failed", &failed)];
    for (title, causes) in groups {
        summary += &format!(", {} {title}", causes.count());
        if causes.count() > 0 {
            say!("{title}:\n{causes}");
        }
    }
    say!("{summary}");
    failed.count() == 0
}
