//! What a blob says of itself, and a program's mistakes.

use std::ffi::{CStr, c_char, c_void};

use dxil_spirv_c_shared::abi::{Out, RdatSubobject, Text, UavD3dBinding, UavVulkanBinding};
use dxil_spirv_c_shared::blob::*;
use dxil_spirv_c_shared::converter::*;
use dxil_spirv_c_shared::options::dxil_spv_converter_supports_option;
use dxil_spirv_c_shared::remap::dxil_spv_parsed_blob_scan_resources;
use dxil_spirv_c_shared::results::*;
use dxil_spirv_c_shared::subobjects::*;

use crate::client::{Converter, abi, dxil, parse, take_log};

const DXBC: &[u8] = include_bytes!("../../../translator/tests/shaders/legacy.dxbc");
const WRITES: &str =
    "RWBuffer<uint> output; [numthreads(2, 3, 4)] void main() { output[0] = WaveGetLaneCount(); }";

fn text(get: impl FnOnce(Out<*const c_char>) -> abi::Status) -> String {
    let mut text = std::ptr::null::<c_char>();
    assert_eq!(get((&mut text).into()), abi::SUCCESS, "{}", take_log());
    unsafe { CStr::from_ptr(text) }.to_str().unwrap().into()
}

#[test]
fn an_export_has_a_mangled_name_and_a_plain_one() {
    let bytes = dxil("lib_6_3", "[shader(\"raygeneration\")] void Rays() {}");
    let blob = Some(parse(&bytes));
    assert_eq!(
        text(|out| dxil_spv_parsed_blob_get_entry_point_name(blob, 0, out)),
        "\u{1}?Rays@@YAXXZ"
    );
    assert_eq!(
        text(|out| dxil_spv_parsed_blob_get_entry_point_demangled_name(blob, 0, out)),
        "Rays"
    );
    let stages = [c"Rays", c"\x01?Rays@@YAXXZ", c"main"]
        .map(|it| dxil_spv_parsed_blob_get_shader_stage_for_entry(blob, it.into()));
    assert_eq!(stages, [abi::STAGE_RAY_GENERATION, abi::STAGE_RAY_GENERATION, abi::STAGE_UNKNOWN]);
    assert!(
        text(|out| dxil_spv_parsed_blob_get_disassembled_ir(blob, out)).contains("RayGeneration")
    );

    let mut converter = Converter::new(&bytes);
    converter.run().has("RayGenerationKHR").has("\"main\"");
    assert_eq!(
        text(|out| dxil_spv_converter_get_compiled_entry_point(converter.raw().as_deref(), out)),
        "\u{1}?Rays@@YAXXZ"
    );
}

