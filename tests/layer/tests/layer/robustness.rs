//! Out-of-bounds behaviour, as the create infos that go down ask for it.

use ash::vk;
use ferry_ext::{
    DeviceDxilCreateFlags, DeviceDxilCreateInfo, ShaderDxilCreateFlags, ShaderDxilCreateInfo,
};
use ferry_layer_tests::create::{Create, Graphics, compute, shader_object, shader_objects};
use ferry_layer_tests::mock::{self, Device};
use ferry_layer_tests::process::isolated;
use ferry_layer_tests::shaders::*;

// The values of VkPipelineRobustnessBufferBehavior and VkPipelineRobustnessImageBehavior.
const DEFAULT: i32 = 0;
const DISABLED: i32 = 1;
const ROBUST: i32 = 2;
const ROBUST_2: i32 = 3;

/// Creates a pipeline twice, so that a repeated warning would show.
fn asked_of(device: &Device, info: vk::ComputePipelineCreateInfo) -> Option<[i32; 4]> {
    device.computes(&[info]).unwrap();
    mock::take_stage();
    device.computes(&[info]).unwrap();
    mock::take_stage().robustness
}

fn asked_by_default(device: &Device) -> Option<[i32; 4]> {
    asked_of(device, device.named_compute(SQUARES, c"main"))
}

#[test]
fn only_dxil_stages_ask_for_robustness() {
    isolated(|| {
        let device = Device::plain();
        let stages = device.vertex_and_pixel(VERTEX, PIXEL_SPIRV);
        device.graphics(&[Graphics::default().info(&stages)]).unwrap();
        let seen = mock::take_call().pipelines.remove(0).stages;
        assert_eq!([seen[0].robustness, seen[1].robustness], [Some([ROBUST_2; 4]), None]);
        assert!(mock::take_messages().is_empty());
    });
}

#[test]
fn the_applications_own_choice_stands() {
    isolated(|| {
        let device = Device::plain();
        let stage = device.compute_stage(SQUARES);
        let own = vk::PipelineRobustnessCreateInfoEXT::default()
            .images(vk::PipelineRobustnessImageBehaviorEXT::DISABLED);
        let on_stage = asked_of(&device, compute(stage.push_next(&mut { own })));
        assert_eq!(on_stage, Some([DEFAULT, DEFAULT, DEFAULT, DISABLED]));
        assert_eq!(asked_of(&device, compute(stage).push_next(&mut { own })), None);
    });
}

#[test]
fn a_shader_or_a_device_can_turn_it_off() {
    isolated(|| {
        let device = Device::plain();
        let mut off = ShaderDxilCreateInfo::default().flags(ShaderDxilCreateFlags::NO_ROBUSTNESS);
        assert_eq!(
            asked_of(&device, compute(device.compute_stage(SQUARES).push_next(&mut off))),
            None
        );

        let mut off = DeviceDxilCreateInfo::default().flags(DeviceDxilCreateFlags::NO_ROBUSTNESS);
        let device = Device::new(vk::DeviceCreateInfo::default().push_next(&mut off), &[]);
        assert!(!mock::seen().device.features.contains("nullDescriptor"));
        assert_eq!(asked_by_default(&device), None);
        assert!(mock::take_messages().is_empty());
    });
}

#[test]
fn a_device_that_falls_short_gets_what_it_can_and_one_warning() {
    isolated(|| {
        for (lacking, asked) in [
            ("pipelineRobustness", None),
            ("robustBufferAccess2", Some([ROBUST, ROBUST, ROBUST, ROBUST_2])),
            ("robustImageAccess2", Some([ROBUST_2, ROBUST_2, ROBUST_2, ROBUST])),
        ] {
            mock::driver().lacking = vec![lacking];
            assert_eq!(asked_by_default(&Device::plain()), asked);
            mock::expect_message(&["Ferry-warning", "out-of-bounds", lacking]);
        }
    });
}

#[test]
fn it_is_not_asked_for_where_update_after_bind_forbids_it() {
    isolated(|| {
        let mut updates = vk::PhysicalDeviceVulkan12Features::default()
            .descriptor_binding_storage_texel_buffer_update_after_bind(true)
            .descriptor_binding_sampled_image_update_after_bind(true);
        let info = vk::DeviceCreateInfo::default().push_next(&mut updates);
        assert_eq!(asked_by_default(&Device::new(info, &[])), Some([ROBUST_2; 4]));
        mock::driver().robust_update_after_bind = false;
        let asked = asked_by_default(&Device::new(info, &[]));
        assert_eq!(asked, Some([DEFAULT, ROBUST_2, ROBUST_2, DEFAULT]));
        mock::expect_message(&["Ferry-warning", "update-after-bind"]);
    });
}

#[test]
fn shader_objects_have_it_only_from_the_device() {
    isolated(|| {
        let create_twice = |device: &Device| {
            let commands = ash::ext::shader_object::Device::new(&device.instance, device);
            shader_objects(&commands, &[shader_object(vk::ShaderStageFlags::COMPUTE, SQUARES); 2])
                .unwrap();
            assert_eq!(mock::take_call().pipelines[0].stages[0].robustness, None);
        };
        create_twice(&Device::plain());
        mock::expect_message(&["Ferry-warning", "shader objects"]);

        let mut robust = vk::PhysicalDeviceRobustness2FeaturesEXT::default()
            .robust_buffer_access2(true)
            .robust_image_access2(true);
        let info = vk::DeviceCreateInfo::default().push_next(&mut robust);
        let device = Device::new(info, &[c"VK_EXT_robustness2"]);
        create_twice(&device);
        assert_eq!(asked_by_default(&device), None);
        assert!(mock::take_messages().is_empty());
    });
}
