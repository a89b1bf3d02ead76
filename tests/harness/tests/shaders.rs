//! Each file under `tests/shaders` as a test, and a test that each checked-in blob is fresh.

use anyhow::Result;
use ferry_harness::batch::files_under;
use ferry_harness::dxc::{self, repository};
use ferry_harness::gpu::Setup;
use ferry_harness::suite::{Outcome, Runner, Source, sources_under};
use libtest_mimic::{Arguments, Completion, Failed, Trial};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::LazyLock;

static RUNNER: LazyLock<Result<Runner>> = LazyLock::new(|| {
    let blobs = Path::new(env!("CARGO_TARGET_TMPDIR")).join("blobs");
    Runner::new(env!("CARGO_BIN_EXE_ferry-shaders").into(), Setup::from_env()?, blobs)
});

fn main() -> Result<ExitCode> {
    let tests = files_under(&repository().join("tests/shaders"), &["test"])?;
    let mut trials: Vec<_> = tests.into_iter().map(run).collect();
    let has_dxc = is_ci() || dxc::is_installed();
    trials.extend(sources_under(repository())?.into_iter().map(|source| fresh(source, has_dxc)));
    Ok(libtest_mimic::run(&Arguments::from_args(), trials).exit_code())
}

fn is_ci() -> bool {
    std::env::var("CI").is_ok_and(|value| value == "true")
}

fn name(path: &Path) -> String {
    path.strip_prefix(repository()).unwrap_or(path).display().to_string()
}

fn run(path: PathBuf) -> Trial {
    Trial::ignorable_test(name(&path), move || {
        match RUNNER.as_ref().map_err(|error| format!("{error:#}"))?.run(&path) {
            Outcome::Passed => Ok(Completion::Completed),
            Outcome::Validated(cause) => {
                Ok(Completion::ignored_with(format!("validated only; {cause}")))
            }
            Outcome::NotApplicable(cause) if !is_ci() => Ok(Completion::ignored_with(cause)),
            Outcome::NotApplicable(cause) => Err(format!("CI skips nothing: {cause}").into()),
            Outcome::Failed(cause) => Err(cause.into()),
        }
    })
}

fn fresh(source: Source, has_dxc: bool) -> Trial {
    let check = |source: Source| match source.is_fresh() {
        Ok(true) => Ok(()),
        Ok(false) => {
            Err(Failed::from("stale or missing: run scripts/shaders --rebuild --no-run ."))
        }
        Err(error) => Err(format!("{error:#}").into()),
    };
    let is_ignored = !has_dxc && !source.is_dxbc();
    Trial::test(name(&source.blob) + " is fresh", move || check(source))
        .with_ignored_flag(is_ignored)
}
