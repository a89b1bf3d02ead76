//! Creating and destroying debug callbacks, which the layer keeps a list of.

use ash::vk;

use super::dispatch::{INSTANCES, contain};
use crate::loader::DispatchKey;
use crate::messengers::MessengerHandle;

macro_rules! messenger_hooks {
    ($($variant:ident($handle:ty, $info:ty) in $table:ident:
        $create:ident => $next_create:ident, $destroy:ident => $next_destroy:ident;)*) => {$(
        pub unsafe extern "system" fn $create(
            handle: vk::Instance,
            info: *const $info,
            allocator: *const vk::AllocationCallbacks,
            out: *mut $handle,
        ) -> vk::Result {
            // SAFETY: the instance is alive, and Vulkan keeps the callback of a valid create info
            // usable until its handle is destroyed.
            let work = || unsafe {
                let instance = INSTANCES.get(DispatchKey::of(handle))?;
                let result = (instance.$table.$next_create)(handle, info, allocator, out);
                if result == vk::Result::SUCCESS {
                    instance.messengers.add(MessengerHandle::$variant(*out), (&*info).into());
                }
                Some(result)
            };
            contain(work).flatten().unwrap_or(vk::Result::ERROR_UNKNOWN)
        }

        pub unsafe extern "system" fn $destroy(
            handle: vk::Instance,
            messenger: $handle,
            allocator: *const vk::AllocationCallbacks,
        ) {
            // SAFETY: the instance is alive, and the application's arguments go down as they are.
            contain(|| unsafe {
                let instance = INSTANCES.get(DispatchKey::of(handle))?;
                instance.messengers.remove(MessengerHandle::$variant(messenger));
                (instance.$table.$next_destroy)(handle, messenger, allocator);
                Some(())
            });
        }
    )*};
}

messenger_hooks! {
    Utils(vk::DebugUtilsMessengerEXT, vk::DebugUtilsMessengerCreateInfoEXT) in next_debug_utils:
        create => create_debug_utils_messenger_ext, destroy => destroy_debug_utils_messenger_ext;
    Report(vk::DebugReportCallbackEXT, vk::DebugReportCallbackCreateInfoEXT) in next_debug_report:
        create_report => create_debug_report_callback_ext,
        destroy_report => destroy_debug_report_callback_ext;
}
