// dxc: -T ps_6_6
#include "mosaic.hlsli"

[RootSignature(ROOT_SIGNATURE)]
float4 main(Varyings input) : SV_Target {
    // Lavapipe 26.2 crashes if this sample follows the non-uniform one.
    Texture2D<float4> lightMap = ResourceDescriptorHeap[lightIndex];
    float3 light = lightMap.Sample(smooth, input.uv).rgb;

    float2 inTiles = input.position.xy * tilesAcross / pixelsAcross;
    uint tile = uint(inTiles.y) * tilesAcross + uint(inTiles.x);
    uint index = tile * shuffle % (tilesAcross * tilesAcross);
    float3 color = tiles[NonUniformResourceIndex(index)].Sample(repeating, inTiles).rgb;
    return float4(color * light * tint, 1);
}
