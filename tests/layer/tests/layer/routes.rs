//! Every way in which code reaches a driver, and what arrives there.

use std::ffi::c_void;
use std::ptr;

use ash::ext::shader_module_identifier;
use ash::vk::{self, Handle, ShaderStageFlags, StructureType};
use ferry_ext::{ShaderDxilCreateFlags, ShaderDxilCreateInfo};
use ferry_layer_tests::additions::*;
use ferry_layer_tests::create::*;
use ferry_layer_tests::mock::{self, Device, SeenStage};
use ferry_layer_tests::process::isolated;
use ferry_layer_tests::shaders::*;

const COMPUTE: ShaderStageFlags = ShaderStageFlags::COMPUTE;

/// What the driver gets for the plainest route, which the others must equal.
fn by_module(device: &Device) -> SeenStage {
    device.computes(&[device.named_compute(SQUARES, c"main")]).unwrap();
    SeenStage { last_node: 0, ..mock::take_stage() }
}

#[track_caller]
fn expect_same_stage(expected: &SeenStage) {
    assert_eq!(&SeenStage { last_node: 0, ..mock::take_stage() }, expected);
}

#[test]
fn a_module_is_a_real_one_like_no_other() {
    isolated(|| {
        let device = Device::plain();
        let modules = [(); 2].map(|()| device.try_module(&code(SQUARES)).unwrap());
        let [first, second] = modules.map(|module| mock::seen().modules[&module].code.clone());
        assert!(first[0] == 0x0723_0203 && first != second);
        for module in modules.into_iter().chain([vk::ShaderModule::null()]) {
            unsafe { device.destroy_shader_module(module, None) };
        }
        assert!(mock::seen().modules.is_empty());
    });
}

#[test]
fn a_stage_gets_the_shaders_own_name_and_loses_its_specialization() {
    isolated(|| {
        let device = Device::plain();
        let expected = by_module(&device);
        assert!(is_translated(&expected.code) && *expected.name == *c"Squares");
        let constants = vk::SpecializationInfo::default();
        let stage = device.compute_stage(SQUARES).name(c"Squares").specialization_info(&constants);
        device.computes(&[compute(stage)]).unwrap();
        expect_same_stage(&expected);
    });
}

#[test]
fn inline_code_leaves_the_chain_and_the_tail_is_shared() {
    isolated(|| {
        let device = Device::plain();
        let (mut inline, mut options, mut tail) =
            (code(SQUARES), ShaderDxilCreateInfo::default(), Future::default());
        let mut name = vk::DebugUtilsObjectNameInfoEXT::default();
        let stage = bare_stage(COMPUTE).push_next(&mut tail).push_next(&mut options);
        device.computes(&[compute(stage.push_next(&mut inline).push_next(&mut name))]).unwrap();
        let seen = mock::take_stage();
        assert_eq!(seen.code, by_module(&device).code);
        let robustness = StructureType::PIPELINE_ROBUSTNESS_CREATE_INFO_EXT;
        assert_eq!(seen.chain, [robustness, name.s_type, Future::TYPE]);
        assert_eq!(seen.last_node, ptr::from_ref(&tail).addr());
        assert_eq!(name.p_next, ptr::from_ref(&inline).cast());
    });
}

#[test]
fn what_follows_an_unknown_structure_is_used_and_left_in_place() {
    isolated(|| {
        let device = Device::plain();
        let mut options =
            ShaderDxilCreateInfo::default().flags(ShaderDxilCreateFlags::NO_ROBUSTNESS);
        let (mut inline, mut future) = (code(SQUARES), Future::default());
        let stage = bare_stage(COMPUTE).push_next(&mut options).push_next(&mut inline);
        device.computes(&[compute(stage.push_next(&mut future))]).unwrap();
        let seen = mock::take_stage();
        assert!(is_translated(&seen.code));
        assert_eq!(seen.chain, [Future::TYPE, inline.s_type, options.s_type]);
    });
}

