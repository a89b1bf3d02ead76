// dxc: -T cs_6_0 -E Probe
RWStructuredBuffer<uint> results : register(u0);

[numthreads(64, 1, 1)]
void Probe(uint id : SV_DispatchThreadID) { results[id] = id * id + countbits(id); }
