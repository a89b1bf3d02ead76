// dxc: -T lib_6_5
export uint Scale(uint value) { return 3 * value; }

struct Payload { uint value; };
[shader("miss")] void Miss(inout Payload payload) { payload.value = 0; }
