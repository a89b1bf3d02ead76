/* Has the layer prefetch each blob on the first device, and prints where it found them. */
#include <assert.h>
#include <stdio.h>
#include <vk_ferry_shader_dxil.h>

#define LOAD(name) ((PFN_##name)vkGetDeviceProcAddr(device, #name))

int main(int argc, char **argv) {
    VkApplicationInfo application = {VK_STRUCTURE_TYPE_APPLICATION_INFO, .apiVersion = VK_API_VERSION_1_3};
    VkInstanceCreateInfo instanceInfo = {VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, .pApplicationInfo = &application};
    VkInstance instance;
    VkPhysicalDevice physical;
    uint32_t count = 1;
    assert(vkCreateInstance(&instanceInfo, NULL, &instance) == VK_SUCCESS);
    assert(vkEnumeratePhysicalDevices(instance, &count, &physical) >= 0 && count == 1);

    VkDeviceDxilHeapCreateInfoFERRY heaps = {VK_STRUCTURE_TYPE_DEVICE_DXIL_HEAP_CREATE_INFO_FERRY, .bufferViewAlignment = 4};
    VkPhysicalDeviceVulkan12Features features = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES, &heaps,
                                                 .bufferDeviceAddress = VK_TRUE};
    const char *extension = VK_FERRY_SHADER_DXIL_EXTENSION_NAME;
    const float priority = 1;
    VkDeviceQueueCreateInfo queue = {VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, NULL, 0, 0, 1, &priority};
    /* RADV's null device has no queues. */
    vkGetPhysicalDeviceQueueFamilyProperties(physical, &count, NULL);
    VkDeviceCreateInfo info = {VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO, &features, 0, count > 0, &queue, 0, NULL, 1, &extension};
    VkDevice device;
    assert(vkCreateDevice(physical, &info, NULL, &device) == VK_SUCCESS);

    for (int i = 1; i < argc; i++) {
        static char code[1 << 20];
        FILE *file = fopen(argv[i], "rb");
        assert(file);
        VkDxilPrefetchInfoFERRY shader = {VK_STRUCTURE_TYPE_DXIL_PREFETCH_INFO_FERRY, .pCode = code};
        shader.codeSize = fread(code, 1, sizeof code, file);
        fclose(file);
        assert(LOAD(vkPrefetchDxilShadersFERRY)(device, 1, &shader) == VK_SUCCESS);
    }
    LOAD(vkWaitDxilIdleFERRY)(device);
    VkDxilCountersFERRY all = {VK_STRUCTURE_TYPE_DXIL_COUNTERS_FERRY};
    LOAD(vkGetDxilCountersFERRY)(device, &all);
    printf("%d hits, %d misses, %d failures\n", (int)all.packHits, (int)all.misses, (int)all.failures);
    vkDestroyDevice(device, NULL);
    vkDestroyInstance(instance, NULL);
    return 0;
}
