//! How the layer lays out the heaps of a device.

use ash::vk::{self, DescriptorType as Type};
use ferry_ext::{DeviceDxilHeapCreateFlags as Flags, DeviceDxilHeapCreateInfo as Heaps};
use ferry_ext::{DeviceDxilLimits as Limits, DxilCounterForm, DxilHeapLayoutFlags as Choices};
use ferry_ext::{DxilHeapLayout, DxilSlot};
use ferry_layer_tests::bindings::*;
use ferry_layer_tests::create::{Create, compute};
use ferry_layer_tests::mock::{self, Device, Instance, expect_message};
use ferry_layer_tests::process::{isolated, take_request};
use ferry_layer_tests::shaders::*;

fn small() -> Heaps<'static> {
    Heaps::default().resource_descriptor_count(100).sampler_descriptor_count(10)
}

/// The layout, and the type and size of each binding.
fn chosen(heaps: Heaps<'static>, limits: Limits<'static>) -> (DxilHeapLayout, Vec<(Type, u32)>) {
    let device = Device::new(with_ray_tracing(device_info(heaps, limits)), &RAY_TRACING);
    let found = unsafe { device.ferry().heap_properties() }.unwrap();
    let sizes = unsafe { found.pool_sizes() }.iter().map(|size| (size.ty, size.descriptor_count));
    let sizes: Vec<_> = sizes.collect();
    let is_mutable = sizes.iter().any(|size| size.0 == Type::MUTABLE_EXT);
    assert_eq!(found.mutable_descriptors != 0, is_mutable);
    (found.layout, sizes)
}

/// In the order of the default typed heap.
fn bindings(it: &DxilHeapLayout) -> [u32; 7] {
    let images = [it.sampled_images, it.storage_images];
    let texels = [it.uniform_texel_buffers, it.storage_texel_buffers];
    let rest = [it.storage_buffers, it.uniform_buffers, it.acceleration_structures];
    let slots = [&images[..], &texels, &rest].concat();
    assert!(slots.iter().all(|slot| slot.set == 1));
    std::array::from_fn(|index| slots[index].binding)
}

#[test]
fn the_default_heaps_are_mutable() {
    isolated(|| {
        let (layout, sizes) = chosen(Heaps::default(), Limits::default());
        assert_eq!((bindings(&layout), layout.flags), ([5001; 7], Choices::empty()));
        assert_eq!(
            [layout.counters, layout.samplers],
            [1, 2].map(|set| DxilSlot { set, binding: 5000 })
        );
        assert_eq!([layout.resource_bound, layout.sampler_bound], [0, 0]);
        assert_eq!(
            sizes,
            [(Type::STORAGE_BUFFER, 65536), (Type::MUTABLE_EXT, 65536), (Type::SAMPLER, 2048)]
        );
        assert!(mock::seen().objects.is_empty(), "the set layouts must go with the device");
    });
}

#[test]
fn without_mutable_descriptors_each_type_has_an_array() {
    isolated(|| {
        let typed = [5010, 5011, 5012, 5013, 5014, 5015, 5016];
        let (layout, sizes) =
            chosen(small().flags(Flags::NO_MUTABLE_DESCRIPTORS), Limits::default());
        assert_eq!((bindings(&layout), sizes.len()), (typed, 9));
        mock::driver().immutable_types = vec![Type::STORAGE_IMAGE];
        assert_eq!(bindings(&chosen(small(), Limits::default()).0), typed);
        mock::driver().immutable_types.clear();
        mock::driver().lacking = vec!["mutableDescriptorType"];
        assert_eq!(bindings(&chosen(small(), Limits::default()).0), typed);
    });
}

#[test]
fn a_limit_that_falls_short_changes_just_its_part() {
    isolated(|| {
        let (none, constants) = (Choices::empty(), Choices::CONSTANT_BUFFERS_AS_STORAGE);
        let (own, by_address) = (DxilCounterForm::STORAGE_BUFFERS, DxilCounterForm::ADDRESSES);
        let (heaps, limits) = (small(), Limits::default());
        let aligned = |bytes| heaps.buffer_view_alignment(bytes);
        for (heaps, limits, flags, counters) in [
            (heaps, limits.max_uniform_buffers(100), none, own),
            (heaps, limits.max_uniform_buffers(99), constants, own),
            (heaps, limits.max_uniform_buffer_range(16384), constants, own),
            (heaps, limits.max_storage_buffers(200), none, own),
            (heaps, limits.max_storage_buffers(199), none, by_address),
            (
                heaps,
                limits.max_acceleration_structures(99),
                Choices::ACCELERATION_STRUCTURE_ADDRESSES,
                own,
            ),
            (aligned(16), limits, none, own),
            (aligned(4), limits, Choices::BUFFER_RANGES, own),
            (
                aligned(16),
                limits.min_storage_buffer_offset_alignment(64),
                Choices::BUFFER_RANGES,
                own,
            ),
        ] {
            let (layout, _) = chosen(heaps, limits);
            assert_eq!((layout.flags, layout.counter_form), (flags, counters), "{limits:?}");
        }
    });
}

