/* ExecuteIndirect whose commands change root constants and a root CBV, with
 * VK_EXT_device_generated_commands. The argument buffer and the count buffer are Direct3D's.
 *
 *     indirect FOLDER-OF-SHADERS PICTURE.ppm
 */
#include <stddef.h>

#include "common.h"

/* What the commands change comes first, so that it is in push constants on every device. */
enum { PLACE, TINT, TEXTURE };

typedef struct Command {
    float topLeft[2];           /* D3D12_INDIRECT_ARGUMENT_TYPE_CONSTANT */
    VkDeviceAddress tint;       /* D3D12_INDIRECT_ARGUMENT_TYPE_CONSTANT_BUFFER_VIEW */
    VkDrawIndirectCommand draw; /* D3D12_INDIRECT_ARGUMENT_TYPE_DRAW */
} Command;

static const VkShaderStageFlags STAGES = VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT;

static VkRootSignatureFERRY createRootSignature(void) {
    const FerryD3D12DescriptorRange range = {FERRY_D3D12_RANGE_SRV, 1};
    const FerryD3D12RootParameter parameters[] = {
        [PLACE] = {FERRY_D3D12_PARAMETER_32BIT_CONSTANTS, {.Constants = {0, 0, 2}}},
        [TINT] = {FERRY_D3D12_PARAMETER_CBV, {.Descriptor = {1, 0}}},
        [TEXTURE] = {FERRY_D3D12_PARAMETER_DESCRIPTOR_TABLE, {.DescriptorTable = {1, &range}}},
    };
    const FerryD3D12StaticSampler nearest = {.AddressU = 1, .AddressV = 1, .AddressW = 1};
    const FerryD3D12VersionedRootSignatureDesc desc = {FERRY_D3D12_ROOT_SIGNATURE_VERSION_1_2,
                                                       {3, parameters, 1, &nearest}};
    VkRootSignatureDescriptionFERRY description = {VK_STRUCTURE_TYPE_ROOT_SIGNATURE_DESCRIPTION_FERRY, NULL, &desc};
    VkRootSignatureCreateInfoFERRY info = {VK_STRUCTURE_TYPE_ROOT_SIGNATURE_CREATE_INFO_FERRY, &description};
    VkRootSignatureFERRY signature;
    CHECK(vkCreateRootSignatureFERRY(device, &info, NULL, &signature));
    return signature;
}

/* CreateCommandSignature: each root argument is a token that pushes constants. */
static VkIndirectCommandsLayoutEXT createCommandSignature(const VkRootSignaturePropertiesFERRY *root) {
    const VkDxilRootParameterFERRY *place = &root->pParameters[PLACE], *tint = &root->pParameters[TINT];
    const VkIndirectCommandsPushConstantTokenEXT pushes[] = {
        {{VK_SHADER_STAGE_ALL, place->data.offset, place->size}},
        {{VK_SHADER_STAGE_ALL, tint->data.offset, tint->size}},
    };
    const VkStructureType token = VK_STRUCTURE_TYPE_INDIRECT_COMMANDS_LAYOUT_TOKEN_EXT;
    const VkIndirectCommandsLayoutTokenEXT tokens[] = {
        {token, NULL, VK_INDIRECT_COMMANDS_TOKEN_TYPE_PUSH_CONSTANT_EXT, {&pushes[0]}, offsetof(Command, topLeft)},
        {token, NULL, VK_INDIRECT_COMMANDS_TOKEN_TYPE_PUSH_CONSTANT_EXT, {&pushes[1]}, offsetof(Command, tint)},
        {token, NULL, VK_INDIRECT_COMMANDS_TOKEN_TYPE_DRAW_EXT, {NULL}, offsetof(Command, draw)},
    };
    VkIndirectCommandsLayoutCreateInfoEXT info = {VK_STRUCTURE_TYPE_INDIRECT_COMMANDS_LAYOUT_CREATE_INFO_EXT, NULL, 0,
                                                  STAGES, sizeof(Command), root->pipelineLayout, 3, tokens};
    VkIndirectCommandsLayoutEXT layout;
    CHECK(LOAD(vkCreateIndirectCommandsLayoutEXT)(device, &info, NULL, &layout));
    return layout;
}

