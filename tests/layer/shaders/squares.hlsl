// dxc: -T cs_6_0 -E Squares
RWStructuredBuffer<uint> results : register(u0);

[numthreads(4, 1, 1)]
void Squares(uint id : SV_DispatchThreadID) { results[id] = id * id + 7; }
