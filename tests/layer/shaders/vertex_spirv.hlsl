// dxc: -T vs_6_0 -spirv
#include "vertex.hlsl"
