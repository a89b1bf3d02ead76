//! Bad input gets the specified result and one message, and never reaches the driver.

use ash::vk::{self, ShaderStageFlags};
use ferry_layer_tests::create::{Create, Graphics, bare_stage, code, compute};
use ferry_layer_tests::mock::{self, Device};
use ferry_layer_tests::process::{isolated, set_variable};
use ferry_layer_tests::shaders::*;

const INVALID: vk::Result = vk::Result::ERROR_INVALID_SHADER_NV;

/// A container with one empty part, which has the name of Level 9's code.
fn level_9() -> Vec<u8> {
    let [magic, part] = [*b"DXBC", *b"Aon9"].map(u32::from_le_bytes);
    [magic, 0, 0, 0, 0, 1, 44, 1, 36, part, 0].into_iter().flat_map(u32::to_le_bytes).collect()
}

fn bad_containers() -> [(Vec<u8>, &'static str); 5] {
    [
        (vec![0x80; 64], "not DXIL"),
        (Vec::new(), "empty"),
        (b"float4 main() : SV_Target { return 1; }".into(), "HLSL"),
        (SQUARES[..SQUARES.len() - 9].into(), "truncated"),
        (level_9(), "Shader Model 1, 2 or 3"),
    ]
}

/// Checks that a pipeline fails, and that the application can go on.
#[track_caller]
fn expect_failure(device: &Device, info: vk::ComputePipelineCreateInfo, parts: &[&str]) {
    assert_eq!(device.computes(&[info]).outcome(), (INVALID, vec![false]));
    mock::expect_message(&[&["Ferry-error"], parts].concat());
    assert!(mock::seen().calls.is_empty());
    device.computes(&[device.named_compute(SQUARES, c"main")]).unwrap();
    mock::take_call();
}

#[test]
fn a_bad_container_fails_the_module() {
    isolated(|| {
        let device = Device::plain();
        for (blob, cause) in bad_containers() {
            assert_eq!(device.try_module(&code(&blob)), Err(INVALID));
            mock::expect_message(&["Ferry-error", &hash(&blob), cause]);
        }
        assert!(mock::seen().modules.is_empty());
    });
}

#[test]
fn a_bad_inline_container_fails_the_pipeline() {
    isolated(|| {
        let device = Device::plain();
        for (blob, cause) in bad_containers() {
            let mut inline = code(&blob);
            let stage = bare_stage(ShaderStageFlags::COMPUTE).push_next(&mut inline);
            expect_failure(&device, compute(stage), &[&hash(&blob), "\"main\"", cause]);
        }
    });
}

#[test]
fn damaged_bitcode_fails_the_pipeline() {
    isolated(|| {
        let device = Device::plain();
        let mut blob = SQUARES.to_vec();
        let length = blob.len();
        blob[length - 600..].fill(0xff);
        expect_failure(
            &device,
            device.named_compute(&blob, c"main"),
            &[&hash(&blob), "invalid DXIL"],
        );
    });
}

#[test]
fn a_wrong_stage_is_named() {
    isolated(|| {
        let device = Device::plain();
        let parts = [&hash(PIXEL), "\"main\"", "pixel shader", "COMPUTE"];
        expect_failure(&device, device.named_compute(PIXEL, c"main"), &parts);

        let swapped = device.vertex_and_pixel(PIXEL, VERTEX);
        let made = device.graphics(&[Graphics::default().info(&swapped)]);
        assert_eq!(made.outcome(), (INVALID, vec![false]));
        mock::expect_message(&["pixel shader", "VERTEX"]);
    });
}

#[test]
fn an_unknown_entry_point_is_named_beside_the_known_one() {
    isolated(|| {
        let device = Device::plain();
        let info = device.named_compute(SQUARES, c"Cubes");
        // Once before and once after the shader is in the cache.
        for _ in 0..2 {
            expect_failure(&device, info, &[&hash(SQUARES), "\"Cubes\"", "Squares"]);
        }
    });
}

#[test]
fn a_missing_feature_is_named() {
    isolated(|| {
        let able = Device::plain();
        able.computes(&[able.named_compute(DOUBLES, c"main")]).unwrap();
        mock::take_call();
        mock::driver().lacking = vec!["shaderFloat64"];
        let device = Device::plain();
        expect_failure(
            &device,
            device.named_compute(DOUBLES, c"main"),
            &[&hash(DOUBLES), "shaderFloat64"],
        );
    });
}

#[test]
fn text_goes_to_a_driver_that_takes_glsl() {
    isolated(|| {
        let device = Device::new(Default::default(), &[c"VK_NV_glsl_shader"]);
        let text = b"#version 450\nvoid main() {}\n";
        let module = device.try_module(&code(text)).unwrap();
        assert_eq!(mock::seen().modules[&module].code, ferry_ext::code_words(text));
        assert_eq!(device.try_module(&code(&level_9())), Err(INVALID));
    });
}

fn log_of_bad_module(filter: Option<&str>) -> String {
    isolated(|| {
        filter.into_iter().for_each(|filter| set_variable("FERRY_LOG", filter));
        assert_eq!(Device::plain().try_module(&code(&[0x80; 8])), Err(INVALID));
        mock::expect_message(&["not DXIL"]);
    })
}

#[test]
fn an_error_goes_to_stderr_once() {
    let log = log_of_bad_module(None);
    assert!(log.lines().count() == 1 && log.contains("ERROR") && log.contains("not DXIL"), "{log}");
}

#[test]
fn the_log_can_be_silenced() {
    assert_eq!(log_of_bad_module(Some("off")), "");
}

#[test]
fn a_bad_filter_costs_a_warning_and_no_error_is_lost() {
    let log = log_of_bad_module(Some("ferry=loud"));
    assert!(log.contains("FERRY_LOG") && log.contains("not DXIL"), "{log}");
}

#[test]
fn a_word_that_is_no_level_hides_no_error() {
    let log = log_of_bad_module(Some("warning"));
    assert!(log.contains("FERRY_LOG") && log.contains("not DXIL"), "{log}");
}

#[test]
fn a_filter_for_one_module_hides_no_error_of_another() {
    assert!(log_of_bad_module(Some("ferry_cache=debug")).contains("not DXIL"));
}

#[test]
fn the_log_shows_each_translation() {
    let log = isolated(|| {
        set_variable("FERRY_LOG", "debug");
        let device = Device::plain();
        device.computes(&[device.named_compute(SQUARES, c"main")]).unwrap();
    });
    let is_span = |line: &str| line.contains(&hash(SQUARES)) && line.contains("time.busy");
    assert!(log.contains("shaderInt64") && log.lines().any(is_span), "{log}");
}

/// The container with an `ILDN` part added, as `dxc -Fd` writes it.
fn with_pdb_name(blob: &[u8], name: &[u8]) -> Vec<u8> {
    let debug_name = [&[0, 0, name.len() as u8, 0], name, &[0; 4][name.len() % 4..]].concat();
    let mut parts = ferry_translator::parts(blob).unwrap();
    parts.push((*b"ILDN", &debug_name));
    let word = |number: usize| (number as u32).to_le_bytes();
    let (start, mut offsets, mut body) = (32 + 4 * parts.len(), Vec::new(), Vec::new());
    for (kind, data) in &parts {
        offsets.extend(word(start + body.len()));
        body.extend([kind, &word(data.len()), *data].concat());
    }
    [&blob[..24], &word(start + body.len()), &word(parts.len()), &offsets, &body].concat()
}

#[test]
fn a_refusal_has_the_real_entry_point_the_stages_name_and_the_pdb() {
    isolated(|| {
        let device = Device::plain();
        let mut inline = code(&with_pdb_name(SQUARES, b"squares.pdb"));
        let mut name = vk::DebugUtilsObjectNameInfoEXT::default().object_name(c"squaring");
        let unknown = ferry_ext::ShaderDxilCreateFlags::from_raw(1 << 30);
        let mut options = ferry_ext::ShaderDxilCreateInfo::default().flags(unknown);
        let stage = bare_stage(ShaderStageFlags::COMPUTE).push_next(&mut inline);
        let info = compute(stage.push_next(&mut name).push_next(&mut options));
        expect_failure(&device, info, &["\"Squares\" (named \"squaring\", PDB \"squares.pdb\"): "]);
    });
}
