// dxc: -T cs_6_0 -E main
RWStructuredBuffer<uint> results : register(u0, space900);

[numthreads(1, 1, 1)]
void main() { results[0] = 1; }
