//! `FERRY_RANDOM_COUNT` and `FERRY_RANDOM_SEED` choose other cases. See `docs/testing.md`.

use anyhow::{Context, Result};
use ferry_harness::{dxbc, dxc};
use ferry_random::graphs::{self, Kind};
use ferry_random::programs::{self, Model};
use ferry_random::{guards, registers};
use libtest_mimic::{Arguments, Trial};
use std::env;
use std::ops::Range;
use std::process::ExitCode;

/// So many graphs share a run of DXC.
const GRAPHS_IN_A_TRIAL: u64 = 250;
/// So many programs share an instance, which takes long to load the driver.
const PROGRAMS_IN_A_TRIAL: u64 = 25;

fn main() -> Result<ExitCode> {
    let mut trials = Vec::new();
    for (kind, count) in
        [(Kind::Reducible, 2000), (Kind::Irreducible, 1000), (Kind::Deep, 20), (Kind::Ladder, 30)]
    {
        for seeds in batches(count, GRAPHS_IN_A_TRIAL)? {
            let name = format!("graphs::{kind:?}::{seeds:?}").to_lowercase();
            trials.push(trial(name, move || graphs::check(kind, seeds)));
        }
    }
    for seeds in batches(100, PROGRAMS_IN_A_TRIAL)? {
        trials.push(trial(format!("programs::{seeds:?}"), move || {
            programs::check(Model::Six, seeds)
        }));
    }
    for seeds in batches(50, PROGRAMS_IN_A_TRIAL)? {
        trials.push(trial(format!("guards::{seeds:?}"), move || guards::check(seeds)));
    }
    // A campaign, for whoever has the compiler.
    for seeds in batches(100, PROGRAMS_IN_A_TRIAL)?.filter(|_| dxbc::compiler().is_some()) {
        trials.push(trial(format!("both_forms::{seeds:?}"), move || {
            programs::check(Model::Five, seeds)
        }));
    }
    let has_dxc = env::var("CI").is_ok_and(|value| value == "true") || dxc::is_installed();
    let mut trials: Vec<_> = trials.into_iter().map(|it| it.with_ignored_flag(!has_dxc)).collect();
    for seeds in batches(50, PROGRAMS_IN_A_TRIAL)? {
        trials.push(trial(format!("registers::{seeds:?}"), move || registers::check(seeds)));
    }
    Ok(libtest_mimic::run(&Arguments::from_args(), trials).exit_code())
}

fn trial(name: String, check: impl FnOnce() -> Result<()> + Send + 'static) -> Trial {
    Trial::test(format!("random::{name}"), || check().map_err(|error| format!("{error:#}").into()))
}

fn batches(usual_count: u64, size: u64) -> Result<impl Iterator<Item = Range<u64>>> {
    let number = |name, default| match env::var(name) {
        Ok(text) => text.parse().with_context(|| format!("{name} is not a number")),
        Err(_) => Ok(default),
    };
    let first: u64 = number("FERRY_RANDOM_SEED", 0)?;
    let end = first.saturating_add(number("FERRY_RANDOM_COUNT", usual_count)?);
    Ok((first..end).step_by(size as usize).map(move |start| start..end.min(start + size)))
}
