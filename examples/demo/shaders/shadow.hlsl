// dxc: -T vs_6_0
#include "scene.hlsli"

float4 main(uint vertex : SV_VertexID, uint object : SV_InstanceID) : SV_Position {
  return float4(fromSun(surfaceAt(vertex, object).position), 1);
}