#[test]
fn spirv_loses_only_ferrys_structures() {
    isolated(|| {
        let device = Device::plain();
        let [mut on_module, mut on_stage] = [ShaderDxilCreateInfo::default(); 2];
        let module = device.try_module(&code(SQUARES_SPIRV).push_next(&mut on_module)).unwrap();
        assert_eq!(mock::seen().modules[&module].chain, []);
        let constants = vk::SpecializationInfo::default();
        let stage = bare_stage(COMPUTE).module(module).specialization_info(&constants);
        device.computes(&[compute(stage.push_next(&mut on_stage))]).unwrap();
        let code = ferry_ext::code_words(SQUARES_SPIRV);
        expect_same_stage(&SeenStage {
            code,
            name: c"main".into(),
            has_specialization: true,
            ..Default::default()
        });
    });
}

#[test]
fn allocation_callbacks_go_with_every_object() {
    isolated(|| {
        let device = Device::plain();
        let callbacks = [vk::AllocationCallbacks::default(); 2];
        let [for_module, for_pipeline] = callbacks.each_ref();
        unsafe {
            let module = device.create_shader_module(&code(SQUARES), Some(for_module)).unwrap();
            assert_eq!(mock::seen().modules[&module].allocator, ptr::from_ref(for_module).addr());
            let infos = [compute(bare_stage(COMPUTE).module(module))];
            device
                .create_compute_pipelines(Default::default(), &infos, Some(for_pipeline))
                .unwrap();
            // The driver checks that a module is destroyed with the callbacks that made it.
            device.destroy_shader_module(module, Some(for_module));
        }
        let call = mock::take_call();
        let seen = [call.allocator, call.pipelines[0].stages[0].module_allocator];
        assert_eq!(seen, [ptr::from_ref(for_pipeline).addr(); 2]);
    });
}

#[test]
fn a_shader_object_takes_dxil_unless_it_is_a_binary() {
    isolated(|| {
        let device = Device::plain();
        let commands = ash::ext::shader_object::Device::new(&device.instance, &device);
        let constants = vk::SpecializationInfo::default();
        let info = shader_object(COMPUTE, SQUARES).specialization_info(&constants);
        let expected = SeenStage { chain: Vec::new(), robustness: None, ..by_module(&device) };
        shader_objects(&commands, &[info]).unwrap();
        expect_same_stage(&expected);
        shader_objects(&commands, &[info.code_type(vk::ShaderCodeTypeEXT::BINARY)]).unwrap();
        assert_eq!(mock::take_stage().code, ferry_ext::code_words(SQUARES));
    });
}

fn identifier_of(device: &Device, info: &vk::ShaderModuleCreateInfo) -> Vec<u8> {
    let commands =
        shader_module_identifier::DeviceFn::load(|name| unsafe { device.typed_command(name) });
    let module = device.try_module(info).unwrap();
    let [mut of_module, mut of_code] = [vk::ShaderModuleIdentifierEXT::default(); 2];
    unsafe {
        (commands.get_shader_module_identifier_ext)(device.handle(), module, &mut of_module);
        (commands.get_shader_module_create_info_identifier_ext)(
            device.handle(),
            info,
            &mut of_code,
        );
        device.destroy_shader_module(module, None);
    }
    assert_eq!(of_module.identifier_as_slice(), of_code.identifier_as_slice());
    of_code.identifier_as_slice().into()
}

fn by_identifier(device: &Device, identifier: &[u8]) -> vk::Result {
    let named =
        vk::PipelineShaderStageModuleIdentifierCreateInfoEXT::default().identifier(identifier);
    let info = compute(bare_stage(COMPUTE).push_next(keep(named)));
    device
        .computes(&[info.flags(vk::PipelineCreateFlags::FAIL_ON_PIPELINE_COMPILE_REQUIRED)])
        .result
}

#[test]
fn an_identifier_stands_for_the_blob_and_its_options() {
    isolated(|| {
        let device = Device::plain();
        let identifier = identifier_of(&device, &code(SQUARES));
        let digits: String = identifier[8..].iter().map(|byte| format!("{byte:02x}")).collect();
        assert_eq!(
            digits, "d0f269f5a4eb3536fbd1fa18cfd0693a3b3a8597624b46d2",
            "programs store identifiers"
        );
        let mut precise =
            ShaderDxilCreateInfo::default().flags(ShaderDxilCreateFlags::FORCE_PRECISE);
        assert_ne!(identifier, identifier_of(&device, &code(SQUARES).push_next(&mut precise)));
        assert_ne!(identifier, identifier_of(&device, &code(DOUBLES)));

        let expected = by_module(&device);
        assert_eq!(by_identifier(&device, &identifier), vk::Result::SUCCESS);
        expect_same_stage(&expected);

        let other = Device::plain();
        assert_eq!(by_identifier(&other, &identifier), vk::Result::PIPELINE_COMPILE_REQUIRED);
        assert!(mock::seen().calls.is_empty());
        assert_eq!(identifier_of(&other, &code(SQUARES)), identifier);
    });
}

