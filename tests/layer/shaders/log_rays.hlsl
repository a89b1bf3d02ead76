// dxc: -T lib_6_3
#include "log.hlsli"
[shader("raygeneration")] void main() { append(); }
