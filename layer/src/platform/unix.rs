//! Linux.

use std::ffi::{CStr, OsStr, c_char, c_void};
use std::mem;
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;

/// The link option `nodelete` has seen to it.
pub fn stay_loaded() {}

pub fn path(text: &CStr) -> PathBuf {
    OsStr::from_bytes(text.to_bytes()).into()
}

/// Writes the return addresses on this thread's stack, and gives their number.
pub fn backtrace(callers: &mut [*mut c_void]) -> usize {
    // SAFETY: there is room for that many addresses.
    unsafe { libc::backtrace(callers.as_mut_ptr(), callers.len() as i32) as usize }
}

pub fn library_at(address: *const c_void) -> Option<String> {
    locate(address, |found| found.dli_fname, |path| path.to_string_lossy().into_owned())
}

/// Whether the address lies in a function that some library exports under this name.
pub fn is_in_export(address: *const c_void, name: &CStr) -> bool {
    locate(address, |found| found.dli_sname, |symbol| symbol == name).unwrap_or(false)
}

fn locate<R>(
    address: *const c_void,
    member: impl FnOnce(&libc::Dl_info) -> *const c_char,
    read: impl FnOnce(&CStr) -> R,
) -> Option<R> {
    // SAFETY: `dladdr` takes any address, and its strings live while the library is loaded.
    unsafe {
        let mut found: libc::Dl_info = mem::zeroed();
        let text = (libc::dladdr(address, &mut found) != 0).then(|| member(&found))?;
        (!text.is_null()).then(|| read(CStr::from_ptr(text)))
    }
}
