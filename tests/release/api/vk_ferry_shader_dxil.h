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
#define VK_FERRY_SHADER_DXIL_SPEC_VERSION 2
#define VK_FERRY_SHADER_DXIL_EXTENSION_NAME "VK_FERRY_shader_dxil"
#define VK_FERRY_SHADER_DXIL_LAYER_NAME "VK_LAYER_FERRY_dxil"

#define VK_STRUCTURE_TYPE_DEVICE_DXIL_CREATE_INFO_FERRY ((VkStructureType)2046000000)
#define VK_STRUCTURE_TYPE_SHADER_DXIL_CREATE_INFO_FERRY ((VkStructureType)2046000001)
#define VK_STRUCTURE_TYPE_SHADER_DXIL_PIPELINE_STATE_FERRY ((VkStructureType)2046000002)
#define VK_STRUCTURE_TYPE_DXIL_PREFETCH_INFO_FERRY ((VkStructureType)2046000003)
#define VK_STRUCTURE_TYPE_DXIL_COUNTERS_FERRY ((VkStructureType)2046000004)
#define VK_STRUCTURE_TYPE_DEVICE_DXIL_HEAP_CREATE_INFO_FERRY ((VkStructureType)2046000005)
#define VK_STRUCTURE_TYPE_DEVICE_DXIL_LIMITS_FERRY ((VkStructureType)2046000006)
#define VK_STRUCTURE_TYPE_DXIL_HEAP_PROPERTIES_FERRY ((VkStructureType)2046000007)
#define VK_STRUCTURE_TYPE_SHADER_DXIL_BINDING_MAP_FERRY ((VkStructureType)2046000008)
#define VK_STRUCTURE_TYPE_ROOT_SIGNATURE_CREATE_INFO_FERRY ((VkStructureType)2046000009)
#define VK_STRUCTURE_TYPE_ROOT_SIGNATURE_PROPERTIES_FERRY ((VkStructureType)2046000010)
#define VK_STRUCTURE_TYPE_SHADER_DXIL_ROOT_SIGNATURE_INFO_FERRY ((VkStructureType)2046000011)
#define VK_STRUCTURE_TYPE_SHADER_DXIL_LIBRARIES_FERRY ((VkStructureType)2046000012)
#define VK_STRUCTURE_TYPE_DXIL_MODULE_REFLECTION_FERRY ((VkStructureType)2046000013)
#define VK_STRUCTURE_TYPE_DXIL_SHADER_REFLECTION_FERRY ((VkStructureType)2046000014)

#define VK_DXIL_UNBOUNDED_FERRY (~0U)

VK_DEFINE_NON_DISPATCHABLE_HANDLE(VkRootSignatureFERRY)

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

/* A binding of a descriptor set. */
typedef struct VkDxilSlotFERRY {
    uint32_t set;
    uint32_t binding;
} VkDxilSlotFERRY;

/* How a heap holds the counters of structured buffers. */
typedef enum VkDxilCounterFormFERRY {
    VK_DXIL_COUNTER_FORM_STORAGE_BUFFERS_FERRY = 0,
    VK_DXIL_COUNTER_FORM_TEXEL_BUFFERS_FERRY = 1,
    VK_DXIL_COUNTER_FORM_ADDRESSES_FERRY = 2,
    VK_DXIL_COUNTER_FORM_MAX_ENUM_FERRY = 0x7FFFFFFF
} VkDxilCounterFormFERRY;

/* Where a heap departs from one descriptor of the natural type for each view. */
typedef enum VkDxilHeapLayoutFlagBitsFERRY {
    VK_DXIL_HEAP_LAYOUT_ACCELERATION_STRUCTURE_ADDRESSES_BIT_FERRY = 0x00000001,
    VK_DXIL_HEAP_LAYOUT_CONSTANT_BUFFERS_AS_STORAGE_BIT_FERRY = 0x00000002,
    VK_DXIL_HEAP_LAYOUT_RAW_BUFFERS_AS_TEXELS_BIT_FERRY = 0x00000004,
    VK_DXIL_HEAP_LAYOUT_BUFFER_RANGES_BIT_FERRY = 0x00000008,
    VK_DXIL_HEAP_LAYOUT_FLAG_BITS_MAX_ENUM_FERRY = 0x7FFFFFFF
} VkDxilHeapLayoutFlagBitsFERRY;
typedef VkFlags VkDxilHeapLayoutFlagsFERRY;

/* The arrays behind descriptor tables, ResourceDescriptorHeap and SamplerDescriptorHeap. Types
 * that name the same slot need mutable descriptors. */
