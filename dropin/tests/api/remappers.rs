//! What the remappers of resources are asked, and answers that no compute shader can show.

use std::cell::RefCell;
use std::rc::Rc;

use dxil_spirv_c_shared::converter::dxil_spv_converter_set_entry_point;
use dxil_spirv_c_shared::local_root::*;
use dxil_spirv_c_shared::notes::*;

use crate::client::{Answer, Converter, Question, VulkanBinding, abi, bound, dxil};

const ANY: u32 = u32::MAX;

/// Puts all in a heap. Each row has the class, and the kind, index, space, register, size and alignment.
fn questions(converter: Converter) -> Vec<(char, [u32; 6], bool)> {
    let asked = Rc::new(RefCell::new(Vec::new()));
    let kept = asked.clone();
    let remap = move |Question { class, d3d, has_counter }| {
        let fields = [
            d3d.kind,
            d3d.resource_index,
            d3d.register_space,
            d3d.register_index,
            d3d.range_size,
            d3d.alignment,
        ];
        kept.borrow_mut().push((class, fields, has_counter));
        let binding = VulkanBinding { use_heap: 1, root_constant_index: ANY, ..bound(0, 0, 0) };
        Some(Answer { binding, counter: binding, ..Answer::default() })
    };
    converter.remap(remap).run();
    asked.take()
}

#[test]
fn those_from_heaps_are_asked_about_first_and_then_each_class() {
    let blob = dxil(
        "cs_6_6",
        "SamplerState samplers[3] : register(s1);
         cbuffer Constants : register(b3) { uint k; }
         RWStructuredBuffer<uint4> counted : register(u2);
         Texture2D<float> textures[] : register(t3, space1);
         StructuredBuffer<float3> points : register(t1);
         [numthreads(1, 1, 1)] void main() {
             ByteAddressBuffer raw = ResourceDescriptorHeap[k];
             counted[counted.IncrementCounter()] = raw.Load(0) + textures[k].SampleLevel(samplers[k], points[0].xy, 0);
         }",
    );
    let expected = [
        ('t', [11, 0, ANY, ANY, ANY, 16], false),
        ('t', [2, 0, 1, 3, ANY, 0], false),
        ('t', [12, 1, 0, 1, 1, 4], false),
        ('u', [12, 0, 0, 2, 1, 16], true),
        ('b', [13, 0, 0, 3, 1, 0], false),
        ('s', [14, 0, 0, 1, 3, 0], false),
    ];
    assert_eq!(questions(Converter::new(&blob)), expected);
}

