//! Each member of a static sampler, with the numbers of `d3d12.h`.

use ash::vk::{self, BorderColor, CompareOp, Filter, SamplerAddressMode as Address};
use ferry_layer_tests::bindings::*;
use ferry_layer_tests::mock::{self, Device, expect_message};
use ferry_layer_tests::process::isolated;

const FILTER: usize = 0;
const ADDRESS_U: usize = 1;
const ADDRESS_V: usize = 2;
const ADDRESS_W: usize = 3;
const BIAS: usize = 4;
const ANISOTROPY: usize = 5;
const COMPARISON: usize = 6;
const BORDER: usize = 7;
const MIN_LOD: usize = 8;
const MAX_LOD: usize = 9;
const REGISTER: usize = 10;
const FLAGS: usize = 13;

/// A point sampler at `s2` that clamps, with some members changed.
fn sampler(changes: &[(usize, u32)]) -> Sampler {
    let mut words = [0, 3, 3, 3, 0, 16, 4, 0, 0, 0, 2, 0, 0, 0];
    changes.iter().for_each(|&(member, value)| words[member] = value);
    words
}

fn convert(device: &Device, changes: &[(usize, u32)]) -> vk::SamplerCreateInfo<'static> {
    let properties = device.properties(device.signature(&serialize(0, &[], &[sampler(changes)])));
    unsafe { properties.static_samplers()[0] }
}

#[test]
fn filters() {
    isolated(|| {
        let device = Device::with_heaps();
        let reductions =
            [None, None, Some(vk::SamplerReductionMode::MIN), Some(vk::SamplerReductionMode::MAX)];
        // Whether minification, magnification and mips are linear, and the anisotropy.
        for (filter, expected) in [
            (0x00, ([false, false, false], None)),
            (0x01, ([false, false, true], None)),
            (0x04, ([false, true, false], None)),
            (0x10, ([true, false, false], None)),
            (0x15, ([true, true, true], None)),
            (0x54, ([true, true, false], Some(8.0))),
            (0x55, ([true, true, true], Some(8.0))),
        ] {
            for (kind, reduction) in [0, 0x80, 0x100, 0x180].into_iter().zip(reductions) {
                let it = convert(&device, &[(FILTER, filter | kind)]);
                let [min, mag] = [it.min_filter, it.mag_filter].map(|it| it == Filter::LINEAR);
                let linear = [min, mag, it.mipmap_mode == vk::SamplerMipmapMode::LINEAR];
                assert_eq!(
                    (linear, (it.anisotropy_enable != 0).then_some(it.max_anisotropy)),
                    expected
                );
                let chained =
                    unsafe { it.p_next.cast::<vk::SamplerReductionModeCreateInfo>().as_ref() };
                assert_eq!(chained.map(|it| it.reduction_mode), reduction);
                assert_eq!(it.compare_enable != 0, kind == 0x80);
            }
        }
        assert_eq!(convert(&device, &[(FILTER, 0x55), (ANISOTROPY, 2)]).max_anisotropy, 2.0);
    });
}

#[test]
fn comparisons_addresses_borders_and_levels() {
    isolated(|| {
        let device = Device::with_heaps();
        let of = |changes: &[_]| convert(&device, changes);
        assert_eq!(
            [1, 2, 3, 4, 5, 6, 7, 8].map(|it| of(&[(FILTER, 0x80), (COMPARISON, it)]).compare_op),
            [
                CompareOp::NEVER,
                CompareOp::LESS,
                CompareOp::EQUAL,
                CompareOp::LESS_OR_EQUAL,
                CompareOp::GREATER,
                CompareOp::NOT_EQUAL,
                CompareOp::GREATER_OR_EQUAL,
                CompareOp::ALWAYS,
            ]
        );
        let modes = |u, v, w| {
            let it = of(&[(ADDRESS_U, u), (ADDRESS_V, v), (ADDRESS_W, w)]);
            [it.address_mode_u, it.address_mode_v, it.address_mode_w]
        };
        assert_eq!(
            modes(1, 2, 3),
            [Address::REPEAT, Address::MIRRORED_REPEAT, Address::CLAMP_TO_EDGE]
        );
        assert_eq!(modes(4, 5, 1)[..2], [Address::CLAMP_TO_BORDER, Address::MIRROR_CLAMP_TO_EDGE]);
        for (color, flags, expected) in [
            (0, 0, BorderColor::FLOAT_TRANSPARENT_BLACK),
            (0, 1, BorderColor::INT_TRANSPARENT_BLACK),
            (1, 0, BorderColor::FLOAT_OPAQUE_BLACK),
            (2, 0, BorderColor::FLOAT_OPAQUE_WHITE),
            (3, 0, BorderColor::INT_OPAQUE_BLACK),
            (4, 1, BorderColor::INT_OPAQUE_WHITE),
        ] {
            assert_eq!(of(&[(BORDER, color), (FLAGS, flags)]).border_color, expected);
        }
        let levels = |given: [f32; 3]| {
            let [bias, min, max] = given.map(f32::to_bits);
            let it = of(&[(BIAS, bias), (MIN_LOD, min), (MAX_LOD, max)]);
            [it.mip_lod_bias, it.min_lod, it.max_lod]
        };
        assert_eq!(levels([0.5, 1.0, f32::MAX]), [0.5, 1.0, f32::MAX]);
        assert_eq!(levels([-16.0, 3.0, 2.0]), [-4.0, 3.0, 3.0]);
        assert_eq!([0, 2].map(|flags| of(&[(FLAGS, flags)]).unnormalized_coordinates), [0, 1]);
    });
}

