// dxc: -T ps_6_0
cbuffer Material : register(b1) { float4 tint; };
Texture2D<float4> image : register(t0);
SamplerState nearest : register(s0);

float4 main(float2 uv : TEXCOORD) : SV_Target {
    return tint * image.Sample(nearest, uv);
}
