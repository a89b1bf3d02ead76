//! Vulkan's conventions for passing data, and what `ash` lacks of it.

pub mod additions;
mod chain;

use std::ffi::{CStr, c_char};

use ash::vk;

pub use chain::Chain;

/// The array at `start`, which is empty if `start` is null.
pub unsafe fn slice<'a, T>(start: *const T, length: usize) -> &'a [T] {
    if start.is_null() || length == 0 {
        return &[];
    }
    // SAFETY: `start` is not null, and leads to `length` items that are valid for `'a`.
    unsafe { std::slice::from_raw_parts(start, length) }
}

/// The bytes of a module. They need not fill whole words.
pub unsafe fn code_of<'a>(info: &vk::ShaderModuleCreateInfo<'a>) -> &'a [u8] {
    // SAFETY: `codeSize` counts the bytes at `pCode`.
    unsafe { slice(info.p_code.cast(), info.code_size) }
}

/// Sets an output array to null handles, so that it is defined however the command ends.
pub unsafe fn null_handles<'a, T: Default>(start: *mut T, length: usize) -> &'a mut [T] {
    if start.is_null() {
        return &mut [];
    }
    // SAFETY: the application gave room for `length` handles.
    unsafe {
        (0..length).for_each(|index| start.add(index).write(T::default()));
        std::slice::from_raw_parts_mut(start, length)
    }
}

/// The string at `start`, or `None` if that is null.
pub unsafe fn text(start: *const c_char) -> Option<String> {
    // SAFETY: `start` is not null, and Vulkan's strings end in a null character.
    (!start.is_null()).then(|| unsafe { CStr::from_ptr(start) }.to_string_lossy().into_owned())
}

/// The strings of an array of names.
pub unsafe fn names<'a>(start: *const *const c_char, count: u32) -> Vec<&'a CStr> {
    // SAFETY: the array has `count` pointers, each to a string that ends in a null character.
    unsafe { slice(start, count as usize).iter().map(|&name| CStr::from_ptr(name)).collect() }
}

/// Answers a command that gives the count when `out` is null, and else as many items as fit.
pub unsafe fn enumerate<T: Copy>(items: &[T], count: *mut u32, out: *mut T) -> vk::Result {
    // SAFETY: `count` is valid, and says how much room there is at `out`.
    unsafe {
        if out.is_null() {
            count.write(items.len() as u32);
            return vk::Result::SUCCESS;
        }
        let fitting = items.len().min(*count as usize);
        out.copy_from_nonoverlapping(items.as_ptr(), fitting);
        count.write(fitting as u32);
        if fitting < items.len() { vk::Result::INCOMPLETE } else { vk::Result::SUCCESS }
    }
}

/// An array in one of the extension's structures, which no validation layer has checked.
pub unsafe fn array<'a, T>(start: *const T, count: usize, name: &str) -> Result<&'a [T], String> {
    if start.is_null() && count != 0 {
        return Err(format!("{name} is null, but its count is {count}"));
    }
    // SAFETY: `start` leads to `count` items, or `count` is 0.
    Ok(unsafe { slice(start, count) })
}

pub fn check_flags(given: vk::Flags, known: vk::Flags) -> Result<(), String> {
    match given & !known {
        0 => Ok(()),
        unknown => Err(format!("this version of Ferry does not know the flags {unknown:#x}")),
    }
}
