//! A shader that does not fit the application's own layout fails, and names the resource.

use ash::vk::{self, DescriptorType as Type, ShaderStageFlags as Stages};
use ferry_ext::{DxilBindingRule, DxilRegisterClass, DxilRootData, DxilRootStorage, DxilSource};
use ferry_ext::{DxilSourceType, ShaderDxilBindingMap};
use ferry_layer_tests::create::*;
use ferry_layer_tests::mock::{self, Device, expect_message};
use ferry_layer_tests::process::isolated;
use ferry_layer_tests::shaders::*;

type Binding = vk::DescriptorSetLayoutBinding<'static>;

fn binding(number: u32, kind: Type, count: u32) -> Binding {
    let binding = Binding::default().binding(number).stage_flags(Stages::COMPUTE);
    binding.descriptor_type(kind).descriptor_count(count)
}

/// The default bindings of `resources.hlsl` in set 0, with `changed` in place of its like.
fn first_set(changed: Option<Binding>) -> Vec<Binding> {
    let all = [
        binding(0, Type::UNIFORM_BUFFER, 1),
        binding(1000, Type::SAMPLED_IMAGE, 3),
        binding(1003, Type::UNIFORM_TEXEL_BUFFER, 1),
        binding(2000, Type::STORAGE_BUFFER, 1),
        binding(2001, Type::STORAGE_IMAGE, 1),
        binding(2002, Type::STORAGE_TEXEL_BUFFER, 1),
        binding(3000, Type::SAMPLER, 1),
        binding(4000, Type::STORAGE_BUFFER, 1),
    ];
    all.map(|it| changed.filter(|changed| changed.binding == it.binding).unwrap_or(it)).into()
}

/// A mutable binding can be a sampled image or a storage buffer.
fn set(device: &Device, bindings: &[Binding]) -> vk::DescriptorSetLayout {
    let list = vk::MutableDescriptorTypeListEXT::default();
    let lists = vec![list.descriptor_types(&[Type::SAMPLED_IMAGE, Type::STORAGE_BUFFER]); 8];
    let mut types =
        vk::MutableDescriptorTypeCreateInfoEXT::default().mutable_descriptor_type_lists(&lists);
    let info = vk::DescriptorSetLayoutCreateInfo::default().bindings(bindings);
    unsafe { device.create_descriptor_set_layout(&info.push_next(&mut types), None) }.unwrap()
}

fn sets(device: &Device, first: &[Binding]) -> [vk::DescriptorSetLayout; 2] {
    [set(device, first), set(device, &[binding(1000, Type::SAMPLED_IMAGE, 1)])]
}

/// The set layouts are destroyed at once, as Vulkan allows.
fn layout(
    device: &Device,
    sets: &[vk::DescriptorSetLayout],
    ranges: &[vk::PushConstantRange],
) -> vk::PipelineLayout {
    let info = vk::PipelineLayoutCreateInfo::default().set_layouts(sets);
    let layout = unsafe { device.create_pipeline_layout(&info.push_constant_ranges(ranges), None) };
    for &set in sets.iter().filter(|&&set| set != Default::default()) {
        unsafe { device.destroy_descriptor_set_layout(set, None) };
    }
    layout.unwrap()
}

fn create(device: &Device, sets: &[vk::DescriptorSetLayout]) -> vk::Result {
    let info = device.named_compute(RESOURCES, c"main").layout(layout(device, sets, &[]));
    device.computes(&[info]).result
}

#[test]
fn every_layout_that_vulkan_allows_is_taken() {
    isolated(|| {
        let device = Device::plain();
        let newer_type = Type::from_raw(1_009_999_000);
        for changed in [
            binding(0, Type::UNIFORM_BUFFER, 1).stage_flags(Stages::ALL),
            binding(0, Type::UNIFORM_BUFFER_DYNAMIC, 1),
            binding(0, Type::INLINE_UNIFORM_BLOCK, 16),
            binding(1000, Type::SAMPLED_IMAGE, 100),
            binding(1000, Type::COMBINED_IMAGE_SAMPLER, 3),
            binding(1000, Type::MUTABLE_EXT, 3),
            binding(1000, newer_type, 3),
            binding(2000, Type::STORAGE_BUFFER_DYNAMIC, 1),
            binding(3000, Type::COMBINED_IMAGE_SAMPLER, 1),
        ] {
            let result = create(&device, &sets(&device, &first_set(Some(changed))));
            assert_eq!((result, mock::take_messages()), (vk::Result::SUCCESS, vec![]));
        }
        let left_out = [set(&device, &first_set(None)), vk::DescriptorSetLayout::null()];
        assert_eq!(create(&device, &left_out), vk::Result::SUCCESS);
    });
}

