// dxc: -T vs_6_0 -E Corner
// Its code depends on the pipeline: it writes a size only when points are drawn.
float4 Corner(float3 position : POSITION) : SV_Position {
    return float4(position, 1);
}
