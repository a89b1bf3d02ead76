// dxc: -T ps_6_0 -E PS
#include "stages.hlsli"
