// dxc: -T cs_6_0 -E Halve -Zi -Fd separate.pdb
RWStructuredBuffer<float> values : register(u0);

[numthreads(1, 1, 1)]
void Halve() {
    values[0] *= 0.5;
}
