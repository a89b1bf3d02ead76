// Moves vertices by four of 256 bones each, between structured buffers.
#include "common.hlsli"

struct Vertex {
    float3 position;
    float3 normal;
    float4 tangent;
    float2 uv;
};

StructuredBuffer<Vertex> rest : register(t0);
StructuredBuffer<uint2> influences : register(t1); // Random bytes: four bones, four weights.
struct Bone { row_major float3x4 transform; };
StructuredBuffer<Bone> bones : register(t2);
RWStructuredBuffer<Vertex> result : register(u0);

uint4 bytes(uint word) { return word >> uint4(0, 8, 16, 24) & 255; }

[numthreads(64, 1, 1)]
void main(uint id : SV_DispatchThreadID) {
    uint4 indices = bytes(influences[id].x);
    float4 weights = bytes(influences[id].y) + 1;
    weights /= dot(weights, 1);
    float3x4 skin = 0;
    [unroll] for (uint i = 0; i < 4; i++) skin += bones[indices[i]].transform * weights[i];
    Vertex vertex = rest[id];
    vertex.position = mul(skin, float4(vertex.position, 1));
    vertex.normal = normalize(mul((float3x3)skin, vertex.normal));
    vertex.tangent.xyz = normalize(mul((float3x3)skin, vertex.tangent.xyz));
    result[id] = vertex;
}
