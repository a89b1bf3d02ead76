// dxc: -T hs_6_0 -E HS -spirv -fspv-entrypoint-name=main
#include "stages.hlsli"