typedef struct VkDxilHeapLayoutFERRY {
    VkDxilHeapLayoutFlagsFERRY flags;
    VkDxilSlotFERRY sampledImages;
    VkDxilSlotFERRY storageImages;
    VkDxilSlotFERRY uniformTexelBuffers;
    VkDxilSlotFERRY storageTexelBuffers;
    VkDxilSlotFERRY storageBuffers;
    VkDxilSlotFERRY uniformBuffers;
    VkDxilSlotFERRY accelerationStructures;
    VkDxilSlotFERRY samplers;
    VkDxilSlotFERRY counters;
    VkDxilCounterFormFERRY counterForm;
    VkDxilSlotFERRY bufferRanges;
    uint32_t resourceBound;
    uint32_t samplerBound;
} VkDxilHeapLayoutFERRY;

/* Options of the heaps that the layer lays out. */
typedef enum VkDeviceDxilHeapCreateFlagBitsFERRY {
    VK_DEVICE_DXIL_HEAP_CREATE_BOUNDS_CHECKS_BIT_FERRY = 0x00000001,
    VK_DEVICE_DXIL_HEAP_CREATE_DESCRIPTOR_BUFFER_BIT_FERRY = 0x00000002,
    VK_DEVICE_DXIL_HEAP_CREATE_NO_MUTABLE_DESCRIPTORS_BIT_FERRY = 0x00000004,
    VK_DEVICE_DXIL_HEAP_CREATE_FLAG_BITS_MAX_ENUM_FERRY = 0x7FFFFFFF
} VkDeviceDxilHeapCreateFlagBitsFERRY;
typedef VkFlags VkDeviceDxilHeapCreateFlagsFERRY;

/* Has the layer lay out descriptor heaps, which all root signatures of the device share. Extends
 * VkDeviceCreateInfo. */
typedef struct VkDeviceDxilHeapCreateInfoFERRY {
    VkStructureType sType;
    const void* pNext;
    VkDeviceDxilHeapCreateFlagsFERRY flags;
    uint32_t resourceDescriptorCount;
    uint32_t samplerDescriptorCount;
    uint32_t bufferViewAlignment;
} VkDeviceDxilHeapCreateInfoFERRY;

/* Makes the layer choose as it would on a lesser device. 0 keeps a limit as it is. Extends
 * VkDeviceCreateInfo. */
typedef struct VkDeviceDxilLimitsFERRY {
    VkStructureType sType;
    const void* pNext;
    uint32_t maxPushConstantsSize;
    uint32_t maxUniformBufferRange;
    uint32_t maxUniformBuffers;
    uint32_t maxStorageBuffers;
    uint32_t maxAccelerationStructures;
    uint32_t minStorageBufferOffsetAlignment;
} VkDeviceDxilLimitsFERRY;

/* The heaps as the layer laid them out. Handles and arrays live as long as the device. */
typedef struct VkDxilHeapPropertiesFERRY {
    VkStructureType sType;
    void* pNext;
    VkDxilHeapLayoutFERRY layout;
    VkBool32 mutableDescriptors;
    uint32_t resourceDescriptorCount;
    uint32_t samplerDescriptorCount;
    uint32_t storageBufferAlignment;
    VkDescriptorSetLayout resourceSetLayout;
    VkDescriptorSetLayout samplerSetLayout;
    VkDescriptorPoolCreateFlags poolFlags;
    uint32_t poolSizeCount;
    const VkDescriptorPoolSize* pPoolSizes;
} VkDxilHeapPropertiesFERRY;

/* A register's letter, numbered as D3D12_DESCRIPTOR_RANGE_TYPE. */
typedef enum VkDxilRegisterClassFERRY {
    VK_DXIL_REGISTER_CLASS_SRV_FERRY = 0,
    VK_DXIL_REGISTER_CLASS_UAV_FERRY = 1,
    VK_DXIL_REGISTER_CLASS_CBV_FERRY = 2,
    VK_DXIL_REGISTER_CLASS_SAMPLER_FERRY = 3,
    VK_DXIL_REGISTER_CLASS_MAX_ENUM_FERRY = 0x7FFFFFFF
} VkDxilRegisterClassFERRY;

/* Where a root argument is kept. */
typedef enum VkDxilRootStorageFERRY {
    VK_DXIL_ROOT_STORAGE_NONE_FERRY = 0,
    VK_DXIL_ROOT_STORAGE_PUSH_CONSTANTS_FERRY = 1,
    VK_DXIL_ROOT_STORAGE_SPILLED_FERRY = 2,
    VK_DXIL_ROOT_STORAGE_SHADER_RECORD_FERRY = 3,
    VK_DXIL_ROOT_STORAGE_MAX_ENUM_FERRY = 0x7FFFFFFF
} VkDxilRootStorageFERRY;

