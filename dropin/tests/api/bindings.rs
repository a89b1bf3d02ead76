//! Each form of binding, run on a device.

use ash::vk::DescriptorType as Type;
use dxil_spirv_c_shared::converter::dxil_spv_converter_set_meta_descriptor;

use crate::client::abi::{
    VULKAN_DESCRIPTOR_TYPE_BUFFER_DEVICE_ADDRESS as ADDRESS,
    VULKAN_DESCRIPTOR_TYPE_IDENTITY as IDENTITY, VULKAN_DESCRIPTOR_TYPE_SSBO as SSBO,
    VULKAN_DESCRIPTOR_TYPE_TEXEL_BUFFER as TEXELS,
};
use crate::client::{Answer, Converter, VulkanBinding, abi, bound, dxil};
use crate::device::{address, on_device, words};

const INLINE_UNIFORM_BLOCK: u32 = 5;
const CBV_SSBO_EMULATION: u32 = 6;
const PHYSICAL_STORAGE_BUFFER: u32 = 7;
const SSBO_ALIGNMENT: u32 = 9;
const TYPED_BUFFER_OFFSETS: u32 = 12;
const OFFSET_BUFFER_LAYOUT: u32 = 13;
const ADDRESS_INDEXING: u32 = 24;
const HEAP_ROBUSTNESS: u32 = 35;

/// In the heap at a binding of set 0: `offset` descriptors past where root word `word` says.
fn in_heap(binding: u32, descriptor_type: u32, word: u32, offset: u32) -> VulkanBinding {
    VulkanBinding {
        use_heap: 1,
        root_constant_index: word,
        heap_root_offset: offset,
        ..bound(0, binding, descriptor_type)
    }
}

#[test]
fn root_words_follow_the_addresses_in_push_constants_or_in_a_uniform_buffer() {
    let blob = dxil(
        "cs_6_0",
        "cbuffer Constants : register(b0) { uint a, b; }
         cbuffer Rooted : register(b1) { uint4 row[2]; }
         cbuffer Tabled : register(b2) { uint c; }
         RWByteAddressBuffer output : register(u0);
         [numthreads(1, 1, 1)] void main() { output.Store4(0, uint4(a, b, row[1].y, c)); }",
    );
    for is_spilled in [false, true] {
        let spirv = Converter::new(&blob)
            .root(2, 4)
            .option(PHYSICAL_STORAGE_BUFFER, &[1])
            .option(CBV_SSBO_EMULATION, &[is_spilled.into()])
            .option(INLINE_UNIFORM_BLOCK, &[0, 1, is_spilled.into()])
            .remap(|asked| {
                let rooted =
                    |index| VulkanBinding { root_constant_index: index, ..bound(0, 0, ADDRESS) };
                Some(match (asked.class, asked.d3d.register_index) {
                    ('b', 0) => Answer { constants: Some(1), ..Answer::default() },
                    ('b', 1) => rooted(0).into(),
                    ('b', _) => in_heap(0, IDENTITY, 3, 1).into(),
                    _ => rooted(1).into(),
                })
            })
            .run();
        on_device(|mut scene| {
            let (rows, output) = (scene.buffer(&[0, 0, 0, 0, 0, 30, 0, 0]), scene.buffer(&[0; 4]));
            let kind = if is_spilled { Type::STORAGE_BUFFER } else { Type::UNIFORM_BUFFER };
            scene.bind((0, 0), 0..3, kind, &[99; 4]);
            scene.bind((0, 0), 3..4, kind, &[40; 4]);
            let root = [address(&rows, 0), address(&output, 0), [99, 10], [20, 2]].concat();
            match is_spilled {
                true => drop(scene.bind((0, 1), 0..1, Type::UNIFORM_BUFFER, &root)),
                false => scene.push(&root),
            }
            scene.dispatch(&spirv);
            assert_eq!(words(&output), [10, 20, 30, 40]);
        });
    }
}

