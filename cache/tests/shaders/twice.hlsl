// dxc: -T lib_6_5
export uint Twice(uint value) {
    return 2 * value;
}
