//! What a device is created with, and what the translator is told of it.

use std::ffi::CStr;

use ash::vk::{self, StructureType, TaggedStructure};
use ferry_ext::{DeviceDxilCreateFlags, DeviceDxilCreateInfo};
use ferry_layer_tests::create::{Create, Future};
use ferry_layer_tests::mock::{self, Device, SeenDevice};
use ferry_layer_tests::process::{isolated, set_variable, take_request};
use ferry_layer_tests::shaders::*;
use ferry_translator::{Feature, Stage, Target};

fn created() -> SeenDevice {
    mock::seen().device.clone()
}

fn has_extension(name: &CStr) -> bool {
    created().extensions.contains(&name.into())
}

fn target_of(device: &Device) -> Target {
    device.computes(&[device.named_compute(SQUARES, c"main")]);
    take_request(SQUARES).target
}

#[test]
fn features_that_only_permit_more_are_turned_on_with_their_extensions() {
    isolated(|| {
        let device = Device::plain();
        let features = created().features;
        for name in
            ["shaderInt64", "scalarBlockLayout", "maintenance4", "maintenance8", "nullDescriptor"]
        {
            assert!(features.contains(name), "{name}");
        }
        for name in [
            "geometryShader",
            "tessellationShader",
            "shaderTessellationAndGeometryPointSize",
            "pipelineFragmentShadingRate",
            "transformFeedback",
            "maintenance9",
            "robustBufferAccess",
            "robustBufferAccess2",
            "robustImageAccess2",
            "bufferDeviceAddress",
            "vulkanMemoryModel",
            "vulkanMemoryModelDeviceScope",
        ] {
            assert!(!features.contains(name), "{name}");
        }
        let mut expected = mock::driver().extensions.clone();
        let left =
            [c"VK_EXT_transform_feedback", c"VK_KHR_fragment_shading_rate", c"VK_KHR_maintenance9"];
        let for_heaps = [
            c"VK_EXT_mutable_descriptor_type",
            c"VK_EXT_sampler_filter_minmax",
            c"VK_KHR_sampler_mirror_clamp_to_edge",
        ];
        expected.retain(|name| !left.contains(name) && !for_heaps.contains(name));
        let mut extensions = created().extensions;
        extensions.sort();
        assert_eq!(extensions.iter().map(|it| it.as_c_str()).collect::<Vec<_>>(), expected);

        let mut listed = unsafe { device.ferry().automatic_features() }.unwrap();
        listed.sort();
        let extensions = extensions.iter().map(|name| name.to_str().unwrap());
        assert_eq!(listed, extensions.chain(features).collect::<Vec<_>>());
    });
}

#[test]
fn the_target_has_what_is_enabled_and_the_devices_limits() {
    isolated(|| {
        mock::driver().lacking = vec!["shaderFloat64"];
        let own = vk::PhysicalDeviceFeatures::default().geometry_shader(true).shader_int16(true);
        let device = Device::new(vk::DeviceCreateInfo::default().enabled_features(&own), &[]);
        let Target { features, limits, grant_needed_features, .. } = target_of(&device);
        assert!(!grant_needed_features);
        use Feature::*;
        let on =
            [GeometryShader, Int16, Int64, OutputLayer, StencilExport, QuadControl, SubgroupVote];
        for feature in on.into_iter().chain([DenormPreserveFloat16, IndependentDenormsFloat32]) {
            assert!(features.contains(feature), "{feature:?}");
        }
        let off = [Float64, TessellationShader, TransformFeedback, ImageInt64Atomics, SubgroupQuad];
        for feature in off.into_iter().chain([DenormPreserveFloat32, IndependentDenormsAll]) {
            assert!(!features.contains(feature), "{feature:?}");
        }
        let counts =
            [limits.descriptor_sets, limits.shared_memory_bytes, limits.workgroup_invocations];
        assert_eq!(counts, [7, 40_000, 512]);
        for limit in
            [("maxComputeWorkgroupSubgroups", 64), ("subgroupQuadOperationsInAllStages", 0)]
        {
            assert!(limits.named().any(|it| it == limit), "{limit:?}");
        }
        assert_eq!([limits.min_subgroup_size, limits.max_subgroup_size], [8, 32]);
        assert_eq!(
            limits.subgroup_stages,
            [Stage::Compute, Stage::Node, Stage::Pixel].into_iter().collect()
        );
        assert_eq!(
            limits.required_subgroup_size_stages,
            [Stage::Compute, Stage::Node].into_iter().collect()
        );

        let listed = unsafe { device.ferry().automatic_features() }.unwrap();
        assert!(!listed.iter().any(|name| ["shaderInt16", "shaderFloat64"].contains(&&**name)));
    });
}

