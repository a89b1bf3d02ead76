// The colour comes first, so that it has location 0 in DXC's SPIR-V and row 0 in DXIL.
struct Varyings {
    float4 color : COLOR;
    float4 position : SV_Position;
};
