// One entry point for each claim of RADV's profile. `radv.rs` reads the machine code.
StructuredBuffer<float> Floats;
StructuredBuffer<int> Ints;
StructuredBuffer<half> Halves;
RWStructuredBuffer<uint> Out;
groupshared uint Shared[100];

#define SHADER(name) [numthreads(64, 1, 1)] void name(uint i : SV_GroupIndex)

SHADER(to_signed) { Out[i] = int(Floats[i]); }
SHADER(to_unsigned) { Out[i] = uint(Floats[i]); }
SHADER(there_and_back) { Out[i] = uint(float(Ints[i])); }
SHADER(back_and_there) { Out[i] = asuint(float(int(Floats[i]))); }
SHADER(half_bits) { Out[i] = f32tof16(Floats[i]); }
SHADER(half_and_back) { Out[i] = asuint(f16tof32(f32tof16(Floats[i]))); }
SHADER(half_powers) { Out[i] = asuint16(exp2(Halves[i]) + log2(Halves[i])); }
SHADER(clamps) { Out[i] = asuint(max(Floats[i], 2.0)) ^ asuint(saturate(Floats[i + 64])); }
SHADER(unordered) { Out[i] = !(Floats[i] < Floats[i + 64]); }
SHADER(half_pair) { Out[i] = f32tof16(Floats[i]) | f32tof16(Floats[i + 64]) << 16; }
SHADER(square) { Out[i] = asuint(exp2(log2(Floats[i]) * 2.0)); }

SHADER(overread) {
    Shared[i] = i;
    GroupMemoryBarrierWithGroupSync();
    Out[i] = Shared[Ints[i]];
}

// The driver knows this float as it compiles, and DXC does not.
SHADER(late_constant) { Out[i] = uint(-3.5 * WaveGetLaneCount()) + 0x1234; }

SHADER(kept_loop) {
    float product = 1;
    [loop] for (uint k = 0; k < 2; k++) product = product * Floats[i] + 1;
    Out[i] = asuint(product);
}

SHADER(kept_branch) {
    float value = Floats[i];
    [branch] if (Ints[i] > 0) value *= 3;
    Out[i] = asuint(value);
}