#[test]
fn features_are_merged_into_copies_of_the_applications_structures() {
    isolated(|| {
        let mut vulkan12 = vk::PhysicalDeviceVulkan12Features::default().timeline_semaphore(true);
        let mut maintenance4 = vk::PhysicalDeviceMaintenance4Features::default();
        let mut core = vk::PhysicalDeviceFeatures2::default();
        core.features.wide_lines = vk::TRUE;
        let info = vk::DeviceCreateInfo::default().push_next(&mut vulkan12);
        Device::new(info.push_next(&mut maintenance4).push_next(&mut core), &[]);

        let SeenDevice { features, mut chain, .. } = created();
        let kept = ["timelineSemaphore", "wideLines"];
        for name in kept.into_iter().chain(["shaderOutputLayer", "maintenance4", "shaderInt64"]) {
            assert!(features.contains(name), "{name}");
        }
        assert!(!chain.contains(&StructureType::PHYSICAL_DEVICE_SCALAR_BLOCK_LAYOUT_FEATURES));
        assert!(!chain.contains(&StructureType::PHYSICAL_DEVICE_VULKAN_1_3_FEATURES));
        let length = chain.len();
        chain.sort();
        chain.dedup();
        assert_eq!(chain.len(), length);
        let written =
            [vulkan12.shader_output_layer, maintenance4.maintenance4, core.features.shader_int64];
        assert_eq!(written, [vk::FALSE; 3]);
    });
}

#[test]
fn a_feature_stays_off_without_the_one_it_needs() {
    isolated(|| {
        mock::driver().lacking = vec!["shaderMaximalReconvergence", "multiview"];
        Device::plain();
        assert!(!has_extension(c"VK_KHR_shader_quad_control"));
        assert!(!has_extension(c"VK_KHR_shader_maximal_reconvergence"));
        assert!(!created().features.contains("multiviewGeometryShader"));
    });
}

#[test]
fn the_applications_memory_model_gets_the_device_scope_or_a_warning() {
    isolated(|| {
        let mut vulkan12 = vk::PhysicalDeviceVulkan12Features::default().vulkan_memory_model(true);
        let mut own =
            vk::PhysicalDeviceVulkanMemoryModelFeatures::default().vulkan_memory_model(true);
        let info = vk::DeviceCreateInfo::default();
        let infos = [info.push_next(&mut vulkan12), info.push_next(&mut own)];
        for info in infos {
            Device::new(info, &[]);
            assert!(created().features.contains("vulkanMemoryModelDeviceScope"));
            assert_eq!(mock::take_messages(), [""; 0]);
        }
        let mut off =
            DeviceDxilCreateInfo::default().flags(DeviceDxilCreateFlags::NO_AUTOMATIC_FEATURES);
        Device::new(infos[0].push_next(&mut off), &[]);
        mock::expect_message(&["Ferry-warning", "vulkanMemoryModelDeviceScope"]);
    });
}

