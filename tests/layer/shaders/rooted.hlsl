// dxc: -T cs_6_6
cbuffer Arguments : register(b0) { uint constant; uint heapIndex; };
cbuffer ByAddress : register(b1) { row_major float2x3 unused[2]; uint addressed; };
cbuffer InTable : register(b2) { uint tabled; };
RWStructuredBuffer<uint> results : register(u0);
Texture2D<float> image : register(t0);
SamplerState border : register(s0);

[RootSignature("RootFlags(CBV_SRV_UAV_HEAP_DIRECTLY_INDEXED),"
               "RootConstants(num32BitConstants = 2, b0), CBV(b1),"
               "DescriptorTable(UAV(u0), CBV(b2), SRV(t0)),"
               "StaticSampler(s0, filter = FILTER_MIN_MAG_MIP_POINT,"
               "  addressU = TEXTURE_ADDRESS_BORDER, borderColor = STATIC_BORDER_COLOR_OPAQUE_WHITE)")]
[numthreads(1, 1, 1)]
void main() {
    ByteAddressBuffer indexed = ResourceDescriptorHeap[heapIndex];
    results[0] = constant;
    results[1] = addressed;
    results[2] = tabled;
    results[3] = image.SampleLevel(border, float2(-1, 0), 0) * 100;
    results[4] = indexed.Load(0);
    results[5] = results.IncrementCounter();
}
