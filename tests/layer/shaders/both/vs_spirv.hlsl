// dxc: -T vs_6_0 -E VS -spirv -fspv-entrypoint-name=main
#include "stages.hlsli"
