// dxc: -T cs_6_6
RWStructuredBuffer<uint> results : register(u0);

[WaveSize(16)]
[numthreads(48, 1, 1)]
void main(uint id : SV_GroupIndex) { results[id] = WaveActiveSum(id); }
