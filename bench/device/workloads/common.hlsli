// What every workload shares. Unless a shader says otherwise, its inputs are random numbers from 0 to 1.

cbuffer Frame : register(b0) {
    uint side; // Of every image. The amount of work follows it.
    float texel;
    float2 padding;
    float4x4 view;
    float4 params[64];
};

SamplerState bilinear : register(s0);

#ifdef __spirv__
#define HALF4_IMAGE [[vk::image_format("rgba16f")]] RWTexture2D<float4>
#else
#define HALF4_IMAGE RWTexture2D<float4>
#endif

static const float PI = 3.14159265;

float luminance(float3 color) { return dot(color, float3(0.2126, 0.7152, 0.0722)); }
