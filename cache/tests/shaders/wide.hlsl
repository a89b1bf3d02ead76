// dxc: -T cs_6_0 -E Wide
// Needs shaderFloat64.
RWByteAddressBuffer output : register(u0);

[numthreads(1, 1, 1)]
void Wide() {
    double value = asdouble(output.Load(0), output.Load(4));
    output.Store(8, asuint(float(value * value)));
}
