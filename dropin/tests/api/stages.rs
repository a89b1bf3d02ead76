//! Stage interfaces, pipeline state, views, sampler feedback and nodes.

use std::ffi::{CStr, c_void};

use dxil_spirv_c_shared::converter::dxil_spv_converter_set_meta_descriptor;
use dxil_spirv_c_shared::nodes::*;
use dxil_spirv_c_shared::stage_io::*;

use crate::client::{Converter, abi, dxil, parse, take_log};

const OUTPUT_SWIZZLE: u32 = 3;
const SAMPLE_COUNT: u32 = 4;
const MAX_TESS_FACTOR: u32 = 44;
const VIEW_INSTANCING: u32 = 49;
const NONE: u32 = u32::MAX;

macro_rules! blob {
    ($path:literal) => {
        include_bytes!(concat!("../../../tests/shaders/", $path))
    };
}

type Links = Vec<(String, VulkanStageIo)>;

unsafe fn name(element: *const D3dStageIo) -> String {
    unsafe {
        format!(
            "{}{}",
            CStr::from_ptr((*element).semantic).to_str().unwrap(),
            (*element).semantic_index
        )
    }
}

unsafe extern "C" fn note(
    user: *mut c_void,
    element: *const D3dStageIo,
    place: *mut VulkanStageIo,
) -> u8 {
    unsafe { (*user.cast::<Links>()).push((name(element), *place)) };
    1
}

unsafe extern "C" fn look_up(
    user: *mut c_void,
    element: *const D3dStageIo,
    place: *mut VulkanStageIo,
) -> u8 {
    let found = unsafe { (*user.cast::<Links>()).iter().find(|it| it.0 == name(element)) };
    found.map(|it| unsafe { *place = it.1 }).is_some().into()
}

fn number<T: Default>(ask: impl FnOnce(abi::Out<T>) -> abi::Status) -> T {
    let mut answer = T::default();
    assert_eq!(ask((&mut answer).into()), abi::SUCCESS, "{}", take_log());
    answer
}

