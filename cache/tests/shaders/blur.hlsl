// dxc: -T cs_6_0 -E Blur
// A blob of 20 KB, for the benchmark.
Texture2D<float4> source : register(t0);
RWTexture2D<float4> blurred : register(u0);

[numthreads(8, 8, 1)]
void Blur(int2 pixel : SV_DispatchThreadID) {
    float4 centre = source[pixel], sum = 0;
    [unroll] for (int tap = 0; tap < 121; tap++) {
        float4 colour = source[pixel + int2(tap % 11 - 5, tap / 11 - 5)];
        sum += colour * exp2(-distance(colour, centre));
    }
    blurred[pixel] = sum / sum.a;
}
