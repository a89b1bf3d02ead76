// dxc: -T lib_6_5
StateObjectConfig Config = { STATE_OBJECT_FLAGS_ALLOW_LOCAL_DEPENDENCIES_ON_EXTERNAL_DEFINITONS };
GlobalRootSignature Global = { "UAV(u0)" };
LocalRootSignature Local = { "RootConstants(num32BitConstants=1, b7), DescriptorTable(SRV(t1)), SRV(t2)" };
TriangleHitGroup Leaves = { "CutOut", "" };
ProceduralPrimitiveHitGroup Spheres = { "", "Shade", "Intersect" };
SubobjectToExportsAssociation Link = { "Local", "Leaves;Start" };
SubobjectToExportsAssociation Default = { "Sizes", "" };
RaytracingShaderConfig Sizes = { 16, 8 };
RaytracingPipelineConfig Shallow = { 1 };
RaytracingPipelineConfig1 Deep = { 3, RAYTRACING_PIPELINE_FLAG_SKIP_PROCEDURAL_PRIMITIVES };

RWByteAddressBuffer Out : register(u0);
cbuffer Record : register(b7) { uint Value; };

[shader("raygeneration")]
void Start() { Out.Store(0, Value); }
