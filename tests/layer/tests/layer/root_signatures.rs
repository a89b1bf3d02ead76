//! Root signature objects, and which bindings a shader gets.

use ash::vk::{self, Handle, ShaderStageFlags};
use ferry_ext::{DxilRootStorage as Storage, ShaderDxilRootSignatureInfo as Signatures, *};
use ferry_layer_tests::bindings::*;
use ferry_layer_tests::create::{
    Create, bare_stage, code, compute, keep, shader_object, shader_objects,
};
use ferry_layer_tests::mock::{self, Device, expect_message};
use ferry_layer_tests::process::{isolated, take_request};
use ferry_layer_tests::shaders::*;
use ferry_translator::{CounterForm, ResourceClass, RootData, Slot, Source, Spill, Stage};

const FAILED: vk::Result = vk::Result::ERROR_INITIALIZATION_FAILED;
/// Where `ROOT_UAV` puts `u0`: after three constants.
const BY_ROOT_UAV: Option<Source> = Some(Source::Address(RootData::Push(12)));
/// Where `ROOTED` puts it: in a table, after two constants and an address.
const BY_ROOTED: Option<Source> =
    Some(Source::Table { start: Some(RootData::Push(16)), start_shift: 0, offset: 0 });

/// The rule for `u0` in the latest request for a blob.
fn source_of_u0(blob: &[u8]) -> Option<Source> {
    let rules = take_request(blob).options.bindings.rules;
    rules.iter().find(|rule| rule.class == ResourceClass::Uav).map(|rule| rule.source)
}

fn places(properties: &RootSignatureProperties) -> Vec<(Storage, u32, u32)> {
    let parameters = unsafe { properties.parameters() }.iter();
    parameters.map(|it| (it.data.storage, it.data.offset, it.size)).collect()
}

fn embedded() -> Signatures<'static> {
    Signatures::default().flags(ShaderDxilRootSignatureFlags::EMBEDDED)
}

#[test]
fn a_root_signature_gives_its_layouts_and_places() {
    isolated(|| unsafe {
        let device = Device::with_heaps();
        let [rooted, empty] = [ROOTED, &[]].map(|code| device.properties(device.signature(code)));
        let push = Storage::PUSH_CONSTANTS;
        assert_eq!(places(&rooted), [(push, 0, 8), (push, 8, 8), (push, 16, 4)]);
        let types: Vec<_> = rooted.parameters().iter().map(|it| it.source_type).collect();
        assert_eq!(
            types,
            [DxilSourceType::CONSTANTS, DxilSourceType::ADDRESS, DxilSourceType::TABLE]
        );
        let [range] = rooted.push_constant_ranges() else { panic!() };
        assert_eq!((range.stage_flags, range.offset, range.size), (ShaderStageFlags::ALL, 0, 20));
        assert_eq!((rooted.flags, rooted.spill_size, rooted.static_sampler_count), (0x400, 0, 1));
        assert_eq!((empty.parameter_count, empty.push_constant_range_count), (0, 0));

        let heaps = device.ferry().heap_properties().unwrap();
        for signature in [rooted, empty] {
            assert_eq!(
                signature.set_layouts()[1..],
                [heaps.resource_set_layout, heaps.sampler_set_layout]
            );
        }
    });
}

#[test]
fn arguments_spill_past_the_devices_push_constants_and_local_ones_never() {
    isolated(|| {
        let device = Device::plain();
        let of = |flags, words| {
            device.properties(device.signature(&serialize(flags, &[[0, 2], [1, words]], &[])))
        };
        let (push, record) = (Storage::PUSH_CONSTANTS, Storage::SHADER_RECORD);
        assert_eq!(places(&of(0, 30)), [(push, 0, 8), (push, 8, 120)]);
        let spilled = of(0, 31);
        assert_eq!(places(&spilled), [(push, 8, 8), (Storage::SPILLED, 0, 124)]);
        assert_eq!((spilled.spill_size, spilled.set_layout_count), (124, 1));
        let local = of(LOCAL, 31);
        assert_eq!(places(&local), [(record, 0, 8), (record, 8, 124)]);
        assert_eq!((local.shader_record_size, local.pipeline_layout.is_null()), (132, true));
    });
}

