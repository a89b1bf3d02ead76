//! `VkShaderDxilCreateInfoFERRY`, as the translator gets it.

use ash::vk::{self, ComponentSwizzle as Swizzle, ShaderStageFlags};
use ferry_ext::{DxilOption, ShaderDxilOptions, ShaderDxilWorkarounds};
use ferry_ext::{DxilOverride, DxilRegisterShifts, DxilStreamOutputEntry, DxilVertexInput};
use ferry_ext::{ShaderDxilCreateFlags as Flags, ShaderDxilCreateInfo, ShaderDxilPipelineState};
use ferry_layer_tests::create::{Create, bare_stage, code, compute};
use ferry_layer_tests::mock::{self, Device};
use ferry_layer_tests::process::{isolated, set_variable, take_request};
use ferry_layer_tests::shaders::*;
use ferry_translator::{Options, PipelineState, StreamOutputEntry, VertexInput};

fn options_from(mut info: ShaderDxilCreateInfo) -> Options {
    let device = Device::plain();
    device.computes(&[compute(device.compute_stage(SQUARES).push_next(&mut info))]);
    take_request(SQUARES).options
}

#[test]
fn zeroed_structures_mean_the_defaults() {
    isolated(|| {
        let device = Device::plain();
        let (mut info, mut state) =
            (ShaderDxilCreateInfo::default(), ShaderDxilPipelineState::default());
        let stage = device.compute_stage(SQUARES).push_next(&mut info).push_next(&mut state);
        device.computes(&[compute(stage)]).unwrap();
        let request = take_request(SQUARES);
        assert_eq!(
            (request.options, request.target.pipeline),
            (Options::default(), PipelineState::default())
        );
        drop(device);
        let shifts = DxilRegisterShifts::default();
        assert_eq!(
            options_from(ShaderDxilCreateInfo::default().register_shifts(&shifts)),
            Options::default()
        );
    });
}

#[test]
fn named_options_follow_the_flags_and_a_stage_replaces_those_of_its_module() {
    isolated(|| {
        let device = Device::plain();
        let of_module = [DxilOption::new(c"force-precise", c"true")];
        let mut of_module = ShaderDxilOptions::default().options(&of_module);
        let module = device.try_module(&code(SQUARES).push_next(&mut of_module)).unwrap();
        let stage = bare_stage(ShaderStageFlags::COMPUTE).module(module);
        device.computes(&[compute(stage)]).unwrap();
        assert!(take_request(SQUARES).options.force_precise);

        let named = [(c"flip-y", c"false"), (c"max-tessellation-factor", c"7")];
        let named = named.map(|(name, value)| DxilOption::new(name, value));
        let mut named = ShaderDxilOptions::default().options(&named);
        let flags = Flags::FLIP_Y | Flags::NO_INVARIANT_POSITION;
        let mut info = ShaderDxilCreateInfo::default().flags(flags);
        device.computes(&[compute(stage.push_next(&mut named).push_next(&mut info))]).unwrap();
        let mut expected = Options::default();
        (expected.invariant_position, expected.max_tessellation_factor) = (false, Some(7));
        assert_eq!(take_request(SQUARES).options, expected);
    });
}

#[test]
fn a_named_option_with_a_mistake_fails_its_pipeline() {
    isolated(|| {
        let device = Device::plain();
        let flip = DxilOption::new(c"flip-y", c"yes");
        for (option, phrases) in [
            (DxilOption::new(c"flip-x", c"true"), ["no option \"flip-x\"", "flip-y, "]),
            (flip, ["flip-y takes true|false", "yes"]),
            (DxilOption { p_value: std::ptr::null(), ..flip }, ["lacks", "pValue"]),
        ] {
            let mut named = ShaderDxilOptions::default().options(std::slice::from_ref(&option));
            let stage = device.compute_stage(SQUARES).push_next(&mut named);
            assert_eq!(
                device.computes(&[compute(stage)]).result,
                vk::Result::ERROR_INVALID_SHADER_NV
            );
            mock::expect_message(&phrases);
        }
    });
}

