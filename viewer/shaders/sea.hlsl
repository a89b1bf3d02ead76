// dxc: -T ps_6_0
// A ferry at sunset.

cbuffer Frame : register(b0) {
  float2 size;
  float seconds;
};

static const float2 SUN = float2(0.42, 0.13);

float box(float2 p, float2 centre, float2 reach) {
  float2 past = abs(p - centre) - reach;
  return max(past.x, past.y);
}

float inside(float distance) { return saturate(0.5 - distance * size.y); }

float3 sky(float2 p) {
  float3 colour = lerp(float3(1, 0.55, 0.28), float3(0.13, 0.16, 0.4), saturate(p.y * 1.7));
  float toSun = length(p - SUN);
  colour += float3(1, 0.6, 0.25) * 0.6 * exp(-6 * toSun);
  return lerp(colour, float3(1, 0.96, 0.8), inside(toSun - 0.06));
}

float3 aboveWater(float2 p) {
  float2 q = p - float2(-0.25 + 0.2 * sin(0.1 * seconds), 0);
  q.y += 0.004 * sin(1.3 * seconds) + 0.015 * q.x * sin(0.9 * seconds);
  float hull = box(q, float2(0, 0.02), float2(0.27 + 0.7 * q.y, 0.035));
  float decks = min(box(q, float2(-0.02, 0.075), float2(0.2, 0.022)),
                    box(q, float2(-0.01, 0.115), float2(0.13, 0.02)));
  float funnel = box(q, float2(-0.04 - 0.2 * q.y, 0.16), float2(0.022, 0.03));
  float2 cell = float2((frac(q.x * 36) - 0.5) / 36, abs(q.y - 0.097) - 0.02);
  float windows = max(box(cell, 0, 0.007), decks + 0.008);
  float3 colour = lerp(sky(p), float3(0.07, 0.06, 0.13), inside(min(hull, min(decks, funnel))));
  return lerp(colour, float3(1, 0.85, 0.45), inside(windows));
}

float4 main(float4 position : SV_Position) : SV_Target {
  float2 p = float2(position.x - 0.5 * size.x, 0.62 * size.y - position.y) / size.y;
  if (p.y >= 0) return float4(aboveWater(p), 1);

  float depth = -p.y, ripple = 0;
  float2 sea = float2(p.x, 1) / (depth + 0.08);
  for (int wave = 1; wave <= 5; wave++) {
    ripple += sin(dot(sea, float2(2.5 * sin(4.0 * wave), 7 + 4 * wave)) + (1 + 0.4 * wave) * seconds) / wave;
  }
  float3 mirrored = aboveWater(float2(p.x, depth) + ripple * depth * float2(0.05, 0.14));
  return float4(lerp(float3(0.02, 0.08, 0.18), mirrored, 0.75 - depth), 1);
}
