/* Acts as an old capture layer does: it hides the extensions that it does not know, and fails with them. */
#include <string.h>
#include <vulkan/vk_layer.h>

static VkInstance instance;
static PFN_vkGetInstanceProcAddr next_instance;
static PFN_vkGetDeviceProcAddr next_device;

#define NEXT(name) ((PFN_##name)next_instance(instance, #name))

static VkResult create_instance(const VkInstanceCreateInfo *info, const VkAllocationCallbacks *allocator, VkInstance *out)
{
    VkLayerInstanceCreateInfo *link = (void *)info->pNext;
    while (link->sType != VK_STRUCTURE_TYPE_LOADER_INSTANCE_CREATE_INFO || link->function != VK_LAYER_LINK_INFO)
        link = (void *)link->pNext;
    next_instance = link->u.pLayerInfo->pfnNextGetInstanceProcAddr;
    link->u.pLayerInfo = link->u.pLayerInfo->pNext;
    VkResult result = ((PFN_vkCreateInstance)next_instance(NULL, "vkCreateInstance"))(info, allocator, out);
    instance = *out;
    return result;
}

static VkResult create_device(VkPhysicalDevice physical, const VkDeviceCreateInfo *info,
                              const VkAllocationCallbacks *allocator, VkDevice *out)
{
    VkLayerDeviceCreateInfo *link = (void *)info->pNext;
    while (link->sType != VK_STRUCTURE_TYPE_LOADER_DEVICE_CREATE_INFO || link->function != VK_LAYER_LINK_INFO)
        link = (void *)link->pNext;
    next_device = link->u.pLayerInfo->pfnNextGetDeviceProcAddr;
    link->u.pLayerInfo = link->u.pLayerInfo->pNext;
    return info->enabledExtensionCount ? VK_ERROR_INITIALIZATION_FAILED : NEXT(vkCreateDevice)(physical, info, allocator, out);
}

static VkResult list_extensions(VkPhysicalDevice physical, const char *layer, uint32_t *count, VkExtensionProperties *out)
{
    VkResult result = NEXT(vkEnumerateDeviceExtensionProperties)(physical, layer, count, out);
    for (uint32_t i = 0; out && i < *count; i++)
        if (strstr(out[i].extensionName, "FERRY"))
            out[i] = out[--*count];
    return result;
}

PFN_vkVoidFunction device_command(VkDevice device, const char *name)
{
    return next_device(device, name);
}

PFN_vkVoidFunction instance_command(VkInstance handle, const char *name)
{
    if (!strcmp(name, "vkCreateInstance"))
        return (PFN_vkVoidFunction)create_instance;
    if (!strcmp(name, "vkCreateDevice"))
        return (PFN_vkVoidFunction)create_device;
    if (!strcmp(name, "vkEnumerateDeviceExtensionProperties"))
        return (PFN_vkVoidFunction)list_extensions;
    return next_instance ? next_instance(handle, name) : NULL;
}
