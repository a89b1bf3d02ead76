// dxc: -T vs_6_0
#include "varyings.hlsli"

// One triangle that covers the viewport.
Varyings main(uint id : SV_VertexID) {
    Varyings output;
    output.color = float4(0.2, 0.4, 0.6, 1);
    output.position = float4(id == 1 ? 3 : -1, id == 2 ? 3 : -1, 0, 1);
    return output;
}
