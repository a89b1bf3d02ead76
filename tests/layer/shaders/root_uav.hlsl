// dxc: -T rootsig_1_1 -E SIGNATURE
#define SIGNATURE "RootConstants(num32BitConstants = 3, b7), UAV(u0)"