/* The place of a root argument. */
typedef struct VkDxilRootDataFERRY {
    VkDxilRootStorageFERRY storage;
    uint32_t offset;
} VkDxilRootDataFERRY;

/* How a shader finds a resource. */
typedef enum VkDxilSourceTypeFERRY {
    VK_DXIL_SOURCE_TYPE_DESCRIPTOR_FERRY = 0,
    VK_DXIL_SOURCE_TYPE_TABLE_FERRY = 1,
    VK_DXIL_SOURCE_TYPE_CONSTANTS_FERRY = 2,
    VK_DXIL_SOURCE_TYPE_ADDRESS_FERRY = 3,
    VK_DXIL_SOURCE_TYPE_MAX_ENUM_FERRY = 0x7FFFFFFF
} VkDxilSourceTypeFERRY;

/* Where a shader finds a resource. Members that its type does not use are zero. */
typedef struct VkDxilSourceFERRY {
    VkDxilSourceTypeFERRY sourceType;
    VkDxilSlotFERRY slot;
    VkBool32 hasCounter;
    VkDxilSlotFERRY counterSlot;
    VkDxilRootDataFERRY data;
    uint32_t tableShift;
    uint32_t tableOffset;
    uint32_t constantCount;
} VkDxilSourceFERRY;

/* Places a range of registers. */
typedef struct VkDxilBindingRuleFERRY {
    VkDxilRegisterClassFERRY registerClass;
    uint32_t space;
    uint32_t firstRegister;
    uint32_t registerCount;
    VkShaderStageFlags stages;
    VkDxilSourceFERRY source;
} VkDxilBindingRuleFERRY;

/* How a shader finds the root arguments that are not push constants. */
typedef enum VkDxilSpillTypeFERRY {
    VK_DXIL_SPILL_TYPE_NONE_FERRY = 0,
    VK_DXIL_SPILL_TYPE_ADDRESS_FERRY = 1,
    VK_DXIL_SPILL_TYPE_UNIFORM_BUFFER_FERRY = 2,
    VK_DXIL_SPILL_TYPE_MAX_ENUM_FERRY = 0x7FFFFFFF
} VkDxilSpillTypeFERRY;

/* An explicit table from registers to Vulkan. Extends the same structures as
 * VkShaderDxilCreateInfoFERRY. */
typedef struct VkShaderDxilBindingMapFERRY {
    VkStructureType sType;
    const void* pNext;
    uint32_t ruleCount;
    const VkDxilBindingRuleFERRY* pRules;
    VkBool32 complete;
    VkDxilSpillTypeFERRY spillType;
    uint32_t spillAddressOffset;
    VkDxilSlotFERRY spillSlot;
    const VkDxilHeapLayoutFERRY* pHeapLayout;
} VkShaderDxilBindingMapFERRY;

/* A root signature of version 1.0, 1.1 or 1.2, global or local. */
typedef struct VkRootSignatureCreateInfoFERRY {
    VkStructureType sType;
    const void* pNext;
    size_t codeSize;
    const void* pCode;
    uint32_t localRootSignatureCount;
    const VkRootSignatureFERRY* pLocalRootSignatures;
} VkRootSignatureCreateInfoFERRY;

/* The place of one root parameter's argument. */
typedef struct VkDxilRootParameterFERRY {
    VkDxilSourceTypeFERRY sourceType;
    VkDxilRootDataFERRY data;
    uint32_t size;
} VkDxilRootParameterFERRY;

/* A root signature in Vulkan's terms. Handles and arrays live as long as it does. A local one
 * has only flags, parameters and a shader record. */
typedef struct VkRootSignaturePropertiesFERRY {
    VkStructureType sType;
    void* pNext;
    uint32_t flags;
    VkPipelineLayout pipelineLayout;
    uint32_t setLayoutCount;
    const VkDescriptorSetLayout* pSetLayouts;
    uint32_t pushConstantRangeCount;
    const VkPushConstantRange* pPushConstantRanges;
    uint32_t parameterCount;
    const VkDxilRootParameterFERRY* pParameters;
    uint32_t spillSize;
    uint32_t shaderRecordSize;
    VkDescriptorSet staticSamplerSet;
    uint32_t staticSamplerCount;
    const VkSamplerCreateInfo* pStaticSamplers;
} VkRootSignaturePropertiesFERRY;

