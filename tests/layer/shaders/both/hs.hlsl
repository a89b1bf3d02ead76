// dxc: -T hs_6_0 -E HS
#include "stages.hlsli"
