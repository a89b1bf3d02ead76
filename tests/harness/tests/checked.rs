//! Checks change no result. These tests stand for all: one of each stage and each form of binding.

use std::process::Command;

use ferry_harness::dxc::repository;

const SAMPLE: &[&str] = &[
    "heap/ray-query",
    "root-signature/explicit-record",
    "mesh/views",
    "tessellation/patch-constants",
    "geometry/instances",
    "node/sharing",
    "buffer/structured-min-precision",
];

#[test]
fn shader_tests_give_the_same_values_with_every_check_on() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_ferry-shaders"));
    command.args(SAMPLE.iter().map(|it| repository().join(format!("tests/shaders/{it}.test"))));
    let output = command.env("FERRY_CHECK", "all").output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stdout));
}
