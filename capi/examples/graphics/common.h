/* What any Vulkan program needs: a device, memory, a pipeline and a target. It has no descriptors. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <ferry_d3d12.h>
#include <vk_ferry_shader_dxil.h>

#define CHECK(call) check(call, #call)
#define LOAD(name) ((PFN_##name)vkGetDeviceProcAddr(device, #name))

#define FERRY_COMMANDS(X)                                                                                \
    X(vkCreateRootSignatureFERRY) X(vkDestroyRootSignatureFERRY) X(vkGetRootSignaturePropertiesFERRY)    \
    X(vkCreateDescriptorHeapFERRY) X(vkDestroyDescriptorHeapFERRY) X(vkWriteDescriptorsFERRY)            \
    X(vkCopyDescriptorsFERRY) X(vkCmdSetDescriptorHeapsFERRY) X(vkCmdSetRootSignatureFERRY)              \
    X(vkCmdSetRootConstantsFERRY) X(vkCmdSetRootAddressFERRY) X(vkCmdSetRootTableFERRY)
#define DECLARE(name) static PFN_##name name;
#define ASSIGN(name) name = LOAD(name), check(name ? VK_SUCCESS : VK_ERROR_EXTENSION_NOT_PRESENT, #name);
FERRY_COMMANDS(DECLARE)

enum { SIZE = 64, MAX_OBJECTS = 8 };
static const VkFormat FORMAT = VK_FORMAT_R8G8B8A8_UNORM;
static const VkImageSubresourceRange WHOLE_IMAGE = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1};

typedef struct Buffer {
    VkBuffer buffer;
    VkDeviceMemory memory;
    VkDeviceAddress address;
} Buffer;

typedef struct Image {
    VkImage image;
    VkDeviceMemory memory;
    VkImageView view;
} Image;

static const char *shaderFolder, *picturePath;
static VkInstance instance;
static VkPhysicalDevice physicalDevice;
static VkDevice device;
static uint32_t queueFamily;
static VkCommandPool pool;
static VkCommandBuffer commands;
static Buffer buffers[MAX_OBJECTS];
static Image images[MAX_OBJECTS], target;
static uint32_t bufferCount, imageCount;

static void check(VkResult result, const char *what) {
    if (result >= 0) return;
    fprintf(stderr, "%s gave %d\n", what, result);
    exit(1);
}

static FILE *openFile(const char *path, const char *mode) {
    FILE *file = fopen(path, mode);
    if (!file) perror(path), exit(1);
    return file;
}

/* Makes the device, with up to three more extensions and their features, and starts to record. */
static void start(int argc, char **argv, void *moreFeatures, uint32_t moreCount, const char **more) {
    if (argc != 3) fprintf(stderr, "usage: %s FOLDER-OF-SHADERS PICTURE.ppm\n", argv[0]), exit(2);
    shaderFolder = argv[1], picturePath = argv[2];

    VkApplicationInfo application = {VK_STRUCTURE_TYPE_APPLICATION_INFO, .apiVersion = VK_API_VERSION_1_3};
    VkInstanceCreateInfo instanceInfo = {VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, .pApplicationInfo = &application};
    CHECK(vkCreateInstance(&instanceInfo, NULL, &instance));
    uint32_t count = 1;
    CHECK(vkEnumeratePhysicalDevices(instance, &count, &physicalDevice));
    check(count ? VK_SUCCESS : VK_ERROR_INCOMPATIBLE_DRIVER, "finding a device");
    VkQueueFamilyProperties families[16];
    count = 16;
    vkGetPhysicalDeviceQueueFamilyProperties(physicalDevice, &count, families);
    while (queueFamily + 1 < count && !(families[queueFamily].queueFlags & VK_QUEUE_GRAPHICS_BIT)) queueFamily++;

    VkDeviceDxilHeapCreateInfoFERRY heaps = {VK_STRUCTURE_TYPE_DEVICE_DXIL_HEAP_CREATE_INFO_FERRY, moreFeatures,
                                             .resourceDescriptorCount = 1024, .samplerDescriptorCount = 16};
    VkPhysicalDeviceVulkan12Features features12 = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES, &heaps,
                                                   .bufferDeviceAddress = VK_TRUE};
    VkPhysicalDeviceVulkan13Features features13 = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES, &features12,
                                                   .dynamicRendering = VK_TRUE};
    const char *extensions[4] = {VK_FERRY_SHADER_DXIL_EXTENSION_NAME};
    for (uint32_t i = 0; i < moreCount; i++) extensions[i + 1] = more[i];
    const float priority = 1;
    VkDeviceQueueCreateInfo queue = {VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, NULL, 0, queueFamily, 1, &priority};
    VkDeviceCreateInfo deviceInfo = {VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO, &features13, 0, 1, &queue, 0, NULL,
                                     moreCount + 1, extensions};
    CHECK(vkCreateDevice(physicalDevice, &deviceInfo, NULL, &device));
    FERRY_COMMANDS(ASSIGN)

    VkCommandPoolCreateInfo poolInfo = {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, NULL, 0, queueFamily};
    CHECK(vkCreateCommandPool(device, &poolInfo, NULL, &pool));
    VkCommandBufferAllocateInfo allocation = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, NULL, pool,
                                              VK_COMMAND_BUFFER_LEVEL_PRIMARY, 1};
    CHECK(vkAllocateCommandBuffers(device, &allocation, &commands));
    CHECK(vkBeginCommandBuffer(commands, &(VkCommandBufferBeginInfo){VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO}));
}