#[test]
fn the_identifier_of_spirv_is_the_drivers() {
    isolated(|| {
        let device = Device::plain();
        assert_eq!(identifier_of(&device, &code(SQUARES_SPIRV)), mock::IDENTIFIER);
        assert_eq!(by_identifier(&device, mock::IDENTIFIER), vk::Result::SUCCESS);
        let named = StructureType::PIPELINE_SHADER_STAGE_MODULE_IDENTIFIER_CREATE_INFO_EXT;
        assert_eq!(mock::take_stage().chain, [named]);
    });
}

fn wrap<T>(info: &T) -> PipelineCreateInfo {
    let p_next: *const c_void = ptr::from_ref(info).cast();
    PipelineCreateInfo { s_type: StructureType::from_raw(1_000_483_007), p_next }
}

fn key_of(device: &Device, info: *const PipelineCreateInfo) -> Result<[u8; 32], vk::Result> {
    unsafe {
        let get: GetPipelineKey = device.typed_command(c"vkGetPipelineKeyKHR");
        let mut key: PipelineBinaryKey = std::mem::zeroed();
        get(device.handle(), info, &mut key).result_with_success(key.key)
    }
}

#[test]
fn a_pipeline_key_is_that_of_the_translated_pipeline() {
    isolated(|| {
        let device = Device::plain();
        let expected = by_module(&device);
        key_of(&device, &wrap(&device.named_compute(SQUARES, c"main"))).unwrap();
        expect_same_stage(&expected);

        let (state, stages) = (Graphics::default(), device.vertex_and_pixel(VERTEX, PIXEL));
        key_of(&device, &wrap(&state.info(&stages))).unwrap();
        assert!(
            mock::take_call().pipelines[0].stages.iter().all(|stage| is_translated(&stage.code))
        );

        let bad = key_of(&device, &wrap(&device.named_compute(PIXEL, c"main")));
        assert_eq!(bad, Err(vk::Result::ERROR_UNKNOWN));
        mock::expect_message(&[&hash(PIXEL)]);
    });
}

#[test]
fn the_global_key_changes_with_the_translator() {
    isolated(|| {
        let expected =
            std::array::from_fn(|at| mock::GLOBAL_KEY[at] ^ ferry_translator::FINGERPRINT[at]);
        assert_eq!(key_of(&Device::plain(), ptr::null()), Ok(expected));
    });
}

#[test]
fn pipeline_binaries_are_those_of_the_translated_pipeline() {
    isolated(|| {
        let device = Device::plain();
        let expected = by_module(&device);
        let binary_of = |blob| unsafe {
            let create: CreatePipelineBinaries =
                device.typed_command(c"vkCreatePipelineBinariesKHR");
            let (pipeline, mut binary) = (device.named_compute(blob, c"main"), u64::MAX);
            let wrapper = wrap(&pipeline);
            let info =
                PipelineBinaryCreateInfo { p_pipeline_create_info: &wrapper, ..std::mem::zeroed() };
            let mut handles: PipelineBinaryHandlesInfo = std::mem::zeroed();
            (handles.pipeline_binary_count, handles.p_pipeline_binaries) = (1, &mut binary);
            (create(device.handle(), &info, ptr::null(), &mut handles), binary)
        };
        assert_eq!(binary_of(SQUARES).0, vk::Result::SUCCESS);
        expect_same_stage(&expected);
        assert_eq!(binary_of(PIXEL), (vk::Result::ERROR_UNKNOWN, 0));
    });
}

