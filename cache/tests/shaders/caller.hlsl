// dxc: -T lib_6_5
// It cannot be translated without a library that exports Scale.
RWByteAddressBuffer output : register(u0);

uint Scale(uint value);

[shader("compute")] [numthreads(8, 1, 1)]
void Caller(uint id : SV_DispatchThreadID) {
    output.Store(4 * id, Scale(id));
}
