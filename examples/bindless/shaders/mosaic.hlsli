#define ROOT_SIGNATURE \
    "RootFlags(CBV_SRV_UAV_HEAP_DIRECTLY_INDEXED)," \
    "RootConstants(num32BitConstants = 3, b0)," \
    "CBV(b1)," \
    "DescriptorTable(SRV(t0, space = 1, numDescriptors = unbounded), visibility = SHADER_VISIBILITY_PIXEL)," \
    "StaticSampler(s0, filter = FILTER_MIN_MAG_MIP_POINT)," \
    "StaticSampler(s1, filter = FILTER_MIN_MAG_MIP_LINEAR," \
    "              addressU = TEXTURE_ADDRESS_CLAMP, addressV = TEXTURE_ADDRESS_CLAMP)"

cbuffer Draw : register(b0) {
    uint tilesAcross;
    uint shuffle;
    uint lightIndex;
};

cbuffer Scene : register(b1) {
    float3 tint;
    float pixelsAcross;
};

Texture2D<float4> tiles[] : register(t0, space1);
SamplerState repeating : register(s0);
SamplerState smooth : register(s1);

struct Varyings {
    float4 position : SV_Position;
    float2 uv : TEXCOORD;
};
