// A histogram of each channel, by atomics in group-shared memory and then in a buffer.
#include "common.hlsli"

Texture2D<float4> source : register(t0);
RWByteAddressBuffer result : register(u0);

groupshared uint bins[4][256];

[numthreads(16, 16, 1)]
void main(uint2 group : SV_GroupID, uint2 local : SV_GroupThreadID, uint flat : SV_GroupIndex) {
    for (uint cleared = 0; cleared < 4; cleared++) bins[cleared][flat] = 0;
    GroupMemoryBarrierWithGroupSync();
    for (uint i = 0; i < 16; i++) {
        uint4 levels = source[group * 64 + uint2(i % 4, i / 4) * 16 + local] * 255 + 0.5;
        [unroll] for (uint channel = 0; channel < 4; channel++) InterlockedAdd(bins[channel][levels[channel]], 1);
    }
    GroupMemoryBarrierWithGroupSync();
    for (uint channel = 0; channel < 4; channel++) {
        if (bins[channel][flat] != 0) result.InterlockedAdd((channel * 256 + flat) * 4, bins[channel][flat]);
    }
}
