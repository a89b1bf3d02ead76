// dxc: -T vs_6_0
void main([[vk::location(0)]] float4 at : POSITION, [[vk::location(2)]] float4 tint : COLOR,
          out float4 color : COLOR, out float4 position : SV_Position) {
    color = tint;
    position = at;
}
