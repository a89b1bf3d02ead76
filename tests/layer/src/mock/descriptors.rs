//! The driver's samplers, set layouts, pools and pipeline layouts.

use ash::vk;

use super::objects::new_handle;
use super::seen::{find, slice};
use super::{driver, seen};

pub fn command(name: &[u8]) -> Option<*const ()> {
    Some(match name {
        b"vkCreateSampler"
        | b"vkCreateDescriptorSetLayout"
        | b"vkCreateDescriptorPool"
        | b"vkCreatePipelineLayout" => create as _,
        b"vkDestroySampler"
        | b"vkDestroyDescriptorSetLayout"
        | b"vkDestroyDescriptorPool"
        | b"vkDestroyPipelineLayout" => destroy as _,
        b"vkAllocateDescriptorSets" => allocate_set as _,
        b"vkGetDescriptorSetLayoutSupport" => get_support as _,
        _ => return None,
    })
}

extern "system" fn create(_: vk::Device, _: usize, allocator: usize, out: &mut u64) -> vk::Result {
    if seen().objects.len() >= driver().most_objects {
        return vk::Result::ERROR_OUT_OF_DEVICE_MEMORY;
    }
    *out = vk::Handle::as_raw(new_handle::<vk::Sampler>());
    seen().objects.insert(*out, allocator);
    vk::Result::SUCCESS
}

extern "system" fn destroy(_: vk::Device, object: u64, allocator: usize) {
    assert_eq!(seen().objects.remove(&object), Some(allocator));
}

extern "system" fn allocate_set(
    _: vk::Device,
    _: usize,
    out: &mut vk::DescriptorSet,
) -> vk::Result {
    *out = new_handle();
    vk::Result::SUCCESS
}

unsafe extern "system" fn get_support(
    _: vk::Device,
    info: &vk::DescriptorSetLayoutCreateInfo,
    out: &mut vk::DescriptorSetLayoutSupport,
) {
    unsafe {
        let lists = find::<vk::MutableDescriptorTypeCreateInfoEXT>(info.p_next)
            .map_or(&[][..], |it| {
                slice(it.p_mutable_descriptor_type_lists, it.mutable_descriptor_type_list_count)
            });
        let mut types =
            lists.iter().flat_map(|it| slice(it.p_descriptor_types, it.descriptor_type_count));
        out.supported = types.all(|kind| !driver().immutable_types.contains(kind)).into();
    }
}

/// Gives each type the same limit in a stage and in a set, whether or not it is updated after binding.
pub unsafe fn fill_limits(out: &mut vk::PhysicalDeviceProperties2) {
    let most = driver().most_descriptors;
    macro_rules! fill {
        ($limits:expr => $($field:ident)*) => {{ $($limits.$field = most;)* }};
    }
    let core = &mut out.properties.limits;
    fill!(core => max_per_stage_descriptor_samplers max_descriptor_set_samplers
        max_per_stage_descriptor_sampled_images max_descriptor_set_sampled_images
        max_per_stage_descriptor_storage_images max_descriptor_set_storage_images
        max_per_stage_descriptor_storage_buffers max_descriptor_set_storage_buffers
        max_per_stage_descriptor_uniform_buffers max_descriptor_set_uniform_buffers);
    core.max_per_stage_resources = u32::MAX;
    (core.max_push_constants_size, core.max_uniform_buffer_range) = (128, 65536);
    core.max_sampler_allocation_count = driver().most_samplers;
    core.min_storage_buffer_offset_alignment = 16;
    (core.max_sampler_anisotropy, core.max_sampler_lod_bias) = (8.0, 4.0);
    if let Some(it) = unsafe { find::<vk::PhysicalDeviceVulkan12Properties>(out.p_next) } {
        fill!(it => max_per_stage_descriptor_update_after_bind_samplers
            max_descriptor_set_update_after_bind_samplers
            max_per_stage_descriptor_update_after_bind_sampled_images
            max_descriptor_set_update_after_bind_sampled_images
            max_per_stage_descriptor_update_after_bind_storage_images
            max_descriptor_set_update_after_bind_storage_images
            max_per_stage_descriptor_update_after_bind_storage_buffers
            max_descriptor_set_update_after_bind_storage_buffers
            max_per_stage_descriptor_update_after_bind_uniform_buffers
            max_descriptor_set_update_after_bind_uniform_buffers);
        it.max_per_stage_update_after_bind_resources = u32::MAX;
    }
    if let Some(it) =
        unsafe { find::<vk::PhysicalDeviceAccelerationStructurePropertiesKHR>(out.p_next) }
    {
        fill!(it => max_per_stage_descriptor_update_after_bind_acceleration_structures
            max_descriptor_set_update_after_bind_acceleration_structures);
    }
}
