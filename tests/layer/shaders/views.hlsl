// dxc: -T cs_6_6
cbuffer Arguments : register(b0) { uint first; uint second; uint third; };
cbuffer ByAddress : register(b1) { uint addressed; };

RWStructuredBuffer<uint> results : register(u0);
RWTexture2D<uint> writableImage : register(u1);
RWBuffer<uint> writableTexels : register(u2);
cbuffer InTable : register(b2) { uint tabled; };
cbuffer Null : register(b3) { uint nullConstant; };
Texture2D<float> image : register(t0);
Buffer<uint> texels : register(t1);
StructuredBuffer<uint> unaligned : register(t2);
RaytracingAccelerationStructure scene : register(t3);
Texture2D<uint> nullImage : register(t4);
StructuredBuffer<uint> nullBuffer : register(t5);
RaytracingAccelerationStructure nullScene : register(t6);
SamplerState border : register(s0);

bool hits(RaytracingAccelerationStructure structure) {
    RayDesc ray = {float3(0.25, 0.25, -1), 0, float3(0, 0, 1), 2};
    RayQuery<RAY_FLAG_FORCE_OPAQUE> query;
    query.TraceRayInline(structure, 0, 0xff, ray);
    query.Proceed();
    return query.CommittedStatus() == COMMITTED_TRIANGLE_HIT;
}

[RootSignature("RootConstants(num32BitConstants = 3, b0), CBV(b1),"
               "DescriptorTable(UAV(u0, numDescriptors = 3), CBV(b2, numDescriptors = 2), SRV(t0, numDescriptors = 7)),"
               "DescriptorTable(Sampler(s0))")]
[numthreads(1, 1, 1)]
void main() {
    uint count, stride, width, height;
    unaligned.GetDimensions(count, stride);
    writableImage.GetDimensions(width, height);
    uint found[] = {
        first, second, third, addressed, tabled, results.IncrementCounter(),
        image.SampleLevel(border, float2(-1, 0), 0) * 100, width, texels[0], writableTexels[0],
        unaligned[1], count, hits(scene),
        nullConstant, nullImage[uint2(0, 0)], nullBuffer[0], hits(nullScene),
    };
    [unroll] for (uint i = 0; i < 17; i++) results[i] = found[i];
}
