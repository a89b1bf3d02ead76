// dxc: -T gs_6_0
#include "varyings.hlsli"

struct Wider {
    Varyings varyings;
    float4 extra : EXTRA;
};

[maxvertexcount(3)]
void main(triangle Varyings corners[3], inout TriangleStream<Wider> stream) {
    for (uint i = 0; i < 3; i++) {
        Wider corner = {corners[i], float4(1, 2, 3, 4)};
        stream.Append(corner);
    }
}
