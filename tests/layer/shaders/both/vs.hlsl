// dxc: -T vs_6_0 -E VS
#include "stages.hlsli"
