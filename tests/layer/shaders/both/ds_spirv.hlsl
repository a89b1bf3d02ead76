// dxc: -T ds_6_0 -E DS -spirv -fspv-entrypoint-name=main
#include "stages.hlsli"