#[test]
fn indirect_memory_is_that_of_the_translated_pipeline() {
    isolated(|| {
        let device = Device::plain();
        let expected = by_module(&device);
        let mut needs = vk::MemoryRequirements2::default();
        unsafe {
            let get: vk::PFN_vkGetPipelineIndirectMemoryRequirementsNV =
                device.typed_command(c"vkGetPipelineIndirectMemoryRequirementsNV");
            get(device.handle(), &device.named_compute(SQUARES, c"main"), &mut needs);
        }
        expect_same_stage(&expected);
        assert_eq!(needs.memory_requirements.size, 64);
    });
}

#[test]
fn each_shader_group_is_translated() {
    isolated(|| {
        let (device, state) = (Device::plain(), Graphics::default());
        let first = device.vertex_and_pixel(VERTEX_SPIRV, PIXEL_SPIRV);
        let second = device.vertex_and_pixel(VERTEX, PIXEL);
        let groups =
            [&first, &second].map(|it| vk::GraphicsShaderGroupCreateInfoNV::default().stages(it));
        let mut groups = vk::GraphicsPipelineShaderGroupsCreateInfoNV::default().groups(&groups);
        let info = state.info(&first).push_next(&mut groups);
        device.graphics(&[info]).unwrap();
        let stages = mock::take_call().pipelines.remove(0).stages;
        let translated: Vec<_> = stages.iter().map(|stage| is_translated(&stage.code)).collect();
        assert_eq!(translated, [false, false, false, false, true, true]);

        assert_eq!(device.graphics(&[info.push_next(&mut Future::default())]).outcome().1, [false]);
        mock::expect_message(&["Ferry-error", "first in its chain"]);
    });
}

/// Makes a ray-tracing pipeline of one stage as a deferred operation. The driver does not mind
/// which stage that is.
fn trace_deferred(
    device: &Device,
    stage: vk::PipelineShaderStageCreateInfo,
) -> (vk::Result, Vec<bool>) {
    let stages = [stage];
    let info = vk::RayTracingPipelineCreateInfoKHR::default().stages(&stages);
    let made = Batch::of(1, |count, out| unsafe {
        let create: vk::PFN_vkCreateRayTracingPipelinesKHR =
            device.typed_command(c"vkCreateRayTracingPipelinesKHR");
        create(
            device.handle(),
            Handle::from_raw(1),
            Default::default(),
            count,
            &info,
            ptr::null(),
            out,
        )
    });
    made.outcome()
}

#[test]
fn only_a_ray_tracing_call_without_dxil_is_deferred() {
    isolated(|| {
        let device = Device::plain();
        let made = trace_deferred(&device, device.compute_stage(SQUARES_SPIRV));
        assert_eq!(made, (vk::Result::OPERATION_DEFERRED_KHR, vec![true]));
        assert!(mock::take_call().is_deferred);
        let made = trace_deferred(&device, device.compute_stage(SQUARES));
        assert_eq!(made, (vk::Result::OPERATION_NOT_DEFERRED_KHR, vec![true]));
        assert!(!mock::take_call().is_deferred);
    });
}

#[test]
fn other_kinds_of_pipeline_refuse_bad_dxil_too() {
    isolated(|| {
        let device = Device::plain();
        let stages = [device.stage(ShaderStageFlags::RAYGEN_KHR, SQUARES)];
        let (handle, cache) = (device.handle(), vk::PipelineCache::null());
        let nv = Batch::of(1, |count, out| unsafe {
            let create: vk::PFN_vkCreateRayTracingPipelinesNV =
                device.typed_command(c"vkCreateRayTracingPipelinesNV");
            let info = vk::RayTracingPipelineCreateInfoNV::default().stages(&stages);
            create(handle, cache, count, &info, ptr::null(), out)
        });
        let graph = Batch::of(1, |count, out| unsafe {
            let create: vk::PFN_vkCreateExecutionGraphPipelinesAMDX =
                device.typed_command(c"vkCreateExecutionGraphPipelinesAMDX");
            let info = vk::ExecutionGraphPipelineCreateInfoAMDX::default().stages(&stages);
            create(handle, cache, count, &info, ptr::null(), out)
        });
        for outcome in [trace_deferred(&device, stages[0]), nv.outcome(), graph.outcome()] {
            assert_eq!(outcome, (vk::Result::ERROR_UNKNOWN, vec![false]));
        }
        assert_eq!(mock::take_messages().len(), 3);
        assert!(mock::seen().calls.is_empty());
    });
}
