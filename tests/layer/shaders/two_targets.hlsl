// dxc: -T ps_6_0
void main(float4 color : COLOR, out float4 first : SV_Target0, out float4 second : SV_Target1) {
    first = color;
    second = 0.5;
}
