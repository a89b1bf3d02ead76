// dxbc: -T ps_4_0
float4 main() : SV_Target { return float4(0, 0, 1, 1); }
