//! Folders, standard input and progress.

use std::fs::{self, File};
use std::process::Command;

use crate::sandbox::{Sandbox, request, spirv};

#[test]
fn a_tree_of_shaders_gives_the_same_tree_of_modules() {
    let sandbox = Sandbox::new();
    sandbox.write("tree/a.dxil", &sandbox.read("in/fill.dxil"));
    sandbox.write("tree/deep/er/a.bin", &sandbox.read("in/corner.dxil"));
    sandbox.write("tree/notes.txt", b"not a shader");
    sandbox.write("tree/bad.cso", b"damaged");
    sandbox.expect(
        1,
        "translate tree --out-dir out",
        &["bad.cso", "2 entry points translated, 1 failed"],
    );
    assert_eq!(sandbox.list("out"), ["a.spv", "deep"]);
    assert_eq!(sandbox.read("out/a.spv"), spirv(&request("fill", "main")));
    assert_eq!(sandbox.read("out/deep/er/a.spv"), spirv(&request("corner", "main")));

    sandbox.run(0, "translate tree/deep");
    assert_eq!(sandbox.list("tree/deep/er"), ["a.bin", "a.spv"]);
    sandbox.expect(2, "translate tree -o one.spv", &["--out-dir"]);
    fs::create_dir(sandbox.path("empty")).unwrap();
    sandbox.expect(1, "translate empty", &["empty: this folder holds no DXIL"]);
}

#[test]
fn a_dash_is_standard_input() {
    let sandbox = Sandbox::new();
    let piped = |arguments| {
        let input = File::open(sandbox.path("in/fill.dxil")).unwrap();
        let output = sandbox.command(arguments).stdin(input).output().unwrap();
        assert!(output.status.success(), "{output:?}");
        output.stdout
    };
    let expected = spirv(&request("fill", "main"));
    assert_eq!(piped("translate - -o -"), expected);
    piped("translate - in/corner.dxil --out-dir out");
    assert_eq!(sandbox.list("out"), ["corner.spv", "stdin.spv"]);
    assert_eq!(sandbox.read("out/stdin.spv"), expected);
    assert_eq!(piped("reflect -"), sandbox.run(0, "reflect in/fill.dxil").as_bytes());
    sandbox.expect(1, "translate - --dry-run", &["the blob is empty"]);
}

#[test]
fn only_a_terminal_gets_a_progress_bar() {
    let sandbox = Sandbox::new();
    let arguments = "translate in/fill.dxil in/corner.dxil --dry-run";
    assert!(!sandbox.run(0, arguments).contains("/2 files"));
    let line = format!("'{}' {arguments}", env!("CARGO_BIN_EXE_ferry"));
    let mut terminal = Command::new("script");
    terminal.args(["-qec", &line, "/dev/null"]).env("TERM", "xterm").env_remove("NO_COLOR");
    let output = terminal.current_dir(sandbox.path("")).output().expect("util-linux has `script`");
    assert!(String::from_utf8_lossy(&output.stdout).contains("/2 files"), "{output:?}");
}
