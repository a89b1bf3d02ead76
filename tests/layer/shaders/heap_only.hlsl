// dxc: -T cs_6_6
[numthreads(1, 1, 1)]
void main() {
    RWByteAddressBuffer results = ResourceDescriptorHeap[0];
    results.Store(0, 1);
}
