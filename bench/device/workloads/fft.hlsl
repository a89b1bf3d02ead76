// A Fourier transform of each 512 complex numbers.
#include "common.hlsli"

StructuredBuffer<float2> signal : register(t0);
RWStructuredBuffer<float2> result : register(u0);

groupshared float2 values[512];

[numthreads(256, 1, 1)]
void main(uint group : SV_GroupID, uint flat : SV_GroupIndex) {
    for (uint i = flat; i < 512; i += 256) values[reversebits(i) >> 23] = signal[group * 512 + i] - 0.5;
    GroupMemoryBarrierWithGroupSync();
    for (uint span = 1; span < 512; span *= 2) {
        uint within = flat & (span - 1), even = (flat - within) * 2 + within;
        float2 turn, a = values[even], b = values[even + span];
        sincos(-PI * within / span, turn.y, turn.x);
        b = float2(b.x * turn.x - b.y * turn.y, b.x * turn.y + b.y * turn.x);
        values[even] = a + b;
        values[even + span] = a - b;
        GroupMemoryBarrierWithGroupSync();
    }
    for (uint j = flat; j < 512; j += 256) result[group * 512 + j] = values[j] * rsqrt(512.0);
}