#[test]
fn another_type_count_or_stage_is_named_with_the_resource_and_its_place() {
    isolated(|| {
        let device = Device::plain();
        let fails = |sets: &[_], parts: &[&str]| {
            assert_eq!(create(&device, sets), vk::Result::ERROR_INVALID_SHADER_NV);
            expect_message(parts);
            assert!(mock::seen().calls.is_empty());
        };
        let cases: [(_, &[&str]); 9] = [
            (
                binding(0, Type::STORAGE_BUFFER, 1),
                &[
                    "\"Constants\" at register(b0, space0) is a uniform buffer at set 0, binding 0, \
                   but the layout has STORAGE_BUFFER there",
                ],
            ),
            (binding(1000, Type::SAMPLED_IMAGE, 2), &["Pictures", "array of 3", "Count of 2"]),
            (binding(1003, Type::SAMPLED_IMAGE, 1), &["Weights", "t3", "uniform texel buffer"]),
            (binding(2000, Type::STORAGE_BUFFER, 0), &["Results", "Count of 0"]),
            (binding(2001, Type::MUTABLE_EXT, 1), &["Canvas", "SAMPLED_IMAGE or STORAGE_BUFFER"]),
            (binding(2002, Type::STORAGE_IMAGE, 1), &["Totals", "storage texel buffer"]),
            (binding(3000, Type::INPUT_ATTACHMENT, 1), &["Smooth", "s0", "a sampler"]),
            (binding(4000, Type::SAMPLER, 1), &["the counter of \"Results\"", "binding 4000"]),
            (
                binding(3000, Type::SAMPLER, 1).stage_flags(Stages::FRAGMENT),
                &["Smooth", "to FRAGMENT, and not to COMPUTE"],
            ),
        ];
        for (changed, parts) in cases {
            fails(&sets(&device, &first_set(Some(changed))), parts);
        }
        fails(&sets(&device, &first_set(None)[1..]), &["Constants", "has no such binding"]);
        fails(&[set(&device, &first_set(None))], &["Atlas", "space1", "has no set 1"]);
    });
}

#[test]
fn a_shader_object_is_held_against_its_set_layouts() {
    isolated(|| {
        let device = Device::plain();
        let commands = ash::ext::shader_object::Device::new(&device.instance, &device);
        let (info, all) = (shader_object(Stages::COMPUTE, RESOURCES), first_set(None));
        shader_objects(&commands, &[info.set_layouts(&sets(&device, &all))]).unwrap();
        let for_heaps = vk::ShaderCreateFlagsEXT::from_raw(0x400);
        shader_objects(&commands, &[info.set_layouts(&[]).flags(for_heaps)]).unwrap();
        mock::take_messages();
        let made = shader_objects(&commands, &[info.set_layouts(&sets(&device, &all[1..]))]);
        assert_eq!(made.outcome(), (vk::Result::ERROR_INITIALIZATION_FAILED, vec![false]));
        expect_message(&["Constants", "has no such binding"]);
    });
}

#[test]
fn root_constants_need_a_range_for_their_stage() {
    isolated(|| {
        let device = Device::plain();
        let source = DxilSource {
            source_type: DxilSourceType::CONSTANTS,
            data: DxilRootData { storage: DxilRootStorage::PUSH_CONSTANTS, offset: 0 },
            constant_count: 1,
            ..Default::default()
        };
        let register_class = DxilRegisterClass::CBV;
        let rules =
            [DxilBindingRule { register_class, register_count: 1, source, ..Default::default() }];
        let mut map = ShaderDxilBindingMap::default().rules(&rules);
        let info = compute(device.compute_stage(RESOURCES).push_next(&mut map));
        let with = |stage| {
            let range = vk::PushConstantRange::default().stage_flags(stage).size(4);
            let layout = layout(&device, &sets(&device, &first_set(None)[1..]), &[range]);
            device.computes(&[info.layout(layout)])
        };
        with(Stages::COMPUTE).unwrap();
        assert_eq!(with(Stages::VERTEX).result, vk::Result::ERROR_INVALID_SHADER_NV);
        expect_message(&["\"Constants\"", "push constants", "no range of them for COMPUTE"]);
    });
}