static void finish(void) {
    for (uint32_t i = 0; i < bufferCount; i++) {
        vkDestroyBuffer(device, buffers[i].buffer, NULL);
        vkFreeMemory(device, buffers[i].memory, NULL);
    }
    for (uint32_t i = 0; i < imageCount; i++) {
        vkDestroyImageView(device, images[i].view, NULL);
        vkDestroyImage(device, images[i].image, NULL);
        vkFreeMemory(device, images[i].memory, NULL);
    }
    vkDestroyCommandPool(device, pool, NULL);
    vkDestroyDevice(device, NULL);
    vkDestroyInstance(instance, NULL);
}

static VkDeviceMemory allocate(VkMemoryRequirements needs, VkMemoryPropertyFlags wanted) {
    VkPhysicalDeviceMemoryProperties all;
    vkGetPhysicalDeviceMemoryProperties(physicalDevice, &all);
    VkMemoryAllocateFlagsInfo flags = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO, NULL, VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT};
    VkDeviceMemory memory = VK_NULL_HANDLE;
    for (uint32_t i = 0; i < all.memoryTypeCount && !memory; i++) {
        VkMemoryAllocateInfo info = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, &flags, needs.size, i};
        if (needs.memoryTypeBits >> i & 1 && (all.memoryTypes[i].propertyFlags & wanted) == wanted)
            CHECK(vkAllocateMemory(device, &info, NULL, &memory));
    }
    check(memory ? VK_SUCCESS : VK_ERROR_OUT_OF_DEVICE_MEMORY, "finding a memory type");
    return memory;
}

/* As in Direct3D, a buffer is good for any use. */
static Buffer allocateBuffer(VkDeviceSize size, const void *next, uint32_t memoryTypes, VkMemoryPropertyFlags wanted) {
    VkBufferCreateInfo info = {VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, next, 0, size};
    info.usage = VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
                 VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT | VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT |
                 VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT;
    Buffer made;
    CHECK(vkCreateBuffer(device, &info, NULL, &made.buffer));
    VkMemoryRequirements needs;
    vkGetBufferMemoryRequirements(device, made.buffer, &needs);
    needs.memoryTypeBits &= memoryTypes;
    made.memory = allocate(needs, wanted);
    CHECK(vkBindBufferMemory(device, made.buffer, made.memory, 0));
    VkBufferDeviceAddressInfo query = {VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO, NULL, made.buffer};
    made.address = vkGetBufferDeviceAddress(device, &query);
    return buffers[bufferCount++] = made;
}

static void *map(Buffer buffer) {
    void *mapped;
    CHECK(vkMapMemory(device, buffer.memory, 0, VK_WHOLE_SIZE, 0, &mapped));
    return mapped;
}

static Buffer createBuffer(const void *contents, size_t size) {
    Buffer made = allocateBuffer(size, NULL, ~0u, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
    if (contents) memcpy(map(made), contents, size);
    return made;
}

/* Makes all writes visible to all that follows. */
static void barrier(void) {
    VkMemoryBarrier all = {VK_STRUCTURE_TYPE_MEMORY_BARRIER, NULL, VK_ACCESS_MEMORY_WRITE_BIT,
                           VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT | VK_ACCESS_HOST_READ_BIT};
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                         VK_PIPELINE_STAGE_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &all, 0, NULL, 0, NULL);
}

/* A square image in the general layout. */
static Image createImage(uint32_t size, VkImageUsageFlags usage) {
    VkImageCreateInfo info = {VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO, NULL, 0, VK_IMAGE_TYPE_2D, FORMAT, {size, size, 1},
                              1, 1, VK_SAMPLE_COUNT_1_BIT, VK_IMAGE_TILING_OPTIMAL, usage};
    Image made;
    CHECK(vkCreateImage(device, &info, NULL, &made.image));
    VkMemoryRequirements needs;
    vkGetImageMemoryRequirements(device, made.image, &needs);
    made.memory = allocate(needs, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
    CHECK(vkBindImageMemory(device, made.image, made.memory, 0));
    VkImageViewCreateInfo viewInfo = {VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO, NULL, 0, made.image,
                                      VK_IMAGE_VIEW_TYPE_2D, FORMAT, .subresourceRange = WHOLE_IMAGE};
    CHECK(vkCreateImageView(device, &viewInfo, NULL, &made.view));
    VkImageMemoryBarrier layout = {VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER, .dstAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                                   .newLayout = VK_IMAGE_LAYOUT_GENERAL, .image = made.image, .subresourceRange = WHOLE_IMAGE};
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0, NULL, 0,
                         NULL, 1, &layout);
    return images[imageCount++] = made;
}

static VkBufferImageCopy square(uint32_t size) {
    return (VkBufferImageCopy){.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1}, .imageExtent = {size, size, 1}};
}

