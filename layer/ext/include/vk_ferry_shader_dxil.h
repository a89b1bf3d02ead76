/* VK_FERRY_shader_dxil: pass DXIL wherever Vulkan takes SPIR-V. See docs/extension.md.
 *
 * Enabling the extension is enough to run DXIL. In every structure here, zero means the default.
 * The VkStructureType values are not registered with Khronos.
 */
#ifndef VK_FERRY_SHADER_DXIL_H_
#define VK_FERRY_SHADER_DXIL_H_ 1

#include <vulkan/vulkan_core.h>

#ifdef __cplusplus
extern "C" {
#endif

#define VK_FERRY_shader_dxil 1
#define VK_FERRY_SHADER_DXIL_SPEC_VERSION 1
#define VK_FERRY_SHADER_DXIL_EXTENSION_NAME "VK_FERRY_shader_dxil"
#define VK_FERRY_SHADER_DXIL_LAYER_NAME "VK_LAYER_FERRY_dxil"

#define VK_STRUCTURE_TYPE_DEVICE_DXIL_CREATE_INFO_FERRY ((VkStructureType)2046000000)
#define VK_STRUCTURE_TYPE_SHADER_DXIL_CREATE_INFO_FERRY ((VkStructureType)2046000001)
#define VK_STRUCTURE_TYPE_SHADER_DXIL_PIPELINE_STATE_FERRY ((VkStructureType)2046000002)
#define VK_STRUCTURE_TYPE_DXIL_PREFETCH_INFO_FERRY ((VkStructureType)2046000003)
#define VK_STRUCTURE_TYPE_DXIL_COUNTERS_FERRY ((VkStructureType)2046000004)

typedef enum VkDeviceDxilCreateFlagBitsFERRY {
    VK_DEVICE_DXIL_CREATE_NO_AUTOMATIC_FEATURES_BIT_FERRY = 0x00000001,
    VK_DEVICE_DXIL_CREATE_NO_ROBUSTNESS_BIT_FERRY = 0x00000002,
    VK_DEVICE_DXIL_CREATE_FLAG_BITS_MAX_ENUM_FERRY = 0x7FFFFFFF
} VkDeviceDxilCreateFlagBitsFERRY;
typedef VkFlags VkDeviceDxilCreateFlagsFERRY;

typedef enum VkShaderDxilCreateFlagBitsFERRY {
    VK_SHADER_DXIL_CREATE_FLIP_Y_BIT_FERRY = 0x00000001,
    VK_SHADER_DXIL_CREATE_NO_INVARIANT_POSITION_BIT_FERRY = 0x00000002,
    VK_SHADER_DXIL_CREATE_FORCE_PRECISE_BIT_FERRY = 0x00000004,
    VK_SHADER_DXIL_CREATE_NO_ROBUSTNESS_BIT_FERRY = 0x00000008,
    VK_SHADER_DXIL_CREATE_FLAG_BITS_MAX_ENUM_FERRY = 0x7FFFFFFF
} VkShaderDxilCreateFlagBitsFERRY;
typedef VkFlags VkShaderDxilCreateFlagsFERRY;

typedef enum VkDxilOverrideFERRY {
    VK_DXIL_OVERRIDE_NONE_FERRY = 0,
    VK_DXIL_OVERRIDE_FALSE_FERRY = 1,
    VK_DXIL_OVERRIDE_TRUE_FERRY = 2,
    VK_DXIL_OVERRIDE_MAX_ENUM_FERRY = 0x7FFFFFFF
} VkDxilOverrideFERRY;

/* Extends VkDeviceCreateInfo. */
typedef struct VkDeviceDxilCreateInfoFERRY {
    VkStructureType sType;
    const void* pNext;
    VkDeviceDxilCreateFlagsFERRY flags;
} VkDeviceDxilCreateInfoFERRY;

/* What is added to a register number to give its binding. */
typedef struct VkDxilRegisterShiftsFERRY {
    uint32_t b;
    uint32_t t;
    uint32_t u;
    uint32_t s;
    uint32_t counter;
} VkDxilRegisterShiftsFERRY;

typedef struct VkDxilVertexInputFERRY {
    const char* pSemanticName;
    uint32_t semanticIndex;
    uint32_t location;
} VkDxilVertexInputFERRY;

/* Like D3D12_SO_DECLARATION_ENTRY. A null pSemanticName leaves a gap. */
typedef struct VkDxilStreamOutputEntryFERRY {
    uint32_t stream;
    const char* pSemanticName;
    uint32_t semanticIndex;
    uint32_t firstComponent;
    uint32_t componentCount;
    uint32_t buffer;
} VkDxilStreamOutputEntryFERRY;

/* Extends VkShaderModuleCreateInfo, VkPipelineShaderStageCreateInfo, VkShaderCreateInfoEXT and
 * VkDxilPrefetchInfoFERRY. */
typedef struct VkShaderDxilCreateInfoFERRY {
    VkStructureType sType;
    const void* pNext;
    VkShaderDxilCreateFlagsFERRY flags;
    const VkDxilRegisterShiftsFERRY* pRegisterShifts;
    uint32_t vertexInputCount;
    const VkDxilVertexInputFERRY* pVertexInputs;
    uint32_t maxTessellationFactor;
    uint32_t outputSwizzleCount;
    const VkComponentMapping* pOutputSwizzles;
    uint32_t streamOutputEntryCount;
    const VkDxilStreamOutputEntryFERRY* pStreamOutputEntries;
    uint32_t streamOutputStrides[4];
} VkShaderDxilCreateInfoFERRY;

/* State that the layer cannot read from a create info, because it is dynamic or compiled apart.
 * Extends the same structures as VkShaderDxilCreateInfoFERRY. */
typedef struct VkShaderDxilPipelineStateFERRY {
    VkStructureType sType;
    const void* pNext;
    VkDxilOverrideFERRY feedsRasterizer;
    VkDxilOverrideFERRY drawsPoints;
    VkDxilOverrideFERRY dualSourceBlending;
    VkSampleCountFlags rasterizationSamples;
    size_t previousStageCodeSize;
    const void* pPreviousStageCode;
    uint32_t rasterizationStream;
} VkShaderDxilPipelineStateFERRY;

typedef struct VkDxilPrefetchInfoFERRY {
    VkStructureType sType;
    const void* pNext;
    size_t codeSize;
    const void* pCode;
    const char* pName;
} VkDxilPrefetchInfoFERRY;

typedef struct VkDxilCountersFERRY {
    VkStructureType sType;
    void* pNext;
    uint64_t memoryHits;
    uint64_t diskHits;
    uint64_t packHits;
    uint64_t misses;
    uint64_t translations;
    uint64_t failures;
    uint64_t loadNanoseconds;
    uint64_t translationNanoseconds;
    uint64_t validationNanoseconds;
} VkDxilCountersFERRY;

typedef VkResult(VKAPI_PTR* PFN_vkPrefetchDxilShadersFERRY)(
    VkDevice device, uint32_t infoCount, const VkDxilPrefetchInfoFERRY* pInfos);
typedef void(VKAPI_PTR* PFN_vkWaitDxilIdleFERRY)(VkDevice device);
typedef VkResult(VKAPI_PTR* PFN_vkAddDxilPackFERRY)(VkDevice device, const char* pPath);
typedef void(VKAPI_PTR* PFN_vkGetDxilCountersFERRY)(
    VkDevice device, VkDxilCountersFERRY* pCounters);
typedef VkResult(VKAPI_PTR* PFN_vkEnumerateDxilAutomaticFeaturesFERRY)(
    VkDevice device, uint32_t* pNameCount, const char** ppNames);

#ifdef __cplusplus
}
#endif

#endif
