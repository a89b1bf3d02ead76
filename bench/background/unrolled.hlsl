// 512 nested selections, which take Khronos' validator seconds.
ByteAddressBuffer steps : register(t0);
RWByteAddressBuffer results : register(u0);

[numthreads(64, 1, 1)]
void main(uint id : SV_GroupIndex) {
    float total = 0;
    [unroll] for (int i = 0; i < 512; i++) {
        float step = asfloat(steps.Load((uint(total) + id) * 4));
        if (step < 0.001) break;
        total += step;
    }
    results.Store(id * 4, asuint(total));
}
