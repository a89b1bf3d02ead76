//! `ferry doctor` and `--target device`, on the Vulkan that `scripts/test` sets up.

use std::path::Path;
use std::{env, fs};

use ferry_translator::Feature;

use crate::sandbox::Sandbox;

const IMPLICIT: &str = "home/.local/share/vulkan/implicit_layer.d/VkLayer_FERRY_dxil.json";
const EXPLICIT: &str = "home/.local/share/vulkan/explicit_layer.d/VkLayer_FERRY_dxil.json";
const RAN: &str = "ok      a DXIL shader ran on device 0, through the layer";
const RAN_ALONE: &str = "ok      a DXIL shader ran on device 0, translated by this command";

/// A home folder with these manifests of the built layer.
fn home(manifests: &[&str]) -> Sandbox {
    let sandbox = Sandbox::new();
    let layer = Path::new(env!("CARGO_BIN_EXE_ferry")).with_file_name("libferry_layer.so");
    assert!(layer.exists(), "run this test with scripts/test, which builds the layer");
    for path in manifests {
        let shipped = Path::new("../manifest").join(path.split("vulkan/").nth(1).unwrap());
        let text = fs::read_to_string(shipped).unwrap();
        sandbox.write(
            path,
            text.replace("../../../lib/libferry_layer.so", layer.to_str().unwrap()).as_bytes(),
        );
    }
    sandbox
}

#[track_caller]
fn doctor(
    sandbox: &Sandbox,
    flags: &str,
    variables: &[(&str, &str)],
    status: i32,
    phrases: &[&str],
) -> String {
    let mut command = sandbox.command(&format!("doctor {flags}"));
    command
        .env("HOME", sandbox.path("home"))
        .env_remove("XDG_DATA_HOME")
        .env_remove("XDG_CONFIG_HOME");
    // Leaves out the system's folders, where another Ferry may be.
    if let Some(tools) = env::var_os("FERRY_TEST_ENV").filter(|it| !it.is_empty()) {
        command.env("XDG_DATA_DIRS", Path::new(&tools).join("share"));
    }
    let output = command.envs(variables.iter().copied()).output().unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert_eq!(output.status.code(), Some(status), "{text}");
    phrases.iter().for_each(|phrase| assert!(text.contains(phrase), "no {phrase:?} in:\n{text}"));
    text
}

#[test]
fn a_sound_installation_runs_a_shader_and_keeps_it() {
    let sandbox = home(&[IMPLICIT, EXPLICIT]);
    let phrases =
        [RAN, "llvmpipe", "shader models 6.0 to 6.9", "holds 0 files", "implicit manifest"];
    let text = doctor(&sandbox, "", &[], 0, &phrases);
    assert!(!text.contains("To mend") && !text.contains("only for programs"), "{text}");
    let validation = [("VK_INSTANCE_LAYERS", "VK_LAYER_KHRONOS_validation")];
    let order = "VK_LAYER_FERRY_dxil, VK_LAYER_KHRONOS_validation";
    let text = doctor(&sandbox, "--device LLVM", &validation, 0, &[RAN, "holds 1 file,", order]);
    assert!(!text.contains("VUID"), "{text}");
    doctor(&sandbox, "--device 7", &[], 1, &["no device is \"7\"; there is 0: llvmpipe"]);
}

#[test]
fn without_the_layer_the_command_translates() {
    let sandbox = home(&[]);
    doctor(&sandbox, "", &[], 1, &["finds no manifest", "--no-layer", RAN_ALONE, "1 problem"]);
    let validation = [("VK_INSTANCE_LAYERS", "VK_LAYER_KHRONOS_validation")];
    assert!(!doctor(&sandbox, "--no-layer", &validation, 0, &[RAN_ALONE]).contains("VUID"));
    doctor(&home(&[EXPLICIT]), "", &[], 0, &["only for programs that name", RAN]);
}

#[test]
fn each_fault_is_named_with_its_remedy() {
    let sandbox = home(&[IMPLICIT]);
    for (variable, status, phrases) in [
        (("FERRY_DISABLE", "1"), 1, ["turns the layer off", "unset FERRY_DISABLE"]),
        (("FERRY_DISABLE", ""), 0, ["implicit manifest", RAN]),
        (("FERRY_NO_IMPLICIT_LAYER", "1"), 0, ["unset FERRY_NO_IMPLICIT_LAYER", RAN]),
        (("FERRY_LOG", "warning"), 0, ["FERRY_LOG=\"warning\" is not", RAN]),
        (("FERRY_REPLACE_DIR", "missing"), 0, ["missing\" is not a folder", RAN]),
        (("VK_LOADER_LAYERS_DISABLE", "*FERRY*"), 1, ["does not offer", "VK_LOADER_DEBUG"]),
        (("VK_DRIVER_FILES", "none.json"), 1, ["INCOMPATIBLE_DRIVER", "install a current"]),
        (("FERRY_VALIDATOR", "none.so"), 0, ["validator is not available", RAN]),
        (("FERRY_CACHE_DIR", "in/fill.dxil/cache"), 0, ["the cache cannot use", RAN]),
        (("FERRY_CACHE_PACKS", "in/fill.dxil"), 0, ["a pack is ignored", "ferry cache build"]),
    ] {
        doctor(&sandbox, "", &[variable], status, &phrases);
    }
    let manifest = String::from_utf8(sandbox.read(IMPLICIT)).unwrap();
    sandbox.write(IMPLICIT, manifest.replace("libferry_layer", "gone").as_bytes());
    doctor(&sandbox, "", &[], 1, &["its library does not load", "gone.so"]);
    sandbox.write(IMPLICIT, &manifest.as_bytes()[..40]);
    doctor(&sandbox, "", &[], 1, &["it cannot be read", "delete this manifest"]);
}

