// dxc: -T cs_6_0
RWStructuredBuffer<double> values : register(u0);

[numthreads(1, 1, 1)]
void main() { values[0] *= values[1]; }
