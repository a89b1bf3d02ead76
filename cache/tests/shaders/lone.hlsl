// dxc: -T lib_6_5
// A library with one export, which "main" finds too.
RWByteAddressBuffer output : register(u0);

[shader("compute")] [numthreads(1, 1, 1)]
void Lone() {
    output.Store(0, 7);
}
