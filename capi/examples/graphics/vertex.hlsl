// dxc: -T vs_6_0
cbuffer Draw : register(b0) { float2 topLeft; };

// A strip that covers a quarter of the target. Its triangles are clockwise, with y up.
void main(uint id : SV_VertexID, out float2 uv : TEXCOORD, out float4 position : SV_Position) {
    uv = float2(id & 1, id >> 1);
    position = float4(topLeft + uv * float2(1, -1), 0, 1);
}