#[test]
fn a_root_signature_leaves_no_object_behind_however_it_ends() {
    isolated(|| unsafe {
        let device = Device::with_heaps();
        let (ferry, alive) = (device.ferry(), || mock::seen().objects.len());
        let (before, allocator) = (alive(), vk::AllocationCallbacks::default());
        let info = RootSignatureCreateInfo::default().code(ROOTED);
        // A sampler, a set layout, a pool and a pipeline layout.
        for room in 0..4 {
            mock::driver().most_objects = before + room;
            let made = ferry.create_root_signature(&info, Some(&allocator));
            assert_eq!((made, alive()), (Err(vk::Result::ERROR_OUT_OF_DEVICE_MEMORY), before));
        }
        mock::driver().most_objects = before + 4;
        let signature = ferry.create_root_signature(&info, Some(&allocator)).unwrap();
        ferry.destroy_root_signature(signature, Some(&allocator));
        ferry.destroy_root_signature(RootSignature::default(), None);
        assert_eq!(alive(), before);
        assert!(device.properties(signature).pipeline_layout.is_null());
        expect_message(&["is not a root signature of this device"]);
    });
}

#[test]
fn a_bad_root_signature_is_refused_with_its_cause() {
    isolated(|| {
        let device = Device::plain();
        let (global, local) =
            (device.signature(&[]), device.signature(&serialize(LOCAL, &[], &[])));
        let cases: [(&[u8], &[_], _); 6] = [
            (SQUARES, &[], "holds none"),
            (&serialize(0, &[[0, 1]], &[])[..30], &[], "truncated"),
            (&serialize(0, &[[3, 1], [3, 1]], &[]), &[], "overlap at register(b3"),
            (ROOTED, &[], "VkDeviceDxilHeapCreateInfoFERRY"),
            (&[], &[global], "given as a local one"),
            (&serialize(LOCAL, &[], &[]), &[local], "only a global"),
        ];
        for (code, locals, cause) in cases {
            assert_eq!(device.try_signature(code, locals), Err(FAILED));
            expect_message(&[cause]);
        }
    });
}

#[test]
fn the_stage_outranks_the_module_which_outranks_the_layout() {
    isolated(|| {
        let source = |has_layout: bool, on_module: bool, on_stage: Option<bool>| {
            let device = Device::with_heaps();
            let [rooted, root_uav] = [ROOTED, ROOT_UAV].map(|code| device.signature(code));
            let named = |signature| keep(Signatures::default().root_signature(signature));
            let info =
                if on_module { code(SQUARES).push_next(named(root_uav)) } else { code(SQUARES) };
            let stage =
                bare_stage(ShaderStageFlags::COMPUTE).module(device.try_module(&info).unwrap());
            // The module keeps what it needs.
            unsafe { device.ferry().destroy_root_signature(root_uav, None) };
            let shifts = ShaderDxilCreateInfo::default().register_shifts(keep(Default::default()));
            let stage = match on_stage {
                Some(true) => stage.push_next(named(rooted)),
                Some(false) => stage.push_next(keep(shifts)),
                None => stage.push_next(keep(Signatures::default())),
            };
            let layout = has_layout.then(|| device.properties(rooted).pipeline_layout);
            device.computes(&[compute(stage).layout(layout.unwrap_or_default())]).unwrap();
            assert!(mock::take_stage().chain.iter().all(|it| it.as_raw() < 2_046_000_000));
            source_of_u0(SQUARES)
        };
        assert_eq!(source(false, false, None), None);
        assert_eq!(source(true, false, None), BY_ROOTED);
        assert_eq!(source(true, true, None), BY_ROOT_UAV);
        assert_eq!(source(false, true, Some(true)), BY_ROOTED);
        assert_eq!(source(true, true, Some(false)), None, "register shifts are a choice too");
    });
}

#[test]
fn an_embedded_root_signature_applies_only_when_asked_for() {
    isolated(|| {
        let device = Device::with_heaps();
        device.computes(&[compute(device.compute_stage(ROOTED))]).unwrap();
        assert_eq!(source_of_u0(ROOTED), None);
        device
            .computes(&[compute(device.compute_stage(ROOTED).push_next(&mut embedded()))])
            .unwrap();
        assert_eq!(source_of_u0(ROOTED), BY_ROOTED);
        device.computes(&[compute(device.compute_stage(SQUARES).push_next(&mut embedded()))]);
        expect_message(&[&hash(SQUARES), "[RootSignature]"]);
    });
}

