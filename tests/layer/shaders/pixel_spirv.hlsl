// dxc: -T ps_6_0 -spirv
#include "pixel.hlsl"
