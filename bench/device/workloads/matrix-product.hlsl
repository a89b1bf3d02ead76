// A product of square matrices in tiles of 64, with 4 by 4 results a thread.
#include "common.hlsli"

StructuredBuffer<float4> left : register(t0);
StructuredBuffer<float4> right : register(t1);
RWStructuredBuffer<float4> result : register(u0);

groupshared float4 leftTile[64][4], rightTile[16][16];

[numthreads(16, 16, 1)]
void main(uint2 group : SV_GroupID, uint2 local : SV_GroupThreadID, uint flat : SV_GroupIndex) {
    uint pitch = side / 4, column = group.x * 16 + local.x;
    float4x4 sums = 0;
    for (uint k = 0; k < side; k += 16) {
        leftTile[flat / 4][flat % 4] = left[(group.y * 64 + flat / 4) * pitch + k / 4 + flat % 4] - 0.5;
        rightTile[local.y][local.x] = right[(k + local.y) * pitch + column] - 0.5;
        GroupMemoryBarrierWithGroupSync();
        [unroll] for (uint step = 0; step < 4; step++) {
            float4x4 a, b;
            [unroll] for (uint i = 0; i < 4; i++) {
                a[i] = leftTile[local.y * 4 + i][step];
                b[i] = rightTile[step * 4 + i][local.x];
            }
            sums += mul(a, b);
        }
        GroupMemoryBarrierWithGroupSync();
    }
    [unroll] for (uint row = 0; row < 4; row++)
        result[(group.y * 64 + local.y * 4 + row) * pitch + column] = sums[row];
}
