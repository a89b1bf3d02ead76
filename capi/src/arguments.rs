//! From a caller's pointers to checked values. Each must be null or as the header describes it.

use std::ffi::{CStr, c_char};
use std::path::Path;
use std::{mem, ptr, slice};

use crate::failure::{Result, bad_argument};
use crate::header::Structure;
use crate::platform;

/// No version of a structure will be larger, so a larger `size` was never set.
const MAX_SIZE: usize = 4096;

pub unsafe fn object<'a, T>(pointer: *const T, name: &str) -> Result<&'a T> {
    // SAFETY: the pointer is null or valid.
    unsafe { pointer.as_ref() }.ok_or_else(|| bad_argument(format!("{name} is null")))
}

pub unsafe fn array<'a, T>(first: *const T, count: usize, name: &str) -> Result<&'a [T]> {
    if count == 0 {
        return Ok(&[]);
    } else if count > isize::MAX as usize / size_of::<T>() {
        return Err(bad_argument(format!("{name} cannot have {count} items")));
    }
    // SAFETY: the pointer is null or has that many items.
    unsafe { object(first, name).map(|_| slice::from_raw_parts(first, count)) }
}

unsafe fn string<'a>(start: *const c_char, name: &str) -> Result<&'a CStr> {
    // SAFETY: the pointer is null or a C string.
    unsafe { object(start, name).map(|_| CStr::from_ptr(start)) }
}

pub unsafe fn text<'a>(start: *const c_char, name: &str) -> Result<&'a str> {
    // SAFETY: as for `string`.
    let string = unsafe { string(start, name) }?;
    string.to_str().map_err(|_| bad_argument(format!("{name} is not UTF-8")))
}

pub unsafe fn entry_point<'a>(name: *const c_char) -> Result<&'a str> {
    // SAFETY: as for `string`.
    if name.is_null() { Ok("main") } else { unsafe { text(name, "entry_point") } }
}

pub unsafe fn path<'a>(start: *const c_char, name: &str) -> Result<&'a Path> {
    // SAFETY: as for `string`.
    let path = platform::path(unsafe { string(start, name) }?);
    path.ok_or_else(|| bad_argument(format!("{name} is not UTF-8")))
}

/// The `size` that a structure starts with. `first_size` is that of its first version.
pub unsafe fn size<T: Structure>(given: *const T, first_size: usize, name: &str) -> Result<usize> {
    // SAFETY: the pointer is null, or its structure starts with a size.
    let size = *unsafe { object(given.cast::<usize>(), name) }?;
    if !(first_size..=MAX_SIZE).contains(&size) {
        return Err(bad_argument(format!(
            "{name}->size is {size}; set it to the sizeof of {name}'s type"
        )));
    }
    Ok(size)
}

/// Reads a structure of any version. An older one is filled up with zeros, and a newer one must
/// ask for nothing that this version lacks.
pub unsafe fn structure<T: Structure>(given: *const T, first_size: usize, name: &str) -> Result<T> {
    // SAFETY: the structure has as many bytes as it says, and zeros are a value of `T`.
    unsafe {
        let bytes = slice::from_raw_parts(given.cast::<u8>(), size(given, first_size, name)?);
        let (known, later) = bytes.split_at(bytes.len().min(size_of::<T>()));
        if later.iter().any(|&byte| byte != 0) {
            return Err(bad_argument(format!("{name} sets a member that needs a later libferry")));
        }
        let mut whole: T = mem::zeroed();
        ptr::copy_nonoverlapping(known.as_ptr(), ptr::from_mut(&mut whole).cast(), known.len());
        Ok(whole)
    }
}

/// Reads an array of structures of one version.
pub unsafe fn structures<T: Structure>(
    first: *const T,
    count: usize,
    first_size: usize,
    name: &str,
) -> Result<Vec<T>> {
    if count == 0 {
        return Ok(Vec::new());
    }
    // SAFETY: the array has that many items, each as large as the first says.
    unsafe {
        let stride = size(first, first_size, name)?;
        if stride % align_of::<T>() != 0 {
            return Err(bad_argument(format!("{name}->size is {stride}, which is no sizeof")));
        }
        let bytes = array(first.cast::<u8>(), count.saturating_mul(stride), name)?;
        let read = |item: &[u8]| match item.as_ptr().cast::<usize>().read() == stride {
            true => structure(item.as_ptr().cast(), first_size, name),
            false => Err(bad_argument(format!("the items of {name} differ in size"))),
        };
        bytes.chunks(stride).map(read).collect()
    }
}

/// The size of a structure's first version, by the member that it ended with.
macro_rules! size_through {
    ($structure:ty, $last:ident: $type:ty) => {
        std::mem::offset_of!($structure, $last) + size_of::<$type>()
    };
}
pub(crate) use size_through;

/// Gives a test for each flag, if all are among `known`.
pub fn flags(given: u32, known: &[u32]) -> Result<impl Fn(u32) -> bool + use<>> {
    match known.iter().fold(given, |rest, flag| rest & !flag) {
        0 => Ok(move |flag| given & flag != 0),
        unknown => Err(bad_argument(format!("the flags {unknown:#x} are unknown"))),
    }
}

pub fn nonzero<T: Default + PartialEq>(value: T) -> Option<T> {
    (value != T::default()).then_some(value)
}

#[test]
fn an_older_structure_is_filled_up_with_zeros() {
    use crate::types::FerryCacheInfo;
    let size = size_through!(FerryCacheInfo, disk_bytes: u64);
    let folder = ptr::null();
    let old = FerryCacheInfo { size, folder, disk_bytes: 5, memory_bytes: 6, flags: 7, threads: 8 };
    // SAFETY: the structure is larger than it says.
    let read = unsafe { structure(&old, size, "info") }.ok().unwrap();
    assert_eq!((read.disk_bytes, read.memory_bytes, read.threads), (5, 0, 0));
}
