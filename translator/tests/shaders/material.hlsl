// dxc: -T ps_6_6
#include "material.hlsli"