#[test]
fn a_feature_that_is_core_needs_no_extension() {
    isolated(|| {
        mock::driver().api_version = vk::make_api_version(0, 1, 4, 0);
        Device::plain();
        assert!(created().features.contains("pipelineRobustness"));
        assert!(!has_extension(c"VK_EXT_pipeline_robustness"));
    });
}

#[test]
fn the_application_can_switch_it_all_off() {
    isolated(|| {
        let mut off =
            DeviceDxilCreateInfo::default().flags(DeviceDxilCreateFlags::NO_AUTOMATIC_FEATURES);
        let own = vk::PhysicalDeviceFeatures::default().shader_int16(true);
        let info = vk::DeviceCreateInfo::default().enabled_features(&own).push_next(&mut off);
        let device = Device::new(info, &[]);
        assert_eq!(Vec::from_iter(created().features), ["shaderInt16"]);
        assert!(created().extensions.is_empty());
        assert!(!created().chain.contains(&DeviceDxilCreateInfo::STRUCTURE_TYPE));
        assert!(unsafe { device.ferry().automatic_features() }.unwrap().is_empty());
        let features = target_of(&device).features;
        assert!(features.contains(Feature::Int16) && !features.contains(Feature::Int64));
    });
}

#[test]
fn features_behind_an_unknown_structure_stay_off_and_are_named() {
    isolated(|| {
        let (mut vulkan13, mut future) =
            (vk::PhysicalDeviceVulkan13Features::default(), Future::default());
        let info = vk::DeviceCreateInfo::default().push_next(&mut vulkan13).push_next(&mut future);
        let device = Device::new(info, &[]);
        mock::expect_message(&["Ferry-warning", "maintenance4"]);
        assert!(created().chain.ends_with(&[Future::TYPE, vulkan13.s_type]));
        assert!(!created().features.contains("maintenance4"));
        let features = target_of(&device).features;
        assert!(
            features.contains(Feature::Maintenance8) && !features.contains(Feature::Maintenance4)
        );
    });
}

#[test]
fn heaps_that_restrict_the_applications_own_robustness_are_warned_of() {
    isolated(|| {
        for can_combine in [true, false] {
            mock::driver().robust_update_after_bind = can_combine;
            let own = vk::PhysicalDevicePipelineRobustnessFeaturesEXT::default();
            let (mut own, mut heaps) =
                (own.pipeline_robustness(true), ferry_ext::DeviceDxilHeapCreateInfo::default());
            let info = vk::DeviceCreateInfo::default().push_next(&mut own).push_next(&mut heaps);
            Device::new(info, &[c"VK_EXT_pipeline_robustness"]);
        }
        mock::expect_message(&["Ferry-warning", "VkPipelineRobustnessCreateInfo of your own"]);
    });
}

#[test]
fn blits_go_straight_to_the_driver_unless_the_layer_added_maintenance8() {
    isolated(|| {
        let is_hooked = |device: Device| {
            let name = c"vkCmdBlitImage";
            let of_driver = unsafe { mock::driver_command(device.handle(), name.as_ptr()) };
            !std::ptr::fn_addr_eq(device.command(name).unwrap(), of_driver.unwrap())
        };
        assert!(is_hooked(Device::plain()));
        mock::driver().lacking = vec!["maintenance8"];
        assert!(!is_hooked(Device::plain()));
    });
}

#[test]
fn a_variable_switches_it_all_off() {
    isolated(|| {
        set_variable("FERRY_AUTOMATIC_FEATURES", "0");
        let own = vk::PhysicalDeviceFeatures::default().shader_int16(true);
        let device = Device::new(vk::DeviceCreateInfo::default().enabled_features(&own), &[]);
        assert_eq!(Vec::from_iter(created().features), ["shaderInt16"]);
        assert!(created().extensions.is_empty());
        assert!(!target_of(&device).features.contains(Feature::Int64));
        set_variable("FERRY_AUTOMATIC_FEATURES", "1");
        Device::plain();
        assert!(created().features.contains("shaderInt64"));
    });
}