/* Options for finding root signatures. */
typedef enum VkShaderDxilRootSignatureFlagBitsFERRY {
    VK_SHADER_DXIL_ROOT_SIGNATURE_EMBEDDED_BIT_FERRY = 0x00000001,
    VK_SHADER_DXIL_ROOT_SIGNATURE_FLAG_BITS_MAX_ENUM_FERRY = 0x7FFFFFFF
} VkShaderDxilRootSignatureFlagBitsFERRY;
typedef VkFlags VkShaderDxilRootSignatureFlagsFERRY;

/* The root signatures of one shader. Extends the same structures as VkShaderDxilCreateInfoFERRY. */
typedef struct VkShaderDxilRootSignatureInfoFERRY {
    VkStructureType sType;
    const void* pNext;
    VkShaderDxilRootSignatureFlagsFERRY flags;
    VkRootSignatureFERRY rootSignature;
    VkRootSignatureFERRY localRootSignature;
} VkShaderDxilRootSignatureInfoFERRY;

/* Libraries whose exported functions a shader may call, besides those among its pipeline's
 * stages. Extends the same structures as VkShaderDxilCreateInfoFERRY, and
 * VkRayTracingPipelineCreateInfoKHR. */
typedef struct VkShaderDxilLibrariesFERRY {
    VkStructureType sType;
    const void* pNext;
    uint32_t libraryCount;
    const VkShaderModule* pLibraries;
} VkShaderDxilLibrariesFERRY;

/* An entry point of a module. */
typedef struct VkDxilEntryPointFERRY {
    const char* pName;
    VkShaderStageFlagBits stage;
} VkDxilEntryPointFERRY;

/* What a subobject is. */
typedef enum VkDxilSubobjectTypeFERRY {
    VK_DXIL_SUBOBJECT_TYPE_STATE_OBJECT_CONFIG_FERRY = 0,
    VK_DXIL_SUBOBJECT_TYPE_GLOBAL_ROOT_SIGNATURE_FERRY = 1,
    VK_DXIL_SUBOBJECT_TYPE_LOCAL_ROOT_SIGNATURE_FERRY = 2,
    VK_DXIL_SUBOBJECT_TYPE_ASSOCIATION_FERRY = 3,
    VK_DXIL_SUBOBJECT_TYPE_SHADER_CONFIG_FERRY = 4,
    VK_DXIL_SUBOBJECT_TYPE_PIPELINE_CONFIG_FERRY = 5,
    VK_DXIL_SUBOBJECT_TYPE_HIT_GROUP_FERRY = 6,
    VK_DXIL_SUBOBJECT_TYPE_MAX_ENUM_FERRY = 0x7FFFFFFF
} VkDxilSubobjectTypeFERRY;

/* A part of a Direct3D state object that a library declares. Members that its type does not use
 * are zero. */
typedef struct VkDxilSubobjectFERRY {
    const char* pName;
    VkDxilSubobjectTypeFERRY subobjectType;
    uint32_t flags;
    size_t codeSize;
    const void* pCode;
    const char* pAssociatedSubobject;
    uint32_t exportCount;
    const char* const* ppExports;
    uint32_t maxPayloadSize;
    uint32_t maxAttributeSize;
    uint32_t maxRecursionDepth;
    VkBool32 procedural;
    const char* pAnyHit;
    const char* pClosestHit;
    const char* pIntersection;
} VkDxilSubobjectFERRY;

/* What a module offers. */
typedef struct VkDxilModuleReflectionFERRY {
    VkStructureType sType;
    void* pNext;
    uint32_t entryPointCount;
    const VkDxilEntryPointFERRY* pEntryPoints;
    uint32_t subobjectCount;
    const VkDxilSubobjectFERRY* pSubobjects;
} VkDxilModuleReflectionFERRY;

/* What a VkDescriptorSetLayoutBinding must offer. */
typedef struct VkDxilDescriptorBindingFERRY {
    VkDxilSlotFERRY slot;
    VkDescriptorType descriptorType;
    uint32_t descriptorCount;
} VkDxilDescriptorBindingFERRY;

/* A member of a constant buffer or of a struct in one. */
typedef struct VkDxilFieldFERRY {
    const char* pName;
    uint32_t offset;
    const char* pScalarType;
    uint32_t rows;
    uint32_t columns;
    VkBool32 rowMajor;
    uint32_t dimensionCount;
    const uint32_t* pDimensions;
    uint32_t fieldCount;
    const struct VkDxilFieldFERRY* pFields;
} VkDxilFieldFERRY;

