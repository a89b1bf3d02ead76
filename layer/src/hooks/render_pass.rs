//! Render passes. A pipeline's blend state may be read only if its subpass has colour attachments.

use ash::vk;

use super::dispatch::{on_device, try_on_device};
use crate::vulkan;

macro_rules! create_render_pass {
    ($($hook:ident: $info:ty => $next:ident;)*) => {$(
        pub unsafe extern "system" fn $hook(
            handle: vk::Device,
            info: *const $info,
            allocator: *const vk::AllocationCallbacks,
            out: *mut vk::RenderPass,
        ) -> vk::Result {
            // SAFETY: the device is alive, and each array of a valid create info has its count of
            // items. `out` is read only after the driver has written it.
            unsafe {
                on_device(handle, |device| {
                    let result = device.next.$next()(handle, info, allocator, out);
                    if result == vk::Result::SUCCESS {
                        let all = vulkan::slice((*info).p_subpasses, (*info).subpass_count as _);
                        let has_color = all.iter().map(|subpass| {
                            let count = subpass.color_attachment_count as usize;
                            let colors = vulkan::slice(subpass.p_color_attachments, count);
                            colors.iter().any(|color| color.attachment != vk::ATTACHMENT_UNUSED)
                        });
                        device.render_passes.insert(*out, has_color.collect());
                    }
                    result
                })
            }
        }
    )*};
}

create_render_pass! {
    create: vk::RenderPassCreateInfo => create_render_pass;
    create2: vk::RenderPassCreateInfo2 => create_render_pass2;
}

pub unsafe extern "system" fn destroy(
    handle: vk::Device,
    render_pass: vk::RenderPass,
    allocator: *const vk::AllocationCallbacks,
) {
    // SAFETY: the device is alive, and the application's arguments go down as they are.
    unsafe {
        try_on_device(handle, |device| {
            device.render_passes.remove(&render_pass);
            device.next.destroy_render_pass()(handle, render_pass, allocator);
        });
    }
}
