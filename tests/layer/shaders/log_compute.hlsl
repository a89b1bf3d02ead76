// dxc: -T cs_6_0
#include "log.hlsli"
[numthreads(1, 1, 1)] void main() { append(); }
