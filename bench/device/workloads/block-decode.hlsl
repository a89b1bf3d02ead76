// Decodes random BC1 blocks from a raw buffer, with integer arithmetic.
#include "common.hlsli"

ByteAddressBuffer blocks : register(t0);
RWByteAddressBuffer result : register(u0);

uint3 widen(uint color) {
    uint3 fields = color >> uint3(11, 5, 0) & uint3(31, 63, 31);
    return fields << uint3(3, 2, 3) | fields >> uint3(2, 4, 2);
}

uint pack(uint3 color) { return color.r | color.g << 8 | color.b << 16 | 0xff000000; }

[numthreads(8, 8, 1)]
void main(uint2 id : SV_DispatchThreadID) {
    uint2 block = blocks.Load2((id.y * (side / 4) + id.x) * 8);
    uint3 a = widen(block.x & 0xffff), b = widen(block.x >> 16);
    bool opaque = (block.x & 0xffff) > block.x >> 16;
    uint palette[4] = {
        pack(a), pack(b), pack(opaque ? (2 * a + b) / 3 : (a + b) / 2), opaque ? pack((a + 2 * b) / 3) : 0,
    };
    for (uint y = 0; y < 4; y++) {
        uint4 row;
        [unroll] for (uint x = 0; x < 4; x++) row[x] = palette[block.y >> (8 * y + 2 * x) & 3];
        result.Store4(((id.y * 4 + y) * side + id.x * 4) * 4, row);
    }
}
