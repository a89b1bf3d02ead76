// dxc: -T vs_6_0
#include "log.hlsli"
float4 main() : SV_Position { append(); return 0; }
