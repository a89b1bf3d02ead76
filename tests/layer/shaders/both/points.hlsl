// dxc: -T vs_6_0
// In a viewport three pixels wide the point lies in the last, and covers the first only by its size.
void main(out float4 color : COLOR, out float4 position : SV_Position,
          [[vk::builtin("PointSize")]] out float size : PSIZE) {
    color = float4(0.2, 0.4, 0.6, 1);
    position = float4(0.5, 0, 0, 1);
    size = 6;
}
