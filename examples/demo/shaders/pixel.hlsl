// dxc: -T ps_6_0
#include "scene.hlsli"

Texture2D<float2> Marble : register(t0);
Texture2D<float> SunDepth : register(t1);
SamplerState Repeat : register(s0);
SamplerComparisonState IsNearer : register(s1);

static const float3 SunColor = float3(3.2, 2.7, 2.1);

float3 albedo(Surface surface) {
  if (surface.object == Floor) {
    int2 tile = floor(surface.uv / 1.5);
    float2 marble = Marble.Sample(Repeat, surface.uv / 3 + 0.31 * tile.yx);
    float3 light = lerp(float3(0.5, 0.48, 0.45), 0.2, marble.x);
    float3 dark = lerp(float3(0.03, 0.045, 0.06), 0.13, marble.x);
    return ((tile.x + tile.y) & 1 ? light : dark) * (0.6 + 0.8 * marble.y);
  }
  float2 marble = Marble.Sample(Repeat, surface.uv);
  float3 stone = float3(0.01, 0.2, 0.22);
  if (surface.object != Knot) {
    stone = 0.5 * pow(0.55 + 0.45 * cos(Turn * surface.object / BallCount + float3(0, 2, 4)), 3);
  }
  return lerp(stone * (0.3 + 1.4 * marble.y), float3(0.9, 0.62, 0.25), marble.x);
}

// How much of the sun a point sees, from a spiral of samples around it.
float sunlight(Surface surface) {
  float3 clip = fromSun(surface.position + 0.04 * surface.normal);
  float2 center = clip.xy * float2(0.5, -0.5) + 0.5;
  float seen = 0;
  for (uint i = 0; i < 16; i++) {
    float2 offset = 0.0009 * sqrt(i + 0.5) * float2(cos(2.4 * i), sin(2.4 * i));
    seen += SunDepth.SampleCmpLevelZero(IsNearer, center + offset, clip.z - 0.001);
  }
  return any(abs(clip.xy) > 0.98) ? 1 : seen / 16;
}

float3 sky(float3 direction) {
  return lerp(float3(0.16, 0.13, 0.1), float3(0.3, 0.42, 0.65), smoothstep(-0.4, 0.6, direction.y));
}

float4 main(Surface surface) : SV_Target {
  float3 normal = normalize(surface.normal), toEye = normalize(Eye - surface.position);
  float3 sun = SunColor * sunlight(surface) * saturate(dot(normal, ToSun));
  float highlight = pow(saturate(dot(normal, normalize(ToSun + toEye))), 160);
  float fresnel = 0.04 + 0.6 * pow(1 - saturate(dot(normal, toEye)), 5);
  float3 color = albedo(surface) * (sun + sky(normal)) + sun * highlight;
  color += fresnel * sky(reflect(-toEye, normal));

  // The floor fades into the dark, and bright light rolls off.
  color *= exp(-0.0012 * pow(length(surface.position.xz), 3.6));
  return float4(1 - exp(-color), 1);
}
