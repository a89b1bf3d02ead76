//! Ferry's SPIR-V on AMD's compiler. The null device runs nothing, so these read what it made.

use std::path::Path;
use std::process::Command;

fn compile(folder: &Path, flags: &[&str]) -> String {
    let mut bench = Command::new(env!("CARGO_BIN_EXE_ferry-device-bench"));
    bench.args(["compile", "--radv=vangogh", "--rounds=0", "--bindings=plain"]);
    let output = bench.args(flags).arg(folder).output().unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert!(output.status.success(), "{text}");
    text
}

#[test]
fn radv_compiles_the_shader_tests() {
    let shaders = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/shaders");
    // RADV takes many minutes over a constant table of more than 65,536 entries.
    let text = compile(&shaders, &["--skip=large-table"]);
    let count = text.split_once("bindings: ").and_then(|it| it.1.split(' ').next()).expect(&text);
    assert!(count.parse::<u32>().unwrap() > 700, "{text}");
}
