//! What a hook can learn from the functions on its stack.

use std::ffi::c_void;
use std::ptr;

use crate::platform;

pub const VALIDATION_IS_ABOVE: &str = "Khronos' validation layer is above Ferry, where it \
    reports DXIL as bad SPIR-V and drops Ferry's options; name VK_LAYER_FERRY_dxil before it";

/// Call this from a hook: the layers above are then its callers.
///
/// `vkEnumerateDeviceLayerProperties` would tell too, but only the application may call that.
pub fn validation_is_above() -> bool {
    let mut libraries = callers().filter_map(platform::library_at);
    libraries.any(|path| path.contains("VkLayer_khronos_validation"))
}

/// Whether the loader's `vkCreateDevice` is running on this thread.
pub fn include_create_device() -> bool {
    callers().any(|address| platform::is_in_export(address, c"vkCreateDevice"))
}

fn callers() -> impl Iterator<Item = *const c_void> {
    let mut callers = [ptr::null_mut(); 64];
    let count = platform::backtrace(&mut callers);
    callers.into_iter().take(count).map(<*mut c_void>::cast_const)
}
