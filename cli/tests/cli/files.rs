//! Files appear whole or not at all.

use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::Command;

use crate::full_disk;
use crate::sandbox::*;

#[test]
fn on_a_full_disk_an_output_keeps_its_old_contents_and_the_doctor_warns() {
    let sandbox = Sandbox::new();
    let variables = full_disk::variables(&sandbox.path(""), 100);
    sandbox.write("disk/old.spv", b"old");
    let run = |arguments| {
        let mut command = sandbox.command(arguments);
        let output =
            command.envs(variables.clone()).env("FERRY_CACHE_DIR", "disk").output().unwrap();
        (output.status.code(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
    };
    for arguments in [
        "translate in/fill.dxil -o disk/old.spv",
        "translate in/fill.dxil -o disk/new.spv",
        "translate in --out-dir disk",
        "cache build in -o disk/new.pack",
        "man disk",
    ] {
        let (status, text) = run(arguments);
        assert!(status == Some(1) && text.contains("No space left"), "{arguments}: {text}");
    }
    let (_, report) = run("doctor --no-layer");
    assert!(
        report.contains("the cache cannot use") && report.contains("No space left"),
        "{report}"
    );
    assert_eq!(sandbox.list("disk"), ["old.spv"]);
    assert_eq!(sandbox.read("disk/old.spv"), b"old");
}

#[test]
fn an_output_goes_through_links_and_to_devices_and_keeps_its_mode() {
    let (sandbox, expected) = (Sandbox::new(), spirv(&request("fill", "main")));
    sandbox.write("real.spv", b"old");
    fs::set_permissions(sandbox.path("real.spv"), Permissions::from_mode(0o640)).unwrap();
    for (link, file) in [("link.spv", "real.spv"), ("dangling.spv", "new.spv")] {
        symlink(file, sandbox.path(link)).unwrap();
        sandbox.run(0, &format!("translate in/fill.dxil -o {link}"));
        assert!(sandbox.path(link).is_symlink() && sandbox.read(file) == expected);
    }
    assert_eq!(sandbox.path("real.spv").metadata().unwrap().permissions().mode() & 0o777, 0o640);
    let output = sandbox.command("translate in/fill.dxil -o /dev/stdout").output().unwrap();
    assert_eq!(output.stdout, expected);
}

/// The shell stands for a process with the same id in another container: `exec` keeps its id.
#[test]
fn another_process_with_the_same_id_keeps_its_temporary_files() {
    let sandbox = Sandbox::new();
    fs::create_dir(sandbox.path("out")).unwrap();
    let script = r#"echo theirs > out/.ferry-$$-0.part && exec "$0" cache build in -o out/a.pack"#;
    let mut shell = Command::new("sh");
    shell.args(["-c", script, env!("CARGO_BIN_EXE_ferry")]).current_dir(sandbox.path(""));
    assert!(shell.output().unwrap().status.success());
    let [theirs, pack] = sandbox.list("out").try_into().unwrap();
    assert_eq!((&sandbox.read(&format!("out/{theirs}"))[..], &*pack), (&b"theirs\n"[..], "a.pack"));
}
