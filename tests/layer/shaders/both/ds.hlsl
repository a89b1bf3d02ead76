// dxc: -T ds_6_0 -E DS
#include "stages.hlsli"
