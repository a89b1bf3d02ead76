//! Where the extension is offered, and that a program without it sees no change.

use std::ffi::CStr;
use std::{fs, ptr};

use ash::vk;
use ferry_layer_tests::create::{Create, code, shader_object, shader_objects};
use ferry_layer_tests::mock::{self, Device, Instance};
use ferry_layer_tests::process::{isolated, scratch, set_variable, thread_count};
use ferry_layer_tests::shaders::*;

const COMMAND: &CStr = c"vkGetDxilCountersFERRY";

/// How often the extension is listed, by the query without a layer's name and by that with it.
fn times_offered(instance: &Instance) -> [usize; 2] {
    [ptr::null(), ferry_ext::LAYER_NAME.as_ptr()].map(|layer| {
        let enumerate = instance.fp_v1_0().enumerate_device_extension_properties;
        let (mut all, mut count) = ([vk::ExtensionProperties::default(); 32], 32);
        unsafe { enumerate(instance.physical, layer, &mut count, all.as_mut_ptr()) }
            .result()
            .unwrap();
        let names = all[..count as usize].iter().map(|it| it.extension_name_as_c_str().unwrap());
        names.filter(|&name| name == ferry_ext::NAME).count()
    })
}

#[test]
fn the_extension_needs_vulkan_1_3_of_instance_and_device() {
    isolated(|| {
        let (old, new) = (vk::API_VERSION_1_2, vk::API_VERSION_1_3);
        for (of_instance, of_device, times) in
            [(new, new, 1), (old, new, 0), (new, old, 0), (0, new, 0)]
        {
            mock::driver().api_version = of_device;
            let instance = Instance::new(of_instance);
            assert_eq!(times_offered(&instance), [times; 2]);
            let refusal = instance.create_device(Default::default(), &[ferry_ext::NAME]).err();
            assert_eq!(refusal, (times == 0).then_some(vk::Result::ERROR_EXTENSION_NOT_PRESENT));
            match (times, of_device == old) {
                (0, true) => mock::expect_message(&["Ferry-error", "driver has 1.2"]),
                (0, false) => mock::expect_message(&["Ferry-error", "apiVersion is 1."]),
                _ => {}
            }
        }
    });
}

#[test]
fn any_value_of_the_disable_variable_withdraws_the_extension() {
    isolated(|| {
        set_variable("FERRY_DISABLE", "0");
        let instance = Instance::new(vk::API_VERSION_1_3);
        assert_eq!(times_offered(&instance), [0, 0]);
        assert!(!instance.has_command(COMMAND));
        set_variable("FERRY_FORCE", "1");
        let device = Instance::new(vk::API_VERSION_1_3).create_device(Default::default(), &[]);
        assert!(is_drivers_own(&device.unwrap(), c"vkCreateShaderModule"));
    });
}

#[test]
fn a_short_array_gets_the_extensions_that_fit() {
    isolated(|| {
        let instance = Instance::new(vk::API_VERSION_1_3);
        let enumerate = instance.fp_v1_0().enumerate_device_extension_properties;
        let of_driver = mock::driver().extensions.len();
        let (mut all, mut count) = (vec![vk::ExtensionProperties::default(); of_driver + 1], 0);
        unsafe { enumerate(instance.physical, ptr::null(), &mut count, ptr::null_mut()) }
            .result()
            .unwrap();
        assert_eq!(count as usize, of_driver + 1);
        count -= 1;
        let result =
            unsafe { enumerate(instance.physical, ptr::null(), &mut count, all.as_mut_ptr()) };
        assert_eq!((result, count as usize), (vk::Result::INCOMPLETE, of_driver));
        assert_eq!(all[of_driver].extension_name_as_c_str(), Ok(c""));
    });
}

fn is_drivers_own(device: &Device, name: &CStr) -> bool {
    let of_driver = unsafe { mock::driver_command(device.handle(), name.as_ptr()) };
    std::ptr::fn_addr_eq(device.command(name).unwrap(), of_driver.unwrap())
}