/* ExecuteIndirect. The driver needs scratch memory, which no two pending calls may share. */
static void executeIndirect(VkIndirectCommandsLayoutEXT layout, VkPipeline pipeline, uint32_t maxCount,
                            VkDeviceAddress arguments, VkDeviceAddress count) {
    VkGeneratedCommandsPipelineInfoEXT bound = {VK_STRUCTURE_TYPE_GENERATED_COMMANDS_PIPELINE_INFO_EXT, NULL, pipeline};
    VkGeneratedCommandsMemoryRequirementsInfoEXT query = {
        VK_STRUCTURE_TYPE_GENERATED_COMMANDS_MEMORY_REQUIREMENTS_INFO_EXT, &bound, VK_NULL_HANDLE, layout, maxCount};
    VkMemoryRequirements2 needs = {VK_STRUCTURE_TYPE_MEMORY_REQUIREMENTS_2};
    LOAD(vkGetGeneratedCommandsMemoryRequirementsEXT)(device, &query, &needs);

    VkGeneratedCommandsInfoEXT info = {VK_STRUCTURE_TYPE_GENERATED_COMMANDS_INFO_EXT, &bound, STAGES};
    info.indirectCommandsLayout = layout;
    info.indirectAddress = arguments;
    info.indirectAddressSize = maxCount * sizeof(Command);
    info.maxSequenceCount = maxCount;
    info.sequenceCountAddress = count;
    info.preprocessSize = needs.memoryRequirements.size;
    if (info.preprocessSize) {
        VkBufferUsageFlags2CreateInfo usage = {
            VK_STRUCTURE_TYPE_BUFFER_USAGE_FLAGS_2_CREATE_INFO, NULL,
            VK_BUFFER_USAGE_2_PREPROCESS_BUFFER_BIT_EXT | VK_BUFFER_USAGE_2_SHADER_DEVICE_ADDRESS_BIT};
        info.preprocessAddress = allocateBuffer(info.preprocessSize, &usage, needs.memoryRequirements.memoryTypeBits, 0).address;
    }
    LOAD(vkCmdExecuteGeneratedCommandsEXT)(commands, VK_FALSE, &info);
}

int main(int argc, char **argv) {
    VkPhysicalDeviceMaintenance5Features maintenance5 = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MAINTENANCE_5_FEATURES, NULL, VK_TRUE};
    VkPhysicalDeviceDeviceGeneratedCommandsFeaturesEXT generated = {
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DEVICE_GENERATED_COMMANDS_FEATURES_EXT, &maintenance5, VK_TRUE};
    const char *extensions[] = {VK_EXT_DEVICE_GENERATED_COMMANDS_EXTENSION_NAME, VK_KHR_MAINTENANCE_5_EXTENSION_NAME};
    start(argc, argv, &generated, 2, extensions);

    VkRootSignatureFERRY signature = createRootSignature();
    VkRootSignaturePropertiesFERRY root = {VK_STRUCTURE_TYPE_ROOT_SIGNATURE_PROPERTIES_FERRY};
    vkGetRootSignaturePropertiesFERRY(device, signature, &root);
    VkPipeline pipeline = createPipeline(root.pipelineLayout);
    VkIndirectCommandsLayoutEXT commandSignature = createCommandSignature(&root);

    VkDescriptorHeapFERRY heap;
    VkDescriptorHeapCreateInfoFERRY heapInfo = {VK_STRUCTURE_TYPE_DESCRIPTOR_HEAP_CREATE_INFO_FERRY, NULL,
                                                VK_DESCRIPTOR_HEAP_TYPE_RESOURCES_FERRY, 16,
                                                VK_DESCRIPTOR_HEAP_CREATE_SHADER_VISIBLE_BIT_FERRY};
    CHECK(vkCreateDescriptorHeapFERRY(device, &heapInfo, NULL, &heap));
    VkDescriptorViewFERRY texture = {VK_STRUCTURE_TYPE_DESCRIPTOR_VIEW_FERRY, NULL, VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE,
                                     .imageView = createTexture()};
    CHECK(vkWriteDescriptorsFERRY(device, heap, 5, 1, &texture));

    /* A shader would write these. The count leaves out the last command. */
    const float tints[3][64] = {{1, 1, 1, 1}, {1, 0, 0, 1}, {0, 0, 0, 0}};
    const VkDeviceAddress tint = createBuffer(tints, sizeof tints).address;
    const Command list[] = {{{-1, 1}, tint, {4, 1}},
                            {{0, 1}, tint + 256, {4, 1}},
                            {{-1, 0}, tint + 512, {4, 1}},
                            {{0, 0}, tint, {4, 1}}};
    const uint32_t count = 3;

    const VkPipelineBindPoint graphics = VK_PIPELINE_BIND_POINT_GRAPHICS;
    beginPicture();
    vkCmdSetDescriptorHeapsFERRY(commands, heap, VK_NULL_HANDLE);
    vkCmdSetRootSignatureFERRY(commands, graphics, signature);
    vkCmdBindPipeline(commands, graphics, pipeline);
    vkCmdSetRootTableFERRY(commands, graphics, TEXTURE, 5);
    executeIndirect(commandSignature, pipeline, 4, createBuffer(list, sizeof list).address,
                    createBuffer(&count, sizeof count).address);
    savePicture();

    LOAD(vkDestroyIndirectCommandsLayoutEXT)(device, commandSignature, NULL);
    vkDestroyPipeline(device, pipeline, NULL);
    vkDestroyDescriptorHeapFERRY(device, heap, NULL);
    vkDestroyRootSignatureFERRY(device, signature, NULL);
    finish();
    return 0;
}
