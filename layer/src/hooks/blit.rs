//! Images and blits, on a device where the layer turned on `maintenance8`.

use ash::vk;

use super::dispatch::{on_device, try_on_device};
use crate::vulkan;

pub unsafe extern "system" fn create_image(
    handle: vk::Device,
    info: *const vk::ImageCreateInfo,
    allocator: *const vk::AllocationCallbacks,
    out: *mut vk::Image,
) -> vk::Result {
    // SAFETY: the device is alive, and `out` is read only after the driver has written it.
    unsafe {
        on_device(handle, |device| {
            let result = device.next.create_image()(handle, info, allocator, out);
            if let (vk::Result::SUCCESS, Some(blits)) = (result, &device.blits) {
                blits.add_image(*out, &*info);
            }
            result
        })
    }
}

pub unsafe extern "system" fn destroy_image(
    handle: vk::Device,
    image: vk::Image,
    allocator: *const vk::AllocationCallbacks,
) {
    // SAFETY: the device is alive, and no pending command uses an image that is being destroyed.
    unsafe {
        try_on_device(handle, |device| {
            // First, because another thread may get the same handle as soon as it is free.
            if let Some(blits) = &device.blits {
                blits.remove_image(image, || &device.bindings.device.next);
            }
            device.next.destroy_image()(handle, image, allocator);
        });
    }
}

pub unsafe extern "system" fn blit(
    commands: vk::CommandBuffer,
    source: vk::Image,
    source_layout: vk::ImageLayout,
    target: vk::Image,
    target_layout: vk::ImageLayout,
    count: u32,
    regions: *const vk::ImageBlit,
    filter: vk::Filter,
) {
    // SAFETY: the command buffer is recording, and `regions` leads to `count` valid items. Both
    // forms of the command have the same rules.
    unsafe {
        try_on_device(commands, |device| {
            let Some(blits) = device.blits.as_ref().filter(|it| it.mixes_types(source, target))
            else {
                let next = device.next.blit_image();
                return next(
                    commands,
                    source,
                    source_layout,
                    target,
                    target_layout,
                    count,
                    regions,
                    filter,
                );
            };
            let info = vk::BlitImageInfo2::default()
                .src_image(source)
                .src_image_layout(source_layout)
                .dst_image(target)
                .dst_image_layout(target_layout)
                .filter(filter);
            let regions = vulkan::slice(regions, count as usize).iter().map(|region| {
                vk::ImageBlit2::default()
                    .src_subresource(region.src_subresource)
                    .src_offsets(region.src_offsets)
                    .dst_subresource(region.dst_subresource)
                    .dst_offsets(region.dst_offsets)
            });
            let regions: Vec<_> = regions.collect();
            blits.record(&device.bindings.device.next, &device.reporter, commands, info, &regions);
        });
    }
}

pub unsafe extern "system" fn blit2(commands: vk::CommandBuffer, info: *const vk::BlitImageInfo2) {
    // SAFETY: the command buffer is recording, and `info` is valid with its regions.
    unsafe {
        try_on_device(commands, |device| {
            let (info, next) = (*info, &device.bindings.device.next);
            match &device.blits {
                Some(blits) if blits.mixes_types(info.src_image, info.dst_image) => {
                    let regions = vulkan::slice(info.p_regions, info.region_count as usize);
                    blits.record(next, &device.reporter, commands, info, regions);
                }
                _ => device.next.blit_image2()(commands, &info),
            }
        });
    }
}
