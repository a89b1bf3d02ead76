//! The example compares its picture with the CPU's, and fails on any validation message.

use std::process::Command;

/// Gives what it printed.
fn run(flags: &[&str]) -> String {
    let folder = tempfile::tempdir().unwrap();
    let picture = folder.path().join("mosaic.png");
    let mut example = Command::new(env!("CARGO_BIN_EXE_ferry-bindless"));
    let output = example.arg(&picture).arg("--validate").args(flags).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    assert!(std::fs::read(picture).unwrap().starts_with(b"\x89PNG"));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn the_mosaic_is_right_with_either_kind_of_heap() {
    // The distributions' older lavapipe has no descriptor indexing.
    if std::env::var_os("FERRY_TEST_ENV").is_none_or(|folder| folder.is_empty()) {
        assert!(std::env::var_os("CI").is_none(), "this test needs the pinned Vulkan tools");
        let note = b"not run: the bindless example needs the pinned Vulkan tools of scripts/test\n";
        return std::io::Write::write_all(&mut std::io::stderr(), note).unwrap();
    }
    for (flags, heap, root) in [
        (&[][..], "1025 textures in mutable descriptors", " 0 bytes spilled"),
        (&["--lesser-device"], "1025 textures in typed arrays", "12 bytes spilled"),
    ] {
        let printed = run(flags);
        assert!(printed.contains(heap) && printed.contains(root), "{printed}");
    }
}
