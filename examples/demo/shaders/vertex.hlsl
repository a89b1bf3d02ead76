// dxc: -T vs_6_0
#include "scene.hlsli"

static const float3 Focus = float3(0, 1.25, 0);
static const float Zoom = 3, Near = 0.1;

void main(uint vertex : SV_VertexID, uint object : SV_InstanceID,
          out Surface surface, out float4 position : SV_Position) {
  surface = surfaceAt(vertex, object);
  float3 view = mul(lookAlong(normalize(Focus - Eye), float3(0, 1, 0)), surface.position - Eye);
  position = float4(Zoom * view.x / AspectRatio, Zoom * view.y, view.z - Near, view.z);
}
