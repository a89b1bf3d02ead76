//! Each quirk, and each option that is a workaround, reaches the code.

use dxil_spirv_c_shared::results::dxil_spv_converter_get_compute_required_wave_size;

use crate::client::{Converter, abi, dxil};

const SHADER_QUIRK: u32 = 42;

const COMPUTE: &str = "RWStructuredBuffer<float> output;
    TextureCube<float> cube;
    Texture2D<float> sheets[4];
    SamplerState linear_;
    groupshared float cells[32];
    static const float table[4] = { 1, 5, 2, 7 };
    [numthreads(32, 1, 1)] void main(uint i : SV_GroupIndex, uint group : SV_GroupID) {
        float x = output[i], own[3] = { x, output[1], output[2] };
        cells[i] = rsqrt(x);
        x += cells[i ^ 1] + own[uint(x)] + table[uint(x)] + QuadReadLaneAt(x, 1) + WaveGetLaneCount();
        GroupMemoryBarrierWithGroupSync();
        [loop] for (uint n = 0; n < group; n++) x += cube.SampleLevel(linear_, x, x);
        DeviceMemoryBarrier();
        precise float exact = mad(x, x, sheets[group][uint2(0, 0)]);
        output[i] = exact;
    }";

#[test]
fn a_quirk_changes_the_shader_that_it_is_for() {
    let blob = dxil("cs_6_0", COMPUTE);
    let plain = Converter::new(&blob).run().words;
    let changes =
        |&quirk: &u32| Converter::new(&blob).option(SHADER_QUIRK, &[quirk]).run().words != plain;
    assert_eq!(Vec::from_iter((0..=16).filter(changes)), [1, 2, 3, 7, 8, 10, 12, 13, 14, 15, 16]);
    assert_eq!(
        Converter::new(&blob).try_option(SHADER_QUIRK, &[17]),
        abi::ERROR_UNSUPPORTED_FEATURE
    );
}

#[test]
fn options_for_arrays_loops_and_waves_are_honoured() {
    let blob = dxil("cs_6_0", COMPUTE);
    let guards = |members| {
        Converter::new(&blob).option(43, &[members]).run().text.matches("OpULessThanEqual").count()
    };
    assert_eq!([0x100, 0x1_0000, 0x1_0101].map(|it| guards(it) - guards(0)), [1, 1, 2]);
    Converter::new(&blob).option(33, &[0x1_0000, 1]).run().has("DontUnroll").has("DontFlatten");
    for (is_required, expected) in [(0, 0), (1, 32)] {
        let (mut converter, mut size) = (Converter::new(&blob).option(25, &[32, is_required]), 7);
        converter.run().lacks("BuiltIn SubgroupSize");
        dxil_spv_converter_get_compute_required_wave_size(
            converter.raw().as_deref(),
            (&mut size).into(),
        );
        assert_eq!(size, expected);
    }
}

#[test]
fn gradients_become_a_bias() {
    let blob = dxil(
        "ps_6_0",
        "Texture2D<float> sheet; SamplerState linear_; float2 scale;
         float main(float2 uv : UV) : SV_Target {
             return sheet.SampleGrad(linear_, uv, ddx(uv) * scale, ddy(uv) * scale);
         }",
    );
    Converter::new(&blob).option(31, &[1]).run().has(" Grad ");
    Converter::new(&blob).option(31, &[0x101]).run().has(" Bias ");
}
