//! `vkCreateShadersEXT`

use ash::vk;

use super::dispatch::on_device;
use crate::{shader_object, vulkan};

pub unsafe extern "system" fn create(
    handle: vk::Device,
    count: u32,
    infos: *const vk::ShaderCreateInfoEXT,
    allocator: *const vk::AllocationCallbacks,
    out: *mut vk::ShaderEXT,
) -> vk::Result {
    // SAFETY: the device is alive, and both arrays have `count` items. So have those that go down.
    unsafe {
        let infos = vulkan::slice(infos, count as usize);
        let out = vulkan::null_handles(out, infos.len());
        on_device(handle, |device| {
            shader_object::create_all(device, infos, out, |infos, out| {
                let next = device.next.create_shaders();
                next(handle, infos.len() as u32, infos.as_ptr(), allocator, out.as_mut_ptr())
            })
        })
    }
}
