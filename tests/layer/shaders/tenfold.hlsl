// dxc: -T lib_6_5
export uint Scale(uint value) { return 10 * value; }
