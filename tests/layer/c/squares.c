/* Runs squares.dxil and prints its four results. It is both C99 and C++17.
 *
 *     squares FILE [LAYER]
 *
 * As it stands it knows no more of Ferry than the extension's name. With -DWITH_HEADER it also
 * moves the shader's binding, from structures in read-only memory, and prints Ferry's counters.
 * It exits with 3 if the extension is not offered.
 *
 * With -DOLD_VERSION it asks for Vulkan 1.0, and does not look whether the extension is offered.
 * With -DNO_EXTENSION it does not enable the extension.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <vulkan/vulkan.h>

#define EXTENSION "VK_FERRY_shader_dxil"

#ifdef WITH_HEADER
#include "vk_ferry_shader_dxil.h"
#define BINDING 5
static const VkDxilRegisterShiftsFERRY shifts = {0, 1, BINDING, 9, 10};
static const VkShaderDxilCreateInfoFERRY options = {
    VK_STRUCTURE_TYPE_SHADER_DXIL_CREATE_INFO_FERRY, NULL, 0, &shifts};
static const VkDeviceDxilCreateInfoFERRY device_options = {
    VK_STRUCTURE_TYPE_DEVICE_DXIL_CREATE_INFO_FERRY};
static const VkPhysicalDeviceVulkan12Features features = {
    VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES, (void*)&device_options};
static const void* const module_chain = &options;
static const void* const device_chain = &features;
#else
#define BINDING 2000
static const void* const module_chain = NULL;
static const void* const device_chain = NULL;
#endif

#ifdef OLD_VERSION
#define VERSION VK_API_VERSION_1_0
#else
#define VERSION VK_API_VERSION_1_3
#endif

#define CHECK(call) check(call, #call)

static void check(VkResult result, const char* call) {
    if (result != VK_SUCCESS) {
        fprintf(stderr, "%s gave %d\n", call, result);
        exit(1);
    }
}

static VkInstance create_instance(const char* layer) {
    VkApplicationInfo application = {VK_STRUCTURE_TYPE_APPLICATION_INFO};
    VkInstanceCreateInfo info = {VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO};
    VkInstance instance;
    application.apiVersion = VERSION;
    info.pApplicationInfo = &application;
    info.enabledLayerCount = layer ? 1 : 0;
    info.ppEnabledLayerNames = &layer;
    CHECK(vkCreateInstance(&info, NULL, &instance));
    return instance;
}

static int times_offered(VkPhysicalDevice physical) {
    static VkExtensionProperties extensions[1024];
    uint32_t count = 1024;
    int times = 0;
    CHECK(vkEnumerateDeviceExtensionProperties(physical, NULL, &count, extensions));
    while (count--) times += strcmp(extensions[count].extensionName, EXTENSION) == 0;
    return times;
}

static VkDevice create_device(VkPhysicalDevice physical) {
    const char* extension = EXTENSION;
    float priority = 1;
    VkDeviceQueueCreateInfo queue = {
        VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, NULL, 0, 0, 1, &priority};
    VkDeviceCreateInfo info = {
        VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO, device_chain, 0, 1, &queue, 0, NULL, 1, &extension};
    VkDevice device;
#ifdef NO_EXTENSION
    info.enabledExtensionCount = 0;
#endif
    CHECK(vkCreateDevice(physical, &info, NULL, &device));
    return device;
}

static VkPipeline create_pipeline(VkDevice device, VkPipelineLayout layout, const char* path) {
    static uint32_t dxil[1 << 14];
    FILE* file = fopen(path, "rb");
    size_t size = file ? fread(dxil, 1, sizeof dxil, file) : 0;
    VkShaderModuleCreateInfo code = {
        VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, module_chain, 0, size, dxil};
    VkComputePipelineCreateInfo info = {VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO};
    VkPipeline pipeline;
    if (file) fclose(file);
    info.stage.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO;
    info.stage.stage = VK_SHADER_STAGE_COMPUTE_BIT;
    info.stage.pName = "main";
    info.layout = layout;
    CHECK(vkCreateShaderModule(device, &code, NULL, &info.stage.module));
    CHECK(vkCreateComputePipelines(device, VK_NULL_HANDLE, 1, &info, NULL, &pipeline));
    vkDestroyShaderModule(device, info.stage.module, NULL);
    return pipeline;
}

static VkDeviceMemory bind_host_memory(VkPhysicalDevice physical, VkDevice device, VkBuffer buffer) {
    const VkFlags host = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
    VkMemoryAllocateInfo info = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO};
    VkPhysicalDeviceMemoryProperties all;
    VkMemoryRequirements needs;
    VkDeviceMemory memory;
    vkGetPhysicalDeviceMemoryProperties(physical, &all);
    vkGetBufferMemoryRequirements(device, buffer, &needs);
    while (!(needs.memoryTypeBits >> info.memoryTypeIndex & 1) ||
           (all.memoryTypes[info.memoryTypeIndex].propertyFlags & host) != host)
        info.memoryTypeIndex++;
    info.allocationSize = needs.size;
    CHECK(vkAllocateMemory(device, &info, NULL, &memory));
    CHECK(vkBindBufferMemory(device, buffer, memory, 0));
    return memory;
}

static void dispatch(
    VkDevice device, VkPipeline pipeline, VkPipelineLayout layout, VkDescriptorSet set) {
    VkCommandPoolCreateInfo pool = {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO};
    VkCommandBufferAllocateInfo allocate = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO};
    VkCommandBufferBeginInfo begin = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    VkMemoryBarrier to_host = {
        VK_STRUCTURE_TYPE_MEMORY_BARRIER, NULL, VK_ACCESS_SHADER_WRITE_BIT, VK_ACCESS_HOST_READ_BIT};
    VkCommandBuffer commands;
    VkSubmitInfo submit = {VK_STRUCTURE_TYPE_SUBMIT_INFO, NULL, 0, NULL, NULL, 1, &commands};
    VkQueue queue;
    allocate.commandBufferCount = 1;
    CHECK(vkCreateCommandPool(device, &pool, NULL, &allocate.commandPool));
    CHECK(vkAllocateCommandBuffers(device, &allocate, &commands));
    CHECK(vkBeginCommandBuffer(commands, &begin));
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
    vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, layout, 0, 1, &set, 0, NULL);
    vkCmdDispatch(commands, 1, 1, 1);
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, VK_PIPELINE_STAGE_HOST_BIT,
                         0, 1, &to_host, 0, NULL, 0, NULL);
    CHECK(vkEndCommandBuffer(commands));
    vkGetDeviceQueue(device, 0, 0, &queue);
    CHECK(vkQueueSubmit(queue, 1, &submit, VK_NULL_HANDLE));
    CHECK(vkQueueWaitIdle(queue));
    vkDestroyCommandPool(device, allocate.commandPool, NULL);
}

static void run(VkPhysicalDevice physical, VkDevice device, const char* path) {
    const VkDescriptorType storage = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
    VkDescriptorSetLayout set_layout;
    VkDescriptorSetLayoutBinding binding = {BINDING, storage, 1, VK_SHADER_STAGE_COMPUTE_BIT};
    VkDescriptorSetLayoutCreateInfo set_layout_info = {
        VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, NULL, 0, 1, &binding};
    VkPipelineLayoutCreateInfo layout_info = {
        VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, NULL, 0, 1, &set_layout};
    VkDescriptorPoolSize pool_size = {storage, 1};
    VkDescriptorPoolCreateInfo pool_info = {
        VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, NULL, 0, 1, 1, &pool_size};
    VkDescriptorSetAllocateInfo set_info = {
        VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, NULL, VK_NULL_HANDLE, 1, &set_layout};
    VkBufferCreateInfo buffer_info = {
        VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, NULL, 0, 16, VK_BUFFER_USAGE_STORAGE_BUFFER_BIT};
    VkDescriptorBufferInfo whole = {VK_NULL_HANDLE, 0, VK_WHOLE_SIZE};
    VkWriteDescriptorSet write = {VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                  NULL, VK_NULL_HANDLE, BINDING, 0, 1, storage, NULL, &whole};
    VkPipelineLayout layout;
    VkPipeline pipeline;
    VkDeviceMemory memory;
    uint32_t* results;

    CHECK(vkCreateDescriptorSetLayout(device, &set_layout_info, NULL, &set_layout));
    CHECK(vkCreatePipelineLayout(device, &layout_info, NULL, &layout));
    CHECK(vkCreateDescriptorPool(device, &pool_info, NULL, &set_info.descriptorPool));
    CHECK(vkAllocateDescriptorSets(device, &set_info, &write.dstSet));
    CHECK(vkCreateBuffer(device, &buffer_info, NULL, &whole.buffer));
    memory = bind_host_memory(physical, device, whole.buffer);
    vkUpdateDescriptorSets(device, 1, &write, 0, NULL);
    pipeline = create_pipeline(device, layout, path);
    dispatch(device, pipeline, layout, write.dstSet);
    CHECK(vkMapMemory(device, memory, 0, VK_WHOLE_SIZE, 0, (void**)&results));
    printf("%u %u %u %u\n", results[0], results[1], results[2], results[3]);

    vkDestroyPipeline(device, pipeline, NULL);
    vkDestroyBuffer(device, whole.buffer, NULL);
    vkFreeMemory(device, memory, NULL);
    vkDestroyDescriptorPool(device, set_info.descriptorPool, NULL);
    vkDestroyPipelineLayout(device, layout, NULL);
    vkDestroyDescriptorSetLayout(device, set_layout, NULL);
}

int main(int argc, char** argv) {
    VkInstance instance = create_instance(argc > 2 ? argv[2] : NULL);
    VkPhysicalDevice physical = VK_NULL_HANDLE;
    VkDevice device;
    uint32_t count = 1;
    vkEnumeratePhysicalDevices(instance, &count, &physical);
    if (argc < 2 || !physical) return 2;
    if (times_offered(physical) != 1 && VERSION == VK_API_VERSION_1_3) return 3;
    device = create_device(physical);
    run(physical, device, argv[1]);
#ifdef WITH_HEADER
    {
        VkDxilCountersFERRY counters = {VK_STRUCTURE_TYPE_DXIL_COUNTERS_FERRY};
        PFN_vkVoidFunction get = vkGetInstanceProcAddr(instance, "vkGetDxilCountersFERRY");
        ((PFN_vkGetDxilCountersFERRY)get)(device, &counters);
        printf("%d translated, %d from disk\n", (int)counters.translations, (int)counters.diskHits);
    }
#endif
    vkDestroyDevice(device, NULL);
    vkDestroyInstance(instance, NULL);
    return 0;
}
