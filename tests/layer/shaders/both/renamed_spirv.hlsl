// dxc: -T ps_6_0 -spirv -fspv-entrypoint-name=main -E PS -DA=X -DB=Y -DC=Z
#include "stages.hlsli"