#[test]
fn the_offset_buffer_gives_each_kind_of_buffer_its_view() {
    let blob = dxil(
        "cs_6_0",
        "RWStructuredBuffer<uint> structured : register(u0);
         RWBuffer<uint> typed : register(u1);
         RWByteAddressBuffer raw : register(u2);
         RWStructuredBuffer<uint> sizes : register(u3);
         [numthreads(4, 1, 1)] void main(uint id : SV_GroupIndex) {
             structured[id] += 10;
             InterlockedAdd(typed[id], 20);
             raw.Store(4 * id, raw.Load(4 * id) + 30);
             uint3 size; uint stride;
             structured.GetDimensions(size.x, stride); typed.GetDimensions(size.y); raw.GetDimensions(size.z);
             if (id < 3) sizes[id] = size[id];
         }",
    );
    let spirv = Converter::new(&blob)
        .root(0, 1)
        .option(SSBO_ALIGNMENT, &[16])
        .option(TYPED_BUFFER_OFFSETS, &[1])
        .option(OFFSET_BUFFER_LAYOUT, &[0, 1, 2])
        .remap(|asked| {
            let binding = match asked.d3d.register_index {
                0 => in_heap(0, SSBO, 0, 0),
                3 => bound(0, 3, SSBO),
                register => in_heap(1, TEXELS, 0, register),
            };
            Some(Answer { binding, offsets: bound(0, 2, IDENTITY), ..Answer::default() })
        })
        .run();
    on_device(|mut scene| {
        let structured = scene.bind((0, 0), 0..2, Type::STORAGE_BUFFER, &[1; 6]);
        let typed = scene.bind((0, 1), 0..3, Type::STORAGE_TEXEL_BUFFER, &[1; 6]);
        let raw = scene.bind((0, 1), 3..4, Type::STORAGE_TEXEL_BUFFER, &[1; 6]);
        // For each descriptor: the first byte and the bytes, then the first texel and the texels.
        let views = [[0; 4], [4, 8, 0, 0], [0, 0, 2, 3], [0, 0, 4, 1]];
        scene.bind((0, 2), 0..1, Type::STORAGE_BUFFER, views.as_flattened());
        let sizes = scene.bind((0, 3), 0..1, Type::STORAGE_BUFFER, &[0; 3]);
        scene.push(&[1]);
        scene.dispatch(&spirv);
        assert_eq!(words(&structured), [1, 11, 11, 1, 1, 1]);
        assert_eq!(words(&typed), [1, 1, 21, 21, 21, 1]);
        assert_eq!(words(&raw), [1, 1, 1, 1, 31, 1]);
        assert_eq!(words(&sizes), [2, 3, 4]);
    });
}

const COUNTS: &str = "RWStructuredBuffer<uint> buffers[2] : register(u0);
    [numthreads(3, 1, 1)] void main() { buffers[1][buffers[1].IncrementCounter()] = 7; }";

#[test]
fn a_counter_is_a_buffer_of_either_type_in_a_heap_or_outside() {
    let blob = dxil("cs_6_0", COUNTS);
    let types = [
        (SSBO, Type::STORAGE_BUFFER),
        (TEXELS, Type::STORAGE_TEXEL_BUFFER),
        (IDENTITY, Type::STORAGE_TEXEL_BUFFER),
    ];
    for ((descriptor_type, kind), is_in_heap) in
        types.into_iter().flat_map(|it| [(it, false), (it, true)])
    {
        let place = move |binding, kind| {
            if is_in_heap { in_heap(binding, kind, 0, 0) } else { bound(0, binding, kind) }
        };
        let answer = Answer {
            binding: place(0, SSBO),
            counter: place(1, descriptor_type),
            ..Answer::default()
        };
        let spirv = Converter::new(&blob).root(0, 1).remap(move |_| Some(answer)).run();
        on_device(|mut scene| {
            let data = scene.bind((0, 0), 0..2, Type::STORAGE_BUFFER, &[0; 5]);
            let other = scene.bind((0, 1), 0..1, kind, &[0]);
            let counter = scene.bind((0, 1), 1..2, kind, &[1]);
            scene.push(&[0]);
            scene.dispatch(&spirv);
            assert_eq!(
                [&data, &other, &counter].map(words),
                [vec![0, 7, 7, 7, 0], vec![0], vec![4]]
            );
        });
    }
}

#[test]
fn a_counters_address_lies_in_its_descriptor_wherever_the_heap_is_seen() {
    let blob = dxil("cs_6_0", COUNTS);
    for view in [
        None,
        Some(abi::META_DESCRIPTOR_KIND_READONLY_SSBO),
        Some(abi::META_DESCRIPTOR_KIND_UBO_CONTAINING_BDA),
    ] {
        let counter = in_heap(if view.is_some() { 9 } else { 1 }, IDENTITY, 0, 0);
        let answer = Answer { binding: in_heap(0, SSBO, 0, 0), counter, ..Answer::default() };
        let mut converter = Converter::new(&blob)
            .root(0, 1)
            .option(PHYSICAL_STORAGE_BUFFER, &[1])
            .option(ADDRESS_INDEXING, &[4, 3])
            .remap(move |_| Some(answer));
        if let Some(kind) = view {
            let meta = abi::META_DESCRIPTOR_RAW_DESCRIPTOR_HEAP_VIEW;
            assert_eq!(
                dxil_spv_converter_set_meta_descriptor(converter.raw(), meta, kind, 0, 1),
                abi::SUCCESS
            );
        }
        let spirv = converter.run();
        on_device(|mut scene| {
            let (data, counter) =
                (scene.bind((0, 0), 0..3, Type::STORAGE_BUFFER, &[0; 5]), scene.buffer(&[2]));
            let mut heap = [[0; 2]; 12];
            heap[2 * 4 + 3] = address(&counter, 0);
            if view == Some(abi::META_DESCRIPTOR_KIND_UBO_CONTAINING_BDA) {
                let at = address(&scene.buffer(heap.as_flattened()), 0);
                scene.bind((0, 1), 0..1, Type::UNIFORM_BUFFER, &[at, [0; 2]].concat());
            } else {
                scene.bind((0, 1), 0..1, Type::STORAGE_BUFFER, heap.as_flattened());
            }
            scene.push(&[1]);
            scene.dispatch(&spirv);
            assert_eq!([&data, &counter].map(words), [vec![0, 0, 7, 7, 7], vec![5]]);
        });
    }
}

