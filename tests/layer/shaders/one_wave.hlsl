// dxc: -T cs_6_0
RWStructuredBuffer<uint> results : register(u0);

[numthreads(32, 1, 1)]
void main(uint id : SV_GroupIndex) { results[id] = WaveActiveSum(id); }
