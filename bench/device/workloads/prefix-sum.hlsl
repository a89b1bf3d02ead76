// A prefix sum of each 1,024 words, between raw buffers.
#include "common.hlsli"

ByteAddressBuffer counts : register(t0);
RWByteAddressBuffer result : register(u0);

groupshared uint totals[64];

[numthreads(256, 1, 1)]
void main(uint id : SV_DispatchThreadID, uint flat : SV_GroupIndex) {
    uint4 sums = counts.Load4(id * 16) & 255;
    sums.y += sums.x;
    sums.z += sums.y;
    sums.w += sums.z;
    uint before = WavePrefixSum(sums.w), wave = flat / WaveGetLaneCount();
    if (WaveGetLaneIndex() == WaveGetLaneCount() - 1) totals[wave] = before + sums.w;
    GroupMemoryBarrierWithGroupSync();
    for (uint earlier = 0; earlier < wave; earlier++) before += totals[earlier];
    result.Store4(id * 16, sums + before);
}
