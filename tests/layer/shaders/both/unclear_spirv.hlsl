// dxc: -T ps_6_0 -spirv -fspv-entrypoint-name=main -E Reversed -DA=X -DB=FIRST -DC=Z
#include "stages.hlsli"