#[test]
fn each_flag_sets_its_option() {
    isolated(|| {
        for (flag, expected) in [
            (Flags::FLIP_Y, [true, true, false]),
            (Flags::NO_INVARIANT_POSITION, [false, false, false]),
            (Flags::FORCE_PRECISE, [false, true, true]),
        ] {
            let options = options_from(ShaderDxilCreateInfo::default().flags(flag));
            assert_eq!(
                [options.flip_y, options.invariant_position, options.force_precise],
                expected
            );
        }
    });
}

#[test]
fn each_member_sets_its_option() {
    isolated(|| {
        let shifts = DxilRegisterShifts { b: 1, t: 2, u: 3, s: 4, counter: 5 };
        let inputs = [DxilVertexInput::new(c"TEXCOORD", 6, 7)];
        let swizzles = [
            Default::default(),
            vk::ComponentMapping::default().r(Swizzle::B).g(Swizzle::A).b(Swizzle::R).a(Swizzle::G),
        ];
        let entry = DxilStreamOutputEntry::default().stream(1).semantic_index(8).first_component(2);
        let entries =
            [entry.semantic_name(c"COLOR").component_count(4).buffer(3), Default::default()];
        let info = ShaderDxilCreateInfo::default()
            .register_shifts(&shifts)
            .vertex_inputs(&inputs)
            .max_tessellation_factor(9)
            .output_swizzles(&swizzles)
            .stream_output_entries(&entries)
            .stream_output_strides([12, 16, 20, 24]);

        let mut expected = Options::default();
        let shifts = &mut expected.shifts;
        [shifts.b, shifts.t, shifts.u, shifts.s, shifts.counter] = [1, 2, 3, 4, 5];
        expected.vertex_inputs = vec![VertexInput::new("TEXCOORD", 6, 7)];
        expected.max_tessellation_factor = Some(9);
        expected.output_swizzles[1] = [2, 3, 0, 1];
        expected.stream_output = vec![StreamOutputEntry::default(); 2];
        let entry = &mut expected.stream_output[0];
        entry.semantic = "COLOR".into();
        [entry.stream, entry.index, entry.first_component] = [1, 8, 2];
        [entry.component_count, entry.buffer] = [4, 3];
        expected.stream_output_strides = [12, 16, 20, 24];
        assert_eq!(options_from(info), expected);
    });
}

#[test]
fn each_structure_on_the_stage_replaces_its_like_on_the_module() {
    isolated(|| {
        let device = Device::plain();
        let module = {
            let mut options = ShaderDxilCreateInfo::default().flags(Flags::FLIP_Y);
            let mut state = ShaderDxilPipelineState::default().draws_points(true.into());
            device.try_module(&code(SQUARES).push_next(&mut options).push_next(&mut state)).unwrap()
        };
        assert_eq!(mock::seen().modules[&module].chain, []);
        let stage = bare_stage(ShaderStageFlags::COMPUTE).module(module);
        let mut precise = ShaderDxilCreateInfo::default().flags(Flags::FORCE_PRECISE);
        for (stage, expected) in
            [(stage, [true, false]), (stage.push_next(&mut precise), [false, true])]
        {
            device.computes(&[compute(stage)]);
            let request = take_request(SQUARES);
            assert_eq!([request.options.flip_y, request.options.force_precise], expected);
            assert!(request.target.pipeline.draws_points);
        }
    });
}

