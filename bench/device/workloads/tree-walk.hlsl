// Traces a ray a pixel through a tree of boxes, with a stack in a local array.
#include "common.hlsli"

// A leaf has no children, and holds the sphere that fits its box.
struct Node {
    float3 low;
    uint left;
    float3 high;
    uint right;
};

StructuredBuffer<Node> nodes : register(t0);
HALF4_IMAGE result : register(u0);

[numthreads(8, 8, 1)]
void main(uint2 id : SV_DispatchThreadID) {
    float3 eye = float3((id + 0.37) * texel, 0.1), ray = normalize(float3(0.3, 0.2, -1) + 0.2 * params[1].xyz);
    float3 normal = 0;
    float nearest = 10;
    uint stack[24], depth = 1;
    stack[0] = 0;
    while (depth > 0) {
        Node node = nodes[stack[--depth]];
        float3 a = (node.low - eye) / ray, b = (node.high - eye) / ray, enter = min(a, b), leave = max(a, b);
        if (max(enter.x, max(enter.y, enter.z)) > min(min(leave.x, nearest), min(leave.y, leave.z))) continue;
        if (node.left != 0) {
            stack[depth++] = node.right;
            stack[depth++] = node.left;
            continue;
        }
        float3 center = (node.low + node.high) / 2;
        float radius = node.high.z - center.z, along = dot(center - eye, ray);
        float3 aside = eye + ray * along - center;
        float inside = radius * radius - dot(aside, aside);
        if (inside > 0 && along - sqrt(inside) < nearest) {
            nearest = along - sqrt(inside);
            normal = (eye + ray * nearest - center) / radius;
        }
    }
    result[id] = float4(normal * 0.5 + 0.5, nearest);
}