const LIBRARY: &str = "RaytracingAccelerationStructure scene : register(t0);
    cbuffer Constants : register(b0) { uint a, b, c; }
    RWByteAddressBuffer rooted : register(u0);
    RWBuffer<uint> tabled : register(u7);
    struct Payload { uint word; };
    [shader(\"raygeneration\")] void Traces() { Payload p = { 0 }; TraceRay(scene, 0, 1, 0, 0, 0, (RayDesc)0, p); }
    [shader(\"miss\")] void Misses(inout Payload p) { rooted.Store(0, c); tabled[0] = 1; }";

fn export(name: &std::ffi::CStr) -> Converter {
    let mut converter = Converter::new(&dxil("lib_6_3", LIBRARY));
    dxil_spv_converter_set_entry_point(converter.raw(), name.into());
    converter
}

#[test]
fn a_library_is_asked_only_about_what_the_entry_point_uses() {
    assert_eq!(questions(export(c"Traces")), [('t', [16, 0, 0, 0, 1, 0], false)]);
}

#[test]
fn an_acceleration_structure_in_a_storage_buffer_is_an_address() {
    let binding = VulkanBinding {
        use_heap: 1,
        root_constant_index: ANY,
        heap_root_offset: 5,
        ..bound(0, 0, abi::VULKAN_DESCRIPTOR_TYPE_SSBO)
    };
    let spirv = export(c"Traces").option(24, &[8, 2]).remap(move |_| Some(binding.into())).run();
    spirv.has("OpConvertUToAccelerationStructureKHR").has("%uint_0 %uint_42").has("\"main\"");
}

/// Three constants end at byte 12, so the address is at 16 and the table's handle at 24.
#[test]
fn a_shader_record_is_laid_out_as_direct3d_does() {
    let mut converter = export(c"Misses").option(7, &[1]).option(8, &[5, 4]).remap(|asked| {
        assert_eq!((asked.class, asked.d3d.register_index), ('u', 7));
        Some(VulkanBinding { use_heap: 1, ..bound(0, 0, 0) }.into())
    });
    dxil_spv_converter_add_local_root_constants(converter.raw(), 0, 0, 3);
    dxil_spv_converter_add_local_root_descriptor(converter.raw(), abi::RESOURCE_CLASS_UAV, 0, 0);
    assert_eq!(dxil_spv_converter_begin_local_root_descriptor_table(converter.raw()), abi::SUCCESS);
    dxil_spv_converter_add_local_root_descriptor_table(
        converter.raw(),
        abi::RESOURCE_CLASS_SRV,
        0,
        4,
        4,
        0,
    );
    dxil_spv_converter_add_local_root_descriptor_table(
        converter.raw(),
        abi::RESOURCE_CLASS_UAV,
        0,
        4,
        ANY,
        100,
    );
    assert_eq!(dxil_spv_converter_end_local_root_descriptor_table(converter.raw()), abi::SUCCESS);
    assert_eq!(
        dxil_spv_converter_end_local_root_descriptor_table(converter.raw()),
        abi::ERROR_INVALID_ARGUMENT
    );
    let spirv = converter.run();
    let reads =
        spirv.text.lines().filter(|it| it.contains("OpAccessChain %_ptr_ShaderRecordBufferKHR"));
    let mut words: Vec<_> =
        reads.filter_map(|it| it.rsplit_once("%uint_")).map(|it| it.1).collect();
    words.sort();
    assert_eq!(words, ["2", "4", "5", "6"]);
    let has =
        |op: &str, last: &str| spirv.text.lines().any(|it| it.contains(op) && it.ends_with(last));
    assert!(has("OpShiftRightLogical", "%uint_5") && has("OpIAdd", "%uint_103"), "{}", spirv.text);
}

#[test]
fn a_texture_can_be_an_input_attachment() {
    let attachments = |source: &str| {
        Converter::new(&dxil("ps_6_0", source)).remap(|asked| {
            let register = asked.d3d.register_index;
            let binding = bound(0, register, abi::VULKAN_DESCRIPTOR_TYPE_INPUT_ATTACHMENT);
            Some(
                VulkanBinding { root_constant_index: [2, ANY][register as usize], ..binding }
                    .into(),
            )
        })
    };
    let declarations =
        "Texture2DMS<float4> color : register(t0); Texture2D<float> depth : register(t1);
        float4 main(float4 at : SV_Position) : SV_Target";
    let spirv =
        attachments(&format!("{declarations} {{ return color.Load(at.xy, 1) + depth[at.xy]; }}"))
            .run();
    spirv
        .has("SubpassData 0 0 1 2")
        .has("SubpassData 0 0 0 2")
        .has("InputAttachmentIndex 2")
        .lacks("OpImageFetch");
    assert_eq!(spirv.text.matches("InputAttachmentIndex").count(), 1);
    attachments(&format!("{declarations} {{ uint x, y; depth.GetDimensions(x, y); return x; }}"))
        .fails_with("\"depth\" is an input attachment");
}

const ROOTED: &str =
    "cbuffer Constants : register(b0) { uint a, b; } RWBuffer<uint> output : register(u0);
    [numthreads(1, 1, 1)] void main() { output[a] = b; }";

#[test]
fn a_wrong_answer_is_an_error_that_names_the_resource() {
    let blob = dxil("cs_6_0", ROOTED);
    let address = bound(0, 0, abi::VULKAN_DESCRIPTOR_TYPE_BUFFER_DEVICE_ADDRESS);
    let cases = [
        (None, "is refused by the remapper"),
        (Some(address), "is a TypedBuffer, which cannot have descriptor type 3"),
        (
            Some(VulkanBinding { root_constant_index: 1, ..address }),
            "is mapped to root descriptor 1, of 1",
        ),
        (
            Some(VulkanBinding { use_heap: 1, root_constant_index: 2, ..bound(0, 0, 0) }),
            "is mapped to root constant 2, of 2",
        ),
    ];
    for (answer, cause) in cases {
        Converter::new(&blob)
            .root(1, 2)
            .option(7, &[1])
            .remap(move |asked| {
                if asked.class == 'u' { answer } else { Some(bound(0, 1, 0)) }.map(Answer::from)
            })
            .fails_with(&format!("register(u0, space0) \"output\" {cause}"));
    }
}

#[test]
fn a_capture_tool_finds_the_root_signature_and_its_parameters() {
    let blob = dxil("cs_6_0", ROOTED);
    let notes = |is_extended: bool| {
        let mut converter =
            Converter::new(&blob).root(1, 3).option(48, &[is_extended.into()]).remap(|asked| {
                let table = VulkanBinding { use_heap: 1, root_constant_index: 2, ..bound(0, 0, 0) };
                Some(Answer { constants: (asked.class == 'b').then_some(0), ..table.into() })
            });
        dxil_spv_converter_add_root_parameter_mapping(converter.raw(), 5, 8);
        dxil_spv_converter_add_root_parameter_mapping(converter.raw(), 6, 16);
        let data = [1u8, 0, 0, 0, 2, 1];
        unsafe {
            dxil_spv_converter_add_non_semantic_debug_info(
                converter.raw(),
                c"Blob".into(),
                data.as_ptr().cast(),
                6,
            )
        };
        converter.run()
    };
    notes(false)
        .has("NonSemantic.dxil-spirv.signature")
        .has("\"Blob\"")
        .has("%uint_1 %uint_258")
        .lacks("\"Constant\"");
    notes(true)
        .has("\"Constant\"")
        .has("%uint_5 %uint_8 %uint_8")
        .has("\"ResourceTable\"")
        .has("%uint_6 %uint_16 %uint_4");
}
