use std::path::Path;
use std::process::Command;

fn bench(command: &str, prepared: &Path, flags: &[&str]) -> (bool, String) {
    let mut bench = Command::new(env!("CARGO_BIN_EXE_ferry-device-bench"));
    let output = bench.arg(command).arg(prepared).args(flags).output().unwrap();
    (output.status.success(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

#[test]
fn workloads_agree_with_dxc_and_every_measurement_runs() {
    let scratch = tempfile::tempdir().unwrap();
    let (prepared, workloads) = (scratch.path(), scratch.path().join("workloads"));
    let (passed, text) = bench("prepare", prepared, &[]);
    assert!(passed, "{text}");

    // A wrong shader with the same bindings must be the one fault.
    std::fs::copy(workloads.join("blur.DXC.spv"), workloads.join("light-culling.wrong.spv"))
        .unwrap();
    let (passed, text) = bench("run", prepared, &["--small", "--validate", "--only", "workloads"]);
    let faults: Vec<_> = text
        .split_once("Error: ")
        .expect(&text)
        .1
        .lines()
        .take_while(|line| !line.is_empty())
        .collect();
    assert!(!passed && text.contains("geometric mean"), "{text}");
    assert!(faults.len() == 1 && faults[0].starts_with("light-culling by wrong: "), "{text}");

    // These check by the layer's counters that each run was as cold or as warm as it says.
    std::fs::remove_file(workloads.join("light-culling.wrong.spv")).unwrap();
    let (passed, text) = bench("run", prepared, &["--small", "--only", "layer,pool"]);
    assert!(passed && text.contains("Ferry, from the disk") && text.contains("(1.00x)"), "{text}");
}