#[test]
fn a_sampler_that_cannot_be_made_names_the_cause() {
    isolated(|| {
        mock::driver().most_descriptors = 2;
        let device = Device::plain();
        let cases: [(&[_], _); 11] = [
            (&[(FILTER, 0x55)], "samplerAnisotropy"),
            (&[(FILTER, 0x100)], "samplerFilterMinmax"),
            (&[(ADDRESS_W, 5)], "samplerMirrorClampToEdge"),
            (&[(FILTER, 0x2)], "filter 0x2"),
            (&[(ADDRESS_U, 0)], "address mode 0"),
            (&[(FILTER, 0x80), (COMPARISON, 0)], "comparison 0"),
            (&[(BORDER, 5)], "border colour 5"),
            (&[(BORDER, 2), (FLAGS, 1)], "floating-point"),
            (&[(FLAGS, 4)], "flags 0x4"),
            (&[(FLAGS, 2), (ADDRESS_V, 1)], "non-normalized"),
            (&[(MAX_LOD, f32::NAN.to_bits())], "not a number"),
        ];
        for (changes, cause) in cases {
            assert!(device.try_signature(&serialize(0, &[], &[sampler(changes)]), &[]).is_err());
            expect_message(&["s2, space0", cause]);
        }
        let three = [0, 1, 2].map(|register| sampler(&[(REGISTER, register)]));
        assert!(device.try_signature(&serialize(0, &[], &three), &[]).is_err());
        expect_message(&["3 static samplers", "room for 2"]);
    });
}

#[test]
fn a_global_signature_holds_each_distinct_list_of_its_local_ones() {
    isolated(|| {
        let device = Device::plain();
        let with =
            |flags, color| serialize(flags, &[], &[sampler(&[(BORDER, color), (REGISTER, color)])]);
        let locals = [1, 2, 1].map(|color| device.signature(&with(LOCAL, color)));
        let global = device.properties(device.try_signature(&with(0, 0), &locals).unwrap());
        assert_eq!(
            unsafe { global.static_samplers() }
                .iter()
                .map(|it| it.border_color)
                .collect::<Vec<_>>(),
            [
                BorderColor::FLOAT_TRANSPARENT_BLACK,
                BorderColor::FLOAT_OPAQUE_BLACK,
                BorderColor::FLOAT_OPAQUE_WHITE
            ]
        );
    });
}

#[test]
fn only_distinct_samplers_count_and_each_goes_with_its_last_signature() {
    isolated(|| {
        mock::driver().most_samplers = 3;
        let (device, alive) = (Device::with_heaps(), || mock::seen().objects.len());
        let with = |changes: &[(usize, u32)], register| {
            let samplers = [&[(REGISTER, 100)], &[changes, &[(REGISTER, register)]].concat()[..]];
            device.try_signature(&serialize(0, &[], &samplers.map(sampler)), &[])
        };
        let before = alive();
        // Minimum and maximum differ only in the structure that is chained.
        let kinds = [0x100, 0x180].into_iter().cycle().zip(0..10);
        let signatures: Vec<_> = kinds.map(|(it, at)| with(&[(FILTER, it)], at).unwrap()).collect();
        // Each has a set layout, a pool and a pipeline layout.
        assert_eq!(alive(), before + 3 * 10 + 3);
        assert!(with(&[(BORDER, 1)], 0).is_err());
        expect_message(&["more than 3 different static samplers", "maxSamplerAllocationCount"]);

        let destroy =
            |&signature| unsafe { device.ferry().destroy_root_signature(signature, None) };
        signatures[1..].iter().for_each(destroy);
        assert_eq!(alive(), before + 3 + 2);
        destroy(&signatures[0]);
        assert_eq!(alive(), before);
    });
}
