//! Finds the API's header, in the `dxil-spirv-sys` crate that the benchmarks use. It is not built.

use std::path::Path;
use std::process::Command;

/// What a C compiler needs to read `dxil_spirv_c.h`, with its experimental parts.
pub fn flags() -> Vec<String> {
    let manifest = Path::new(env!("CARGO_MANIFEST_DIR"))
        .ancestors()
        .map(|it| it.join("bench/Cargo.toml"))
        .find(|it| it.exists())
        .unwrap();
    let arguments =
        ["metadata", "--format-version=1", "--locked", "--all-features", "--manifest-path"];
    let output = Command::new(env!("CARGO")).args(arguments).arg(manifest).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let metadata: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    let mut packages = metadata["packages"].as_array().unwrap().iter();
    let peer = packages.find(|it| it["name"] == "dxil-spirv-sys").unwrap();
    let folder = Path::new(peer["manifest_path"].as_str().unwrap()).with_file_name("dxil-spirv");
    let parts =
        ["WORKGRAPHS", "MULTIVIEW"].map(|it| format!("-DDXIL_SPV_ENABLE_EXPERIMENTAL_{it}"));
    parts.into_iter().chain([format!("-I{}", folder.display())]).collect()
}