/* A resource that a shader uses, an array of them, or one type of access to a heap. */
typedef struct VkDxilResourceFERRY {
    const char* pName;
    VkDxilRegisterClassFERRY registerClass;
    uint32_t kind;
    uint32_t space;
    uint32_t firstRegister;
    uint32_t registerCount;
    uint32_t size;
    VkDxilSourceFERRY source;
    const VkDxilDescriptorBindingFERRY* pDescriptor;
    const VkDxilDescriptorBindingFERRY* pCounter;
    uint32_t fieldCount;
    const VkDxilFieldFERRY* pFields;
} VkDxilResourceFERRY;

/* An input or output. */
typedef struct VkDxilSignatureElementFERRY {
    const char* pSemanticName;
    uint32_t rowCount;
    const uint32_t* pSemanticIndices;
    const char* pScalarType;
    uint32_t columns;
    uint32_t stream;
    uint32_t locationCount;
    const uint32_t* pLocations;
    uint32_t component;
} VkDxilSignatureElementFERRY;

/* What an entry point uses, and where its translation expects each thing. */
typedef struct VkDxilShaderReflectionFERRY {
    VkStructureType sType;
    void* pNext;
    VkDxilEntryPointFERRY entryPoint;
    uint32_t threadGroupSize[3];
    uint32_t minWaveSize;
    uint32_t maxWaveSize;
    uint32_t preferredWaveSize;
    uint32_t requiredSubgroupSize;
    uint32_t pushConstantOffset;
    uint32_t pushConstantSize;
    uint32_t shaderRecordSize;
    uint32_t resourceCount;
    const VkDxilResourceFERRY* pResources;
    uint32_t descriptorCount;
    const VkDxilDescriptorBindingFERRY* pDescriptors;
    uint32_t inputCount;
    const VkDxilSignatureElementFERRY* pInputs;
    uint32_t outputCount;
    const VkDxilSignatureElementFERRY* pOutputs;
    uint32_t patchConstantCount;
    const VkDxilSignatureElementFERRY* pPatchConstants;
    uint32_t featureCount;
    const char* const* ppFeatures;
} VkDxilShaderReflectionFERRY;

typedef VkResult(VKAPI_PTR* PFN_vkPrefetchDxilShadersFERRY)(
    VkDevice device, uint32_t infoCount, const VkDxilPrefetchInfoFERRY* pInfos);
typedef void(VKAPI_PTR* PFN_vkWaitDxilIdleFERRY)(VkDevice device);
typedef VkResult(VKAPI_PTR* PFN_vkAddDxilPackFERRY)(VkDevice device, const char* pPath);
typedef void(VKAPI_PTR* PFN_vkGetDxilCountersFERRY)(
    VkDevice device, VkDxilCountersFERRY* pCounters);
typedef VkResult(VKAPI_PTR* PFN_vkEnumerateDxilAutomaticFeaturesFERRY)(
    VkDevice device, uint32_t* pNameCount, const char** ppNames);
typedef VkResult(VKAPI_PTR* PFN_vkGetDxilHeapPropertiesFERRY)(
    VkDevice device, VkDxilHeapPropertiesFERRY* pProperties);
typedef VkResult(VKAPI_PTR* PFN_vkCreateRootSignatureFERRY)(
    VkDevice device, const VkRootSignatureCreateInfoFERRY* pCreateInfo,
    const VkAllocationCallbacks* pAllocator, VkRootSignatureFERRY* pRootSignature);
typedef void(VKAPI_PTR* PFN_vkDestroyRootSignatureFERRY)(
    VkDevice device, VkRootSignatureFERRY rootSignature, const VkAllocationCallbacks* pAllocator);
typedef void(VKAPI_PTR* PFN_vkGetRootSignaturePropertiesFERRY)(
    VkDevice device, VkRootSignatureFERRY rootSignature,
    VkRootSignaturePropertiesFERRY* pProperties);
typedef VkResult(VKAPI_PTR* PFN_vkReflectDxilModuleFERRY)(
    VkDevice device, VkShaderModule shaderModule, const VkDxilModuleReflectionFERRY** ppReflection);
typedef VkResult(VKAPI_PTR* PFN_vkReflectDxilShaderFERRY)(
    VkDevice device, const VkPipelineShaderStageCreateInfo* pStage, VkPipelineLayout layout,
    const VkDxilShaderReflectionFERRY** ppReflection);
typedef void(VKAPI_PTR* PFN_vkFreeDxilReflectionFERRY)(VkDevice device, const void* pReflection);

#ifdef __cplusplus
}
#endif

#endif
