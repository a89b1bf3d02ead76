//! Descriptor QA and instruction QA, read as vkd3d-proton reads them.

use ash::vk::DescriptorType as Type;

use crate::client::abi::VULKAN_DESCRIPTOR_TYPE_SSBO as SSBO;
use crate::client::{Converter, VulkanBinding, abi, bound, dxil};
use crate::device::{Scene, on_device, words};

const DESCRIPTOR_QA: u32 = 15;
const INSTRUMENTATION: u32 = 41;
const HASH: [u32; 2] = [0x89ab_cdef, 0x0123_4567];
const STORAGE: Type = Type::STORAGE_BUFFER;
/// For the 16 findings of each of 256 words.
const CONTROL_WORDS: usize = 256;

/// Every buffer is in the heap at binding 0, and the table of addresses is at binding 1.
fn converter(body: &str) -> Converter {
    let source = format!(
        "RWByteAddressBuffer buffers[] : register(u0);
         groupshared uint cells[2];
         [numthreads(2, 1, 1)] void main(uint i : SV_GroupIndex) {{ {body} }}"
    );
    Converter::new(&dxil("cs_6_0", &source)).root(0, 1).remap(|question| {
        let binding = bound(0, (question.class == 't').into(), SSBO);
        Some(VulkanBinding { use_heap: 1, ..binding }.into())
    })
}

/// A heap of four descriptors, which are all this one buffer.
fn heap<'a>(scene: &mut Scene<'a>, data: &[u32]) -> ferry_harness::gpu::Buffer<'a> {
    scene.push(&[0]);
    scene.bind((0, 1), 0..1, STORAGE, &[0x1000, 0].repeat(4));
    scene.bind((0, 0), 0..4, STORAGE, data)
}

#[test]
fn descriptor_qa_names_each_fault_and_skips_the_access() {
    let spirv =
        converter("if (i == 0) buffers[0].Store(4, 1 + buffers[buffers[0].Load(0)].Load(8));")
            .option(DESCRIPTOR_QA, &[1, 2, 0, 2, 0, 3, 0, HASH[0], HASH[1]])
            .run();
    // A sound buffer, a texture, a destroyed buffer, and one that is mapped later.
    let described = [4, 77, 1, 5, 8, 2, 5, 1, 33, 5, 8, 3, 6, 8];
    let cases = [(0, 0, 0, 0), (1, 2, 2, 1), (2, 4, 33, 8), (3, 8, 3, 8), (1 << 30, 3, 0, 0)];
    for (index, faults, resource, types) in cases {
        on_device(|mut scene| {
            let data = heap(&mut scene, &[index, 0, 10]);
            let global =
                scene.bind((0, 2), 0..1, STORAGE, &[&[0; 10][..], &[5, 0b1111, 0]].concat());
            scene.bind((0, 3), 0..1, STORAGE, &described);
            scene.dispatch(&spirv);
            let fault = [HASH[0], HASH[1], index, 77, resource, 1, 2, 8, types, faults];
            let expected = if faults == 0 { ([0; 10], 11) } else { (fault, 1) };
            assert_eq!((&words(&global)[..10], words(&data)[1]), (&expected.0[..], expected.1));
        });
    }
}

/// Gives the value of each finding, and the buffer.
fn instrumented(kind: u32, body: &str, data: &[u32]) -> (Vec<u32>, Vec<u32>) {
    let option = [1, 2, 0, 2, 0, 3, 0, HASH[0], HASH[1], kind];
    let (spirv, mut outcome) = (converter(body).option(INSTRUMENTATION, &option).run(), None);
    on_device(|mut scene| {
        let data = heap(&mut scene, data);
        let races = if kind == 4 { 1 << 14 } else { 0 };
        let control = [vec![0; CONTROL_WORDS + races], vec![42, 0]].concat();
        let control = scene.bind((0, 2), 0..1, STORAGE, &control);
        let payload = scene.bind((0, 3), 0..1, STORAGE, &[0; 4 * 16 * CONTROL_WORDS]);
        scene.dispatch(&spirv);
        let (control, payload) = (words(&control), words(&payload));
        let ready =
            (0..16 * CONTROL_WORDS).filter(|at| control[at / 16] >> (16 + at % 16) & 1 != 0);
        let findings = ready.map(|at| &payload[4 * at..][..4]).inspect(|finding| {
            assert_eq!(finding[..2], HASH);
            spirv.has(&format!("ferry.instruction {}: ", finding[2]));
        });
        let mut values: Vec<u32> = findings.map(|finding| finding[3]).collect();
        values.sort_unstable();
        outcome = Some((values, words(&data)));
    });
    outcome.unwrap()
}

#[test]
fn an_infinity_is_found_where_it_is_made_or_only_where_it_is_written() {
    let infinity = f32::INFINITY.to_bits();
    let body = |value| {
        format!("float x = 1 / asfloat(buffers[0].Load(0)); buffers[0].Store(4, asuint({value}));")
    };
    for (kind, value, input, expected) in [
        (0, "min(x, 2)", 0.0, &[infinity][..]),
        (0, "min(x, 2)", 1.0, &[]),
        (1, "min(x, 2)", 0.0, &[]),
        (1, "x", 0.0, &[infinity]),
    ] {
        assert_eq!(instrumented(kind, &body(value), &[f32::to_bits(input), 0]).0, expected);
    }
}

#[test]
fn a_nan_is_flushed() {
    let body = "buffers[0].Store(4, asuint(sqrt(asfloat(buffers[0].Load(0))) + 2));";
    let (findings, data) = instrumented(2, body, &[f32::to_bits(-1.0), 0]);
    assert_eq!((findings.len(), f32::from_bits(data[1])), (0, 2.0));
}

#[test]
fn bad_indices_have_their_codes() {
    let body = "uint2 at = buffers[0].Load2(8 * i);
        cells[at.x] = 1;
        GroupMemoryBarrierWithGroupSync();
        buffers[at.y].Store(16, cells[0]);";
    for (data, codes) in
        [([0, 3, 1, 3], &[][..]), ([0, 0, 2, 0], &[8]), ([0, 1, 0, 2], &[6]), ([0, 4, 0, 4], &[5])]
    {
        let expected: Vec<u32> = codes.iter().map(|code| 1_234_000_000 + code).collect();
        assert_eq!(instrumented(3, body, &[&data[..], &[0]].concat()).0, expected);
    }
}

#[test]
fn a_race_through_two_descriptors_has_the_number_of_the_last_barrier() {
    let body = |barrier| {
        format!(
            "if (i == 0) buffers[1].Store(0, 7); {barrier}(); if (i == 1) buffers[0].Store(4, buffers[2].Load(0));"
        )
    };
    assert_eq!(instrumented(4, &body("GroupMemoryBarrierWithGroupSync"), &[0, 0]).0, [42]);
    assert_eq!(
        instrumented(4, &body("DeviceMemoryBarrierWithGroupSync"), &[0, 0]),
        (vec![], vec![7, 7])
    );
}

#[test]
fn another_version_or_type_is_unsupported() {
    for (number, members) in
        [(DESCRIPTOR_QA, &[1, 1][..]), (INSTRUMENTATION, &[1, 2, 0, 0, 0, 0, 0, 0, 0, 5])]
    {
        assert_eq!(converter("").try_option(number, members), abi::ERROR_UNSUPPORTED_FEATURE);
    }
}
