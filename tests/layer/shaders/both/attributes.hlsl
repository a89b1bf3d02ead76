// dxc: -T ps_6_0
// In DXIL the four variables share $Globals, where `pushed` starts at byte 16 and is 52 bytes long.
struct Pushed {
    float4 table[3];
    uint row;
};

[[vk::constant_id(7)]] const float green = 0.5;
[[vk::constant_id(8)]] const int fifths = 1;
[[vk::constant_id(9)]] const bool unused = true;
[[vk::push_constant]] Pushed pushed;

float4 main() : SV_Target { return float4(pushed.table[pushed.row].z, green, fifths / 5.0, 1); }
