// dxc: -T ps_6_5
// COLOR is in row 0 here, and in row 2 of the mesh shader.
float4 main(float4 color : COLOR) : SV_Target { return color; }
