//! Vulkan's rules for commands that create several objects.

use ash::vk::{self, PipelineCreateFlags as Flags, ShaderCreateFlagsEXT, ShaderStageFlags};
use ferry_layer_tests::create::{Create, shader_object, shader_objects};
use ferry_layer_tests::mock::{self, Device};
use ferry_layer_tests::process::{isolated, scratch, set_variable};
use ferry_layer_tests::shaders::*;

const INVALID: vk::Result = vk::Result::ERROR_INVALID_SHADER_NV;
const COMPILE_REQUIRED: vk::Result = vk::Result::PIPELINE_COMPILE_REQUIRED;

/// A good pipeline, one that is DXIL of the wrong stage, and one that is SPIR-V.
fn three_kinds(device: &Device) -> [vk::ComputePipelineCreateInfo<'static>; 3] {
    [(SQUARES, c"main"), (PIXEL, c"main"), (SQUARES_SPIRV, c"Squares")]
        .map(|(blob, name)| device.named_compute(blob, name))
}

fn wide(flags: Flags) -> vk::PipelineCreateFlags2CreateInfoKHR<'static> {
    let flags = vk::PipelineCreateFlags2KHR::from_raw(flags.as_raw().into());
    vk::PipelineCreateFlags2CreateInfoKHR::default().flags(flags)
}

#[test]
fn a_failed_pipeline_is_null_and_the_others_are_made() {
    isolated(|| {
        let device = Device::plain();
        let [good, bad, spirv] = three_kinds(&device);
        let made = device.computes(&[good, bad, spirv, good]);
        assert_eq!(made.outcome(), (INVALID, vec![true, false, true, true]));
        mock::expect_message(&[&hash(PIXEL)]);
        let pipelines = mock::take_call().pipelines;
        let translated: Vec<_> =
            pipelines.iter().map(|it| is_translated(&it.stages[0].code)).collect();
        assert_eq!(translated, [true, false, true]);
        assert_eq!(unsafe { device.ferry().counters() }.translations, 2);
        assert_eq!(mock::seen().modules.len(), 3, "only the application's modules are left");
    });
}

#[test]
fn early_return_stops_at_the_failure() {
    isolated(|| {
        let device = Device::plain();
        let [good, bad, spirv] = three_kinds(&device);
        let mut chained = wide(Flags::EARLY_RETURN_ON_FAILURE);
        for stopping in [bad.flags(Flags::EARLY_RETURN_ON_FAILURE), bad.push_next(&mut chained)] {
            let made = device.computes(&[good, stopping, spirv, bad]);
            assert_eq!(made.outcome(), (INVALID, vec![true, false, false, false]));
            assert_eq!(mock::take_call().pipelines.len(), 1);
            mock::expect_message(&[&hash(PIXEL)]);
        }
    });
}

#[test]
fn a_miss_that_may_not_compile_is_translated_for_next_time() {
    isolated(|| {
        let device = Device::plain();
        let [good, bad, spirv] = three_kinds(&device);
        let cached_only = good.flags(Flags::FAIL_ON_PIPELINE_COMPILE_REQUIRED);
        let made = device.computes(&[cached_only, spirv]);
        assert_eq!(made.outcome(), (COMPILE_REQUIRED, vec![false, true]));
        assert!(mock::take_messages().is_empty());
        mock::take_call();

        unsafe { device.ferry().wait_idle() };
        device.computes(&[cached_only]).unwrap();
        assert_eq!(mock::take_call().pipelines[0].flags, u64::from(cached_only.flags.as_raw()));

        let mut chained = wide(Flags::FAIL_ON_PIPELINE_COMPILE_REQUIRED);
        let other = device.named_compute(DOUBLES, c"main").push_next(&mut chained);
        assert_eq!(device.computes(&[other, bad]).outcome(), (INVALID, vec![false, false]));
        mock::expect_message(&[&hash(PIXEL)]);
    });
}

