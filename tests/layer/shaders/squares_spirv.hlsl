// dxc: -T cs_6_0 -E Squares -spirv -fvk-u-shift 2000 0
#include "squares.hlsl"