#[test]
fn a_type_that_the_driver_keeps_out_of_heaps_takes_another_form() {
    isolated(|| {
        let both = Choices::CONSTANT_BUFFERS_AS_STORAGE | Choices::ACCELERATION_STRUCTURE_ADDRESSES;
        let expected = ([5001, 5001, 5001, 5001, 5001, 5001, 4999], both);
        let choose = || {
            let (layout, _) = chosen(small(), Limits::default());
            (bindings(&layout), layout.flags)
        };
        mock::driver().immutable_types =
            vec![Type::UNIFORM_BUFFER, Type::ACCELERATION_STRUCTURE_KHR];
        assert_eq!(choose(), expected);
        mock::driver().immutable_types.clear();
        mock::driver().lacking = vec![
            "descriptorBindingUniformBufferUpdateAfterBind",
            "descriptorBindingAccelerationStructureUpdateAfterBind",
        ];
        assert_eq!(choose(), expected);
    });
}

#[test]
fn heaps_that_cannot_be_had_fail_the_device() {
    isolated(|| {
        mock::driver().most_descriptors = 1000;
        for (heaps, cause) in [
            (small().sampler_descriptor_count(1001), "1001 samplers, and this device allows 1000"),
            (small().resource_descriptor_count(1001), "sampled images"),
            (small().flags(Flags::DESCRIPTOR_BUFFER), "descriptorBuffer is not enabled"),
            (small().flags(Flags::from_raw(0x100)), "flags 0x100"),
        ] {
            let info = device_info(heaps, Limits::default());
            let made = Instance::new(vk::API_VERSION_1_3).create_device(info, &[ferry_ext::NAME]);
            assert_eq!(made.err(), Some(vk::Result::ERROR_INITIALIZATION_FAILED));
            expect_message(&["descriptor heaps", cause]);
        }
    });
}

#[test]
fn only_a_device_with_heaps_gets_their_features() {
    isolated(|| {
        let names = ["mutableDescriptorType", "descriptorBindingSampledImageUpdateAfterBind"];
        let enabled = || names.map(|name| mock::seen().device.features.contains(name));
        let plain = Device::plain();
        assert_eq!(enabled(), [false, false]);
        assert!(unsafe { plain.ferry().heap_properties() }.is_err());
        expect_message(&["VkDeviceDxilHeapCreateInfoFERRY"]);
        drop(Device::with_heaps());
        assert_eq!(enabled(), [true, true]);
        assert!(mock::seen().device.chain.iter().all(|it| it.as_raw() < 2_046_000_000));

        // Vulkan forbids the two together on such a device.
        mock::driver().robust_update_after_bind = false;
        let robust = vk::PhysicalDeviceFeatures::default().robust_buffer_access(true);
        let device =
            Device::new(device_info(small(), Limits::default()).enabled_features(&robust), &[]);
        assert_eq!(enabled(), [true, false]);
        assert!(unsafe { device.ferry().heap_properties() }.unwrap().pool_flags.is_empty());
    });
}

#[test]
fn a_shader_without_a_root_signature_gets_the_heaps_unless_they_are_the_default() {
    isolated(|| {
        let heaps_of = |heaps| {
            let device = Device::new(device_info(heaps, Limits::default()), &[]);
            device.computes(&[compute(device.compute_stage(ROOTED))]).unwrap();
            take_request(ROOTED).options.bindings.heaps
        };
        assert_eq!(heaps_of(small()), None);
        let checked = heaps_of(small().flags(Flags::BOUNDS_CHECKS)).unwrap();
        assert_eq!([checked.last_resource, checked.last_sampler], [Some(99), Some(9)]);
    });
}
