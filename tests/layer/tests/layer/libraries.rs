//! Ray-tracing pipelines: exports, local root signatures, and calls between libraries.

use std::ffi::CStr;

use ash::vk::{self, PipelineShaderStageCreateInfo as StageInfo, ShaderStageFlags};
use ferry_ext::{ShaderDxilLibraries, ShaderDxilRootSignatureFlags, ShaderDxilRootSignatureInfo};
use ferry_layer_tests::bindings::*;
use ferry_layer_tests::create::{Create, bare_stage, code, keep};
use ferry_layer_tests::mock::{self, Device, expect_message};
use ferry_layer_tests::process::{isolated, set_variable, take_request};
use ferry_layer_tests::shaders::*;
use ferry_translator::{ResourceClass, RootData, Slot, Source};

fn raygen(device: &Device, name: &'static CStr) -> StageInfo<'static> {
    device.stage(ShaderStageFlags::RAYGEN_KHR, RAYS).name(name)
}

/// A shader of the library whose `Scale` triples.
fn miss(device: &Device) -> StageInfo<'static> {
    device.stage(ShaderStageFlags::MISS_KHR, TRIPLE)
}

fn libraries(device: &Device, blob: &[u8]) -> &'static mut ShaderDxilLibraries<'static> {
    keep(ShaderDxilLibraries::default().libraries(keep([device.try_module(&code(blob)).unwrap()])))
}

fn first_code(device: &Device, info: vk::RayTracingPipelineCreateInfoKHR) -> Vec<u32> {
    device.ray_tracing(info).unwrap();
    mock::take_call().pipelines.remove(0).stages.remove(0).code
}

fn translations(device: &Device) -> u64 {
    unsafe { device.ferry().counters() }.translations
}

#[test]
fn a_function_comes_from_the_stages_libraries_then_the_pipelines_then_its_neighbours() {
    isolated(|| {
        let device = Device::with_heaps();
        let (caller, miss) = (raygen(&device, c"Caller"), miss(&device));
        let [triple, tenfold] = [TRIPLE, TENFOLD]
            .map(|blob| first_code(&device, rays(&[caller]).push_next(libraries(&device, blob))));
        assert_ne!(triple, tenfold);
        assert_eq!(first_code(&device, rays(&[caller, miss])), triple);
        let named = || libraries(&device, TENFOLD);
        assert_eq!(first_code(&device, rays(&[caller, miss]).push_next(named())), tenfold);
        let own = caller.push_next(libraries(&device, TRIPLE));
        assert_eq!(first_code(&device, rays(&[own]).push_next(named())), triple);
    });
}

#[test]
fn a_shader_that_calls_nothing_is_translated_once_whatever_its_neighbours() {
    isolated(|| {
        let device = Device::with_heaps();
        let alone = raygen(&device, c"Alone");
        device.ray_tracing(rays(&[alone]).push_next(libraries(&device, TENFOLD))).unwrap();
        assert!(take_request(RAYS).libraries.is_empty());
        device.ray_tracing(rays(&[alone, miss(&device)])).unwrap();
        device.ray_tracing(rays(&[alone])).unwrap();
        assert_eq!(translations(&device), 2);
    });
}

#[test]
fn a_linked_pipeline_needs_no_translation_in_the_next_run() {
    isolated(|| {
        let never = vk::PipelineCreateFlags::FAIL_ON_PIPELINE_COMPILE_REQUIRED;
        let run = |flags| {
            let device = Device::with_heaps();
            let made =
                device.ray_tracing(rays(&[raygen(&device, c"Caller"), miss(&device)]).flags(flags));
            unsafe { device.ferry().wait_idle() };
            (made.result, translations(&device) > 0)
        };
        assert_eq!(run(never), (vk::Result::PIPELINE_COMPILE_REQUIRED, true));
        assert_eq!(run(never), (vk::Result::SUCCESS, false));
        assert_eq!(run(Default::default()), (vk::Result::SUCCESS, false));
    });
}

#[test]
fn a_library_is_parsed_once_for_all_its_exports() {
    let log = isolated(|| {
        set_variable("FERRY_LOG", "debug");
        let (device, inline) = (Device::with_heaps(), code(RAYS));
        let stages = [
            (ShaderStageFlags::RAYGEN_KHR, c"Alone"),
            (ShaderStageFlags::RAYGEN_KHR, c"Caller"),
            (ShaderStageFlags::CLOSEST_HIT_KHR, c"Hit"),
        ];
        let stages =
            stages.map(|(stage, name)| bare_stage(stage).name(name).push_next(keep(inline)));
        device.ray_tracing(rays(&stages).push_next(libraries(&device, TENFOLD))).unwrap();
        let seen = mock::take_call().pipelines.remove(0).stages;
        assert_eq!(
            seen.iter().map(|it| &*it.name).collect::<Vec<_>>(),
            [c"Alone", c"Caller", c"Hit"]
        );
    });
    let parse = format!("parse{{shader={}", hash(RAYS));
    assert_eq!(log.matches(&parse).count(), 1, "{log}");
}

