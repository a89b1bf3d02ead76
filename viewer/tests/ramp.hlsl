// dxc: -T ps_6_0
cbuffer Frame : register(b0) { float2 size; };
float4 main(float4 position : SV_Position) : SV_Target { return float4(position.xy / size, 0, 1); }
