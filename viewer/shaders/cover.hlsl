// dxc: -T vs_6_0
// One triangle over the whole window. Its root signature is also that of every pixel shader.

[RootSignature("RootConstants(num32BitConstants = 3, b0)")]
float4 main(uint id : SV_VertexID) : SV_Position {
  return float4(id == 1 ? 3 : -1, id == 2 ? 3 : -1, 0, 1);
}