#[test]
fn what_is_missing_is_named() {
    isolated(|| {
        let device = Device::with_heaps();
        let fails = |device: &Device, stage, parts: &[&str]| {
            assert_eq!(
                device.ray_tracing(rays(&[stage])).outcome(),
                (vk::Result::ERROR_UNKNOWN, vec![false])
            );
            expect_message(parts);
        };
        fails(&device, raygen(&device, c"Caller"), &["Scale", "no library defines"]);
        fails(&device, raygen(&device, c"Absent"), &["Absent", "Alone"]);
        let stage = raygen(&device, c"Alone").push_next(libraries(&device, SQUARES));
        fails(&device, stage, &["pLibraries[0]", "not a module of a DXIL library"]);
        let plain = Device::plain();
        fails(&plain, raygen(&plain, c"Alone"), &["rayTracingPipeline"]);
    });
}

/// The sources of `b0` and `s0` in the latest request.
fn local_sources() -> [Option<Source>; 2] {
    let rules = take_request(RAYS).options.bindings.rules;
    [ResourceClass::Cbv, ResourceClass::Sampler]
        .map(|class| Some(rules.iter().find(|it| (it.class, it.first) == (class, 0))?.source))
}

fn in_record(offset: u32) -> Option<Source> {
    Some(Source::Constants { data: RootData::ShaderRecord(offset), words: 1 })
}

/// HLSL's default static sampler, at a register.
fn default_sampler(register: u32) -> Sampler {
    [0x55, 1, 1, 1, 0, 16, 4, 2, 0, f32::MAX.to_bits(), register, 0, 0, 0]
}

#[test]
fn a_local_root_signature_adds_to_the_layouts() {
    isolated(|| {
        let device = Device::with_heaps();
        let local = device.signature(&serialize(LOCAL, &[[1, 3], [0, 1]], &[default_sampler(0)]));
        let named = ShaderDxilRootSignatureInfo::default().local_root_signature(local);
        let hit = device.stage(ShaderStageFlags::CLOSEST_HIT_KHR, RAYS).name(c"Hit");
        let stages = [hit.push_next(keep(named))];
        let create = |constants: &[_], locals: &[_]| {
            let global =
                device.try_signature(&serialize(0, constants, &[default_sampler(5)]), locals);
            device.ray_tracing(
                rays(&stages).layout(device.properties(global.unwrap()).pipeline_layout),
            )
        };
        create(&[], &[local]).unwrap();
        let sampler = Source::Descriptor { slot: Slot { set: 0, binding: 1 }, counter: None };
        assert_eq!(local_sources(), [in_record(12), Some(sampler)]);
        create(&[], &[]);
        expect_message(&["pLocalRootSignatures"]);
        create(&[[1, 1]], &[local]);
        expect_message(&["overlap at register(b1"]);
    });
}

#[test]
fn a_librarys_associations_choose_the_embedded_root_signatures() {
    isolated(|| {
        let device = Device::with_heaps();
        let local = device.signature(&serialize(LOCAL, &[], &[default_sampler(0)]));
        let layout =
            device.properties(device.try_signature(&[], &[local]).unwrap()).pipeline_layout;
        let mut embedded =
            ShaderDxilRootSignatureInfo::default().flags(ShaderDxilRootSignatureFlags::EMBEDDED);
        let module = device.try_module(&code(RAYS).push_next(&mut embedded)).unwrap();
        for (stage, name, offset) in [
            (ShaderStageFlags::RAYGEN_KHR, c"Alone", 0),
            (ShaderStageFlags::CLOSEST_HIT_KHR, c"Hit", 8),
        ] {
            device
                .ray_tracing(rays(&[bare_stage(stage).module(module).name(name)]).layout(layout))
                .unwrap();
            assert_eq!(local_sources()[0], in_record(offset));
        }
    });
}

#[test]
fn a_caller_is_linked_with_its_helper_alone_among_many_libraries() {
    isolated(|| {
        let device = Device::with_heaps();
        let caller = |number| {
            device.stage(ShaderStageFlags::RAYGEN_KHR, &numbered(RAYS, number)).name(c"Caller")
        };
        let stages: Vec<_> = (0..20).map(caller).chain([miss(&device)]).collect();
        device.ray_tracing(rays(&stages)).unwrap();
        let before = translations(&device);
        device.ray_tracing(rays(&stages[10..])).unwrap();
        assert_eq!(translations(&device), before, "a key covers libraries that are not called");
    });
}

#[test]
fn a_function_that_nobody_defines_fails_a_pipeline_that_may_not_compile() {
    isolated(|| {
        let device = Device::with_heaps();
        let stages = [raygen(&device, c"Caller")];
        let info = rays(&stages).flags(vk::PipelineCreateFlags::FAIL_ON_PIPELINE_COMPILE_REQUIRED);
        assert_eq!(device.ray_tracing(info).result, vk::Result::PIPELINE_COMPILE_REQUIRED);
        unsafe { device.ferry().wait_idle() };
        assert_eq!(device.ray_tracing(info).result, vk::Result::ERROR_UNKNOWN);
        expect_message(&["Scale", "no library defines"]);
    });
}
