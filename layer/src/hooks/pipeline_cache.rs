//! Pipeline caches. Only one thread at a time may use one that is externally synchronized.

use ash::vk;

use super::dispatch::{on_device, try_on_device};

pub unsafe extern "system" fn create(
    handle: vk::Device,
    info: *const vk::PipelineCacheCreateInfo,
    allocator: *const vk::AllocationCallbacks,
    out: *mut vk::PipelineCache,
) -> vk::Result {
    // SAFETY: the device is alive, `info` is valid, and `out` is read only after the driver has written it.
    unsafe {
        on_device(handle, |device| {
            let result = device.next.create_pipeline_cache()(handle, info, allocator, out);
            // A driver adds to a cache with the cache's own allocator.
            let is_tied = !allocator.is_null()
                || (*info).flags.contains(vk::PipelineCacheCreateFlags::EXTERNALLY_SYNCHRONIZED);
            if result == vk::Result::SUCCESS && is_tied {
                device.spreading.tied_caches.insert(*out);
            }
            result
        })
    }
}

pub unsafe extern "system" fn destroy(
    handle: vk::Device,
    cache: vk::PipelineCache,
    allocator: *const vk::AllocationCallbacks,
) {
    // SAFETY: the device is alive, and the application's arguments go down as they are.
    unsafe {
        try_on_device(handle, |device| {
            device.spreading.tied_caches.remove(&cache);
            device.next.destroy_pipeline_cache()(handle, cache, allocator);
        });
    }
}
