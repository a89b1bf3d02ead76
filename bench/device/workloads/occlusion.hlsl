// A pixel shader: ambient occlusion from a height field, with a table of directions.
#include "common.hlsli"

Texture2D<float4> surface : register(t0);

static const float2 DIRECTIONS[8] = {
    {1, 0}, {0.707, 0.707}, {0, 1}, {-0.707, 0.707}, {-1, 0}, {-0.707, -0.707}, {0, -1}, {0.707, -0.707},
};

float4 main(float4 pixel : SV_Position) : SV_Target {
    float2 uv = pixel.xy * texel;
    float height = surface.Sample(bilinear, uv).w, open = 0;
    if (height < 0.1) discard;
    uint turn = uint(pixel.x) * 3 + uint(pixel.y) * 5;
    [loop] for (uint ray = 0; ray < 4; ray++) {
        float2 direction = DIRECTIONS[(turn + 2 * ray) % 8];
        float horizon = 0;
        for (uint step = 1; step <= 6; step++) {
            float rise = surface.SampleLevel(bilinear, uv + direction * step * 2 * texel, 0).w - height;
            horizon = max(horizon, rise * 8 / step);
        }
        open += 1 - atan(horizon) * 2 / PI;
    }
    return float4(open / 4, height, fwidth(uv.x) * side, 1);
}
