//! The runners must be able to fail: each test here spoils a good input.

use ferry_harness::dxc::repository;
use std::fs;
use std::process::Command;

/// Runs a copy of an example with `from` replaced by `to`. Returns the success and the report.
fn run_spoiled(example: &str, from: &str, to: &str, flags: &[&str]) -> (bool, String) {
    let original = repository().join("tests/shaders/harness").join(example);
    let text = fs::read_to_string(original.with_extension("test")).unwrap();
    assert!(text.contains(from));
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("spoiled.test"), text.replace(from, to)).unwrap();
    fs::copy(original.with_extension("dxil"), folder.path().join("spoiled.dxil")).unwrap();
    report(Command::new(env!("CARGO_BIN_EXE_ferry-shaders")).arg(folder.path()).args(flags))
}

fn report(command: &mut Command) -> (bool, String) {
    let output = command.output().unwrap();
    let text = [output.stdout, output.stderr].concat();
    (output.status.success(), String::from_utf8_lossy(&text).into())
}

#[track_caller]
fn assert_fails((passed, report): (bool, String), cause: &str) {
    assert!(!passed && report.contains(cause), "{report}");
}

#[test]
fn a_wrong_value_fails() {
    assert_fails(run_spoiled("buffers", "13, 24, 7", "13, 25, 7", &[]), "[1] is 24");
}

#[test]
fn a_wrong_check_line_fails() {
    assert_fails(run_spoiled("arrays-and-counters", "Counter: 3", "Counter: 4", &[]), "CHECK line");
}

#[test]
fn a_test_without_checks_fails() {
    assert_fails(run_spoiled("arrays-and-counters", "| FileCheck %s", "", &[]), "checks nothing");
}

#[test]
fn a_validation_message_fails() {
    assert_fails(run_spoiled("buffers", "A8_UNORM", "A8_UINT", &[]), "validation: VUID");
}

#[test]
fn a_lowering_that_the_layer_did_not_choose_fails() {
    let expected = "Heaps: {}\nExpectedLowerings: [ BufferRanges ]\nShaders:";
    let (_, report) = run_spoiled("heaps", "Shaders:", expected, &[]);
    // A driver without descriptor indexing runs no heap test.
    assert!(report.contains("did not choose") || report.contains("need the device"), "{report}");
}

#[test]
fn a_misspelt_key_fails() {
    assert_fails(run_spoiled("buffers", "FillValue", "FilValue", &[]), "unknown field");
}

#[test]
fn another_error_than_the_expected_one_fails() {
    assert_fails(
        run_spoiled("expected-error", "Error: binding 0", "Error: no such text", &[]),
        "binding 0",
    );
}

#[test]
fn a_test_is_stopped_at_its_time_limit() {
    assert_fails(run_spoiled("buffers", "", "", &["--time-limit", "0"]), "did not end");
}

#[test]
fn a_test_for_another_api_is_not_applicable() {
    let (passed, report) = run_spoiled("buffers", "#--- end", "#--- end\n# REQUIRES: Metal", &[]);
    assert!(passed && report.contains("0 passed, 1 not applicable"), "{report}");
}

#[test]
fn the_corpus_runner_counts_a_damaged_blob() {
    if let Err(missing) = ferry_cache::Validator::load() {
        assert!(std::env::var_os("CI").is_none(), "{missing}");
        return eprintln!("not run: {missing}");
    }
    let blob = fs::read(repository().join("tests/shaders/harness/buffers.dxil")).unwrap();
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("whole.dxil"), &blob).unwrap();
    fs::write(folder.path().join("half.dxil"), &blob[..blob.len() / 2]).unwrap();
    let report = report(Command::new(env!("CARGO_BIN_EXE_ferry-corpus")).arg(folder.path()));
    assert_fails(report, "2 blobs: 1 valid, 1 failed");
}

#[test]
fn a_finding_that_is_missing_fails() {
    let options = "Check: bounds\nExpectedFindings: [ past the end ]";
    let outcome = run_spoiled("wave-sizes", "Buffers:", &format!("{options}\nBuffers:"), &[]);
    assert_fails(outcome, "the findings differ");
}
