// The pull of every body on every other, a tile at a time.
#include "common.hlsli"

StructuredBuffer<float4> bodies : register(t0);
RWStructuredBuffer<float4> result : register(u0);

groupshared float4 tile[128];

[numthreads(128, 1, 1)]
void main(uint id : SV_DispatchThreadID, uint flat : SV_GroupIndex) {
    uint count = side * side / 64;
    float3 position = bodies[id].xyz, pull = 0;
    for (uint first = 0; first < count; first += 128) {
        tile[flat] = bodies[first + flat];
        GroupMemoryBarrierWithGroupSync();
        for (uint i = 0; i < 128; i++) {
            float3 toward = tile[i].xyz - position;
            float inverse = rsqrt(dot(toward, toward) + 0.01);
            pull += toward * (tile[i].w * inverse * inverse * inverse);
        }
        GroupMemoryBarrierWithGroupSync();
    }
    result[id] = float4(pull / count, bodies[id].w);
}
