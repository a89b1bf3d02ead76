// dxc: -T lib_6_5
// The number of root constants tells the signatures apart.
GlobalRootSignature Unassociated = {"RootConstants(num32BitConstants = 1, b0)"};
GlobalRootSignature Declared = {"RootConstants(num32BitConstants = 2, b0)"};
GlobalRootSignature Named = {"RootConstants(num32BitConstants = 3, b0)"};
LocalRootSignature Grouped = {"RootConstants(num32BitConstants = 4, b1)"};
LocalRootSignature Rival = {"RootConstants(num32BitConstants = 5, b1)"};
TriangleHitGroup Group = {"Any", "Closest"};
SubobjectToExportsAssociation ToAll = {"Declared", ""};
SubobjectToExportsAssociation ToMiss = {"Named", "Miss"};
SubobjectToExportsAssociation ToGroup = {"Grouped", "Group"};
SubobjectToExportsAssociation ToAny = {"Rival", "Any"};

struct Payload { uint unused; };

[shader("miss")]
void Miss(inout Payload payload) {}

[shader("closesthit")]
void Closest(inout Payload payload, BuiltInTriangleIntersectionAttributes hit) {}

[shader("anyhit")]
void Any(inout Payload payload, BuiltInTriangleIntersectionAttributes hit) {}
