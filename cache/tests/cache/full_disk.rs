//! A disk that fills up, made with `full_disk.c`.

use std::ffi::OsString;
use std::fs;
use std::path::Path;
use std::process::Command;

/// The variables under which a program finds that `root/disk` holds only `bytes`.
pub fn variables(root: &Path, bytes: u64) -> [(&'static str, OsString); 3] {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("../cache/tests/full_disk.c");
    let (library, disk) = (root.join("full_disk.so"), root.join("disk"));
    let mut compiler = Command::new("cc");
    assert!(
        compiler
            .args(["-shared", "-fPIC", "-o"])
            .args([&library, &source])
            .status()
            .unwrap()
            .success()
    );
    fs::create_dir_all(&disk).unwrap();
    [
        ("LD_PRELOAD", library.into()),
        ("FULL_DISK", disk.canonicalize().unwrap().into()),
        ("FULL_DISK_BYTES", bytes.to_string().into()),
    ]
}
