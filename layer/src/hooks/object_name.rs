//! `vkSetDebugUtilsObjectNameEXT`

use ash::vk;

use super::dispatch::{DEVICES, DeviceMode, contain};
use crate::loader::DispatchKey;
use crate::message::Object;

/// The loader takes this command from the instance's chain as it creates each device. So the hook
/// is handed out there too, but only in a process that has a device with the extension.
pub fn is_needed() -> bool {
    DEVICES.any(|entry| matches!(entry.mode, DeviceMode::Enabled(_)))
}

pub unsafe extern "system" fn set(
    handle: vk::Device,
    info: *const vk::DebugUtilsObjectNameInfoEXT,
) -> vk::Result {
    // SAFETY: the device is alive, and `info` is valid, with a name that is null or a string.
    let work = || unsafe {
        let entry = DEVICES.get(DispatchKey::of(handle))?;
        if let DeviceMode::Enabled(device) = &entry.mode {
            let (info, name) = (*info, (*info).object_name_as_c_str().map(Into::into));
            device.names.set(Object { kind: info.object_type, handle: info.object_handle, name });
        }
        Some((entry.instance.next_object_commands.set_debug_utils_object_name_ext)(handle, info))
    };
    contain(work).flatten().unwrap_or(vk::Result::ERROR_UNKNOWN)
}
