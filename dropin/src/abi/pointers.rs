//! What the caller's pointers become. A null one is an error that says which it was.

use std::ffi::{CStr, CString, c_char};
use std::marker::PhantomData;

use crate::log::{Result, bad_argument};

/// A place for a result, which may be null or uninitialised. In C it is a plain pointer.
#[repr(transparent)]
pub struct Out<'a, T>(*mut T, PhantomData<&'a mut T>);

impl<T> Out<'_, T> {
    pub const NULL: Self = Self(std::ptr::null_mut(), PhantomData);

    pub(crate) fn set(self, value: T) -> Result<()> {
        self.set_with(|| Ok(value))
    }

    /// Makes the value only if there is a place for it.
    pub(crate) fn set_with(self, make: impl FnOnce() -> Result<T>) -> Result<()> {
        if self.0.is_null() {
            return Err(bad_argument("the pointer for a result is null"));
        }
        let value = make()?;
        // SAFETY: it was made from a reference, or by a C caller under the API's contract.
        unsafe { self.0.write(value) };
        Ok(())
    }
}

impl<'a, T> From<&'a mut T> for Out<'a, T> {
    fn from(place: &'a mut T) -> Self {
        Self(place, PhantomData)
    }
}

/// A C string that may be null.
#[repr(transparent)]
#[derive(Clone, Copy)]
pub struct Text<'a>(*const c_char, PhantomData<&'a CStr>);

impl<'a> Text<'a> {
    pub const NULL: Self = Self(std::ptr::null(), PhantomData);

    pub(crate) fn optional(self) -> Option<std::borrow::Cow<'a, str>> {
        // SAFETY: it was made from a `CStr`, or by a C caller under the API's contract.
        (!self.0.is_null()).then(|| unsafe { CStr::from_ptr(self.0) }.to_string_lossy())
    }

    pub(crate) fn get(self) -> Result<std::borrow::Cow<'a, str>> {
        self.optional().ok_or_else(|| bad_argument("a name is null"))
    }
}

impl<'a> From<&'a CStr> for Text<'a> {
    fn from(text: &'a CStr) -> Self {
        Self(text.as_ptr(), PhantomData)
    }
}

pub(crate) fn object<T>(handle: Option<&T>) -> Result<&T> {
    handle.ok_or_else(|| bad_argument("a handle is null"))
}

pub(crate) fn object_mut<T>(handle: Option<&mut T>) -> Result<&mut T> {
    handle.ok_or_else(|| bad_argument("a handle is null"))
}

/// # Safety
/// `data` is null, or is valid for `count` values.
pub(crate) unsafe fn slice<'a, T>(data: *const T, count: usize) -> Result<&'a [T]> {
    match count {
        0 => Ok(&[]),
        _ if data.is_null() => Err(bad_argument(format!("an array of {count} is null"))),
        // SAFETY: the caller's promise.
        _ => Ok(unsafe { std::slice::from_raw_parts(data, count) }),
    }
}

pub(crate) fn c_string(text: &str) -> CString {
    CString::new(text.replace('\0', " ")).unwrap_or_default()
}