const MESH: &str = "struct V { float4 p : SV_Position; float2 a : A; }; struct P { uint b : B3; };
    [outputtopology(\"triangle\")] [numthreads(1, 1, 1)]
    void main(out vertices V v[3], out primitives P p[1], out indices uint3 i[1]) {
        SetMeshOutputCounts(3, 1); v[0] = (V)1; p[0].b = 2; i[0] = 0; }";

#[test]
fn a_pixel_shader_is_linked_to_its_mesh_shader_by_semantic() {
    let (mut mesh, mut links) = (Converter::new(&dxil("ms_6_5", MESH)), Links::new());
    unsafe {
        dxil_spv_converter_set_stage_output_remapper(
            mesh.raw(),
            Some(note),
            (&raw mut links).cast(),
        )
    };
    mesh.run();
    let at = |location, flags| VulkanStageIo { location, component: 0, flags };
    assert_eq!(links, [("A0".into(), at(1, 0)), ("B3".into(), at(2, 1))]);

    let mut pixel = |semantic: &str| {
        let source = format!("uint main(uint b : {semantic}) : SV_Target {{ return b; }}");
        let mut pixel = Converter::new(&dxil("ps_6_5", &source));
        unsafe {
            dxil_spv_converter_set_stage_input_remapper(
                pixel.raw(),
                Some(look_up),
                (&raw mut links).cast(),
            )
        };
        pixel
    };
    pixel("B3").run().has("Location 2").has("PerPrimitiveEXT");
    pixel("C").fails_with("\"C\" 0 has no location");
}

#[test]
fn attributes_and_stream_output_go_where_the_callbacks_say() {
    unsafe extern "C" fn attribute(
        _: *mut c_void,
        it: *const D3dStageIo,
        out: *mut VulkanVertexInput,
    ) -> u8 {
        unsafe { (*out).location = 10 * (*it).rows + (*it).start_row };
        1
    }
    unsafe extern "C" fn capture(
        _: *mut c_void,
        it: *const D3dStreamOutput,
        out: *mut VulkanStreamOutput,
    ) -> u8 {
        let enable = (unsafe { CStr::from_ptr((*it).semantic) } == c"B").into();
        unsafe { *out = VulkanStreamOutput { offset: 8, stride: 32, buffer_index: 3, enable } };
        1
    }
    let source = "float4 main(uint id : SV_VertexID, float a[2] : A, out float2 b : B) : SV_Position { b = a[1]; return id; }";
    let mut converter = Converter::new(&dxil("vs_6_0", source));
    unsafe {
        dxil_spv_converter_set_vertex_input_remapper(
            converter.raw(),
            Some(attribute),
            std::ptr::null_mut(),
        );
        dxil_spv_converter_set_stream_output_remapper(
            converter.raw(),
            Some(capture),
            std::ptr::null_mut(),
        );
    }
    let spirv = converter.run();
    spirv.has("Location 21").has("XfbBuffer 3").has("XfbStride 32").has("Offset 8");
    assert_eq!(spirv.text.matches("XfbBuffer").count(), 1);
}

/// The hull shaders read five control points, and write three rows for each.
#[test]
fn a_domain_shader_takes_its_patch_location_from_the_hull_shader() {
    for bytes in [
        &blob!("tessellation/patch-constants-hs.dxil")[..],
        blob!("tessellation/patch-constants-hs.dxbc"),
    ] {
        let mut hull = Converter::new(bytes).option(MAX_TESS_FACTOR, &[13]);
        hull.run().has("%float_13");
        let hull = hull.raw().map(|it| &*it);
        assert_eq!(number(|it| dxil_spv_converter_get_patch_vertex_count(hull, it)), 5);
        assert_eq!(number(|it| dxil_spv_converter_get_patch_location_offset(hull, it)), 3);
    }
    let mut domain = Converter::new(blob!("tessellation/patch-constants-ds.dxil"));
    dxil_spv_converter_set_patch_location_offset(domain.raw(), 9);
    domain.run().has("Location 9").lacks("Location 3");
}

#[test]
fn a_pixel_shader_takes_its_sample_count_and_swizzle_from_options() {
    let bytes = dxil("ps_6_0", "uint main() : SV_Target { return GetRenderTargetSampleCount(); }");
    Converter::new(&bytes).option(SAMPLE_COUNT, &[8, 0]).run().has("%uint_8").lacks("SpecId");
    Converter::new(&bytes).option(SAMPLE_COUNT, &[8, 1]).run().has("SpecId 8").lacks("%uint_8");

    #[repr(C)]
    struct Swizzles(u32, *const u32, u32);
    let (mut converter, red_to_alpha) = (Converter::new(&bytes), [0b00_11_10_01; 9]);
    let mut add = |count| unsafe {
        let option = Swizzles(OUTPUT_SWIZZLE, red_to_alpha.as_ptr(), count);
        dxil_spirv_c_shared::options::dxil_spv_converter_add_option(
            converter.raw(),
            (&raw const option).cast(),
        )
    };
    assert_eq!([add(9), add(1)], [abi::ERROR_INVALID_ARGUMENT, abi::SUCCESS]);
    converter.run().has("%v4uint").has("%uint_3").lacks("%uint_0");
}

#[test]
fn each_last_stage_sends_its_views_to_layers_with_multiview_or_without() {
    let mesh = dxil("ms_6_5", MESH);
    let stages = [
        &mesh[..],
        blob!("tessellation/linkage-vs.dxbc"),
        blob!("tessellation/patch-constants-ds.dxil"),
        blob!("stream-output/streams-gs.dxil"),
    ];
    for (bytes, view_ids) in stages.into_iter().flat_map(|it| [(it, 7), (it, NONE)]) {
        let mut converter = Converter::new(bytes).option(VIEW_INSTANCING, &[0x101, view_ids, 8]);
        let kind = abi::META_DESCRIPTOR_KIND_UBO_CONTAINING_CONSTANT;
        for meta in [2, 3] {
            assert_eq!(
                dxil_spv_converter_set_meta_descriptor(converter.raw(), meta, kind, 9, 20 + meta),
                abi::SUCCESS
            );
        }
        let spirv = converter.run();
        spirv.has("SpecId 8").has("BuiltIn ViewportIndex").has("Binding 23");
        match view_ids {
            NONE => spirv.has("Binding 22").has("BuiltIn Layer").lacks("ViewIndex"),
            _ => spirv.has("SpecId 7").has("BuiltIn ViewIndex").lacks("BuiltIn Layer"),
        };
        let is_multiview = number(|it| {
            dxil_spv_converter_is_multiview_compatible(converter.raw().map(|it| &*it), it)
        });
        assert_eq!(is_multiview != 0, view_ids != NONE);
    }
}

#[test]
fn feedback_is_an_atomic_on_64_bits() {
    let source = "FeedbackTexture2DArray<SAMPLER_FEEDBACK_MIN_MIP> map : register(u1);
        Texture2DArray<float> image : register(t2); SamplerState filter;
        void main(float3 at : AT) { map.WriteSamplerFeedback(image, filter, at); }";
    Converter::new(&dxil("ps_6_5", source)).run().has("R64ui").has("OpAtomicOr %ulong");
}

#[test]
fn a_node_says_what_it_takes_and_sends() {
    let source = "struct [NodeTrackRWInputSharing] In { uint a; uint2 grid : SV_DispatchGrid; };
        struct Out { uint b; };
        [Shader(\"node\")] [NodeLaunch(\"broadcasting\")] [NodeID(\"First\", 2)] [NodeMaxDispatchGrid(5, 6, 1)]
        [NumThreads(4, 1, 1)]
        void main(globallycoherent RWDispatchNodeInputRecord<In> input,
                  [MaxRecords(4)] [NodeArraySize(3)] NodeOutputArray<Out> Next, uint id : SV_GroupIndex) {
            ThreadNodeOutputRecords<Out> sent = Next[id % 3].GetThreadNodeOutputRecords(1);
            sent.Get().b = input.Get().a + input.FinishedCrossGroupSharing();
            sent.OutputComplete(); }";
    let bytes = dxil("lib_6_8", source);
    let blob = Some(parse(&bytes));
    let input = number(|it| dxil_spv_parsed_blob_get_entry_point_node_input(blob, 0, it));
    assert_eq!((unsafe { CStr::from_ptr(input.node_id) }, input.node_array_index), (c"First", 2));
    assert_eq!((input.payload_stride, input.launch_type), (16, NODE_LAUNCH_TYPE_BROADCASTING));
    assert_eq!(
        [input.dispatch_grid_offset, input.dispatch_grid_components, input.dispatch_grid_type_bits],
        [4, 2, 32]
    );
    assert_eq!((input.broadcast_grid, input.dispatch_grid_is_upper_bound), ([5, 6, 1], 1));
    assert_eq!(number(|it| dxil_spv_parsed_blob_get_entry_point_num_node_outputs(blob, 0, it)), 1);
    let output = number(|it| dxil_spv_parsed_blob_get_entry_point_node_output(blob, 0, 0, it));
    assert_eq!(
        (unsafe { CStr::from_ptr(output.node_id) }, output.node_array_size, output.max_records),
        (c"Next", 3, 4)
    );
    let status = dxil_spv_parsed_blob_get_entry_point_node_output(
        blob,
        0,
        1,
        (&mut NodeOutput::default()).into(),
    );
    assert_eq!(status, abi::ERROR_INVALID_ARGUMENT);

    let spirv = Converter::new(&bytes).run();
    for id in [
        input.is_entry_point_spec_id,
        input.is_static_broadcast_node_spec_id,
        input.dispatch_grid_is_upper_bound_spec_id,
        output.node_index_spec_constant_id,
    ] {
        spirv.has(&format!("SpecId {id}\n"));
    }
    let pixel = Some(parse(blob!("mesh/lines-ps.dxil")));
    let none = number(|it| dxil_spv_parsed_blob_get_entry_point_node_input(pixel, 0, it));
    assert_eq!((unsafe { CStr::from_ptr(none.node_id) }, none.launch_type), (c"", 0));
}

#[test]
fn every_kind_of_launch_and_record_is_valid() {
    use dxil_spirv_c_shared::converter::dxil_spv_converter_set_entry_point;
    for name in [c"Bare", c"Batches", c"Empty", c"Fixed", c"Threads", c"Varying"] {
        let mut converter = Converter::new(blob!("node/launches.dxil"));
        dxil_spv_converter_set_entry_point(converter.raw(), name.into());
        let has_size_ids = converter.run().text.contains("LocalSizeId");
        assert_eq!(has_size_ids, name == c"Bare" || name == c"Threads");
    }
    Converter::new(blob!("node/record-types.dxil")).run().has("StorageBuffer16BitAccess");
    Converter::new(blob!("node/outputs.dxil")).run().has("OpGroupNonUniformIAdd");
}