/// The heap has two descriptors, and then the one that stands for all others.
#[test]
fn an_index_past_a_robust_heap_finds_the_descriptor_after_it() {
    let blob = dxil(
        "cs_6_6",
        "cbuffer Constants : register(b0) { uint far; }
         [numthreads(1, 1, 1)] void main() {
             RWByteAddressBuffer inside = ResourceDescriptorHeap[far - 2], outside = ResourceDescriptorHeap[far];
             inside.Store(0, 5); outside.Store(0, 6);
         }",
    );
    for has_constant in [false, true] {
        let mut converter = Converter::new(&blob)
            .root(0, 1)
            .option(ADDRESS_INDEXING, &[4, 0])
            .option(HEAP_ROBUSTNESS, &[1])
            .remap(|asked| {
                Some(match asked.class {
                    'b' => Answer { constants: Some(0), ..Answer::default() },
                    class => in_heap((class == 't').into(), SSBO, u32::MAX, 0).into(),
                })
            });
        if has_constant {
            let (meta, kind) = (
                abi::META_DESCRIPTOR_RESOURCE_DESCRIPTOR_HEAP_SIZE,
                abi::META_DESCRIPTOR_KIND_UBO_CONTAINING_CONSTANT,
            );
            assert_eq!(
                dxil_spv_converter_set_meta_descriptor(converter.raw(), meta, kind, 0, 1),
                abi::SUCCESS
            );
        }
        let spirv = converter.run();
        on_device(|mut scene| {
            let heap = [0, 1, 2, 3]
                .map(|index| scene.bind((0, 0), index..index + 1, Type::STORAGE_BUFFER, &[0]));
            match has_constant {
                true => scene.bind((0, 1), 0..1, Type::UNIFORM_BUFFER, &[2, 0, 0, 0]),
                false => scene.bind((0, 1), 0..1, Type::STORAGE_BUFFER, &[0; 16]),
            };
            scene.push(&[3]);
            scene.dispatch(&spirv);
            assert_eq!(heap.map(|it| words(&it)[0]), [0, 5, 6, 0]);
        });
    }
}

#[test]
fn two_resources_share_a_binding_and_an_unbounded_array_can_be_one_descriptor() {
    let blob = dxil(
        "cs_6_0",
        "RWStructuredBuffer<uint> first : register(u0);
         RWByteAddressBuffer many[] : register(u1);
         [numthreads(2, 1, 1)] void main(uint id : SV_GroupIndex) {
             first[id] = 1;
             many[NonUniformResourceIndex(id + 5)].Store(8 + 4 * id, 2);
         }",
    );
    let spirv = Converter::new(&blob)
        .remap(|asked| (asked.d3d.range_size == 1).then(|| bound(0, 0, SSBO).into()))
        .run();
    on_device(|mut scene| {
        let output = scene.bind((0, 0), 0..1, Type::STORAGE_BUFFER, &[0; 4]);
        scene.dispatch(&spirv);
        assert_eq!(words(&output), [1, 1, 2, 2]);
    });
}

#[test]
fn without_remappers_the_set_is_the_space_and_a_raw_buffer_is_of_texels() {
    let source = COUNTS.replace("register(u0)", "register(u3, space1)");
    let spirv = Converter::new(&dxil("cs_6_0", &source)).run();
    on_device(|mut scene| {
        let data = scene.bind((1, 3), 0..2, Type::STORAGE_TEXEL_BUFFER, &[0; 4]);
        let counter = scene.bind((2, 3), 0..2, Type::STORAGE_TEXEL_BUFFER, &[0]);
        scene.dispatch(&spirv);
        assert_eq!([&data, &counter].map(words), [vec![7, 7, 7, 0], vec![3]]);
    });
}
