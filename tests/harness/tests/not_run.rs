//! Keeps `tests/shaders/not-run.txt` true: the blobs that the pinned lavapipe does not run, and why.
//! The table of `docs/coverage.md` is made from it.

use anyhow::{Result, bail, ensure};
use ferry_harness::batch::files_under;
use ferry_harness::dxc::repository;
use ferry_harness::gpu::Setup;
use ferry_harness::suite::{Outcome, Runner, sources_under};
use std::collections::BTreeSet;
use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

const HEADING: &str =
    "# The blobs that lavapipe does not run, and why. Written by scripts/coverage.\n";

/// What a test asks of the device. It runs if each of these is met.
fn conditions(test: &str) -> BTreeSet<String> {
    let mut conditions = BTreeSet::new();
    for line in test.lines().map(|line| line.trim_start_matches(['#', '/', ' '])) {
        match line.split_once(':') {
            Some((keyword @ ("REQUIRES" | "UNSUPPORTED"), items)) => {
                conditions
                    .extend(items.split(',').map(|item| format!("{keyword}: {}", item.trim())));
            }
            Some(("WAVE-SIZES", _)) => conditions.extend([line.into()]),
            _ => {}
        }
    }
    conditions
}

fn obstacle(runner: &Runner, test: &Path) -> Result<Option<String>> {
    match runner.run(test) {
        Outcome::Passed => Ok(None),
        Outcome::Validated(cause) | Outcome::NotApplicable(cause) => Ok(Some(cause)),
        Outcome::Failed(cause) => bail!("{}: {cause}", test.display()),
    }
}

#[test]
fn list_of_blobs_not_run_is_fresh() -> Result<()> {
    let folder = repository().join("tests/shaders");
    let blobs = Path::new(env!("CARGO_TARGET_TMPDIR")).join("blobs");
    let runner =
        Runner::new(env!("CARGO_BIN_EXE_ferry-shaders").into(), Setup::from_env()?, blobs)?;

    let mut met = BTreeSet::new();
    let mut list = String::from(HEADING);
    for test in files_under(&folder, &["test"])? {
        let text = fs::read_to_string(&test)?;
        let conditions = conditions(&text);
        // Only a test with a new condition has to run.
        let cause = if text.contains("\nExpectedError:") {
            Some("ExpectedError".into())
        } else if conditions.is_subset(&met) {
            None
        } else {
            obstacle(&runner, &test)?
        };
        let Some(cause) = cause else {
            met.extend(conditions);
            continue;
        };
        for source in sources_under(&test)? {
            writeln!(list, "{}\t{cause}", source.blob.strip_prefix(&folder)?.display())?;
        }
    }

    let rewrites = env::var_os("FERRY_REWRITE_COVERAGE").is_some();
    if !runner.device_name.starts_with("llvmpipe") || list.contains("old_lavapipe") {
        let is_ci = env::var("CI").is_ok_and(|value| value == "true");
        ensure!(!is_ci && !rewrites, "the list is about the pinned lavapipe");
        eprintln!("not checked: the list is about the pinned lavapipe");
    } else if rewrites {
        fs::write(folder.join("not-run.txt"), list)?;
    } else {
        let is_fresh = fs::read_to_string(folder.join("not-run.txt"))? == list;
        ensure!(is_fresh, "tests/shaders/not-run.txt is stale: run scripts/coverage");
    }
    Ok(())
}
