// dxc: -T cs_6_0 -E Gather
cbuffer Constants : register(b0) { uint index; };
Texture2D<float> Pictures[3] : register(t0);
Buffer<float> Weights : register(t3);
SamplerState Smooth : register(s0);
AppendStructuredBuffer<float> Results : register(u0);
RWTexture2D<float> Canvas : register(u1);
RWBuffer<float> Totals : register(u2);
Texture2D<float> Unused : register(t9);
Texture2D<float> Atlas[] : register(t0, space1);

[numthreads(1, 1, 1)]
void Gather() {
    float value = Pictures[index].SampleLevel(Smooth, 0, 0) * Weights[0] + Atlas[index][uint2(0, 0)];
    Results.Append(value);
    Canvas[uint2(0, 0)] = value;
    Totals[0] = value;
}
