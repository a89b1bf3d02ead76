// Finds which of 1,024 lights touch each tile, and shades with those.
#include "common.hlsli"

struct Light {
    float3 position;
    float radius;
    float3 color;
    float intensity;
};

Texture2D<float4> surface : register(t0);
StructuredBuffer<Light> lights : register(t1);
HALF4_IMAGE result : register(u0);

groupshared uint nearest, farthest, visible[32];

[numthreads(16, 16, 1)]
void main(uint2 id : SV_DispatchThreadID, uint2 group : SV_GroupID, uint flat : SV_GroupIndex) {
    if (flat < 32) visible[flat] = 0;
    if (flat == 0) {
        nearest = 0x7f7fffff;
        farthest = 0;
    }
    GroupMemoryBarrierWithGroupSync();
    float4 pixel = surface[id];
    InterlockedMin(nearest, asuint(pixel.w));
    InterlockedMax(farthest, asuint(pixel.w));
    GroupMemoryBarrierWithGroupSync();
    float3 low = float3(group * 16 * texel, asfloat(nearest));
    float3 high = float3((group + 1) * 16 * texel, asfloat(farthest));
    for (uint i = flat; i < 1024; i += 256) {
        float3 away = lights[i].position - clamp(lights[i].position, low, high);
        if (length(away) < lights[i].radius * 0.25) InterlockedOr(visible[i / 32], 1u << (i % 32));
    }
    GroupMemoryBarrierWithGroupSync();
    float3 position = float3(id * texel, pixel.w), normal = normalize(pixel.xyz - 0.49), sum = 0.02;
    for (uint word = 0; word < 32; word++) {
        for (uint bits = visible[word]; bits != 0; bits &= bits - 1) {
            Light light = lights[word * 32 + firstbitlow(bits)];
            float3 toLight = light.position - position;
            float falloff = saturate(1 - length(toLight) / (light.radius * 0.25));
            sum += light.color * light.intensity * falloff * saturate(dot(normal, normalize(toLight)));
        }
    }
    result[id] = float4(sum, 1);
}
