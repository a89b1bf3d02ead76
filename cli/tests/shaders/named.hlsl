// dxc: -T cs_6_0
struct Light { float3x4 place; float3 color; float range; };
cbuffer Draw : register(b0) { uint slot; float exposure; };
cbuffer Scene : register(b1) { float4 ambient; Light lights[3]; };
Texture2D<float> albedo : register(t0);
Texture2D<float> roughness : register(t1);
RWStructuredBuffer<float> shaded : register(u0);

[RootSignature("RootConstants(num32BitConstants = 2, b0), UAV(u0), DescriptorTable(CBV(b1), SRV(t0, numDescriptors = 2))")]
[numthreads(1, 1, 1)]
void main() {
    shaded[slot] = exposure * albedo[uint2(0, 0)] * roughness[uint2(0, 0)] * lights[2].range + ambient.y;
}
