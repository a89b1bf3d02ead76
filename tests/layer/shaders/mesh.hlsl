// dxc: -T ms_6_5
struct Vertex {
    float4 position : SV_Position;
    float4 decoy : DECOY;
    float4 color : COLOR;
};

[outputtopology("triangle")]
[numthreads(3, 1, 1)]
void main(uint id : SV_GroupIndex, out vertices Vertex corners[3], out indices uint3 triangles[1]) {
    SetMeshOutputCounts(3, 1);
    corners[id].position = float4(id == 1 ? 3 : -1, id == 2 ? 3 : -1, 0, 1);
    corners[id].decoy = 0;
    corners[id].color = float4(0.6, 0.4, 0.2, 1);
    triangles[0] = uint3(0, 1, 2);
}
