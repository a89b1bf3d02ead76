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

/// An entry point of `machine-code.hlsl`, what its code must have, and what it must lack. The
/// instructions do as AMD's "RDNA 2 Instruction Set Architecture" says; see `docs/drivers.md`.
const CLAIMS: &[(&str, &[&str], &[&str])] = &[
    ("to_signed", &["v_cvt_i32_f32"], &["v_cndmask"]),
    ("to_unsigned", &["v_cvt_u32_f32"], &["v_cndmask"]),
    ("there_and_back", &["v_cvt_f32_i32", "v_cvt_u32_f32"], &[]),
    ("back_and_there", &["v_cvt_i32_f32", "v_cvt_f32_i32"], &["v_trunc"]),
    ("half_bits", &["v_cvt_pkrtz_f16_f32"], &["v_cndmask"]),
    ("half_and_back", &["v_cvt_pkrtz_f16_f32", "v_cvt_f32_f16"], &[]),
    ("half_powers", &["v_exp_f16", "v_log_f16"], &[]),
    ("clamps", &["v_max_f32", "clamp"], &[]),
    ("unordered", &["v_cmp_nlt_f32"], &[]),
    ("half_pair", &["v_cvt_pkrtz_f16_f32"], &["v_cndmask", "v_lshl_or_b32"]),
    ("square", &["v_log_f32", "v_exp_f32"], &[]),
    ("overread", &["ds_read_b32", "v_cndmask"], &["v_min_u32"]),
    // A negative float converts to 0.
    ("late_constant", &["0x1234"], &[]),
    ("kept_loop", &["s_cbranch_scc"], &[]),
    ("kept_branch", &["v_cmpx"], &["v_cndmask"]),
];

#[test]
fn the_machine_code_does_what_the_profile_claims() {
    let (scratch, sources) = (tempfile::tempdir().unwrap(), Path::new(env!("CARGO_MANIFEST_DIR")));
    let folder = scratch.path();
    for (name, ..) in CLAIMS {
        let arguments = ["-Tcs_6_2", "-enable-16bit-types", "-E", name, "tests/machine-code.hlsl"];
        let blob = ferry_harness::dxc::compile(sources, &arguments.map(String::from)).unwrap();
        let blob = blob.unwrap_or_else(|refusal| panic!("{}", refusal.0));
        std::fs::write(folder.join(format!("{name}.dxil")), blob).unwrap();
    }
    compile(folder, &["--code", "--keep", folder.to_str().unwrap()]);
    let mut faults = String::new();
    for (name, present, absent) in CLAIMS {
        let text = std::fs::read_to_string(folder.join(format!("{name}.dxil.txt"))).unwrap();
        let code = text.split_once("== Assembly").unwrap().1;
        if !present.iter().all(|it| code.contains(it)) || absent.iter().any(|it| code.contains(it))
        {
            faults += &format!("{name} needs {present:?} without {absent:?}:{code}\n");
        }
    }
    assert!(faults.is_empty(), "{faults}");
}