#[test]
fn a_bad_option_on_a_module_fails_its_pipeline() {
    isolated(|| {
        let device = Device::plain();
        let (options, state) =
            (ShaderDxilCreateInfo::default(), ShaderDxilPipelineState::default());
        let (constant, nine) =
            ([vk::ComponentMapping::default().a(Swizzle::ONE)], [Default::default(); 9]);
        let nameless = [DxilVertexInput {
            p_semantic_name: std::ptr::null(),
            ..DxilVertexInput::new(c"", 0, 0)
        }];
        for (mut options, mut state, cause) in [
            (options.flags(Flags::from_raw(0x101)), state, "flags 0x100"),
            (options.output_swizzles(&constant), state, "swizzle ONE"),
            (options.output_swizzles(&nine), state, "9 output swizzles"),
            (options.vertex_inputs(&nameless), state, "pSemanticName"),
            (
                ShaderDxilCreateInfo { vertex_input_count: 2, ..options },
                state,
                "pVertexInputs is null",
            ),
            (options, state.draws_points(DxilOverride::from_raw(3)), "3 is no VkDxilOverrideFERRY"),
            (options, state.rasterization_samples(vk::SampleCountFlags::from_raw(6)), "is 6"),
            (options, state.previous_stage_code(&VERTEX[..40]), "pPreviousStageCode"),
        ] {
            let module =
                device.try_module(&code(SQUARES).push_next(&mut options).push_next(&mut state));
            let stage = bare_stage(ShaderStageFlags::COMPUTE).module(module.unwrap());
            assert_eq!(
                device.computes(&[compute(stage)]).result,
                vk::Result::ERROR_INVALID_SHADER_NV
            );
            mock::expect_message(&[&hash(SQUARES), "bad option", cause]);
        }
    });
}

#[test]
fn a_variable_sends_the_source_to_the_driver() {
    const LINES: &[u8] = include_bytes!("../../../../translator/tests/shaders/lines.dxil");
    let log = isolated(|| {
        for (value, has_source) in [("", false), ("1", true), ("0", false), ("yes", false)] {
            set_variable("FERRY_DEBUG_INFO", value);
            let device = Device::plain();
            device.computes(&[compute(device.compute_stage(LINES))]).unwrap();
            let code = mock::take_stage().code;
            let bytes: Vec<_> = code.iter().flat_map(|word| word.to_le_bytes()).collect();
            assert_eq!(String::from_utf8_lossy(&bytes).contains("sqrt(value)"), has_source);
        }
    });
    assert_eq!(log.matches("is not 0 or 1").count(), 1, "{log}");
}

#[test]
fn workarounds_come_from_the_structure_and_the_variable_together() {
    let log = isolated(|| {
        let robust = [c"robust-arrays".as_ptr()];
        for (variable, chained, expected) in [
            ("", &robust[..], &["robust-arrays"][..]),
            ("force-non-uniform", &robust, &["force-non-uniform", "robust-arrays"]),
            ("robust, force-non-uniform,", &[], &["force-non-uniform"]),
        ] {
            set_variable("FERRY_WORKAROUNDS", variable);
            let device = Device::plain();
            let mut chained = ShaderDxilWorkarounds::default().workarounds(chained);
            let stage = device.compute_stage(SQUARES).push_next(&mut chained);
            device.computes(&[compute(stage)]).unwrap();
            let workarounds = take_request(SQUARES).options.workarounds;
            let mut names: Vec<_> = workarounds.iter().map(|it| it.name()).collect();
            names.sort_unstable();
            assert_eq!(names, expected);
        }
    });
    assert_eq!(log.matches("FERRY_WORKAROUNDS: there is no workaround \"robust\"").count(), 1);
    assert!(log.contains("robust-arrays"), "{log}");
}

#[test]
fn an_unknown_workaround_fails_its_pipeline() {
    isolated(|| {
        let device = Device::plain();
        for name in [c"robust".as_ptr(), std::ptr::null()] {
            let mut chained =
                ShaderDxilWorkarounds::default().workarounds(std::slice::from_ref(&name));
            let stage = device.compute_stage(SQUARES).push_next(&mut chained);
            let result = device.computes(&[compute(stage)]).result;
            assert_eq!(result, vk::Result::ERROR_INVALID_SHADER_NV);
            mock::expect_message(&["there is no workaround", "robust-arrays"]);
        }
    });
}
