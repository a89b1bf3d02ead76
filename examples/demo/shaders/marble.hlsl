// dxc: -T cs_6_0
// Paints a marble texture that tiles.

RWTexture2D<unorm float4> Marble : register(u0);

float random(uint2 cell) {
  uint bits = cell.x * 0x9e3779b1 ^ cell.y * 0x85ebca77;
  bits = (bits ^ bits >> 15) * 0x2c1b3c6d;
  return (bits ^ bits >> 13) / 4294967296.0;
}

float noise(float2 uv, uint cells) {
  uint2 low = uv * cells, high = (low + 1) % cells;
  float2 weight = smoothstep(0, 1, frac(uv * cells));
  float top = lerp(random(low), random(uint2(high.x, low.y)), weight.x);
  float bottom = lerp(random(uint2(low.x, high.y)), random(high), weight.x);
  return lerp(top, bottom, weight.y);
}

[numthreads(8, 8, 1)]
void main(uint2 texel : SV_DispatchThreadID) {
  float2 size;
  Marble.GetDimensions(size.x, size.y);
  float2 uv = texel / size;
  float turbulence = 0;
  for (uint cells = 4; cells <= 128; cells *= 2) {
    turbulence += noise(uv, cells) * 4 / cells;
  }
  float vein = pow(1 - abs(sin(radians(360) * (uv.x + uv.y) + 4.5 * turbulence)), 5);
  Marble[texel] = float4(vein, turbulence / 2, 0, 1);
}
