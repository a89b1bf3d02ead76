// The scene: a knot and a ring of balls on a floor. Each is one instance of a bent grid.

cbuffer Scene : register(b0) {
  float3 Eye;
  float AspectRatio;
  float3 ToSun;
};

static const uint2 GridSize = uint2(256, 32);
static const uint Floor = 0, Knot = 1, BallCount = 7;
static const float Turn = radians(360);

struct Surface {
  float3 position : POSITION;
  float3 normal : NORMAL;
  float2 uv : TEXCOORD;
  nointerpolation uint object : OBJECT;
};

float3 knotCurve(float t) {
  float radius = 1.1 + 0.45 * cos(3 * t);
  return float3(radius * sin(2 * t), 1.85 - radius * cos(2 * t), 0.6 * sin(3 * t));
}

// The rows are right, up and forward.
float3x3 lookAlong(float3 forward, float3 up) {
  float3 right = normalize(cross(up, forward));
  return float3x3(right, cross(forward, right), forward);
}

Surface surfaceAt(uint vertex, uint object) {
  const uint2 corners[6] = { {0, 0}, {1, 0}, {0, 1}, {0, 1}, {1, 0}, {1, 1} };
  uint quad = vertex / 6;
  uint2 corner = uint2(quad % GridSize.x, quad / GridSize.x) + corners[vertex % 6];
  float2 grid = float2(corner) / GridSize;
  float2 angle = Turn * grid;

  Surface surface;
  surface.object = object;
  if (object == Floor) {
    surface.uv = 60 * (grid - 0.5);
    surface.normal = float3(0, 1, 0);
    surface.position = float3(surface.uv.x, 0, surface.uv.y);
  } else if (object == Knot) {
    float3 along = normalize(knotCurve(angle.x + 0.01) - knotCurve(angle.x - 0.01));
    surface.uv = grid * float2(8, 1);
    surface.normal = mul(float3(cos(angle.y), sin(angle.y), 0), lookAlong(along, float3(0, 0, 1)));
    surface.position = knotCurve(angle.x) + 0.3 * surface.normal;
  } else {
    float place = Turn * object / BallCount + 0.15, radius = 0.32 + 0.09 * (object % 3);
    float ring = sin(angle.y / 2);
    surface.uv = grid * float2(1, 0.5) + 0.37 * object;
    surface.normal = float3(ring * cos(angle.x), cos(angle.y / 2), ring * sin(angle.x));
    surface.position = float3(3 * cos(place), radius, 2.4 * sin(place)) + radius * surface.normal;
  }
  return surface;
}

// Clip space as the sun sees it.
float3 fromSun(float3 position) {
  return mul(lookAlong(-ToSun, float3(0, 1, 0)), position) / float3(5, 5, 40) + float3(0, 0, 0.5);
}
