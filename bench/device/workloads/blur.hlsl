// A separable Gaussian blur, with both passes in group-shared memory.
#include "common.hlsli"

Texture2D<float4> source : register(t0);
HALF4_IMAGE result : register(u0);

static const int RADIUS = 4, TILE = 16, SPAN = TILE + 2 * RADIUS;
static const float WEIGHTS[RADIUS + 1] = {0.2270, 0.1946, 0.1216, 0.0541, 0.0162};

groupshared float3 loaded[SPAN][SPAN];
groupshared float3 rows[SPAN][TILE];

[numthreads(TILE, TILE, 1)]
void main(uint2 group : SV_GroupID, uint2 local : SV_GroupThreadID, uint flat : SV_GroupIndex) {
    for (uint i = flat; i < SPAN * SPAN; i += TILE * TILE) {
        int2 at = int2(i % SPAN, i / SPAN);
        loaded[at.y][at.x] = source[clamp(int2(group) * TILE + at - RADIUS, 0, int(side) - 1)].rgb;
    }
    GroupMemoryBarrierWithGroupSync();
    for (uint y = local.y; y < SPAN; y += TILE) {
        float3 row = 0;
        [unroll] for (int x = -RADIUS; x <= RADIUS; x++)
            row += loaded[y][local.x + RADIUS + x] * WEIGHTS[abs(x)];
        rows[y][local.x] = row;
    }
    GroupMemoryBarrierWithGroupSync();
    float3 sum = 0;
    [unroll] for (int tap = -RADIUS; tap <= RADIUS; tap++)
        sum += rows[local.y + RADIUS + tap][local.x] * WEIGHTS[abs(tap)];
    result[group * TILE + local] = float4(sum, 1);
}