#[test]
fn a_derivative_follows_its_base_or_stands_alone() {
    isolated(|| {
        let device = Device::plain();
        let [good, bad, _] = three_kinds(&device);
        let derived = |base| good.flags(Flags::DERIVATIVE).base_pipeline_index(base);
        let mut chained = wide(Flags::DERIVATIVE);
        let widely_derived = good.base_pipeline_index(0).push_next(&mut chained);
        device.computes(&[
            bad,
            good.base_pipeline_index(9),
            derived(1),
            derived(0),
            widely_derived,
        ]);
        let pipelines = mock::take_call().pipelines;
        let seen: Vec<_> = pipelines.iter().map(|it| (it.flags, it.base_index)).collect();
        assert_eq!(seen, [(0, 9), (Flags::DERIVATIVE.as_raw().into(), 0), (0, -1), (0, -1)]);
    });
}

#[test]
fn the_drivers_failure_comes_back() {
    isolated(|| {
        let device = Device::plain();
        let [good, _, spirv] = three_kinds(&device);
        let out_of_memory = vk::Result::ERROR_OUT_OF_HOST_MEMORY;
        mock::driver().failure = Some(out_of_memory);
        assert_eq!(device.computes(&[good, spirv]).outcome(), (out_of_memory, vec![false, false]));
        assert!(mock::take_messages().is_empty());
    });
}

#[test]
fn linked_shader_objects_fail_together_and_others_alone() {
    isolated(|| {
        let device = Device::plain();
        let commands = ash::ext::shader_object::Device::new(&device.instance, &device);
        let failed = vk::Result::ERROR_INITIALIZATION_FAILED;
        let vertex =
            shader_object(ShaderStageFlags::VERTEX, VERTEX).next_stage(ShaderStageFlags::FRAGMENT);
        let bad = shader_object(ShaderStageFlags::FRAGMENT, &PIXEL[..100]);
        let compute = shader_object(ShaderStageFlags::COMPUTE, SQUARES);
        let made = shader_objects(&commands, &[vertex, bad, compute]);
        assert_eq!(made.outcome(), (failed, vec![true, false, true]));
        mock::take_messages();

        let [vertex, bad] = [vertex, bad].map(|info| info.flags(ShaderCreateFlagsEXT::LINK_STAGE));
        let made = shader_objects(&commands, &[vertex, bad, compute]);
        assert_eq!(made.outcome(), (failed, vec![false, false, true]));
        mock::expect_message(&["Ferry-error", "truncated"]);
    });
}

#[test]
fn a_shader_that_is_refused_in_the_background_fails_the_next_try() {
    isolated(|| {
        mock::driver().lacking = vec!["shaderFloat64"];
        let device = Device::plain();
        let info = device.named_compute(DOUBLES, c"main");
        let info = [info.flags(Flags::FAIL_ON_PIPELINE_COMPILE_REQUIRED)];
        assert_eq!(device.computes(&info).result, COMPILE_REQUIRED);
        unsafe { device.ferry().wait_idle() };
        for _ in 0..2 {
            assert_eq!(device.computes(&info).outcome(), (INVALID, vec![false]));
            mock::expect_message(&["Ferry-error", &hash(DOUBLES), "shaderFloat64"]);
        }
        assert_eq!(unsafe { device.ferry().counters() }.translations, 1);
    });
}

#[test]
fn a_bad_replacement_fails_a_pipeline_that_may_not_compile() {
    isolated(|| {
        std::fs::write(scratch().join(hash(SQUARES) + ".spv"), "not SPIR-V").unwrap();
        set_variable("FERRY_REPLACE_DIR", scratch());
        let device = Device::plain();
        let info = device.named_compute(SQUARES, c"main");
        let info = [info.flags(Flags::FAIL_ON_PIPELINE_COMPILE_REQUIRED)];
        device.computes(&info);
        unsafe { device.ferry().wait_idle() };
        assert_eq!(device.computes(&info).result, INVALID);
        mock::expect_message(&["bad replacement"]);
    });
}
