//! Each option that describes the device or its arithmetic, in both of its states.

use ash::vk::DescriptorType as Type;
use dxil_spirv_c_shared::results::*;

use crate::client::abi::VULKAN_DESCRIPTOR_TYPE_SSBO as SSBO;
use crate::client::{Converter, Spirv, abi, bound, dxil};
use crate::device::{on_device, words};

const DEMOTE_TO_HELPER: u32 = 1;
const READ_WITHOUT_FORMAT: u32 = 10;
const INPUT_OUTPUT_16BIT: u32 = 14;
const NATIVE_16BIT: u32 = 16;
const I8_DOT: u32 = 17;
const PRIMITIVE_CULLING: u32 = 18;
const SCALAR_BLOCK_LAYOUT: u32 = 20;
const BARYCENTRIC_KHR: u32 = 21;
const RELAXED_PRECISION: u32 = 23;
const DENORM_PRESERVE: u32 = 26;
const STRICT_HELPER_LANES: u32 = 27;
const PARTITIONED: u32 = 28;
const DEAD_CODE: u32 = 29;
const SUBGROUP_PROPERTIES: u32 = 34;
const DERIVATIVES_NV: u32 = 36;
const QUAD_CONTROL: u32 = 37;
const RAW_ACCESS_CHAINS: u32 = 38;
const DRIVER_VERSION: u32 = 39;
const DERIVATIVES: u32 = 40;
const MEMORY_MODEL: u32 = 45;
const MIXED_DOT: u32 = 50;
const DERIVATIVES_QUAD: u32 = 51;
const SSBO_ADDRESSING: u32 = 52;
const MICROMAP: u32 = 53;
const FLOAT_CONTROLS_2: u32 = 54;

/// Each option has its booleans as the bytes of a word. Every buffer is a storage buffer.
fn with(blob: &[u8], options: &[(u32, u32)]) -> Converter {
    let converter = Converter::new(blob).remap(|it| {
        // The kinds of raw and structured buffers.
        let is_plain = matches!(it.d3d.kind, 11 | 12);
        let form = if is_plain { SSBO } else { abi::VULKAN_DESCRIPTOR_TYPE_IDENTITY };
        Some(bound(0, it.d3d.register_index, form).into())
    });
    options.iter().fold(converter, |converter, &(number, bits)| converter.option(number, &[bits]))
}

/// Without the option and with it.
fn both(blob: &[u8], option: u32) -> [Spirv; 2] {
    [0, 1].map(|state| with(blob, &[(option, state)]).run())
}

#[track_caller]
fn only_with(blob: &[u8], option: u32, text: &str) -> [Spirv; 2] {
    let modules = both(blob, option);
    modules[0].lacks(text);
    modules[1].has(text);
    modules
}

/// A shader of four threads on the raw buffer `data`.
fn compute(arguments: &str, body: &str) -> Vec<u8> {
    let head = "RWByteAddressBuffer data; [numthreads(4, 1, 1)] void main(uint t : SV_GroupIndex)";
    dxil(arguments, &format!("{head} {{ {body} }}"))
}

#[track_caller]
fn all_give(modules: &[Spirv], input: &[u32], expected: &[u32]) {
    for module in modules {
        on_device(|mut scene| {
            let data = scene.bind((0, 0), 0..1, Type::STORAGE_BUFFER, input);
            scene.dispatch(module);
            assert_eq!(words(&data), expected, "{}", module.text);
        });
    }
}

#[test]
fn discard_demotes_or_kills_and_helpers_stay_out_of_waves_unless_that_is_off() {
    let blob = dxil(
        "ps_6_0",
        "RWByteAddressBuffer log : register(u1);
         float main(float x : X) : SV_Target { clip(x); log.Store(0, 1); return WaveActiveSum(x); }",
    );
    let [killing, demoting] = only_with(&blob, DEMOTE_TO_HELPER, "DemoteToHelperInvocation");
    killing.has("OpKill");
    demoting.lacks("OpKill");
    only_with(&blob, STRICT_HELPER_LANES, "HelperInvocation");
    with(&blob, &[]).run().has("OpKill").has("HelperInvocation");
}

#[test]
fn a_typed_uav_that_is_read_has_a_format_unless_it_needs_none() {
    let blob = dxil(
        "cs_6_0",
        "RWTexture2D<float> a : register(u0); RWTexture2D<int> b : register(u1);
         [numthreads(1, 1, 1)] void main() { a[uint2(0, 0)] += b[uint2(0, 0)]; }",
    );
    let [stated, free] = only_with(&blob, READ_WITHOUT_FORMAT, "StorageImageReadWithoutFormat");
    stated.has("R32f").has("R32i");
    free.lacks("R32");
}

