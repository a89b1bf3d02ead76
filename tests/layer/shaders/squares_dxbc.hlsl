// dxbc: -T cs_5_0 -E Squares
#include "squares.hlsl"
