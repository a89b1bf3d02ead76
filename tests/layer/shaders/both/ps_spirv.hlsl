// dxc: -T ps_6_0 -E PS -spirv -fspv-entrypoint-name=main
#include "stages.hlsli"
