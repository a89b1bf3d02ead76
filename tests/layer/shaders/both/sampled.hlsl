// dxc: -T ps_6_0
Texture2D picture : register(t0);
SamplerState nearest : register(s0);
cbuffer Tint : register(b1) { float4 tint; };

float4 main() : SV_Target { return tint * picture.Sample(nearest, 0.5); }
