#define SIGNATURE \
    "RootFlags(DENY_HULL_SHADER_ROOT_ACCESS), RootConstants(num32BitConstants=3, b0)," \
    "CBV(b1, visibility=SHADER_VISIBILITY_PIXEL)," \
    "DescriptorTable(SRV(t0, numDescriptors=4), UAV(u2, space=1, numDescriptors=2)," \
    "                SRV(t0, space=2, numDescriptors=unbounded, offset=10))," \
    "UAV(u0)," \
    "StaticSampler(s1, filter=FILTER_COMPARISON_MIN_MAG_LINEAR_MIP_POINT, maxLOD=4," \
    "              addressV=TEXTURE_ADDRESS_BORDER, comparisonFunc=COMPARISON_LESS," \
    "              borderColor=STATIC_BORDER_COLOR_OPAQUE_BLACK)"

struct Light { float3 position; float radius; row_major float3x4 frame; uint masks[3]; };
cbuffer Draw : register(b0) { uint3 Ids; };
cbuffer Scene : register(b1) { float4x3 View; Light Lights[2]; bool IsLit; };
Texture2D<float> Shadow : register(t2);
Texture2D<float4> Albedo[] : register(t5, space2);
Texture2D<float4> Unused : register(t3);
RWStructuredBuffer<float2> Visits : register(u3, space1);
SamplerComparisonState Compare : register(s1);

[RootSignature(SIGNATURE)]
float4 main(float4 position : SV_Position, float2 uv : UV, float2 other : UV1, nointerpolation uint layers[2] : LAYER)
    : SV_Target1 {
    Visits[Visits.IncrementCounter()] = uv;
    return Albedo[Ids.y + layers[1]].Load(0) * Shadow.SampleCmpLevelZero(Compare, uv, Lights[1].radius);
}
