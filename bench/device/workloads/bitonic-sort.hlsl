// Sorts each 1,024 keys with their indices.
#include "common.hlsli"

StructuredBuffer<uint> unsorted : register(t0);
RWStructuredBuffer<uint2> result : register(u0);

groupshared uint keys[1024], indices[1024];

[numthreads(512, 1, 1)]
void main(uint group : SV_GroupID, uint flat : SV_GroupIndex) {
    for (uint i = flat; i < 1024; i += 512) {
        indices[i] = group * 1024 + i;
        keys[i] = unsorted[group * 1024 + i];
    }
    GroupMemoryBarrierWithGroupSync();
    for (uint run = 2; run <= 1024; run *= 2) {
        for (uint gap = run / 2; gap > 0; gap /= 2) {
            uint low = (flat & ~(gap - 1)) << 1 | (flat & (gap - 1)), high = low | gap;
            uint a = keys[low], b = keys[high];
            if ((a > b) == ((low & run) == 0)) {
                uint index = indices[low];
                keys[low] = b;
                keys[high] = a;
                indices[low] = indices[high];
                indices[high] = index;
            }
            GroupMemoryBarrierWithGroupSync();
        }
    }
    for (uint j = flat; j < 1024; j += 512) result[group * 1024 + j] = uint2(keys[j], indices[j]);
}
