// Temporal anti-aliasing with variance clipping and a bicubic history, then a tone curve.
#include "common.hlsli"

Texture2D<float4> current : register(t0);
Texture2D<float4> history : register(t1);
Texture2D<float4> motion : register(t2);
HALF4_IMAGE result : register(u0);

static const float3x3 TO_YCOCG = {0.25, 0.5, 0.25, 0.5, 0, -0.5, -0.25, 0.5, -0.25};
static const float3x3 TO_RGB = {1, 1, -1, 1, 0, 1, 1, -1, -1};

float3 bicubic(float2 position) {
    float2 center = floor(position - 0.5) + 0.5, f = position - center;
    float2 w0 = f * (f * (1 - 0.5 * f) - 0.5), w2 = f * (0.5 + f * (2 - 1.5 * f)), w3 = f * f * (0.5 * f - 0.5);
    float2 weights[3] = {w0, 1 - w0 - w3, w3};
    float2 places[3] = {center - 1, center + w2 / weights[1], center + 2};
    float3 sum = 0;
    [unroll] for (uint i = 0; i < 9; i++) {
        float2 uv = float2(places[i % 3].x, places[i / 3].y) * texel;
        sum += history.SampleLevel(bilinear, uv, 0).rgb * weights[i % 3].x * weights[i / 3].y;
    }
    return sum;
}

[numthreads(8, 8, 1)]
void main(uint2 id : SV_DispatchThreadID) {
    float3 mean = 0, squares = 0;
    [unroll] for (int i = 0; i < 9; i++) {
        float3 color = mul(TO_YCOCG, current[clamp(int2(id) + int2(i % 3, i / 3) - 1, 0, int(side) - 1)].rgb);
        mean += color / 9;
        squares += color * color / 9;
    }
    float3 spread = sqrt(abs(squares - mean * mean) + 1e-3);
    float4 depths = motion.GatherAlpha(bilinear, (id + 1) * texel);
    float2 velocity = (motion[id].xy - 0.5) * 8 * min(min(depths.x, depths.y), min(depths.z, depths.w));
    float3 old = clamp(mul(TO_YCOCG, bicubic(id + 0.5 + velocity)), mean - spread, mean + spread);
    float3 color = lerp(mul(TO_RGB, old), current[id].rgb, 0.1 + saturate(length(velocity) / 20));
    color = max(color, 0) * exp2(params[0].x);
    result[id] = float4(saturate(color * (2.51 * color + 0.03) / (color * (2.43 * color + 0.59) + 0.14)), 1);
}
