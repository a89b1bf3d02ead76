/* Draws textured quads from DXIL, with a root signature, heaps and root arguments as in Direct3D 12.
 *
 *     quads FOLDER-OF-SHADERS PICTURE.ppm
 */
#include "common.h"

enum { PLACE, MATERIAL };        /* root parameters */
enum { WHITE, RED, CHECKS, NONE }; /* views in the CPU-only heap */

static VkRootSignatureFERRY createRootSignature(void) {
    const FerryD3D12DescriptorRange ranges[] = {
        {FERRY_D3D12_RANGE_CBV, 1, 1, 0, 0, FERRY_D3D12_RANGE_OFFSET_APPEND},
        {FERRY_D3D12_RANGE_SRV, 1, 0, 0, 0, FERRY_D3D12_RANGE_OFFSET_APPEND},
    };
    const FerryD3D12RootParameter parameters[] = {
        [PLACE] = {FERRY_D3D12_PARAMETER_32BIT_CONSTANTS, {.Constants = {0, 0, 2}}},
        [MATERIAL] = {FERRY_D3D12_PARAMETER_DESCRIPTOR_TABLE, {.DescriptorTable = {2, ranges}}},
    };
    const FerryD3D12StaticSampler nearest = {.AddressU = 1, .AddressV = 1, .AddressW = 1};
    const FerryD3D12VersionedRootSignatureDesc desc = {FERRY_D3D12_ROOT_SIGNATURE_VERSION_1_2,
                                                       {2, parameters, 1, &nearest}};

    VkRootSignatureDescriptionFERRY description = {VK_STRUCTURE_TYPE_ROOT_SIGNATURE_DESCRIPTION_FERRY, NULL, &desc};
    VkRootSignatureCreateInfoFERRY info = {VK_STRUCTURE_TYPE_ROOT_SIGNATURE_CREATE_INFO_FERRY, &description};
    VkRootSignatureFERRY signature;
    CHECK(vkCreateRootSignatureFERRY(device, &info, NULL, &signature));
    return signature;
}

int main(int argc, char **argv) {
    start(argc, argv, NULL, 0, NULL);
    VkRootSignatureFERRY signature = createRootSignature();
    VkRootSignaturePropertiesFERRY root = {VK_STRUCTURE_TYPE_ROOT_SIGNATURE_PROPERTIES_FERRY};
    vkGetRootSignaturePropertiesFERRY(device, signature, &root);
    VkPipeline pipeline = createPipeline(root.pipelineLayout);

    /* CreateDescriptorHeap */
    VkDescriptorHeapFERRY staging, heap;
    VkDescriptorHeapCreateInfoFERRY heapInfo = {VK_STRUCTURE_TYPE_DESCRIPTOR_HEAP_CREATE_INFO_FERRY, NULL,
                                                VK_DESCRIPTOR_HEAP_TYPE_RESOURCES_FERRY, 16};
    CHECK(vkCreateDescriptorHeapFERRY(device, &heapInfo, NULL, &staging));
    heapInfo.flags = VK_DESCRIPTOR_HEAP_CREATE_SHADER_VISIBLE_BIT_FERRY;
    CHECK(vkCreateDescriptorHeapFERRY(device, &heapInfo, NULL, &heap));

    /* CreateConstantBufferView and CreateShaderResourceView */
    const float tints[2][64] = {{1, 1, 1, 1}, {1, 0, 0, 1}};
    VkBuffer constants = createBuffer(tints, sizeof tints).buffer;
    const VkStructureType view = VK_STRUCTURE_TYPE_DESCRIPTOR_VIEW_FERRY;
    const VkDescriptorViewFERRY views[] = {
        [WHITE] = {view, NULL, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, .buffer = constants, .range = 256},
        [RED] = {view, NULL, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, .buffer = constants, .offset = 256, .range = 256},
        [CHECKS] = {view, NULL, VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, .imageView = createTexture()},
        [NONE] = {view, NULL, VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE},
    };
    CHECK(vkWriteDescriptorsFERRY(device, staging, 0, 4, views));

    const struct {
        float topLeft[2];
        uint32_t tint, texture;
    } quads[] = {{{-1, 1}, WHITE, CHECKS}, {{0, 1}, RED, CHECKS}, {{-1, 0}, WHITE, NONE}};
    const VkPipelineBindPoint graphics = VK_PIPELINE_BIND_POINT_GRAPHICS;
    beginPicture();
    vkCmdSetDescriptorHeapsFERRY(commands, heap, VK_NULL_HANDLE);
    vkCmdSetRootSignatureFERRY(commands, graphics, signature);
    vkCmdBindPipeline(commands, graphics, pipeline);
    for (uint32_t i = 0; i < 3; i++) {
        /* CopyDescriptors gathers each draw's table. */
        const VkDescriptorCopyFERRY copies[] = {{heap, staging, 2 * i, quads[i].tint, 1},
                                                {heap, staging, 2 * i + 1, quads[i].texture, 1}};
        CHECK(vkCopyDescriptorsFERRY(device, 2, copies));
        vkCmdSetRootConstantsFERRY(commands, graphics, PLACE, 2, quads[i].topLeft, 0);
        vkCmdSetRootTableFERRY(commands, graphics, MATERIAL, 2 * i);
        vkCmdDraw(commands, 4, 1, 0, 0);
    }
    savePicture();

    vkDestroyPipeline(device, pipeline, NULL);
    vkDestroyDescriptorHeapFERRY(device, heap, NULL);
    vkDestroyDescriptorHeapFERRY(device, staging, NULL);
    vkDestroyRootSignatureFERRY(device, signature, NULL);
    finish();
    return 0;
}
