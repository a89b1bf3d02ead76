// dxc: -T ps_6_0 -E Shade
cbuffer Draw : register(b0) {
    float3 tint;
    uint layer;
};
struct Light {
    float2 place;
    float power;
};
cbuffer Frame : register(b1, space2) {
    row_major float2x4 view;
    Light lights[3];
};
Texture2D<float4> layers[8] : register(t4, space2);
RWStructuredBuffer<float2> trail : register(u1);
SamplerState smooth : register(s3);
Texture2D<float4> unused : register(t0);

[RootSignature(
    "RootConstants(num32BitConstants = 4, b0), CBV(b1, space = 2),"
    "DescriptorTable(UAV(u0, numDescriptors = 2), SRV(t3, space = 2, numDescriptors = 9)),"
    "StaticSampler(s3)")]
float4 Shade(float2 uv : TEXCOORD3, nointerpolation uint light : LIGHT) : SV_Target1 {
    float4 colour = layers[layer].Sample(smooth, uv) * lights[light].power;
    trail[trail.IncrementCounter()] = mul(view, colour);
    return colour * float4(tint, 1);
}
