//! Notices Khronos' validation layer between the application and Ferry.

use std::ffi::{CStr, c_void};
use std::{mem, ptr};

pub const VALIDATION_IS_ABOVE: &str = "Khronos' validation layer is above Ferry, where it \
    reports DXIL as bad SPIR-V and drops Ferry's options; name VK_LAYER_FERRY_dxil before it";

/// Call this from a hook: the layers above are then its callers.
///
/// `vkEnumerateDeviceLayerProperties` would tell too, but only the application may call that.
pub fn validation_is_above() -> bool {
    let mut callers = [ptr::null_mut(); 64];
    // SAFETY: there is room for that many addresses.
    let count = unsafe { libc::backtrace(callers.as_mut_ptr(), callers.len() as i32) };
    let mut libraries = callers.into_iter().take(count as usize).filter_map(library_at);
    libraries.any(|path| path.contains("VkLayer_khronos_validation"))
}

fn library_at(address: *mut c_void) -> Option<String> {
    // SAFETY: `dladdr` takes any address, and its strings live while the library is loaded.
    unsafe {
        let mut found: libc::Dl_info = mem::zeroed();
        (libc::dladdr(address, &mut found) != 0 && !found.dli_fname.is_null())
            .then(|| CStr::from_ptr(found.dli_fname).to_string_lossy().into_owned())
    }
}
