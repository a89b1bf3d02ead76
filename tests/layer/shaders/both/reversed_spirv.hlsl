// dxc: -T ps_6_0 -spirv -fspv-entrypoint-name=main -E Reversed
#include "stages.hlsli"
