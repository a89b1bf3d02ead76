// Steps particles of 48 bytes past attractors and a floor, between raw buffers.
#include "common.hlsli"

ByteAddressBuffer before : register(t0);
RWByteAddressBuffer result : register(u0);

float random(inout uint state) {
    state = state * 747796405 + 2891336453u;
    uint word = (state >> ((state >> 28) + 4) ^ state) * 277803737;
    return (word >> 8) / 16777216.0;
}

[numthreads(128, 1, 1)]
void main(uint id : SV_DispatchThreadID) {
    uint at = id * 48;
    float3 position = asfloat(before.Load3(at));
    float life = asfloat(before.Load(at + 12)) - 0.05;
    float4 velocity = asfloat(before.Load4(at + 16)), color = before.Load<float4>(at + 32);
    if (life < 0) {
        uint state = id;
        position = params[id % 4].xyz;
        [unroll] for (uint axis = 0; axis < 3; axis++) velocity[axis] = random(state);
        life = 1;
    }
    for (uint i = 0; i < 4; i++) {
        float3 toward = params[8 + i].xyz - position;
        velocity.xyz += toward * params[8 + i].w * 0.02 / (dot(toward, toward) + 0.1);
    }
    position += (velocity.xyz - 0.5) * 0.1;
    if (position.y < 0) {
        position.y = -position.y;
        velocity.y *= -0.5;
    }
    result.Store4(at, asuint(float4(position, life)));
    result.Store4(at + 16, asuint(velocity));
    result.Store<float4>(at + 32, color * saturate(life * 4));
}