#[test]
fn a_wrong_result_is_a_problem() {
    let sandbox = home(&[IMPLICIT]);
    doctor(&sandbox, "", &[("FERRY_DUMP_DIR", "dump")], 0, &[RAN]);
    let name = sandbox.list("dump").into_iter().find(|name| name.ends_with(".spv")).unwrap();
    let mut module = sandbox.read(&format!("dump/{name}"));
    let (multiply, subtract) = ([132, 0, 5, 0], 130);
    let at = module.chunks(4).position(|word| word == multiply).unwrap();
    module[at * 4] = subtract;
    sandbox.write(&format!("edited/{name}"), &module);
    doctor(
        &sandbox,
        "",
        &[("FERRY_REPLACE_DIR", "edited")],
        1,
        &["a DXIL shader failed", "it wrote"],
    );
}

#[test]
fn validation_above_ferry_is_found_and_the_remedies_work() {
    let [wrong, right] = [
        "VK_LAYER_KHRONOS_validation:VK_LAYER_FERRY_dxil",
        "VK_LAYER_FERRY_dxil:VK_LAYER_KHRONOS_validation",
    ]
    .map(|order| [("VK_INSTANCE_LAYERS", order)]);
    let above = ["VK_LAYER_KHRONOS_validation is above Ferry"];
    let sandbox = home(&[EXPLICIT]);
    doctor(&sandbox, "", &wrong, 1, &above);
    doctor(&sandbox, "", &right, 0, &[RAN]);

    // As capture tools do, validation now comes by itself, from a folder that is searched earlier.
    let sandbox = home(&[IMPLICIT]);
    let manifest = r#"{"file_format_version": "1.2.0", "layer": {"name": "VK_LAYER_KHRONOS_validation",
        "type": "GLOBAL", "library_path": "libVkLayer_khronos_validation.so", "api_version": "1.4.0",
        "implementation_version": "1", "description": "", "disable_environment": {"OFF": "1"}}}"#;
    sandbox.write("etc/vulkan/implicit_layer.d/validation.json", manifest.as_bytes());
    let etc = sandbox.path("etc");
    let system = [("XDG_CONFIG_DIRS", etc.to_str().unwrap())];
    doctor(&sandbox, "", &system, 1, &above);
    sandbox.write(&IMPLICIT.replace(".local/share", ".config"), &sandbox.read(IMPLICIT));
    doctor(&sandbox, "", &system, 0, &[RAN]);
}

#[test]
fn a_capture_layer_that_hides_the_extension_or_refuses_its_features_is_found() {
    let sandbox = home(&[EXPLICIT]);
    let library = sandbox.path("capture.so");
    let mut compiler = std::process::Command::new("cc");
    compiler.args(["-shared", "-fPIC", "tests/capture_layer.c", "-o"]).arg(&library);
    assert!(compiler.status().unwrap().success());
    let manifest = format!(
        r#"{{"file_format_version": "1.0.0", "layer": {{"name": "VK_LAYER_LIKE_renderdoc", "type": "GLOBAL",
        "library_path": {library:?}, "api_version": "1.4.0", "implementation_version": "1",
        "description": "", "disable_environment": {{"OFF": "1"}},
        "functions": {{"vkGetInstanceProcAddr": "instance_command", "vkGetDeviceProcAddr": "device_command"}}}}}}"#
    );
    sandbox.write("home/.local/share/vulkan/implicit_layer.d/capture.json", manifest.as_bytes());
    doctor(
        &sandbox,
        "",
        &[],
        1,
        &["VK_LAYER_LIKE_renderdoc is above Ferry", "implicit manifest to"],
    );

    let implicit = home(&[IMPLICIT]).read(IMPLICIT);
    sandbox.write(&IMPLICIT.replace(".local/share", ".config"), &implicit);
    doctor(
        &sandbox,
        "",
        &[],
        1,
        &["To mend it: set FERRY_AUTOMATIC_FEATURES=0", "vkCreateDevice gave"],
    );
    doctor(&sandbox, "", &[("FERRY_AUTOMATIC_FEATURES", "0")], 0, &[RAN]);
}

#[test]
fn a_device_target_gives_what_the_layer_gives() {
    let sandbox = home(&[IMPLICIT]);
    doctor(&sandbox, "", &[("FERRY_DUMP_DIR", "dump")], 0, &[RAN]);
    let dumped =
        |end| format!("dump/{}", sandbox.list("dump").iter().find(|it| it.ends_with(end)).unwrap());
    let mut request = ferry_cache::read_dump(&sandbox.path(&dumped(".request"))).unwrap();
    assert!(request.target.features.contains(Feature::Int64));
    sandbox.run(0, &format!("translate {} --target device -o own.spv", dumped(".dxil")));
    assert_eq!(sandbox.read("own.spv"), sandbox.read(&dumped(".spv")));

    sandbox
        .run(0, "cache build in/fill.dxil in/corner.dxil --target device:llvmpipe -o device.pack");
    request.blob = sandbox.request("in/fill.dxil", "main").blob;
    request.entry_point = "main".into();
    assert!(sandbox.serves("device.pack", &[request]));
    sandbox.expect(2, "translate in/fill.dxil --target device:voodoo", &["there is 0: llvmpipe"]);
    sandbox.expect(2, "translate in/fill.dxil --target device,device:0", &["one device"]);
}

#[test]
fn a_device_target_has_the_devices_limits() {
    let sandbox = Sandbox::new();
    let translate = "translate tests.dxil --dry-run --target";
    sandbox.write("tests.dxil", &fs::read("tests/shaders/far.dxil").unwrap());
    sandbox.run(0, &format!("{translate} default"));
    sandbox.expect(1, &format!("{translate} device"), &["needs descriptor set 900"]);
}
