//! `ferry translate`

use ferry_translator::Target;

use crate::sandbox::*;

#[test]
fn one_module_goes_to_a_file_to_standard_output_or_beside_its_input() {
    let (sandbox, right) = (Sandbox::new(), spirv(&request("fill", "Fill")));
    assert_eq!(sandbox.run(0, "translate in/fill.dxil -o out.spv --no-validate"), "");
    sandbox.run(0, "translate in/fill.dxil");
    let piped = sandbox.command("translate in/fill.dxil -o -").output().unwrap().stdout;
    assert_eq!([&sandbox.read("out.spv"), &sandbox.read("in/fill.spv"), &piped], [&right; 3]);
    assert_eq!(sandbox.list("."), ["in", "out.spv"], "the disk cache is left alone");
}

#[test]
fn a_folder_gets_one_module_for_each_entry_point() {
    let sandbox = Sandbox::new();
    sandbox.run(0, "translate in/fill.dxil in/library.dxil --out-dir new/out --jobs 3");
    assert_eq!(sandbox.list("new/out"), ["fill.spv", "library.First.spv", "library.Second.spv"]);
    assert_eq!(sandbox.read("new/out/library.Second.spv"), spirv(&request("library", "Second")));
}

#[test]
fn entry_picks_an_export() {
    let sandbox = Sandbox::new();
    sandbox.expect(2, "translate in/library.dxil -o out.spv", &["--entry"]);
    sandbox.expect(1, "translate in/library.dxil -o out.spv --entry Third", &["Third", "Second"]);
    assert_eq!(sandbox.list("."), ["in"]);
    sandbox.run(0, "translate in/library.dxil -o out.spv --entry Second");
    assert_eq!(sandbox.read("out.spv"), spirv(&request("library", "Second")));
}

#[test]
fn it_goes_on_past_bad_files() {
    let sandbox = Sandbox::new();
    sandbox.write("text", b"void main() {}");
    sandbox.write("cut", &sandbox.read("in/fill.dxil")[..99]);
    let phrases = [
        "text: shader",
        "HLSL",
        "cut: shader",
        "truncated",
        "absent: ",
        "1 entry point translated, 3 failed",
    ];
    sandbox.expect(1, "translate text cut absent in/fill.dxil --out-dir out", &phrases);
    assert_eq!(sandbox.list("out"), ["fill.spv"]);
}

#[test]
fn a_dry_run_writes_nothing() {
    let sandbox = Sandbox::new();
    let before = sandbox.list("in");
    sandbox.expect(0, "translate --dry-run in/library.dxil", &["2 entry points translated"]);
    assert_eq!((sandbox.list("."), sandbox.list("in")), (vec!["in".to_owned()], before));
}

#[test]
fn no_input_and_no_earlier_output_is_overwritten() {
    let sandbox = Sandbox::new();
    let wide = sandbox.read("in/wide.dxil");
    sandbox.write("other/fill.dxil", &wide);
    let arguments = "translate in/fill.dxil other/fill.dxil --out-dir out";
    sandbox.expect(1, arguments, &["other/fill.dxil", "the output of in/fill.dxil"]);
    assert_eq!(sandbox.read("out/fill.spv"), spirv(&request("fill", "main")));

    sandbox.expect(1, "translate in/wide.dxil -o other/../in/wide.dxil", &["an input"]);
    assert_eq!(sandbox.read("in/wide.dxil"), wide);
}

#[test]
fn mistakes_in_the_command_line_exit_with_2() {
    let sandbox = Sandbox::new();
    sandbox.run(2, "");
    sandbox.run(2, "translate");
    for flags in [
        "in/wide.dxil -o out",
        "-o out --dry-run",
        "-o out --out-dir out",
        "--jobs 0",
        "--target shaderInt65",
        "-fvk-u-shift 5",
        "-fvk-u-shift 5 some",
        "--u-shift 1=2=3",
        "--root-signature embedded --t-shift 5",
        "--push-constant-bytes 128",
        "-fvk-u-shift five all",
    ] {
        sandbox.run(2, &format!("translate in/fill.dxil {flags}"));
    }
}

#[test]
fn a_target_has_only_what_it_names() {
    let sandbox = Sandbox::new();
    let phrases = ["\"Wide\": the shader needs shaderFloat64"];
    sandbox.expect(1, "translate in/wide.dxil --dry-run --target vulkan1.3", &phrases);
    sandbox.run(0, "translate in/wide.dxil --dry-run --target default");
    sandbox.run(0, "translate in/wide.dxil --dry-run --target all");
}

#[test]
fn one_command_reproduces_a_dump() {
    let sandbox = Sandbox::new();
    let (mut failing, mut working) = (request("wide", "Wide"), request("corner", "main"));
    failing.target = Target::new(failing.target.features);
    (working.options.flip_y, working.target.pipeline.draws_points) = (true, true);
    let dump = |request, folder| {
        let outcome = sandbox.cache(|it| it.dump_folder = Some(sandbox.path(folder))).get(request);
        let name = sandbox.list(folder).into_iter().find(|name| name.ends_with(".request"));
        (format!("{folder}/{}", name.unwrap()), outcome)
    };

    let (path, outcome) = dump(&failing, "failing");
    let message = outcome.unwrap_err().to_string();
    assert_eq!(
        sandbox.read(&path.replace(".request", ".error")),
        format!("{message}\n").as_bytes()
    );
    sandbox.expect(1, &format!("translate --dry-run {path}"), &[&message]);

    let (path, _) = dump(&working, "working");
    sandbox.run(0, &format!("translate {path} -o out.spv"));
    assert_eq!(sandbox.read("out.spv"), spirv(&working));
}

#[test]
fn a_missing_validator_is_a_warning_unless_it_is_not_wanted() {
    for (flag, warns) in [("", true), ("--no-validate", false)] {
        let sandbox = Sandbox::new();
        let mut command = sandbox.command(&format!("translate in/fill.dxil {flag}"));
        let output = command.env("FERRY_VALIDATOR", "./absent.so").output().unwrap();
        assert!(output.status.success());
        assert_eq!(output.stderr.starts_with(b"warning: Khronos' validator"), warns);
    }
}

#[test]
fn source_is_carried_on_request() {
    let sandbox = Sandbox::new();
    sandbox.write("lines.dxil", include_bytes!("../../../translator/tests/shaders/lines.dxil"));
    for (flag, has_source) in [("", false), ("--debug-info", true)] {
        sandbox.run(0, &format!("translate lines.dxil {flag}"));
        let module = sandbox.read("lines.spv");
        assert_eq!(String::from_utf8_lossy(&module).contains("sqrt(value)"), has_source);
    }
    sandbox.expect(0, "translate in/fill.dxil --debug-info", &["-Zi -Qembed_debug"]);
}

#[test]
fn a_workaround_is_taken_by_its_name() {
    let sandbox = Sandbox::new();
    sandbox.write("array.dxil", include_bytes!("../../../tests/shaders/harness/workarounds.dxil"));
    let module = |flags: &str| {
        sandbox.run(0, &format!("translate array.dxil {flags}"));
        sandbox.read("array.spv")
    };
    assert_ne!(module("--workaround robust-arrays"), module(""));
    assert_eq!(
        module("--workaround force-non-uniform,robust-arrays"),
        module("--workaround robust-arrays --workaround force-non-uniform")
    );
    let said = ["no workaround \"robust\"", "force-non-uniform, "];
    sandbox.expect(2, "translate array.dxil --workaround robust", &said);
}