#[test]
fn subobjects_keep_their_kinds_and_exports() {
    let blob = Some(parse(&dxil(
        "lib_6_5",
        "RaytracingPipelineConfig Old = { 2 };
         RaytracingPipelineConfig1 New = { 3, RAYTRACING_PIPELINE_FLAG_NONE };
         ProceduralPrimitiveHitGroup Group = { \"\", \"Closest\", \"Box\" };
         SubobjectToExportsAssociation Link = { \"Old\", \"A;B\" };",
    )));
    let mut all: Vec<_> = (0..dxil_spv_parsed_blob_get_num_rdat_subobjects(blob))
        .map(|index| {
            let mut it = RdatSubobject::default();
            dxil_spv_parsed_blob_get_rdat_subobject(blob, index, (&mut it).into());
            let text = |text| unsafe { CStr::from_ptr(text) }.to_str().unwrap();
            let exports =
                (0..it.num_exports as usize).map(|at| text(unsafe { *it.exports.add(at) }));
            (
                text(it.subobject_name),
                it.kind,
                it.args[0],
                it.hit_group_type,
                exports.collect::<Vec<_>>().join(","),
            )
        })
        .collect();
    all.sort();
    let expected = [
        ("Group", 11, 0, 1, ",Closest,Box"),
        ("Link", 8, 0, 0, "Old,A,B"),
        ("New", 12, 3, 0, ""),
        ("Old", 10, 2, 0, ""),
    ];
    assert_eq!(all, expected.map(|it| (it.0, it.1, it.2, it.3, it.4.to_string())));
}

#[test]
fn a_root_signature_outlives_the_parsed_blob_in_the_callers_bytes() {
    let bytes = dxil("lib_6_3", "GlobalRootSignature Roots = { \"UAV(u3)\" };");
    let (mut blob, mut it) = (None, RdatSubobject::default());
    unsafe { dxil_spv_parse_dxil_blob(bytes.as_ptr().cast(), bytes.len(), (&mut blob).into()) };
    dxil_spv_parsed_blob_get_rdat_subobject(blob.as_deref(), 0, (&mut it).into());
    dxil_spv_parsed_blob_free(blob);
    let payload = &bytes[it.payload.addr() - bytes.as_ptr().addr()..][..it.payload_size];
    // The version is 1.1, and there is one parameter.
    assert_eq!(payload[..8], [2, 0, 0, 0, 1, 0, 0, 0]);
}

#[test]
fn a_scan_shows_the_declarations_until_a_callback_refuses() {
    unsafe extern "C" fn keep(
        user: *mut c_void,
        d3d: *const UavD3dBinding,
        _: *mut UavVulkanBinding,
    ) -> u8 {
        let (seen, d3d) = unsafe { (&mut *user.cast::<Vec<(u32, u8)>>(), *d3d) };
        seen.push((d3d.d3d_binding.register_index, d3d.has_counter));
        (seen.len() < 2).into()
    }
    let source = "RWStructuredBuffer<uint> a : register(u4), b : register(u5), c : register(u6);
        [numthreads(1, 1, 1)] void main() { a[b.IncrementCounter()] = c[0]; }";
    let (blob, mut seen) = (Some(parse(&dxil("cs_6_0", source))), Vec::<(u32, u8)>::new());
    let status = unsafe {
        dxil_spv_parsed_blob_scan_resources(
            blob,
            None,
            None,
            None,
            Some(keep),
            (&raw mut seen).cast(),
        )
    };
    assert_eq!((status, seen), (abi::SUCCESS, vec![(4, 0), (5, 1)]));
}

#[test]
fn bitcode_parses_by_itself_and_takes_its_names_from_a_reflection() {
    let (bytes, stripped) = (dxil("cs_6_0", WRITES), dxil("cs_6_0 -Qstrip_reflect", WRITES));
    let (mut data, mut size, mut bare) = (std::ptr::null::<c_void>(), 0, None);
    dxil_spv_parsed_blob_get_raw_ir(Some(parse(&stripped)), (&mut data).into(), (&mut size).into());
    assert_eq!(unsafe { dxil_spv_parse_dxil(data, size, (&mut bare).into()) }, abi::SUCCESS);

    let mut reflection = None;
    let mut reflect = |bytes: &[u8]| unsafe {
        dxil_spv_parse_reflection_dxil_blob(
            bytes.as_ptr().cast(),
            bytes.len(),
            (&mut reflection).into(),
        )
    };
    assert_eq!(
        [&stripped, DXBC, &bytes].map(&mut reflect),
        [abi::ERROR_NO_DATA, abi::ERROR_NO_DATA, abi::SUCCESS]
    );
    let names_output = |reflection| {
        let (mut converter, mut code) = (None, abi::CompiledSpirv::default());
        dxil_spv_create_converter_with_reflection(
            bare.as_deref(),
            reflection,
            (&mut converter).into(),
        );
        assert_eq!(
            dxil_spv_converter_run(converter.as_deref_mut()),
            abi::SUCCESS,
            "{}",
            take_log()
        );
        dxil_spv_converter_get_compiled_spirv(converter.as_deref(), (&mut code).into());
        unsafe { std::slice::from_raw_parts(code.data.cast::<u8>(), code.size) }
            .windows(7)
            .any(|it| it == b"output\0")
    };
    assert_eq!([None, reflection.as_deref()].map(names_output), [false, true]);
}

#[test]
fn a_run_gives_the_group_and_wave_sizes() {
    let sizes = |attribute: &str| {
        let mut converter =
            Converter::new(&dxil("cs_6_8", &WRITES.replace("[num", &format!("{attribute} [num"))));
        converter.run();
        let (converter, mut sizes) = (converter.raw(), [9; 7]);
        let (converter, [x, y, z, min, max, preferred, required]) =
            (converter.as_deref(), &mut sizes);
        dxil_spv_converter_get_compute_workgroup_dimensions(
            converter,
            x.into(),
            y.into(),
            z.into(),
        );
        dxil_spv_converter_get_compute_wave_size_range(
            converter,
            min.into(),
            max.into(),
            preferred.into(),
        );
        dxil_spv_converter_get_compute_required_wave_size(converter, required.into());
        sizes
    };
    assert_eq!(sizes(""), [2, 3, 4, 0, 0, 0, 0]);
    assert_eq!(sizes("[WaveSize(8)]"), [2, 3, 4, 8, 0, 0, 8]);
    assert_eq!(sizes("[WaveSize(8, 32, 16)]"), [2, 3, 4, 8, 32, 16, 16]);
}

#[test]
fn a_mistake_is_a_status_and_a_line_in_the_log() {
    let said = |status, expected, words: &str| {
        let log = take_log();
        assert!(status == expected && log.contains(words), "{status}: {log}");
    };
    let mut converter = Converter::new(DXBC);
    let mut blob = None;
    said(
        unsafe { dxil_spv_parse_dxil_blob(DXBC.as_ptr().cast(), 40, (&mut blob).into()) },
        abi::ERROR_PARSER,
        "container",
    );
    said(
        unsafe { dxil_spv_parse_dxil_blob(std::ptr::null(), 40, (&mut blob).into()) },
        abi::ERROR_INVALID_ARGUMENT,
        "null",
    );
    said(dxil_spv_converter_run(None), abi::ERROR_INVALID_ARGUMENT, "a handle is null");
    said(
        dxil_spv_converter_get_compiled_spirv(converter.raw().as_deref(), Out::NULL),
        abi::ERROR_GENERIC,
        "has not run",
    );
    said(converter.try_option(32, &[1]), abi::ERROR_UNSUPPORTED_FEATURE, "option 32");
    said(
        converter.try_option(13, &[0, 2, 2]),
        abi::ERROR_INVALID_ARGUMENT,
        "BINDLESS_OFFSET_BUFFER_LAYOUT: an offset of 2",
    );
    said(
        dxil_spv_converter_set_meta_descriptor(converter.raw(), 0, 1, 0, 0),
        abi::ERROR_UNSUPPORTED_FEATURE,
        "of kind 1",
    );
    assert_eq!([0, 13, 32, 55].map(|it| dxil_spv_converter_supports_option(it)), [0, 1, 0, 0]);

    dxil_spv_converter_set_entry_point(converter.raw(), c"Other".into());
    converter.fails_with("no entry point is named \"Other\"");
    dxil_spv_converter_set_entry_point(converter.raw(), Text::NULL);
    converter.run();
    unsafe {
        dxil_spirv_c_shared::notes::dxil_spv_converter_add_non_semantic_debug_info(
            converter.raw(),
            Text::NULL,
            std::ptr::null(),
            0,
        )
    };
    converter.fails_with("an earlier call on this converter failed");
}
