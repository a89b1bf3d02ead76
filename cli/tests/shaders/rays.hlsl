// dxc: -T lib_6_5
// Each root signature puts its register at another offset, so a reflection shows which was chosen.
GlobalRootSignature Common = {"UAV(u0)"};
GlobalRootSignature Special = {"CBV(b9), UAV(u0)"};
LocalRootSignature Anywhere = {"RootConstants(num32BitConstants = 1, b0)"};
LocalRootSignature OfGroup = {"SRV(t9), RootConstants(num32BitConstants = 1, b0)"};
TriangleHitGroup Group = {"", "Hit"};
SubobjectToExportsAssociation ToMiss = {"Special", "Miss"};
SubobjectToExportsAssociation ToGroup = {"OfGroup", "Group"};

RWByteAddressBuffer output : register(u0);
cbuffer Record : register(b0) { uint value; };
struct Payload { uint unused; };

[shader("miss")]
void Miss(inout Payload payload) { output.Store(0, value); }

[shader("closesthit")]
void Hit(inout Payload payload, BuiltInTriangleIntersectionAttributes hit) { output.Store(0, value); }
