// dxc: -T ps_6_0
float main(float4 color : COLOR, out uint mask : SV_Coverage) : SV_Depth {
  mask = color.y;
  return color.x;
}