#[test]
fn routes_without_a_layout_name_the_root_signature_and_share_the_translation() {
    isolated(|| unsafe {
        let device = Device::with_heaps();
        let (ferry, signature) = (device.ferry(), device.signature(ROOT_UAV));
        let named = || keep(Signatures::default().root_signature(signature));
        ferry
            .prefetch_shaders(&[DxilPrefetchInfo::default().code(SQUARES).push_next(named())])
            .unwrap();
        ferry.wait_idle();
        assert_eq!(source_of_u0(SQUARES), BY_ROOT_UAV);
        let objects = ash::ext::shader_object::Device::new(&device.instance, &device);
        let object = shader_object(ShaderStageFlags::COMPUTE, SQUARES).push_next(named());
        let range = vk::PushConstantRange::default().stage_flags(object.stage).size(128);
        shader_objects(&objects, &[object.push_constant_ranges(&[range])]).unwrap();
        device
            .computes(&[compute(device.compute_stage(SQUARES)).layout(device.layout(ROOT_UAV))])
            .unwrap();
        assert_eq!(ferry.counters().translations, 1);
    });
}

#[test]
fn a_shader_that_does_not_fit_its_layout_fails_with_the_cause() {
    isolated(|| {
        let device = Device::plain();
        let layout = device.layout(&serialize(0, &[[0, 2], [1, 20], [2, 1]], &[]));
        let made = device.computes(&[compute(device.compute_stage(SQUARES)).layout(layout)]);
        assert_eq!(made.result, vk::Result::ERROR_INVALID_SHADER_NV);
        expect_message(&["u0", "results", "not covered"]);
        device.computes(&[compute(device.compute_stage(SQUARES)).layout(device.layout(ROOT_UAV))]);
        expect_message(&["bufferDeviceAddress"]);
        device.computes(&[compute(device.compute_stage(HEAP_ONLY)).layout(layout)]);
        expect_message(&["indexes a heap", "VkDeviceDxilHeapCreateInfoFERRY"]);
    });
}

#[test]
fn module_identifiers_tell_root_signatures_apart_by_content() {
    isolated(|| {
        let device = Device::with_heaps();
        let commands = ash::ext::shader_module_identifier::Device::new(&device.instance, &device);
        let identify = |signature: &[u8]| {
            let named = Signatures::default().root_signature(device.signature(signature));
            let (info, mut out) = (code(SQUARES).push_next(keep(named)), Default::default());
            let command = commands.fp().get_shader_module_create_info_identifier_ext;
            unsafe { command(device.handle(), &info, &mut out) };
            out.identifier
        };
        assert_eq!(identify(ROOT_UAV), identify(ROOT_UAV));
        assert_ne!(identify(ROOT_UAV), identify(ROOTED));

        // Programs store identifiers, so the bytes that are hashed are spelt out here.
        let hash = |bytes: &[u8]| *ferry_cache::Hash::of(bytes).as_bytes();
        let target = ferry_translator::Target::new(Default::default()).to_bytes();
        let defaults =
            [&[1, 2, 2, 2][..], &ferry_translator::Options::default().to_bytes(), &target];
        let signature = [&[0, 2][..], &hash(&hash(ROOTED)), &[0]];
        let expected =
            hash(&[&hash(SQUARES)[..], &defaults.concat(), &signature.concat()].concat());
        assert_eq!(identify(ROOTED)[..], [b"FERRYDXL", &expected[8..]].concat());
    });
}

fn rule(source: DxilSource) -> DxilBindingRule {
    let register_class = DxilRegisterClass::UAV;
    DxilBindingRule { register_class, register_count: 1, source, ..Default::default() }
}

