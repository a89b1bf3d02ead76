// dxc: -T cs_6_8
RWStructuredBuffer<uint> results : register(u0);

[WaveSize(8, 32)]
[numthreads(32, 1, 1)]
void main(uint id : SV_GroupIndex) { results[id] = WaveActiveSum(id); }
