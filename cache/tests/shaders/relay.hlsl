// dxc: -T lib_6_5
uint Twice(uint value);

export uint Scale(uint value) {
    return Twice(value) + 1;
}
