//! Windows.

use std::ffi::{CStr, c_void};
use std::path::PathBuf;
use std::ptr;

use windows_sys::Win32::Foundation::HMODULE;
use windows_sys::Win32::System::Diagnostics::Debug::RtlCaptureStackBackTrace;
use windows_sys::Win32::System::LibraryLoader::{
    GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS as FROM_ADDRESS, GET_MODULE_HANDLE_EX_FLAG_PIN as PIN,
    GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT as UNCOUNTED, GetModuleFileNameW,
    GetModuleHandleExW,
};

/// The loader frees the library with each instance, while another's workers may need its code.
pub fn stay_loaded() {
    module_at(stay_loaded as *const c_void, PIN);
}

/// Vulkan's strings are UTF-8.
pub fn path(text: &CStr) -> PathBuf {
    text.to_string_lossy().into_owned().into()
}

/// Writes the return addresses on this thread's stack, and gives their number.
pub fn backtrace(callers: &mut [*mut c_void]) -> usize {
    let (room, first) = (callers.len() as u32, callers.as_mut_ptr());
    // SAFETY: there is room for that many addresses.
    unsafe { RtlCaptureStackBackTrace(0, room, first, ptr::null_mut()) }.into()
}

pub fn library_at(address: *const c_void) -> Option<String> {
    let (module, mut path) = (module_at(address, UNCOUNTED)?, [0; 1024]);
    // SAFETY: `path` has that much room.
    let length = unsafe { GetModuleFileNameW(module, path.as_mut_ptr(), path.len() as u32) };
    Some(String::from_utf16_lossy(&path[..length as usize]))
}

/// Whether the address lies in a function that some library exports under this name.
#[cfg(target_arch = "x86_64")]
pub fn is_in_export(address: *const c_void, name: &CStr) -> bool {
    use windows_sys::Win32::System::Diagnostics::Debug::RtlLookupFunctionEntry;
    use windows_sys::Win32::System::LibraryLoader::GetProcAddress;
    let Some(module) = module_at(address, UNCOUNTED) else { return false };
    let mut base = 0;
    // SAFETY: the name is a string, any address may be looked up, and a module stays loaded, with
    // its table of functions, while it is on this thread's stack.
    let (export, function) = unsafe {
        let function = RtlLookupFunctionEntry(address as u64, &mut base, ptr::null_mut());
        (GetProcAddress(module, name.as_ptr().cast()), function.as_ref())
    };
    let start = function.map(|it| base as usize + it.BeginAddress as usize);
    export.is_some_and(|export| Some(export as usize) == start)
}

#[cfg(not(target_arch = "x86_64"))]
pub fn is_in_export(_: *const c_void, _: &CStr) -> bool {
    false
}

fn module_at(address: *const c_void, flags: u32) -> Option<HMODULE> {
    let mut module = ptr::null_mut();
    // SAFETY: with this flag, the function takes any address.
    let is_found = unsafe { GetModuleHandleExW(FROM_ADDRESS | flags, address.cast(), &mut module) };
    (is_found != 0).then_some(module)
}
