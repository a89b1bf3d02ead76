/* The description of a root signature, for programs that do not include d3d12.h.
 * SPDX-License-Identifier: MIT OR Apache-2.0
 *
 * libferry and VK_FERRY_shader_dxil take a pointer to Direct3D's own
 * D3D12_VERSIONED_ROOT_SIGNATURE_DESC, of version 1.0, 1.1 or 1.2. These structures have the layout
 * and the members of version 1.2. Enumerations and flags have Direct3D's numbers.
 */
#ifndef FERRY_D3D12_H
#define FERRY_D3D12_H

#include <stdint.h>

#define FERRY_D3D12_ROOT_SIGNATURE_VERSION_1_2 3u

#define FERRY_D3D12_PARAMETER_DESCRIPTOR_TABLE 0u
#define FERRY_D3D12_PARAMETER_32BIT_CONSTANTS 1u
#define FERRY_D3D12_PARAMETER_CBV 2u
#define FERRY_D3D12_PARAMETER_SRV 3u
#define FERRY_D3D12_PARAMETER_UAV 4u

#define FERRY_D3D12_RANGE_SRV 0u
#define FERRY_D3D12_RANGE_UAV 1u
#define FERRY_D3D12_RANGE_CBV 2u
#define FERRY_D3D12_RANGE_SAMPLER 3u
#define FERRY_D3D12_RANGE_OFFSET_APPEND 0xFFFFFFFFu

/* D3D12_DESCRIPTOR_RANGE1 */
typedef struct FerryD3D12DescriptorRange {
    uint32_t RangeType;
    uint32_t NumDescriptors; /* 0xFFFFFFFF is unbounded */
    uint32_t BaseShaderRegister;
    uint32_t RegisterSpace;
    uint32_t Flags;
    uint32_t OffsetInDescriptorsFromTableStart;
} FerryD3D12DescriptorRange;

/* D3D12_ROOT_PARAMETER1 */
typedef struct FerryD3D12RootParameter {
    uint32_t ParameterType;
    union {
        struct {
            uint32_t NumDescriptorRanges;
            const FerryD3D12DescriptorRange *pDescriptorRanges;
        } DescriptorTable;
        struct {
            uint32_t ShaderRegister, RegisterSpace, Num32BitValues;
        } Constants;
        struct {
            uint32_t ShaderRegister, RegisterSpace, Flags;
        } Descriptor;
    } u;
    uint32_t ShaderVisibility; /* 0 all, 1 vertex, 2 hull, 3 domain, 4 geometry, 5 pixel, 6 amplification, 7 mesh */
} FerryD3D12RootParameter;

/* D3D12_STATIC_SAMPLER_DESC1 */
typedef struct FerryD3D12StaticSampler {
    uint32_t Filter;
    uint32_t AddressU, AddressV, AddressW;
    float MipLODBias;
    uint32_t MaxAnisotropy;
    uint32_t ComparisonFunc;
    uint32_t BorderColor;
    float MinLOD, MaxLOD;
    uint32_t ShaderRegister, RegisterSpace;
    uint32_t ShaderVisibility;
    uint32_t Flags;
} FerryD3D12StaticSampler;

/* D3D12_VERSIONED_ROOT_SIGNATURE_DESC */
typedef struct FerryD3D12VersionedRootSignatureDesc {
    uint32_t Version; /* FERRY_D3D12_ROOT_SIGNATURE_VERSION_1_2 */
    struct {
        uint32_t NumParameters;
        const FerryD3D12RootParameter *pParameters;
        uint32_t NumStaticSamplers;
        const FerryD3D12StaticSampler *pStaticSamplers;
        uint32_t Flags;
    } Desc_1_2;
} FerryD3D12VersionedRootSignatureDesc;

#endif