#[test]
fn what_only_permits_leaves_code_that_needs_no_permission() {
    let halves =
        dxil("ps_6_2 -enable-16bit-types", "half main(half x : X) : SV_Target { return x; }");
    for module in both(&halves, INPUT_OUTPUT_16BIT) {
        module.has("Float16").lacks("StorageInputOutput16");
    }
    let dead = compute("cs_6_0 -Od", "float unused = sin(t); data.Store(0, t);");
    for module in both(&dead, DEAD_CODE) {
        module.lacks("Sin");
    }
}

#[test]
fn minimum_precision_is_full_relaxed_or_native() {
    let blob = compute(
        "cs_6_2",
        "min16float2 pair = data.Load<float2>(0); data.Store<float>(8, pair.x + pair.y);",
    );
    only_with(&blob, RELAXED_PRECISION, "RelaxedPrecision")[1].lacks("Float16");
    let [full, native] = only_with(&blob, NATIVE_16BIT, "Float16");
    let sums = |sum: f32| [2048.0, 0.75, sum].map(f32::to_bits);
    all_give(&[full], &sums(0.0), &sums(2048.75));
    all_give(&[native], &sums(0.0), &sums(2048.0));

    let options = [(RELAXED_PRECISION, 1), (NATIVE_16BIT, 1), (NATIVE_16BIT, 0)];
    for (count, is_native) in [(2, true), (3, false)] {
        let mut converter = with(&blob, &options[..count]);
        assert_eq!(converter.run().text.contains("RelaxedPrecision"), !is_native);
        let feature = abi::SHADER_FEATURE_NATIVE_16BIT_OPERATIONS;
        let uses = dxil_spv_converter_uses_shader_feature(converter.raw().as_deref(), feature);
        assert_eq!(uses != 0, is_native);
    }
}

/// The bytes are 1, 2, 3 and either -1 or 255.
#[test]
fn packed_dot_products_are_the_devices_or_spelt_out() {
    let blob = compute(
        "cs_6_4",
        "uint x = data.Load(0); data.Store2(4, uint2(dot4add_i8packed(x, x, int(5)), dot4add_u8packed(x, x, 5u)));",
    );
    let modules = only_with(&blob, I8_DOT, "DotProduct");
    all_give(&modules, &[0xff03_0201, 0, 0], &[0xff03_0201, 20, 19 + 255 * 255]);
}

#[test]
fn a_mixed_dot_product_needs_its_option_and_no_reserved_member() {
    let blob = compute(
        "cs_6_4 -enable-16bit-types",
        "half4 x = data.Load<half4>(0); data.Store<float>(8, dot2add(x.xy, x.zw, t));",
    );
    only_with(&blob, MIXED_DOT, "OpFDot2MixAcc32VALVE");
    assert_eq!(with(&blob, &[]).try_option(MIXED_DOT, &[0x100]), abi::ERROR_UNSUPPORTED_FEATURE);
}

#[test]
fn a_shader_that_cannot_do_without_a_feature_fails_by_its_name() {
    let weights =
        dxil("ps_6_1", "float main(float3 at : SV_Barycentrics) : SV_Target { return at.y; }");
    with(&weights, &[(BARYCENTRIC_KHR, 0)]).fails_with("fragmentShaderBarycentric");
    with(&weights, &[(BARYCENTRIC_KHR, 1)]).run().has("BaryCoordKHR");
    let skipping = tracing("RAY_FLAG_SKIP_TRIANGLES");
    with(&skipping, &[(PRIMITIVE_CULLING, 0)]).fails_with("rayTraversalPrimitiveCulling");
    with(&skipping, &[(PRIMITIVE_CULLING, 1)]).run();
}

fn tracing(flags: &str) -> Vec<u8> {
    let source = format!(
        "RaytracingAccelerationStructure scene : register(t0); struct Load {{ uint x; }};
         [shader(\"raygeneration\")] void main() {{
           Load load = {{ 0 }}; TraceRay(scene, {flags}, 1, 0, 0, 0, (RayDesc)0, load);
         }}"
    );
    dxil("lib_6_5", &source)
}

