// The sum, least and greatest luminance of each 1,024 colors, by wave operations.
#include "common.hlsli"

StructuredBuffer<float4> colors : register(t0);
RWStructuredBuffer<float4> result : register(u0);

groupshared float3 partials[64];

float3 combine(float3 a, float3 b) { return float3(a.x + b.x, min(a.y, b.y), max(a.z, b.z)); }
float3 across(float3 a) { return float3(WaveActiveSum(a.x), WaveActiveMin(a.y), WaveActiveMax(a.z)); }

[numthreads(256, 1, 1)]
void main(uint group : SV_GroupID, uint flat : SV_GroupIndex) {
    const float3 none = float3(0, 1e9, -1e9);
    float3 own = none;
    for (uint i = 0; i < 4; i++) {
        float4 color = colors[group * 1024 + i * 256 + flat];
        own = combine(own, luminance(color.rgb) * color.a);
    }
    own = across(own);
    uint lanes = WaveGetLaneCount();
    if (WaveIsFirstLane()) partials[flat / lanes] = own;
    GroupMemoryBarrierWithGroupSync();
    if (flat < lanes) {
        float3 total = none;
        for (uint wave = flat; wave < 256 / lanes; wave += lanes) total = combine(total, partials[wave]);
        total = across(total);
        if (flat == 0) result[group] = float4(total, total.x / 1024);
    }
}
