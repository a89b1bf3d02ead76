/* VK_FERRY_shader_dxil: pass DXIL wherever Vulkan takes SPIR-V. See docs/extension.md.
 *
 * Enabling the extension is enough to run DXIL. In every structure here, zero means the default.
 * The VkStructureType values are not registered with Khronos.
 *
 * Generated from the Rust bindings by scripts/generate. Do not edit.
 */
#ifndef VK_FERRY_SHADER_DXIL_H_
#define VK_FERRY_SHADER_DXIL_H_ 1

#include <vulkan/vulkan_core.h>

#ifdef __cplusplus
extern "C" {
#endif

#define VK_FERRY_shader_dxil 1
#define VK_FERRY_SHADER_DXIL_SPEC_VERSION 4
#define VK_FERRY_SHADER_DXIL_EXTENSION_NAME "VK_FERRY_shader_dxil"
#define VK_FERRY_SHADER_DXIL_LAYER_NAME "VK_LAYER_FERRY_dxil"

/* The count of a range that has no end. */
#define VK_DXIL_UNBOUNDED_FERRY (~0U)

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
#define VK_STRUCTURE_TYPE_SHADER_DXIL_OPTIONS_FERRY ((VkStructureType)2046000015)
#define VK_STRUCTURE_TYPE_SHADER_DXIL_WORKAROUNDS_FERRY ((VkStructureType)2046000016)
#define VK_STRUCTURE_TYPE_ROOT_SIGNATURE_DESCRIPTION_FERRY ((VkStructureType)2046000040)
#define VK_STRUCTURE_TYPE_DESCRIPTOR_HEAP_CREATE_INFO_FERRY ((VkStructureType)2046000041)
#define VK_STRUCTURE_TYPE_DESCRIPTOR_VIEW_FERRY ((VkStructureType)2046000042)

/* What the layer leaves alone on a device. */
typedef enum VkDeviceDxilCreateFlagBitsFERRY {
    /* The layer turns on no feature and no extension: shaders get what the application enabled. */
    VK_DEVICE_DXIL_CREATE_NO_AUTOMATIC_FEATURES_BIT_FERRY = 0x00000001,
    /* No shader of this device asks for Direct3D's out-of-bounds behaviour. */
    VK_DEVICE_DXIL_CREATE_NO_ROBUSTNESS_BIT_FERRY = 0x00000002,
    VK_DEVICE_DXIL_CREATE_FLAG_BITS_MAX_ENUM_FERRY = 0x7FFFFFFF
} VkDeviceDxilCreateFlagBitsFERRY;
typedef VkFlags VkDeviceDxilCreateFlagsFERRY;

/* The options of a device. Extends VkDeviceCreateInfo. */
typedef struct VkDeviceDxilCreateInfoFERRY {
    VkStructureType sType;
    const void* pNext;
    /* What the layer leaves alone on this device. */
    VkDeviceDxilCreateFlagsFERRY flags;
} VkDeviceDxilCreateInfoFERRY;

/* The options of a shader that are on or off. */
typedef enum VkShaderDxilCreateFlagBitsFERRY {
    /* Negates SV_Position.y in the stage that feeds the rasterizer. */
    VK_SHADER_DXIL_CREATE_FLIP_Y_BIT_FERRY = 0x00000001,
    /* Lets equal position arithmetic give different results in different pipelines. */
    VK_SHADER_DXIL_CREATE_NO_INVARIANT_POSITION_BIT_FERRY = 0x00000002,
    /* Treats all floating-point arithmetic as precise. */
    VK_SHADER_DXIL_CREATE_FORCE_PRECISE_BIT_FERRY = 0x00000004,
    /* This shader does not ask for Direct3D's out-of-bounds behaviour. */
    VK_SHADER_DXIL_CREATE_NO_ROBUSTNESS_BIT_FERRY = 0x00000008,
    VK_SHADER_DXIL_CREATE_FLAG_BITS_MAX_ENUM_FERRY = 0x7FFFFFFF
} VkShaderDxilCreateFlagBitsFERRY;
typedef VkFlags VkShaderDxilCreateFlagsFERRY;

/* What is added to a register number to give its binding. */
typedef struct VkDxilRegisterShiftsFERRY {
    /* Constant buffers: 0 by default. */
    uint32_t b;
    /* Shader resource views: 1000. */
    uint32_t t;
    /* Unordered access views: 2000. */
    uint32_t u;
    /* Samplers: 3000. */
    uint32_t s;
    /* The counter of an unordered access view: 4000. */
    uint32_t counter;
} VkDxilRegisterShiftsFERRY;

/* The attribute location of one vertex shader input. */
typedef struct VkDxilVertexInputFERRY {
    /* The semantic's name without its index. Case is ignored. */
    const char* pSemanticName;
    /* The semantic's index. */
    uint32_t semanticIndex;
    /* The Vulkan attribute location. */
    uint32_t location;
} VkDxilVertexInputFERRY;

/* Like D3D12_SO_DECLARATION_ENTRY. */
typedef struct VkDxilStreamOutputEntryFERRY {
    /* The geometry shader's stream. */
    uint32_t stream;
    /* The semantic's name without its index. Null leaves a gap in the buffer. */
    const char* pSemanticName;
    /* The semantic's index. */
    uint32_t semanticIndex;
    /* The first component to write, counted within the output. */
    uint32_t firstComponent;
    /* How many components to write. */
    uint32_t componentCount;
    /* The transform feedback buffer, 0 to 3. */
    uint32_t buffer;
} VkDxilStreamOutputEntryFERRY;

/* The options of one shader. Extends VkShaderModuleCreateInfo, VkPipelineShaderStageCreateInfo,
 * VkShaderCreateInfoEXT, VkDxilPrefetchInfoFERRY. */
typedef struct VkShaderDxilCreateInfoFERRY {
    VkStructureType sType;
    const void* pNext;
    /* The options that are on or off. */
    VkShaderDxilCreateFlagsFERRY flags;
    /* Where registers are bound, or null for the defaults. */
    const VkDxilRegisterShiftsFERRY* pRegisterShifts;
    uint32_t vertexInputCount;
    /* Vertex attribute locations by semantic. */
    const VkDxilVertexInputFERRY* pVertexInputs;
    /* Caps the tessellation factors of a hull shader. 0 sets no cap. */
    uint32_t maxTessellationFactor;
    uint32_t outputSwizzleCount;
    /* For each render target, the output components that go to its red, green, blue and alpha. */
    const VkComponentMapping* pOutputSwizzles;
    uint32_t streamOutputEntryCount;
    /* What the stage that feeds the rasterizer writes to transform feedback buffers. */
    const VkDxilStreamOutputEntryFERRY* pStreamOutputEntries;
    /* The bytes from one vertex to the next in each of those buffers. 0 packs them tightly. */
    uint32_t streamOutputStrides[4];
} VkShaderDxilCreateInfoFERRY;

/* A fact about the pipeline that the application may state. */
typedef enum VkDxilOverrideFERRY {
    /* The layer works the fact out from the create info. */
    VK_DXIL_OVERRIDE_NONE_FERRY = 0,
    /* The fact does not hold. */
    VK_DXIL_OVERRIDE_FALSE_FERRY = 1,
    /* The fact holds. */
    VK_DXIL_OVERRIDE_TRUE_FERRY = 2,
    VK_DXIL_OVERRIDE_MAX_ENUM_FERRY = 0x7FFFFFFF
} VkDxilOverrideFERRY;

/* State that the layer cannot read from a create info, because it is dynamic or compiled apart.
 * Extends VkShaderModuleCreateInfo, VkPipelineShaderStageCreateInfo, VkShaderCreateInfoEXT,
 * VkDxilPrefetchInfoFERRY. */
typedef struct VkShaderDxilPipelineStateFERRY {
    VkStructureType sType;
    const void* pNext;
    /* No tessellation or geometry stage follows this one. */
    VkDxilOverrideFERRY feedsRasterizer;
    /* The topology or polygon mode may be points, so the shader writes a point size of 1. */
    VkDxilOverrideFERRY drawsPoints;
    /* Blending reads SV_Target1 as the second source of attachment 0. */
    VkDxilOverrideFERRY dualSourceBlending;
    /* The rasterizer's sample count. Empty leaves it to the layer. */
    VkSampleCountFlags rasterizationSamples;
    /* The bytes at pPreviousStageCode. 0 leaves the previous stage to the layer. */
    size_t previousStageCodeSize;
    /* The DXIL of the stage before this one. */
    const void* pPreviousStageCode;
    /* The geometry shader's stream that is rasterized. 0 leaves it to the layer. */
    uint32_t rasterizationStream;
} VkShaderDxilPipelineStateFERRY;

/* A shader to translate ahead of its pipeline. */
typedef struct VkDxilPrefetchInfoFERRY {
    VkStructureType sType;
    const void* pNext;
    /* The bytes at pCode. */
    size_t codeSize;
    /* The DXIL. */
    const void* pCode;
    /* The entry point as the pipeline will name it, or null for "main". */
    const char* pName;
} VkDxilPrefetchInfoFERRY;

/* Totals of the cache, which all devices of a process share. */
typedef struct VkDxilCountersFERRY {
    VkStructureType sType;
    void* pNext;
    /* Shaders found in memory. */
    uint64_t memoryHits;
    /* Shaders found in the disk cache. */
    uint64_t diskHits;
    /* Shaders found in a pack. */
    uint64_t packHits;
    /* Shaders that were found nowhere. */
    uint64_t misses;
    /* Runs of the translator, those that failed included. */
    uint64_t translations;
    /* Translations that failed. */
    uint64_t failures;
    /* Time spent reading packs and the disk cache, summed over threads. */
    uint64_t loadNanoseconds;
    /* Time spent translating, summed over threads. */
    uint64_t translationNanoseconds;
    /* Time spent in Khronos' validator, summed over threads. */
    uint64_t validationNanoseconds;
} VkDxilCountersFERRY;

/* Options of the heaps that the layer lays out. */
typedef enum VkDeviceDxilHeapCreateFlagBitsFERRY {
    /* An index past the end of a heap gets its last descriptor. */
    VK_DEVICE_DXIL_HEAP_CREATE_BOUNDS_CHECKS_BIT_FERRY = 0x00000001,
    /* All set layouts are made for VK_EXT_descriptor_buffer. */
    VK_DEVICE_DXIL_HEAP_CREATE_DESCRIPTOR_BUFFER_BIT_FERRY = 0x00000002,
    /* One array for each descriptor type, even on a device with mutable descriptors. */
    VK_DEVICE_DXIL_HEAP_CREATE_NO_MUTABLE_DESCRIPTORS_BIT_FERRY = 0x00000004,
    VK_DEVICE_DXIL_HEAP_CREATE_FLAG_BITS_MAX_ENUM_FERRY = 0x7FFFFFFF
} VkDeviceDxilHeapCreateFlagBitsFERRY;
typedef VkFlags VkDeviceDxilHeapCreateFlagsFERRY;

/* Has the layer lay out descriptor heaps, which all root signatures of the device share. Extends
 * VkDeviceCreateInfo. */
typedef struct VkDeviceDxilHeapCreateInfoFERRY {
    VkStructureType sType;
    const void* pNext;
    /* The options that are on or off. */
    VkDeviceDxilHeapCreateFlagsFERRY flags;
    /* The size of the CBV, SRV and UAV heap. 0 is 65,536. */
    uint32_t resourceDescriptorCount;
    /* The size of the sampler heap. 0 is 2,048. */
    uint32_t samplerDescriptorCount;
    /* What the offsets of raw and structured views are multiples of, in bytes. 0 promises the
     * device's minStorageBufferOffsetAlignment. */
    uint32_t bufferViewAlignment;
} VkDeviceDxilHeapCreateInfoFERRY;

/* Makes the layer choose as it would on a lesser device. 0 keeps a limit as it is. Extends
 * VkDeviceCreateInfo. */
typedef struct VkDeviceDxilLimitsFERRY {
    VkStructureType sType;
    const void* pNext;
    /* Root arguments past this spill. */
    uint32_t maxPushConstantsSize;
    /* Below 65,536, the heap's constant buffers are storage buffers. */
    uint32_t maxUniformBufferRange;
    /* The same below the heap's size. */
    uint32_t maxUniformBuffers;
    /* Where an array of counters does not fit too, they are addresses. */
    uint32_t maxStorageBuffers;
    /* Below the heap's size, acceleration structures are addresses. */
    uint32_t maxAccelerationStructures;
    /* Above the views' alignment, the heap has a table of buffer ranges. */
    uint32_t minStorageBufferOffsetAlignment;
} VkDeviceDxilLimitsFERRY;

/* Where a heap departs from one descriptor of the natural type for each view. */
typedef enum VkDxilHeapLayoutFlagBitsFERRY {
    /* accelerationStructures is one storage buffer, with a 64-bit address for each index. */
    VK_DXIL_HEAP_LAYOUT_ACCELERATION_STRUCTURE_ADDRESSES_BIT_FERRY = 0x00000001,
    /* Constant buffers are among the storageBuffers. */
    VK_DXIL_HEAP_LAYOUT_CONSTANT_BUFFERS_AS_STORAGE_BIT_FERRY = 0x00000002,
    /* Raw and structured buffers are R32_UINT texel buffers. */
    VK_DXIL_HEAP_LAYOUT_RAW_BUFFERS_AS_TEXELS_BIT_FERRY = 0x00000004,
    /* bufferRanges is in use. */
    VK_DXIL_HEAP_LAYOUT_BUFFER_RANGES_BIT_FERRY = 0x00000008,
    VK_DXIL_HEAP_LAYOUT_FLAG_BITS_MAX_ENUM_FERRY = 0x7FFFFFFF
} VkDxilHeapLayoutFlagBitsFERRY;
typedef VkFlags VkDxilHeapLayoutFlagsFERRY;

/* A binding of a descriptor set. */
typedef struct VkDxilSlotFERRY {
    /* The set's number. */
    uint32_t set;
    /* The binding's number. */
    uint32_t binding;
} VkDxilSlotFERRY;

/* How a heap holds the counters of structured buffers. */
typedef enum VkDxilCounterFormFERRY {
    /* An array of storage buffers. */
    VK_DXIL_COUNTER_FORM_STORAGE_BUFFERS_FERRY = 0,
    /* An array of R32_UINT storage texel buffers. */
    VK_DXIL_COUNTER_FORM_TEXEL_BUFFERS_FERRY = 1,
    /* One storage buffer, with a 64-bit address for each index. */
    VK_DXIL_COUNTER_FORM_ADDRESSES_FERRY = 2,
    VK_DXIL_COUNTER_FORM_MAX_ENUM_FERRY = 0x7FFFFFFF
} VkDxilCounterFormFERRY;

/* The arrays behind descriptor tables, ResourceDescriptorHeap and SamplerDescriptorHeap. Types
 * that name the same slot need mutable descriptors. */
typedef struct VkDxilHeapLayoutFERRY {
    /* How views are held. */
    VkDxilHeapLayoutFlagsFERRY flags;
    /* Textures. */
    VkDxilSlotFERRY sampledImages;
    /* Writable textures. */
    VkDxilSlotFERRY storageImages;
    /* Typed buffers. */
    VkDxilSlotFERRY uniformTexelBuffers;
    /* Writable typed buffers. */
    VkDxilSlotFERRY storageTexelBuffers;
    /* Raw and structured buffers. */
    VkDxilSlotFERRY storageBuffers;
    /* Constant buffers. */
    VkDxilSlotFERRY uniformBuffers;
    /* Acceleration structures. */
    VkDxilSlotFERRY accelerationStructures;
    /* Samplers. */
    VkDxilSlotFERRY samplers;
    /* The counters of structured buffers, at the index of their buffer. */
    VkDxilSlotFERRY counters;
    /* What counters holds. */
    VkDxilCounterFormFERRY counterForm;
    /* A storage buffer with two words for each index: the bytes from the start of a raw or
     * structured buffer's descriptor to the start of its view, and the bytes in the view. */
    VkDxilSlotFERRY bufferRanges;
    /* Unless this is 0, an index at or past it gets the resource descriptor just before it. */
    uint32_t resourceBound;
    /* The same for samplers. */
    uint32_t samplerBound;
} VkDxilHeapLayoutFERRY;

/* The heaps as the layer laid them out. Handles and arrays live as long as the device. */
typedef struct VkDxilHeapPropertiesFERRY {
    VkStructureType sType;
    void* pNext;
    /* Where each type of descriptor goes. */
    VkDxilHeapLayoutFERRY layout;
    /* Whether resources share one array of mutable descriptors. */
    VkBool32 mutableDescriptors;
    /* The size of the CBV, SRV and UAV heap. */
    uint32_t resourceDescriptorCount;
    /* The size of the sampler heap. */
    uint32_t samplerDescriptorCount;
    /* What the offset of a storage buffer descriptor must be a multiple of. */
    uint32_t storageBufferAlignment;
    /* Set 1. */
    VkDescriptorSetLayout resourceSetLayout;
    /* Set 2. */
    VkDescriptorSetLayout samplerSetLayout;
    /* The flags of a pool for those sets. */
    VkDescriptorPoolCreateFlags poolFlags;
    uint32_t poolSizeCount;
    /* The sizes of a pool for one of each. */
    const VkDescriptorPoolSize* pPoolSizes;
} VkDxilHeapPropertiesFERRY;

/* A register's letter, numbered as D3D12_DESCRIPTOR_RANGE_TYPE. */
typedef enum VkDxilRegisterClassFERRY {
    /* t */
    VK_DXIL_REGISTER_CLASS_SRV_FERRY = 0,
    /* u */
    VK_DXIL_REGISTER_CLASS_UAV_FERRY = 1,
    /* b */
    VK_DXIL_REGISTER_CLASS_CBV_FERRY = 2,
    /* s */
    VK_DXIL_REGISTER_CLASS_SAMPLER_FERRY = 3,
    VK_DXIL_REGISTER_CLASS_MAX_ENUM_FERRY = 0x7FFFFFFF
} VkDxilRegisterClassFERRY;

/* How a shader finds a resource. */
typedef enum VkDxilSourceTypeFERRY {
    /* A binding for each resource or array, from slot. */
    VK_DXIL_SOURCE_TYPE_DESCRIPTOR_FERRY = 0,
    /* Consecutive descriptors of a heap. The argument, if any, is a 32-bit index. */
    VK_DXIL_SOURCE_TYPE_TABLE_FERRY = 1,
    /* The argument is the values of one constant buffer. */
    VK_DXIL_SOURCE_TYPE_CONSTANTS_FERRY = 2,
    /* The argument is the 64-bit device address of one buffer or acceleration structure. */
    VK_DXIL_SOURCE_TYPE_ADDRESS_FERRY = 3,
    VK_DXIL_SOURCE_TYPE_MAX_ENUM_FERRY = 0x7FFFFFFF
} VkDxilSourceTypeFERRY;

/* Where a root argument is kept. */
typedef enum VkDxilRootStorageFERRY {
    /* There is no argument. */
    VK_DXIL_ROOT_STORAGE_NONE_FERRY = 0,
    /* In the push constants. */
    VK_DXIL_ROOT_STORAGE_PUSH_CONSTANTS_FERRY = 1,
    /* In the buffer for the arguments that are not push constants. */
    VK_DXIL_ROOT_STORAGE_SPILLED_FERRY = 2,
    /* In a ray-tracing shader's record, counted from the end of the group handle. */
    VK_DXIL_ROOT_STORAGE_SHADER_RECORD_FERRY = 3,
    VK_DXIL_ROOT_STORAGE_MAX_ENUM_FERRY = 0x7FFFFFFF
} VkDxilRootStorageFERRY;

/* The place of a root argument. */
typedef struct VkDxilRootDataFERRY {
    /* What holds it. */
    VkDxilRootStorageFERRY storage;
    /* Its offset there in bytes, a multiple of four. */
    uint32_t offset;
} VkDxilRootDataFERRY;

/* Where a shader finds a resource. Members that its type does not use are zero. */
typedef struct VkDxilSourceFERRY {
    /* How it is found. */
    VkDxilSourceTypeFERRY sourceType;
    /* Descriptors: the binding of the first register. */
    VkDxilSlotFERRY slot;
    /* Descriptors: whether there is a counterSlot. */
    VkBool32 hasCounter;
    /* Descriptors: the binding of the first register's counter. */
    VkDxilSlotFERRY counterSlot;
    /* All others: where the root argument is. */
    VkDxilRootDataFERRY data;
    /* Tables: the argument is shifted right by this many bits, in case it counts bytes. */
    uint32_t tableShift;
    /* Tables: the index of the first register, to which the argument is added. */
    uint32_t tableOffset;
    /* Constants: how many 32-bit values there are. */
    uint32_t constantCount;
} VkDxilSourceFERRY;

/* Places a range of registers. */
typedef struct VkDxilBindingRuleFERRY {
    /* The registers' letter. */
    VkDxilRegisterClassFERRY registerClass;
    /* Their space. */
    uint32_t space;
    /* The first register. */
    uint32_t firstRegister;
    /* How many there are, or VK_DXIL_UNBOUNDED_FERRY. */
    uint32_t registerCount;
    /* The stages that see them. Empty is all. */
    VkShaderStageFlags stages;
    /* Where they are. */
    VkDxilSourceFERRY source;
} VkDxilBindingRuleFERRY;

/* How a shader finds the root arguments that are not push constants. */
typedef enum VkDxilSpillTypeFERRY {
    /* There are none. */
    VK_DXIL_SPILL_TYPE_NONE_FERRY = 0,
    /* A 64-bit device address in the push constants points to them. */
    VK_DXIL_SPILL_TYPE_ADDRESS_FERRY = 1,
    /* They are a uniform buffer or an inline uniform block. */
    VK_DXIL_SPILL_TYPE_UNIFORM_BUFFER_FERRY = 2,
    VK_DXIL_SPILL_TYPE_MAX_ENUM_FERRY = 0x7FFFFFFF
} VkDxilSpillTypeFERRY;

/* An explicit table from registers to Vulkan. Extends VkShaderModuleCreateInfo,
 * VkPipelineShaderStageCreateInfo, VkShaderCreateInfoEXT, VkDxilPrefetchInfoFERRY. */
typedef struct VkShaderDxilBindingMapFERRY {
    VkStructureType sType;
    const void* pNext;
    uint32_t ruleCount;
    /* The first rule that covers a resource places it. */
    const VkDxilBindingRuleFERRY* pRules;
    /* A resource that no rule covers is an error. Otherwise the register shifts place it. */
    VkBool32 complete;
    /* Where spilled root arguments are. */
    VkDxilSpillTypeFERRY spillType;
    /* The offset of their address in the push constants. */
    uint32_t spillAddressOffset;
    /* Or their binding. */
    VkDxilSlotFERRY spillSlot;
    /* The heaps, or null for the device's. */
    const VkDxilHeapLayoutFERRY* pHeapLayout;
} VkShaderDxilBindingMapFERRY;

/* A root signature. The default is the null handle. */
VK_DEFINE_NON_DISPATCHABLE_HANDLE(VkRootSignatureFERRY)

/* A root signature of version 1.0, 1.1 or 1.2, global or local. */
typedef struct VkRootSignatureCreateInfoFERRY {
    VkStructureType sType;
    const void* pNext;
    /* The bytes at pCode. With none, the signature is global and empty. */
    size_t codeSize;
    /* A serialised root signature, or a shader that embeds one. */
    const void* pCode;
    uint32_t localRootSignatureCount;
    /* The local root signatures whose static samplers the pipeline layout must hold too. */
    const VkRootSignatureFERRY* pLocalRootSignatures;
} VkRootSignatureCreateInfoFERRY;

/* The place of one root parameter's argument. */
typedef struct VkDxilRootParameterFERRY {
    /* A table, constants or an address. */
    VkDxilSourceTypeFERRY sourceType;
    /* Where the argument goes. */
    VkDxilRootDataFERRY data;
    /* Its size in bytes. */
    uint32_t size;
} VkDxilRootParameterFERRY;

/* A root signature in Vulkan's terms. Handles and arrays live as long as it does. A local one
 * has only flags, parameters and a shader record. */
typedef struct VkRootSignaturePropertiesFERRY {
    VkStructureType sType;
    void* pNext;
    /* D3D12_ROOT_SIGNATURE_FLAGS */
    uint32_t flags;
    /* A pipeline made with this translates its DXIL to match. */
    VkPipelineLayout pipelineLayout;
    uint32_t setLayoutCount;
    /* The static samplers, then the device's resource and sampler heaps if it has them. */
    const VkDescriptorSetLayout* pSetLayouts;
    uint32_t pushConstantRangeCount;
    /* One range for all stages, or none. */
    const VkPushConstantRange* pPushConstantRanges;
    uint32_t parameterCount;
    /* The root parameters, in order. */
    const VkDxilRootParameterFERRY* pParameters;
    /* The bytes of the spilled arguments. If there are any, their buffer's address is the first
     * eight bytes of the push constants. */
    uint32_t spillSize;
    /* The bytes of a local root signature's arguments. */
    uint32_t shaderRecordSize;
    /* Set 0, ready to bind. Null with descriptor buffers. */
    VkDescriptorSet staticSamplerSet;
    uint32_t staticSamplerCount;
    /* The sampler at each binding of set 0. */
    const VkSamplerCreateInfo* pStaticSamplers;
} VkRootSignaturePropertiesFERRY;

/* Options for finding root signatures. */
typedef enum VkShaderDxilRootSignatureFlagBitsFERRY {
    /* Uses the root signature that the shader embeds, or those that its library associates with
     * it. */
    VK_SHADER_DXIL_ROOT_SIGNATURE_EMBEDDED_BIT_FERRY = 0x00000001,
    VK_SHADER_DXIL_ROOT_SIGNATURE_FLAG_BITS_MAX_ENUM_FERRY = 0x7FFFFFFF
} VkShaderDxilRootSignatureFlagBitsFERRY;
typedef VkFlags VkShaderDxilRootSignatureFlagsFERRY;

/* The root signatures of one shader. Extends VkShaderModuleCreateInfo,
 * VkPipelineShaderStageCreateInfo, VkShaderCreateInfoEXT, VkDxilPrefetchInfoFERRY. */
typedef struct VkShaderDxilRootSignatureInfoFERRY {
    VkStructureType sType;
    const void* pNext;
    /* The options that are on or off. */
    VkShaderDxilRootSignatureFlagsFERRY flags;
    /* The global root signature, or null for that of the pipeline layout. */
    VkRootSignatureFERRY rootSignature;
    /* The local root signature of a ray-tracing shader, or null. */
    VkRootSignatureFERRY localRootSignature;
} VkShaderDxilRootSignatureInfoFERRY;

/* Libraries whose exported functions a shader may call, besides those among its pipeline's
 * stages. Extends VkRayTracingPipelineCreateInfoKHR, VkShaderModuleCreateInfo,
 * VkPipelineShaderStageCreateInfo, VkShaderCreateInfoEXT, VkDxilPrefetchInfoFERRY. */
typedef struct VkShaderDxilLibrariesFERRY {
    VkStructureType sType;
    const void* pNext;
    uint32_t libraryCount;
    /* Modules of DXIL libraries. The first that has a function gives it. */
    const VkShaderModule* pLibraries;
} VkShaderDxilLibrariesFERRY;

/* An entry point of a module. */
typedef struct VkDxilEntryPointFERRY {
    /* Its name in HLSL. */
    const char* pName;
    /* Its stage, or none if Vulkan has no such stage. */
    VkShaderStageFlagBits stage;
} VkDxilEntryPointFERRY;

/* What a subobject is. */
typedef enum VkDxilSubobjectTypeFERRY {
    /* It has flags. */
    VK_DXIL_SUBOBJECT_TYPE_STATE_OBJECT_CONFIG_FERRY = 0,
    /* It has pCode. */
    VK_DXIL_SUBOBJECT_TYPE_GLOBAL_ROOT_SIGNATURE_FERRY = 1,
    /* It has pCode. */
    VK_DXIL_SUBOBJECT_TYPE_LOCAL_ROOT_SIGNATURE_FERRY = 2,
    /* It has pAssociatedSubobject and exports. */
    VK_DXIL_SUBOBJECT_TYPE_ASSOCIATION_FERRY = 3,
    /* It has the two sizes. */
    VK_DXIL_SUBOBJECT_TYPE_SHADER_CONFIG_FERRY = 4,
    /* It has maxRecursionDepth and flags. */
    VK_DXIL_SUBOBJECT_TYPE_PIPELINE_CONFIG_FERRY = 5,
    /* It has procedural and shaders. */
    VK_DXIL_SUBOBJECT_TYPE_HIT_GROUP_FERRY = 6,
    VK_DXIL_SUBOBJECT_TYPE_MAX_ENUM_FERRY = 0x7FFFFFFF
} VkDxilSubobjectTypeFERRY;

/* A part of a Direct3D state object that a library declares. Members that its type does not use
 * are zero. */
typedef struct VkDxilSubobjectFERRY {
    /* Its name in HLSL. */
    const char* pName;
    /* What it is. */
    VkDxilSubobjectTypeFERRY subobjectType;
    /* D3D12_STATE_OBJECT_FLAGS or D3D12_RAYTRACING_PIPELINE_FLAGS. */
    uint32_t flags;
    /* The bytes at pCode. */
    size_t codeSize;
    /* A serialised root signature. */
    const void* pCode;
    /* The name of the subobject that is associated. */
    const char* pAssociatedSubobject;
    uint32_t exportCount;
    /* The shaders and hit groups that get it. With none, it is the default. */
    const char* const* ppExports;
    /* In bytes. */
    uint32_t maxPayloadSize;
    /* In bytes. */
    uint32_t maxAttributeSize;
    /* How deep traces may nest. */
    uint32_t maxRecursionDepth;
    /* Whether the hit group is for procedural primitives. */
    VkBool32 procedural;
    /* The shader's name, or null. */
    const char* pAnyHit;
    /* The shader's name, or null. */
    const char* pClosestHit;
    /* The shader's name, or null. */
    const char* pIntersection;
} VkDxilSubobjectFERRY;

/* What a module offers. */
typedef struct VkDxilModuleReflectionFERRY {
    VkStructureType sType;
    void* pNext;
    uint32_t entryPointCount;
    /* Its shaders. */
    const VkDxilEntryPointFERRY* pEntryPoints;
    uint32_t subobjectCount;
    /* A library's subobjects. */
    const VkDxilSubobjectFERRY* pSubobjects;
} VkDxilModuleReflectionFERRY;

/* What a VkDescriptorSetLayoutBinding must offer. */
typedef struct VkDxilDescriptorBindingFERRY {
    /* Where it is. */
    VkDxilSlotFERRY slot;
    /* What it holds. */
    VkDescriptorType descriptorType;
    /* How many, or VK_DXIL_UNBOUNDED_FERRY for a runtime array. */
    uint32_t descriptorCount;
} VkDxilDescriptorBindingFERRY;

/* A member of a constant buffer or of a struct in one. */
typedef struct VkDxilFieldFERRY {
    /* The name in HLSL. */
    const char* pName;
    /* The bytes from the start of the buffer or struct. */
    uint32_t offset;
    /* The type of its scalars in HLSL, such as float. Null for a struct. */
    const char* pScalarType;
    /* 1 unless it is a matrix. */
    uint32_t rows;
    /* 1 unless it is a vector or a matrix. */
    uint32_t columns;
    /* For a matrix: each row, not each column, starts a 16-byte register. */
    VkBool32 rowMajor;
    uint32_t dimensionCount;
    /* The lengths of an array, outermost first. */
    const uint32_t* pDimensions;
    uint32_t fieldCount;
    /* The members of a struct. */
    const struct VkDxilFieldFERRY* pFields;
} VkDxilFieldFERRY;

/* A resource that a shader uses, an array of them, or one type of access to a heap. */
typedef struct VkDxilResourceFERRY {
    /* The name in HLSL, or null if the blob does not keep it. */
    const char* pName;
    /* The register's letter. */
    VkDxilRegisterClassFERRY registerClass;
    /* The type in HLSL, numbered as DXIL's ResourceKind. */
    uint32_t kind;
    /* The register space. */
    uint32_t space;
    /* The first register. */
    uint32_t firstRegister;
    /* How many there are, VK_DXIL_UNBOUNDED_FERRY, or 0 if the shader indexes a heap directly. */
    uint32_t registerCount;
    /* The stride of a structured buffer, or the size of a constant buffer, in bytes. */
    uint32_t size;
    /* Where its first register is. */
    VkDxilSourceFERRY source;
    /* The binding that holds it. Null for root constants and root descriptors. */
    const VkDxilDescriptorBindingFERRY* pDescriptor;
    /* The binding that holds its counter, or null if that is not used. */
    const VkDxilDescriptorBindingFERRY* pCounter;
    uint32_t fieldCount;
    /* The layout of a constant buffer, if the blob keeps it. */
    const VkDxilFieldFERRY* pFields;
} VkDxilResourceFERRY;

/* An input or output. */
typedef struct VkDxilSignatureElementFERRY {
    /* The semantic's name without its index. */
    const char* pSemanticName;
    uint32_t rowCount;
    /* The semantic index of each row. */
    const uint32_t* pSemanticIndices;
    /* The type of its components in Vulkan: float, int or uint. */
    const char* pScalarType;
    /* The components in each row. */
    uint32_t columns;
    /* The geometry shader's stream. */
    uint32_t stream;
    uint32_t locationCount;
    /* The location of each row. There are none for a built-in. */
    const uint32_t* pLocations;
    /* The first component within each location. */
    uint32_t component;
} VkDxilSignatureElementFERRY;

/* What an entry point uses, and where its translation expects each thing. */
typedef struct VkDxilShaderReflectionFERRY {
    VkStructureType sType;
    void* pNext;
    /* Its name and stage. */
    VkDxilEntryPointFERRY entryPoint;
    /* numthreads, or zeros. */
    uint32_t threadGroupSize[3];
    /* From WaveSize, or 0. */
    uint32_t minWaveSize;
    /* From WaveSize, or 0. */
    uint32_t maxWaveSize;
    /* From WaveSize, or 0. */
    uint32_t preferredWaveSize;
    /* The size that the layer requires of the pipeline, or 0. */
    uint32_t requiredSubgroupSize;
    /* Where the push constant block starts, in bytes. */
    uint32_t pushConstantOffset;
    /* Its size, or 0. */
    uint32_t pushConstantSize;
    /* The bytes of the shader record that are read, counted from the end of the group handle. */
    uint32_t shaderRecordSize;
    uint32_t resourceCount;
    /* The resources that the code uses. */
    const VkDxilResourceFERRY* pResources;
    uint32_t descriptorCount;
    /* Every binding that the SPIR-V declares. A mutable one is listed once for each type. */
    const VkDxilDescriptorBindingFERRY* pDescriptors;
    uint32_t inputCount;
    /* The input signature. */
    const VkDxilSignatureElementFERRY* pInputs;
    uint32_t outputCount;
    /* The output signature. */
    const VkDxilSignatureElementFERRY* pOutputs;
    uint32_t patchConstantCount;
    /* The patch constants, or a mesh shader's outputs for each primitive. */
    const VkDxilSignatureElementFERRY* pPatchConstants;
    uint32_t featureCount;
    /* The Vulkan features that the SPIR-V needs, whether or not they are enabled. */
    const char* const* ppFeatures;
} VkDxilShaderReflectionFERRY;

/* An option of docs/options.md. */
typedef struct VkDxilOptionFERRY {
    /* Its name, such as "max-tessellation-factor". */
    const char* pName;
    /* Its value as text, such as "16" or "true". */
    const char* pValue;
} VkDxilOptionFERRY;

/* Options by name. An unknown name or value is an error. Extends VkShaderModuleCreateInfo,
 * VkPipelineShaderStageCreateInfo, VkShaderCreateInfoEXT, VkDxilPrefetchInfoFERRY. */
typedef struct VkShaderDxilOptionsFERRY {
    VkStructureType sType;
    const void* pNext;
    uint32_t optionCount;
    /* They are set in order, and after those of a VkShaderDxilCreateInfoFERRY. */
    const VkDxilOptionFERRY* pOptions;
} VkShaderDxilOptionsFERRY;

/* The workarounds of docs/options.md that a shader gets. An unknown name is an error. Extends
 * VkShaderModuleCreateInfo, VkPipelineShaderStageCreateInfo, VkShaderCreateInfoEXT,
 * VkDxilPrefetchInfoFERRY. */
typedef struct VkShaderDxilWorkaroundsFERRY {
    VkStructureType sType;
    const void* pNext;
    uint32_t workaroundCount;
    /* Their names, such as "robust-arrays". */
    const char* const* ppWorkarounds;
} VkShaderDxilWorkaroundsFERRY;

/* A root signature that is built at run time. Extends VkRootSignatureCreateInfoFERRY, whose
 * codeSize is then 0. */
typedef struct VkRootSignatureDescriptionFERRY {
    VkStructureType sType;
    const void* pNext;
    /* A D3D12_VERSIONED_ROOT_SIGNATURE_DESC of version 1.0, 1.1 or 1.2. */
    const void* pDescription;
} VkRootSignatureDescriptionFERRY;

/* What a heap holds. */
typedef enum VkDescriptorHeapTypeFERRY {
    /* CBVs, SRVs and UAVs. */
    VK_DESCRIPTOR_HEAP_TYPE_RESOURCES_FERRY = 0,
    /* Samplers. */
    VK_DESCRIPTOR_HEAP_TYPE_SAMPLERS_FERRY = 1,
    VK_DESCRIPTOR_HEAP_TYPE_MAX_ENUM_FERRY = 0x7FFFFFFF
} VkDescriptorHeapTypeFERRY;

/* Options of a heap. */
typedef enum VkDescriptorHeapCreateFlagBitsFERRY {
    /* The heap can be bound. Without this, it is a source of copies. */
    VK_DESCRIPTOR_HEAP_CREATE_SHADER_VISIBLE_BIT_FERRY = 0x00000001,
    VK_DESCRIPTOR_HEAP_CREATE_FLAG_BITS_MAX_ENUM_FERRY = 0x7FFFFFFF
} VkDescriptorHeapCreateFlagBitsFERRY;
typedef VkFlags VkDescriptorHeapCreateFlagsFERRY;

/* Like D3D12_DESCRIPTOR_HEAP_DESC. */
typedef struct VkDescriptorHeapCreateInfoFERRY {
    VkStructureType sType;
    const void* pNext;
    /* What it holds. */
    VkDescriptorHeapTypeFERRY heapType;
    /* Its size. That of a shader-visible heap is at most what the device was created with. */
    uint32_t descriptorCount;
    /* The options that are on or off. */
    VkDescriptorHeapCreateFlagsFERRY flags;
} VkDescriptorHeapCreateInfoFERRY;

/* A CBV, SRV, UAV or sampler. Only the members of its type are read. With a null handle, it is a
 * null view. */
typedef struct VkDescriptorViewFERRY {
    VkStructureType sType;
    const void* pNext;
    /* The view's natural type, however the heap holds it: UNIFORM_BUFFER for every CBV. */
    VkDescriptorType descriptorType;
    /* The layout that a texture is in when shaders use it. 0 is GENERAL. */
    VkImageLayout imageLayout;
    /* A texture. */
    VkImageView imageView;
    /* A typed buffer. */
    VkBufferView texelBufferView;
    /* A constant, raw or structured buffer. */
    VkBuffer buffer;
    /* The first byte of the view in buffer. */
    VkDeviceSize offset;
    /* The bytes in the view. This cannot be VK_WHOLE_SIZE. */
    VkDeviceSize range;
    /* The buffer with a structured buffer's counter, or null. */
    VkBuffer counterBuffer;
    /* The first byte of that counter. */
    VkDeviceSize counterOffset;
    /* An acceleration structure. */
    VkAccelerationStructureKHR accelerationStructure;
    /* A sampler. */
    VkSampler sampler;
} VkDescriptorViewFERRY;

/* A descriptor heap. The default is the null handle. */
VK_DEFINE_NON_DISPATCHABLE_HANDLE(VkDescriptorHeapFERRY)

/* Consecutive descriptors to copy between heaps of one type. */
typedef struct VkDescriptorCopyFERRY {
    /* The heap to write. */
    VkDescriptorHeapFERRY dstHeap;
    /* The heap to read, which is not shader-visible. */
    VkDescriptorHeapFERRY srcHeap;
    /* The first index to write. */
    uint32_t dstIndex;
    /* The first index to read. */
    uint32_t srcIndex;
    /* How many there are. */
    uint32_t descriptorCount;
} VkDescriptorCopyFERRY;

typedef VkResult(VKAPI_PTR* PFN_vkPrefetchDxilShadersFERRY)(
    VkDevice device,
    uint32_t infoCount,
    const VkDxilPrefetchInfoFERRY* pInfos);

typedef void(VKAPI_PTR* PFN_vkWaitDxilIdleFERRY)(
    VkDevice device);

typedef VkResult(VKAPI_PTR* PFN_vkAddDxilPackFERRY)(
    VkDevice device,
    const char* pPath);

typedef void(VKAPI_PTR* PFN_vkGetDxilCountersFERRY)(
    VkDevice device,
    VkDxilCountersFERRY* pCounters);

typedef VkResult(VKAPI_PTR* PFN_vkEnumerateDxilAutomaticFeaturesFERRY)(
    VkDevice device,
    uint32_t* pNameCount,
    const char** ppNames);

typedef VkResult(VKAPI_PTR* PFN_vkGetDxilHeapPropertiesFERRY)(
    VkDevice device,
    VkDxilHeapPropertiesFERRY* pProperties);

typedef VkResult(VKAPI_PTR* PFN_vkCreateRootSignatureFERRY)(
    VkDevice device,
    const VkRootSignatureCreateInfoFERRY* pCreateInfo,
    const VkAllocationCallbacks* pAllocator,
    VkRootSignatureFERRY* pRootSignature);

typedef void(VKAPI_PTR* PFN_vkDestroyRootSignatureFERRY)(
    VkDevice device,
    VkRootSignatureFERRY rootSignature,
    const VkAllocationCallbacks* pAllocator);

typedef void(VKAPI_PTR* PFN_vkGetRootSignaturePropertiesFERRY)(
    VkDevice device,
    VkRootSignatureFERRY rootSignature,
    VkRootSignaturePropertiesFERRY* pProperties);

typedef VkResult(VKAPI_PTR* PFN_vkReflectDxilModuleFERRY)(
    VkDevice device,
    VkShaderModule shaderModule,
    const VkDxilModuleReflectionFERRY** ppReflection);

typedef VkResult(VKAPI_PTR* PFN_vkReflectDxilShaderFERRY)(
    VkDevice device,
    const VkPipelineShaderStageCreateInfo* pStage,
    VkPipelineLayout layout,
    const VkDxilShaderReflectionFERRY** ppReflection);

typedef void(VKAPI_PTR* PFN_vkFreeDxilReflectionFERRY)(
    VkDevice device,
    const void* pReflection);

typedef VkResult(VKAPI_PTR* PFN_vkCreateDescriptorHeapFERRY)(
    VkDevice device,
    const VkDescriptorHeapCreateInfoFERRY* pCreateInfo,
    const VkAllocationCallbacks* pAllocator,
    VkDescriptorHeapFERRY* pHeap);

typedef void(VKAPI_PTR* PFN_vkDestroyDescriptorHeapFERRY)(
    VkDevice device,
    VkDescriptorHeapFERRY heap,
    const VkAllocationCallbacks* pAllocator);

typedef VkResult(VKAPI_PTR* PFN_vkWriteDescriptorsFERRY)(
    VkDevice device,
    VkDescriptorHeapFERRY heap,
    uint32_t firstIndex,
    uint32_t viewCount,
    const VkDescriptorViewFERRY* pViews);

typedef VkResult(VKAPI_PTR* PFN_vkCopyDescriptorsFERRY)(
    VkDevice device,
    uint32_t copyCount,
    const VkDescriptorCopyFERRY* pCopies);

typedef void(VKAPI_PTR* PFN_vkCmdSetDescriptorHeapsFERRY)(
    VkCommandBuffer commandBuffer,
    VkDescriptorHeapFERRY resourceHeap,
    VkDescriptorHeapFERRY samplerHeap);

typedef void(VKAPI_PTR* PFN_vkCmdSetRootSignatureFERRY)(
    VkCommandBuffer commandBuffer,
    VkPipelineBindPoint bindPoint,
    VkRootSignatureFERRY rootSignature);

typedef void(VKAPI_PTR* PFN_vkCmdSetRootConstantsFERRY)(
    VkCommandBuffer commandBuffer,
    VkPipelineBindPoint bindPoint,
    uint32_t parameterIndex,
    uint32_t valueCount,
    const void* pValues,
    uint32_t firstValue);

typedef void(VKAPI_PTR* PFN_vkCmdSetRootAddressFERRY)(
    VkCommandBuffer commandBuffer,
    VkPipelineBindPoint bindPoint,
    uint32_t parameterIndex,
    VkDeviceAddress address);

typedef void(VKAPI_PTR* PFN_vkCmdSetRootTableFERRY)(
    VkCommandBuffer commandBuffer,
    VkPipelineBindPoint bindPoint,
    uint32_t parameterIndex,
    uint32_t heapIndex);

#ifdef __cplusplus
}
#endif

#endif