#[test]
fn an_explicit_table_reaches_the_translator_whole() {
    isolated(|| {
        let device = Device::with_heaps();
        let given = |binding| DxilSlot { set: 3, binding };
        let slot = |binding| Slot { set: 3, binding };
        let source = |source_type, storage| DxilSource {
            source_type,
            slot: given(1),
            has_counter: vk::TRUE,
            counter_slot: given(2),
            data: DxilRootData { storage, offset: 24 },
            table_shift: 5,
            table_offset: 6,
            constant_count: 7,
        };
        let rules = [
            rule(source(DxilSourceType::DESCRIPTOR, Storage::NONE)),
            rule(source(DxilSourceType::TABLE, Storage::PUSH_CONSTANTS)),
            rule(source(DxilSourceType::CONSTANTS, Storage::SPILLED)),
            DxilBindingRule {
                register_class: DxilRegisterClass::SRV,
                space: 8,
                first_register: 9,
                register_count: UNBOUNDED,
                stages: ShaderStageFlags::MISS_KHR,
                source: source(DxilSourceType::ADDRESS, Storage::SHADER_RECORD),
            },
        ];
        let heaps = DxilHeapLayout {
            flags: DxilHeapLayoutFlags::RAW_BUFFERS_AS_TEXELS | DxilHeapLayoutFlags::BUFFER_RANGES,
            sampled_images: given(10),
            storage_images: given(11),
            uniform_texel_buffers: given(12),
            storage_texel_buffers: given(13),
            storage_buffers: given(14),
            uniform_buffers: given(15),
            acceleration_structures: given(16),
            samplers: given(17),
            counters: given(18),
            buffer_ranges: given(19),
            counter_form: DxilCounterForm::TEXEL_BUFFERS,
            resource_bound: 50,
            sampler_bound: 0,
        };
        let map =
            ShaderDxilBindingMap::default().rules(&rules).heap_layout(&heaps).complete(vk::TRUE);
        let mut map = map.spill_type(DxilSpillType::UNIFORM_BUFFER).spill_slot(given(4));
        let stage = device.compute_stage(SQUARES).push_next(&mut map);
        device.computes(&[compute(stage).layout(device.layout(ROOT_UAV))]).unwrap();

        let got = take_request(SQUARES).options.bindings;
        assert_eq!(
            got.rules.iter().map(|rule| rule.source).collect::<Vec<_>>(),
            [
                Source::Descriptor { slot: slot(1), counter: Some(slot(2)) },
                Source::Table { start: Some(RootData::Push(24)), start_shift: 5, offset: 6 },
                Source::Constants { data: RootData::Spilled(24), words: 7 },
                Source::Address(RootData::ShaderRecord(24)),
            ]
        );
        let last = got.rules[3];
        assert_eq!(
            (last.class, last.space, last.first, last.count),
            (ResourceClass::Srv, 8, 9, None)
        );
        assert_eq!(last.stages, [Stage::Miss].into_iter().collect());
        assert_eq!((got.is_complete, got.spill), (true, Some(Spill::UniformBuffer(slot(4)))));
        let it = got.heaps.unwrap();
        let first = [it.sampled_images, it.storage_images, it.uniform_texel_buffers];
        let next = [it.storage_texel_buffers, it.storage_buffers, it.uniform_buffers];
        let rest =
            [it.acceleration_structures, it.samplers, it.counters, it.buffer_ranges.unwrap()];
        assert_eq!([&first[..], &next, &rest].concat(), (10..20).map(slot).collect::<Vec<_>>());
        assert_eq!(
            (it.counter_form, it.last_resource, it.last_sampler),
            (CounterForm::TexelBuffers, Some(49), None)
        );
        assert!(it.raw_buffers_as_texels && !it.constant_buffers_as_storage);
    });
}

#[test]
fn bad_binding_structures_fail_the_pipeline() {
    isolated(|| {
        let device = Device::with_heaps();
        let (map, named) = (ShaderDxilBindingMap::default(), Signatures::default());
        let local = device.signature(&serialize(LOCAL, &[], &[]));
        let of_type = |source_type| [rule(DxilSource { source_type, ..Default::default() })];
        let [no_storage, unknown] =
            [DxilSourceType::ADDRESS, DxilSourceType::from_raw(9)].map(of_type);
        for (map, mut named, cause) in [
            (Some(map.rules(&no_storage)), named, "pRules[0]: root constants and addresses need"),
            (Some(map.rules(&unknown)), named, "DxilSourceType(9)"),
            (Some(ShaderDxilBindingMap { rule_count: 2, ..map }), named, "pRules is null"),
            (Some(map), embedded(), "both given"),
            (None, named.root_signature(local), "given as the global one"),
            (None, named.root_signature(RootSignature::from_raw(999)), "0x3e7 is not"),
            (None, named.flags(ShaderDxilRootSignatureFlags::from_raw(4)), "flags 0x4"),
        ] {
            let stage = device.compute_stage(SQUARES).push_next(&mut named);
            let stage = map.map_or(stage, |map| stage.push_next(keep(map)));
            assert_eq!(
                device.computes(&[compute(stage)]).result,
                vk::Result::ERROR_INVALID_SHADER_NV
            );
            expect_message(&[&hash(SQUARES), cause]);
        }
    });
}
