// dxc: -T rootsig_1_1 -E TABLE
#define TABLE "RootConstants(num32BitConstants = 3, b7), DescriptorTable(UAV(u0, offset = 6))"