/* White and yellow, above cyan and magenta. */
static VkImageView createTexture(void) {
    const uint8_t texels[] = {255, 255, 255, 255, 255, 255, 0, 255, 0, 255, 255, 255, 255, 0, 255, 255};
    Image made = createImage(2, VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT);
    VkBufferImageCopy region = square(2);
    vkCmdCopyBufferToImage(commands, createBuffer(texels, sizeof texels).buffer, made.image, VK_IMAGE_LAYOUT_GENERAL, 1, &region);
    barrier();
    return made.view;
}

static VkPipelineShaderStageCreateInfo loadStage(VkShaderStageFlagBits stage, const char *name) {
    static uint32_t dxil[1 << 16];
    char path[4096];
    snprintf(path, sizeof path, "%s/%s", shaderFolder, name);
    FILE *file = openFile(path, "rb");
    VkShaderModuleCreateInfo code = {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, NULL, 0, fread(dxil, 1, sizeof dxil, file), dxil};
    fclose(file);
    VkPipelineShaderStageCreateInfo info = {VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO, NULL, 0, stage, .pName = "main"};
    CHECK(vkCreateShaderModule(device, &code, NULL, &info.module));
    return info;
}

static VkPipeline createPipeline(VkPipelineLayout layout) {
    VkPipelineShaderStageCreateInfo stages[] = {loadStage(VK_SHADER_STAGE_VERTEX_BIT, "vertex.dxil"),
                                                loadStage(VK_SHADER_STAGE_FRAGMENT_BIT, "pixel.dxil")};
    /* With a negative height, y points up and the winding is Direct3D's, whose default this is. */
    VkViewport viewport = {0, SIZE, SIZE, -SIZE, 0, 1};
    VkPipelineRasterizationStateCreateInfo rasterization = {VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
                                                            .cullMode = VK_CULL_MODE_BACK_BIT,
                                                            .frontFace = VK_FRONT_FACE_CLOCKWISE, .lineWidth = 1};
    VkRect2D scissor = {{0, 0}, {SIZE, SIZE}};
    VkPipelineViewportStateCreateInfo viewports = {VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, NULL, 0, 1, &viewport, 1, &scissor};
    VkPipelineVertexInputStateCreateInfo input = {VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO};
    VkPipelineInputAssemblyStateCreateInfo assembly = {VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
                                                       .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP};
    VkPipelineMultisampleStateCreateInfo samples = {VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
                                                    .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT};
    VkPipelineColorBlendAttachmentState opaque = {.colorWriteMask = 0xf};
    VkPipelineColorBlendStateCreateInfo blend = {VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
                                                 .attachmentCount = 1, .pAttachments = &opaque};
    VkPipelineRenderingCreateInfo formats = {VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO, NULL, 0, 1, &FORMAT};
    VkGraphicsPipelineCreateInfo info = {VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO, &formats, 0, 2, stages, &input,
                                         &assembly, NULL, &viewports, &rasterization, &samples, NULL, &blend, NULL, layout};
    VkPipeline pipeline;
    CHECK(vkCreateGraphicsPipelines(device, VK_NULL_HANDLE, 1, &info, NULL, &pipeline));
    vkDestroyShaderModule(device, stages[0].module, NULL);
    vkDestroyShaderModule(device, stages[1].module, NULL);
    return pipeline;
}

/* Starts to draw on a blue target. */
static void beginPicture(void) {
    target = createImage(SIZE, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT);
    VkRenderingAttachmentInfo color = {VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO, NULL, target.view, VK_IMAGE_LAYOUT_GENERAL,
                                       .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR, .clearValue = {{{0, 0, 1, 1}}}};
    VkRenderingInfo pass = {VK_STRUCTURE_TYPE_RENDERING_INFO, NULL, 0, {{0, 0}, {SIZE, SIZE}}, 1, 0, 1, &color};
    vkCmdBeginRendering(commands, &pass);
}

/* Runs all that was recorded, and writes the target to the file. */
static void savePicture(void) {
    vkCmdEndRendering(commands);
    barrier();
    Buffer pixels = createBuffer(NULL, SIZE * SIZE * 4);
    VkBufferImageCopy region = square(SIZE);
    vkCmdCopyImageToBuffer(commands, target.image, VK_IMAGE_LAYOUT_GENERAL, pixels.buffer, 1, &region);
    barrier();
    CHECK(vkEndCommandBuffer(commands));
    VkQueue queue;
    vkGetDeviceQueue(device, queueFamily, 0, &queue);
    VkSubmitInfo submit = {VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &commands};
    CHECK(vkQueueSubmit(queue, 1, &submit, VK_NULL_HANDLE));
    CHECK(vkQueueWaitIdle(queue));

    FILE *file = openFile(picturePath, "wb");
    fprintf(file, "P6 %d %d 255\n", SIZE, SIZE);
    const uint8_t *rgba = map(pixels);
    for (int i = 0; i < SIZE * SIZE; i++) fwrite(rgba + 4 * i, 1, 3, file);
    if (ferror(file) || fclose(file)) perror(picturePath), exit(1);
}
