// dxc: -T lib_6_3
struct Payload { float4 colour; };
[shader("miss")] void miss(inout Payload p) {}
[shader("anyhit")] void any(inout Payload p, BuiltInTriangleIntersectionAttributes a) { IgnoreHit(); }
[shader("closesthit")] void hit(inout Payload p, BuiltInTriangleIntersectionAttributes a) {}
[shader("callable")] void call(inout Payload p) {}
