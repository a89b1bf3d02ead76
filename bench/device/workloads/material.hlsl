// A pixel shader: a normal-mapped GGX material under 16 lights from a constant buffer.
#include "common.hlsli"

Texture2D<float4> albedoMap : register(t0);
Texture2D<float4> normalMap : register(t1);
Texture2D<float4> roughnessMap : register(t2);

float3 reflected(float3 n, float3 v, float3 l, float3 albedo, float roughness, float metal) {
    float3 h = normalize(v + l);
    float nl = saturate(dot(n, l)), nv = abs(dot(n, v)) + 1e-4, nh = saturate(dot(n, h));
    float a2 = pow(roughness, 4), d = nh * nh * (a2 - 1) + 1;
    float shadowing = 0.5 / (nl * sqrt(nv * nv * (1 - a2) + a2) + nv * sqrt(nl * nl * (1 - a2) + a2));
    float3 f0 = lerp(0.04, albedo, metal), fresnel = f0 + (1 - f0) * pow(1 - saturate(dot(v, h)), 5);
    return (a2 / (PI * d * d) * shadowing * fresnel + (1 - fresnel) * (1 - metal) * albedo / PI) * nl;
}

float4 main(float4 pixel : SV_Position) : SV_Target {
    float2 uv = pixel.xy * texel;
    float3 position = float3(uv, 0.05 * mul(view, float4(uv, uv.x * uv.y, 1)).z);
    float3 tangent = normalize(ddx(position)), bitangent = normalize(ddy(position));
    float3 bump = float3(normalMap.Sample(bilinear, uv).xy - 0.5, 1);
    float3 n = normalize(mul(bump, float3x3(tangent, bitangent, cross(tangent, bitangent))));
    float3 v = normalize(float3(0.5, 0.5, 2) - position);
    float3 albedo = albedoMap.Sample(bilinear, uv).rgb, finish = roughnessMap.Sample(bilinear, uv).rgb;
    float3 color = 0.03 * albedo * finish.b;
    for (uint i = 0; i < 16; i++) {
        float4 place = params[2 * i], light = params[2 * i + 1];
        float3 toLight = place.xyz + float3(0, 0, 0.5) - position;
        float3 l = normalize(toLight);
        float cone = place.w > 0.5 ? smoothstep(0.4, 0.8, l.z) : 1;
        if (cone > 0)
            color += reflected(n, v, l, albedo, 0.3 + 0.7 * finish.r, finish.g) * light.rgb * cone / dot(toLight, toLight);
    }
    return float4(pow(color / (1 + color), 1 / 2.2), 1);
}
