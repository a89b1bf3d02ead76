/* What the C in the manual takes for granted: the program's own variables. */
#include <ferry.h>
#include <ferry_d3d12.h>
#include <stdio.h>
#include <vk_ferry_shader_dxil.h>

extern VkPhysicalDevice physicalDevice;
extern VkDeviceCreateInfo deviceInfo;
extern VkDevice device;
extern VkShaderModule module;
extern VkDescriptorSetLayoutBinding bindings[];
extern VkPipelineShaderStageCreateInfo stages[];
extern VkGraphicsPipelineCreateInfo pipelineInfo;
extern VkPipeline pipeline;
extern FerryD3D12VersionedRootSignatureDesc rootSignatureDesc;
extern VkImageView texture;
extern VkCommandBuffer commands;
extern VkDeviceAddress sceneAddress;
extern VkViewport viewport;
extern const char *extensions[];
extern const uint32_t *dxil, *pixelShader;
extern size_t dxilSize, pixelShaderSize;
extern uint32_t constants[], tableStart;
extern float width, height;
extern const FerryBlob *blob;
