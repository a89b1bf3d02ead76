// dxc: -T cs_6_8 -E Waves
[numthreads(16, 4, 2)] [WaveSize(8, 32, 16)]
void Waves() {
    RWByteAddressBuffer output = ResourceDescriptorHeap[5];
    output.Store<uint64_t>(0, output.Load<uint64_t>(8) * 3);
}
