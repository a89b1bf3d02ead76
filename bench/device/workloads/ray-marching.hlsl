// Marches a distance field, with a normal and a soft shadow.
#include "common.hlsli"

HALF4_IMAGE result : register(u0);

float box(float3 p, float3 size) {
    float3 q = abs(p) - size;
    return length(max(q, 0)) + min(max(q.x, max(q.y, q.z)), 0);
}

float blend(float a, float b) {
    float h = saturate(0.5 + 2 * (b - a));
    return lerp(b, a, h) - 0.25 * h * (1 - h);
}

float field(float3 p) {
    float3 cell = float3(frac(p.x / 3) * 3 - 1.5, p.y, frac(p.z / 3) * 3 - 1.5);
    float ring = length(float2(length(cell.xz) - 0.9, cell.y - 0.3)) - 0.15;
    float ball = length(cell - float3(0, 1, 0)) - 0.4 - 0.2 * params[0].x;
    return min(p.y + 0.05 * sin(p.x) * cos(p.z), blend(blend(ball, ring), box(cell, float3(0.4, 0.6, 0.4))));
}

[numthreads(8, 8, 1)]
void main(uint2 id : SV_DispatchThreadID) {
    float3 eye = float3(0.2, 4, 0), ray = normalize(float3(id * texel - float2(0.5, 1.2), 1));
    float t = 0;
    for (uint step = 0; step < 96 && t < 40; step++) {
        float distance = field(eye + ray * t);
        t += distance;
        if (distance < 1e-4) break;
    }
    float3 p = eye + ray * t, sun = normalize(float3(0.6, 0.7, -0.4));
    float2 e = float2(0.02, 0);
    float3 normal = normalize(float3(field(p + e.xyy), field(p + e.yxy), field(p + e.yyx)) - field(p));
    float light = 1;
    for (float s = 0.1; s < 3; s += 0.15) {
        light = min(light, 6 * field(p + sun * s) / s);
        if (light <= 0) break;
    }
    float3 color = (0.15 + saturate(dot(normal, sun)) * saturate(light)) * (0.6 + 0.4 * normal);
    result[id] = float4(lerp(0.7, color, exp(-0.04 * t)), 1);
}
