// dxc: -T ps_6_0 -force-rootsig-ver rootsig_1_0
#include "material.hlsli"