#[test]
fn rays_may_skip_primitives_and_meet_micromaps_where_options_say() {
    let varying = tracing("DispatchRaysIndex().x");
    only_with(&varying, PRIMITIVE_CULLING, "RayTraversalPrimitiveCulling");
    let [without, _] = only_with(&varying, MICROMAP, "SPV_KHR_opacity_micromap");
    without.has(&(!0x400_u32).to_string());

    let query = dxil(
        "cs_6_5",
        "RaytracingAccelerationStructure scene : register(t1); RWByteAddressBuffer data;
         [numthreads(1, 1, 1)] void main() {
           RayQuery<0> query; query.TraceRayInline(scene, 0, 1, (RayDesc)0); data.Store(0, query.Proceed());
         }",
    );
    with(&query, &[(MICROMAP, 0x001)]).run().lacks("Micromap");
    with(&query, &[(MICROMAP, 0x100)]).run().has("OpacityMicromapIdKHR %true");
    // Its query has `RAYQUERY_FLAG_ALLOW_OPACITY_MICROMAPS`.
    let asking = include_bytes!("../../../tests/shaders/sm69/hit-values.dxil");
    with(asking, &[]).run().lacks("Micromap");
    with(asking, &[(MICROMAP, 0)]).run().has("OpacityMicromapIdKHR %true");
}

#[test]
fn triples_are_vectors_only_with_scalar_layout_or_raw_access_chains() {
    let blob = dxil(
        "cs_6_0",
        "RWStructuredBuffer<uint3> data;
         [numthreads(1, 1, 1)] void main(uint t : SV_GroupID) { data[t + 1] = data[t].zyx; }",
    );
    let modules = only_with(&blob, SCALAR_BLOCK_LAYOUT, "ArrayStride 12");
    all_give(&modules, &[1, 2, 3, 0, 0, 0], &[1, 2, 3, 3, 2, 1]);
    only_with(&blob, RAW_ACCESS_CHAINS, "OpRawAccessChainNV");
}

/// Word 0 is an index whose offset wraps to byte 8.
#[test]
fn an_offset_wraps_in_the_shader_unless_the_driver_wraps_it() {
    let blob = compute("cs_6_0", "data.Store(4, data.Load(4 * data.Load(0)));");
    let [own, drivers] = both(&blob, SSBO_ADDRESSING);
    own.has("OpShiftRightLogical");
    drivers.lacks("OpShift");
    all_give(&[own], &[0x4000_0002, 0, 7], &[0x4000_0002, 7, 7]);
    all_give(&[drivers], &[2, 0, 7], &[2, 7, 7]);

    let triple = compute("cs_6_0", "data.Store3(0, data.Load3(data.Load(0)));");
    only_with(&triple, RAW_ACCESS_CHAINS, "UMin");
}

#[test]
fn halves_and_doubles_keep_denormals_by_option_and_floats_by_the_shader() {
    let blob = compute(
        "cs_6_2 -enable-16bit-types -denorm preserve",
        "data.Store(0, data.Load<half>(0) * 2.5h); data.Store(8, data.Load<double>(8) * 2.5l);",
    );
    for (bits, expected) in [(0, "32"), (0x001, "16 32"), (0x100, "64 32"), (0x101, "16 64 32")] {
        let text = with(&blob, &[(DENORM_PRESERVE, bits)]).run().text;
        let widths = text.lines().filter_map(|it| Some(it.split_once("DenormPreserve ")?.1));
        assert_eq!(widths.collect::<Vec<_>>().join(" "), expected);
    }
}

#[test]
fn precise_arithmetic_is_marked_in_the_terms_of_either_float_controls() {
    let blob =
        compute("cs_6_2", "precise float x = data.Load<float>(0) * t + 1; data.Store(0, x);");
    let (radv, nvidia) = (3, 4);
    let run = |driver, is_supported| {
        with(&blob, &[(FLOAT_CONTROLS_2, is_supported)]).option(DRIVER_VERSION, &[driver, 0]).run()
    };
    run(radv, 1).has("FPFastMathDefault").has("FPFastMathMode None").lacks("NoContraction");
    for older in [run(radv, 0), run(nvidia, 1)] {
        older.has("NoContraction").lacks("FPFastMath");
    }
}

#[test]
fn matches_use_partitions_where_there_are_any() {
    let blob = compute("cs_6_5", "data.Store(4 * t, WaveMultiPrefixSum(t + 1, WaveMatch(t & 1)));");
    let [looping, direct] = only_with(&blob, PARTITIONED, "PartitionedExclusiveScan");
    direct.lacks("OpLoopMerge");
    all_give(&[looping], &[9; 4], &[0, 0, 1, 2]);
}

