// dxc: -T lib_6_5
RWByteAddressBuffer output : register(u0);

[shader("compute")] [numthreads(2, 1, 1)]
void First(uint id : SV_DispatchThreadID) {
    output.Store(4 * id, 1);
}

[shader("compute")] [numthreads(4, 1, 1)]
void Second(uint id : SV_DispatchThreadID) {
    output.Store(4 * id, 2);
}
