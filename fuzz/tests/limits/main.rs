//! A blob past each limit in the manual is refused by name, with little stack, memory and time.
#![cfg(unix)]

mod blobs;
mod module;

use std::process::Command;
use std::{env, thread};

use ferry_fuzz::{Verdict, confined, every_feature};
use ferry_translator::{Error, Options, RootSignature, parse, reflect, subobjects};

/// One GiB of address space, and ten seconds of CPU time in a build with overflow checks.
const CAPS: &str = "ulimit -v 1048576 && ulimit -t 10";

fn stated_limits() -> impl Iterator<Item = (&'static str, u64)> {
    include_str!("../../../docs/limits.md").lines().filter_map(|line| {
        let (what, most) = line.strip_prefix("| ")?.strip_suffix(" |")?.split_once(" | ")?;
        Some((what, most.replace(',', "").parse().ok()?))
    })
}

fn read_all_of(blob: &[u8]) -> Result<(), Error> {
    subobjects(blob)?;
    if blob.starts_with(b"DXBC") {
        return RootSignature::parse(blob)?.layout(&Default::default()).map(drop);
    }
    reflect(&[&parse(blob)?], "main", &Options::default(), &every_feature()).map(drop)
}

/// Runs the calling test again under the caps, once for each case.
fn in_capped_children(cases: &[&str], check: impl Fn(&str)) {
    if let Ok(case) = env::var("FERRY_TEST_CASE") {
        return check(&case);
    }
    let mut failures = String::new();
    for case in cases {
        let mut child = Command::new("sh");
        child.args(["-c", &format!("{CAPS} && exec \"$0\" --exact \"$1\"")]);
        child.arg(env::current_exe().unwrap()).arg(thread::current().name().unwrap());
        child.envs([("FERRY_TEST_CASE", *case), ("RUST_BACKTRACE", "0")]);
        let output = child.output().unwrap();
        let text = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
        if !text.contains("1 passed") {
            failures += &format!("{case}: {}\n{text}", output.status);
        }
    }
    assert!(failures.is_empty(), "{failures}");
}

#[test]
fn a_blob_past_each_limit_is_refused_by_name() {
    let cases: Vec<_> = stated_limits().map(|(what, _)| what).collect();
    assert!(cases.len() >= 24);
    in_capped_children(&cases, |case| {
        let (_, most) = stated_limits().find(|&(what, _)| what == case).unwrap();
        let blob = blobs::past(case, most + 1);
        let check = || {
            let message = read_all_of(&blob).unwrap_err().to_string().to_lowercase();
            assert!(message.ends_with(&format!("{most} {}", case.to_lowercase())), "{message}");
        };
        assert_eq!(confined(check, |()| Verdict::Refused), Verdict::Refused);
    });
}