#[test]
fn the_vulkan_memory_model_passes_values_across_a_barrier() {
    let blob = compute(
        "cs_6_0",
        "data.Store(4 * t, t + 1); AllMemoryBarrierWithGroupSync(); data.Store(16 + 4 * t, data.Load(12 - 4 * t));",
    );
    let modules = only_with(&blob, MEMORY_MODEL, "NonPrivatePointer");
    all_give(&modules, &[0; 8], &[1, 2, 3, 4, 4, 3, 2, 1]);
}

#[test]
fn derivatives_in_compute_come_from_either_extension_or_from_quads() {
    let blob = dxil(
        "cs_6_6",
        "RWByteAddressBuffer data;
         [numthreads(2, 2, 1)] void main(uint t : SV_GroupIndex) { data.Store(4 * t, uint(ddy_fine(t * t))); }",
    );
    let run = |options: &[(u32, u32)]| with(&blob, options).run();
    let nv = "SPV_NV_compute_shader_derivatives";
    run(&[]).has(nv);
    run(&[(DERIVATIVES, 0x001)]).has(nv);
    run(&[(DERIVATIVES, 0x101)]).has("SPV_KHR_compute_shader_derivatives").lacks("GroupQuads");
    run(&[(DERIVATIVES, 0x100), (DERIVATIVES_QUAD, 1)]).has("DerivativeGroup");
    let [emulated, _] = only_with(&blob, DERIVATIVES_NV, nv);
    let modules = [emulated, run(&[(DERIVATIVES, 0), (DERIVATIVES_QUAD, 1)])];
    modules.iter().for_each(|it| _ = it.lacks("Derivative"));
    all_give(&modules, &[0; 4], &[4, 8, 4, 8]);
}

#[test]
fn quad_control_and_reconvergence_are_asked_for_one_by_one() {
    let votes = dxil("ps_6_7", "float main(float x : X) : SV_Target { return QuadAny(x > 0); }");
    with(&votes, &[(QUAD_CONTROL, 0)]).run().lacks("QuadControl").lacks("Reconverges");
    with(&votes, &[(QUAD_CONTROL, 0x100)]).run().lacks("QuadControl").has("Reconverges");
    with(&votes, &[(QUAD_CONTROL, 0x101)]).run().has("QuadControl");
    let plain = compute("cs_6_0", "data.Store(0, 1);");
    with(&plain, &[(QUAD_CONTROL, 0x101)]).run().lacks("Reconverges");
    with(&plain, &[(QUAD_CONTROL, 0x10101)]).run().has("Reconverges");
}

#[test]
fn a_wave_size_must_be_one_of_the_devices() {
    let blob = dxil("cs_6_6", "[WaveSize(64)] [numthreads(64, 1, 1)] void main() {}");
    with(&blob, &[]).option(SUBGROUP_PROPERTIES, &[32, 64]).run();
    with(&blob, &[]).option(SUBGROUP_PROPERTIES, &[8, 32]).fails_with("WaveSize(64)");
    assert_ne!(with(&blob, &[]).try_option(SUBGROUP_PROPERTIES, &[64, 32]), abi::SUCCESS);
}

#[test]
fn a_converter_says_what_it_knows_of_the_wave_size() {
    let ask = |threads: u32, value: &str| {
        let source = format!(
            "RWByteAddressBuffer data;
             [numthreads({threads}, 1, 1)] void main(uint t : SV_GroupIndex) {{ data.Store(4 * t, {value}); }}"
        );
        let mut converter = with(&dxil("cs_6_0", &source), &[]);
        converter.run();
        let (converter, mut min, mut max) = (converter.raw().map(|it| &*it), 7, 7);
        dxil_spv_converter_get_compute_heuristic_min_wave_size(converter, (&mut min).into());
        dxil_spv_converter_get_compute_heuristic_max_wave_size(converter, (&mut max).into());
        (min, max, dxil_spv_converter_uses_subgroup_size(converter))
    };
    assert_eq!(ask(64, "WaveGetLaneCount()"), (0, 0, 1));
    assert_eq!(ask(64, "WaveActiveBallot(t & 1).x"), (0, 32, 0));
    assert_eq!(ask(64, "WaveReadLaneAt(t, 31)"), (32, 0, 0));
}
