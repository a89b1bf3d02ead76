//! Keeps `tests/shaders/not-run.txt` true: the blobs that the pinned lavapipe does not run, and why.
//! The table of `docs/coverage.md` is made from it.

use anyhow::{Result, bail, ensure};
use ferry_harness::batch::files_under;
use ferry_harness::dxc::repository;
use ferry_harness::gpu::Setup;
use ferry_harness::suite::{Outcome, Runner, sources_under};
use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

const HEADING: &str =
    "# The blobs that lavapipe does not run, and why. Written by scripts/coverage.\n";

/// The lines of a test that decide whether it runs.
fn conditions(test: &str) -> Vec<String> {
    let lines = test.lines().map(|line| line.trim_start_matches(['#', '/', ' ']));
    let decides = |line: &&str| {
        ["REQUIRES:", "UNSUPPORTED:", "WAVE-SIZES:"].iter().any(|it| line.starts_with(it))
    };
    lines.filter(decides).map(Into::into).collect()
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

    // One test answers for all that have the same conditions.
    let mut obstacles = BTreeMap::from([(Vec::new(), None)]);
    let mut list = String::from(HEADING);
    for test in files_under(&folder, &["test"])? {
        let text = fs::read_to_string(&test)?;
        let key = conditions(&text);
        let cause = if text.contains("\nExpectedError:") {
            Some("ExpectedError".into())
        } else if let Some(known) = obstacles.get(&key) {
            known.clone()
        } else {
            obstacles.entry(key).or_insert(obstacle(&runner, &test)?).clone()
        };
        let Some(cause) = cause else { continue };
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
