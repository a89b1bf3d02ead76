// dxc: -T ps_6_0
float4 main(float4 color : COLOR) : SV_Target { return color.bgra; }
