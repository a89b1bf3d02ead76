// dxc: -T lib_6_5
GlobalRootSignature Global = { "UAV(u0)" };
LocalRootSignature Usual = { "RootConstants(num32BitConstants = 1, b0)" };
LocalRootSignature ForHits = { "RootConstants(num32BitConstants = 2, b1), RootConstants(num32BitConstants = 1, b0), StaticSampler(s0)" };
TriangleHitGroup Group = { "", "Hit" };
SubobjectToExportsAssociation HitsGetTheirs = { "ForHits", "Group" };
RaytracingShaderConfig Sizes = { 4, 8 };
RaytracingPipelineConfig1 Depth = { 2, RAYTRACING_PIPELINE_FLAG_SKIP_PROCEDURAL_PRIMITIVES };
StateObjectConfig Config = { STATE_OBJECT_FLAGS_ALLOW_LOCAL_DEPENDENCIES_ON_EXTERNAL_DEFINITONS };

RWStructuredBuffer<uint> results : register(u0);
cbuffer Record : register(b0) { uint argument; };
struct Payload { uint value; };

uint Scale(uint value);

[shader("raygeneration")] void Alone() { results[0] = argument; }
[shader("raygeneration")] void Caller() { results[0] = Scale(argument); }
[shader("closesthit")] void Hit(inout Payload payload, BuiltInTriangleIntersectionAttributes) {
    payload.value = argument;
}
