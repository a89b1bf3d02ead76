// dxbc: -T ps_5_1
struct Light { float3 position; float radius; row_major float3x4 frame; uint masks[3]; };
cbuffer Draw : register(b0) { uint3 Ids; };
cbuffer Scene : register(b1) { float4x3 View; Light Lights[2]; bool IsLit; };
Texture2D<float> Shadow : register(t2);
Texture2D<float4> Albedo : register(t5, space2);
RWStructuredBuffer<float2> Visits : register(u3, space1);
SamplerComparisonState Compare : register(s1);

float4 main(float4 position : SV_Position, float2 uv : UV) : SV_Target1 {
    Visits[Ids.y] = uv;
    return Albedo.Load(0) * Shadow.SampleCmpLevelZero(Compare, uv, Lights[0].radius);
}
