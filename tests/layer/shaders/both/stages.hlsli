// HLSL for both APIs. DXIL packs `last` beside `first`, and SPIR-V gives each value a location.
#ifndef A
#define A FIRST
#define B MIDDLE
#define C LAST
#endif

struct Vertex {
    float4 position : SV_Position;
    float2 first : A;
    float3 middle : B;
    float2 last : C;
};

// One triangle that covers the viewport.
Vertex VS(uint id : SV_VertexID) {
    Vertex vertex = {float4(id == 1 ? 3 : -1, id == 2 ? 3 : -1, 0, 1), 0.2, 1, 1, 0.4, 1, 1, 0.6};
    return vertex;
}

float4 PS(Vertex vertex) : SV_Target { return float4(vertex.last.y, vertex.middle.y, vertex.first.x, 1); }

float4 Reversed(float2 last : C, float3 middle : B, float2 first : A) : SV_Target {
    return float4(last.y, middle.y, first.x, 1);
}

struct Patch {
    float edges[3] : SV_TessFactor;
    float inside : SV_InsideTessFactor;
    float red : RED;
    float2 green : GREEN;
};

Patch Constants(InputPatch<Vertex, 3> corners) {
    Patch patch = {1, 1, 1, 1, corners[0].last.y, 1, corners[0].middle.y};
    return patch;
}

[domain("tri")] [partitioning("integer")] [outputtopology("triangle_cw")]
[outputcontrolpoints(3)] [patchconstantfunc("Constants")]
Vertex HS(InputPatch<Vertex, 3> corners, uint id : SV_OutputControlPointID) {
    Vertex vertex = {corners[id].position, corners[id].first, 0, 0, 0, 0, 0};
    return vertex;
}

[domain("tri")]
Vertex DS(Patch patch, float3 at : SV_DomainLocation, OutputPatch<Vertex, 3> corners) {
    float4 position = at.x * corners[0].position + at.y * corners[1].position + at.z * corners[2].position;
    Vertex vertex = {position, corners[0].first, 1, patch.green.y, 1, 1, patch.red};
    return vertex;
}
