//! `WaveSize` and full subgroups. The mock runs subgroups of 8 to 32.

use ash::vk::{self, PipelineShaderStageCreateFlags as Flags, ShaderCreateFlagsEXT};
use ferry_layer_tests::create::{Create, compute, keep, shader_object, shader_objects};
use ferry_layer_tests::mock::{self, Device};
use ferry_layer_tests::process::isolated;
use ferry_layer_tests::shaders::*;

const FULL: u32 = Flags::REQUIRE_FULL_SUBGROUPS.as_raw();

/// The size and flags that go down, or `None` if the pipeline fails.
fn subgroups(blob: &[u8], own_size: Option<u32>, own_flags: Flags) -> Option<(Option<u32>, u32)> {
    let device = Device::plain();
    let mut stage = device.compute_stage(blob).flags(own_flags);
    if let Some(size) = own_size {
        let info = vk::PipelineShaderStageRequiredSubgroupSizeCreateInfo::default();
        stage = stage.push_next(keep(info.required_subgroup_size(size)));
    }
    device.computes(&[compute(stage)]).result.result().ok()?;
    let seen = mock::take_stage();
    let sizes = vk::StructureType::PIPELINE_SHADER_STAGE_REQUIRED_SUBGROUP_SIZE_CREATE_INFO;
    assert!(seen.chain.iter().filter(|&&s_type| s_type == sizes).count() <= 1);
    Some((seen.subgroup_size, seen.flags))
}

#[test]
fn wave_size_becomes_the_required_size() {
    isolated(|| {
        assert_eq!(subgroups(WAVE_SIZE, None, Flags::empty()), Some((Some(16), FULL)));
        assert_eq!(subgroups(WAVE_SIZE, Some(16), Flags::empty()), Some((Some(16), FULL)));
        assert_eq!(
            subgroups(WAVE_SIZE, None, Flags::ALLOW_VARYING_SUBGROUP_SIZE),
            Some((Some(16), FULL))
        );
    });
}

#[test]
fn a_range_takes_any_size_of_the_applications_within_it() {
    isolated(|| {
        for size in [8, 16, 32] {
            assert_eq!(subgroups(WAVE_RANGE, Some(size), Flags::empty()), Some((Some(size), FULL)));
        }
    });
}

#[test]
fn a_suggested_size_is_required_where_the_device_could_choose_another() {
    isolated(|| {
        assert_eq!(subgroups(ONE_WAVE, None, Flags::empty()), Some((Some(32), FULL)));
        assert_eq!(subgroups(ONE_WAVE, Some(8), Flags::empty()), Some((Some(8), FULL)));
        for (sizes, required) in
            [([32, 64], Some(32)), ([32, 32], None), ([64, 64], None), ([4, 16], None)]
        {
            mock::driver().subgroup_sizes = sizes;
            assert_eq!(subgroups(ONE_WAVE, None, Flags::empty()).unwrap().0, required, "{sizes:?}");
        }
    });
}

#[test]
fn a_size_that_cannot_be_had_is_named() {
    isolated(|| {
        assert_eq!(subgroups(WAVE_SIZE, Some(32), Flags::empty()), None);
        mock::expect_message(&["WaveSize(16)", "requires a subgroup size of 32"]);
        mock::driver().max_workgroup_subgroups = 2;
        assert_eq!(subgroups(WAVE_SIZE, None, Flags::empty()), None);
        mock::expect_message(&["48 threads", "WaveSize(16)", "maxComputeWorkgroupSubgroups"]);
        mock::driver().subgroup_sizes = [64, 64];
        assert_eq!(subgroups(WAVE_SIZE, None, Flags::empty()), None);
        mock::expect_message(&["WaveSize(16)", "64"]);
    });
}

#[test]
fn wave_operations_get_full_subgroups_where_vulkan_allows() {
    isolated(|| {
        assert_eq!(subgroups(WAVE, None, Flags::empty()), Some((None, FULL)));
        mock::driver().subgroup_sizes = [4, 4];
        assert_eq!(subgroups(SQUARES, None, Flags::empty()), Some((None, 0)));
        // The group has 64 threads, but only 32 along X.
        mock::driver().subgroup_sizes = [32, 64];
        assert_eq!(subgroups(WAVE, None, Flags::empty()), Some((None, 0)));
        assert_eq!(subgroups(WAVE, Some(32), Flags::empty()), Some((Some(32), FULL)));
        mock::driver().lacking = vec!["computeFullSubgroups"];
        assert_eq!(subgroups(WAVE, Some(32), Flags::empty()), Some((Some(32), 0)));
    });
}

#[test]
fn shader_objects_get_the_same_with_their_own_flags() {
    isolated(|| {
        let device = Device::plain();
        let commands = ash::ext::shader_object::Device::new(&device.instance, &device);
        let info = shader_object(vk::ShaderStageFlags::COMPUTE, WAVE_SIZE);
        shader_objects(&commands, &[info.flags(ShaderCreateFlagsEXT::ALLOW_VARYING_SUBGROUP_SIZE)])
            .unwrap();
        let seen = mock::take_stage();
        assert_eq!(
            (seen.subgroup_size, seen.flags),
            (Some(16), ShaderCreateFlagsEXT::REQUIRE_FULL_SUBGROUPS.as_raw())
        );
    });
}
