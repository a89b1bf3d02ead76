// dxc: -T vs_6_6
#include "mosaic.hlsli"

[RootSignature(ROOT_SIGNATURE)]
Varyings main(uint id : SV_VertexID) {
    Varyings result;
    result.uv = float2(id == 1, id == 2) * 2;
    result.position = float4(result.uv * float2(2, -2) + float2(-1, 1), 0, 1);
    return result;
}
