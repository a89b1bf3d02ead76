// dxc: -T cs_6_0 -E Fill
RWByteAddressBuffer output : register(u0);

[numthreads(64, 1, 1)]
void Fill(uint id : SV_DispatchThreadID) {
    output.Store(4 * id, id * 3 + 1);
}