#[test]
fn a_device_without_the_extension_is_left_alone() {
    let stderr = isolated(|| {
        set_variable("FERRY_LOG", "trace");
        let threads = thread_count();
        let instance = Instance::new(vk::API_VERSION_1_3);
        assert!(instance.has_command(COMMAND));
        let device = instance.create_device(Default::default(), &[]).unwrap();
        assert!(mock::seen().device.is_original);
        for name in [c"vkDestroyShaderModule", c"vkCreateGraphicsPipelines", c"vkCreateRenderPass"]
        {
            assert!(is_drivers_own(&device, name), "{name:?}");
        }
        assert!(device.command(COMMAND).is_none());
        device.try_module(&code(SQUARES_SPIRV)).unwrap();
        assert_eq!(thread_count(), threads);
        drop(device);
        assert_eq!(fs::read_dir(scratch()).unwrap().count(), 0);
    });
    assert_eq!(stderr, "");
}

#[test]
fn the_extension_adds_nothing_to_drawing_and_no_command_that_the_driver_lacks() {
    isolated(|| {
        mock::driver().missing_commands = vec![c"vkCreateShadersEXT"];
        let device = Device::plain();
        for name in [c"vkCmdDraw", c"vkCmdBindPipeline", c"vkQueueSubmit"] {
            assert!(is_drivers_own(&device, name), "{name:?}");
        }
        assert!(!is_drivers_own(&device, c"vkCreateShaderModule"));
        assert!(device.command(c"vkCreateShadersEXT").is_none());
        assert!(device.command(COMMAND).is_some());
    });
}

#[test]
fn spirv_goes_down_in_the_applications_own_structures() {
    isolated(|| {
        let threads = thread_count();
        let device = Device::plain();
        let infos = [device.named_compute(SQUARES_SPIRV, c"Squares")];
        device.computes(&infos).unwrap();
        let call = mock::take_call();
        assert_eq!(call.address, infos.as_ptr().addr());
        assert_eq!(call.pipelines[0].stages[0].code, ferry_ext::code_words(SQUARES_SPIRV));
        assert_eq!(thread_count(), threads);
        assert_eq!(fs::read_dir(scratch()).unwrap().count(), 0);
    });
}

#[test]
fn dxil_never_reaches_the_driver_of_a_device_without_the_extension() {
    isolated(|| {
        let instance = Instance::new(vk::API_VERSION_1_3);
        let device = instance.create_device(Default::default(), &[]).unwrap();
        assert_eq!(device.try_module(&code(SQUARES)), Err(vk::Result::ERROR_INVALID_SHADER_NV));
        mock::expect_message(&["Ferry-error", "has not enabled VK_FERRY_shader_dxil"]);

        let commands = ash::ext::shader_object::Device::new(&device.instance, &device);
        let [spirv, dxil] =
            [SQUARES_SPIRV, SQUARES].map(|blob| shader_object(vk::ShaderStageFlags::COMPUTE, blob));
        let made = shader_objects(&commands, &[spirv, dxil]).outcome();
        assert_eq!(made, (vk::Result::ERROR_INITIALIZATION_FAILED, vec![false; 2]));
        mock::expect_message(&["has not enabled"]);
        assert!(mock::seen().modules.is_empty());

        let infos = [spirv, dxil.code_type(vk::ShaderCodeTypeEXT::BINARY)];
        shader_objects(&commands, &infos).unwrap();
        assert_eq!(mock::take_call().address, infos.as_ptr().addr());
    });
}

#[test]
fn force_enables_the_extension_on_each_device_that_can_have_it() {
    let log = isolated(|| {
        let module = || {
            let device = Instance::new(0).create_device(Default::default(), &[]).unwrap();
            device.try_module(&code(SQUARES))
        };
        set_variable("FERRY_FORCE", "1");
        module().unwrap();
        assert!(mock::seen().device.features.contains("shaderInt64"));
        set_variable("FERRY_FORCE", "yes");
        assert!(module().is_err());
        mock::expect_message(&["apiVersion is 1.0"]);
        set_variable("FERRY_FORCE", "1");
        mock::driver().api_version = vk::API_VERSION_1_2;
        assert!(module().is_err());
        mock::expect_message(&["driver has 1.2"]);
    });
    assert!(log.contains("FERRY_FORCE=\"yes\" is not 0 or 1"), "{log}");
}
