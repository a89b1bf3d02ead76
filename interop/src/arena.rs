//! Memory for C structures that point to each other.

use std::any::Any;
use std::ffi::{CString, c_char};
use std::ptr;

/// Everything in it stays at its address until it is dropped.
#[derive(Default)]
pub struct Arena(Vec<Box<dyn Any>>);

// SAFETY: it holds numbers, and pointers into itself that only the application follows.
unsafe impl Send for Arena {}
// SAFETY: as above.
unsafe impl Sync for Arena {}

impl Arena {
    /// The count and the start, which is null if there are no items.
    pub fn array<T: Copy + 'static>(&mut self, items: Vec<T>) -> (u32, *const T) {
        if items.is_empty() {
            return (0, ptr::null());
        }
        let array = (items.len() as u32, items.as_ptr());
        self.0.push(Box::new(items));
        array
    }

    /// An array of what `convert` makes of each item.
    pub fn list<S, T: Copy + 'static>(
        &mut self,
        items: impl IntoIterator<Item = S>,
        mut convert: impl FnMut(&mut Self, S) -> T,
    ) -> (u32, *const T) {
        let converted = items.into_iter().map(|item| convert(self, item)).collect();
        self.array(converted)
    }

    /// An array of pointers to what `convert` makes of each item.
    pub fn pointers<S, T: Copy + 'static>(
        &mut self,
        items: impl IntoIterator<Item = S>,
        convert: impl FnMut(&mut Self, S) -> T,
    ) -> *const *const T {
        let (count, first) = self.list(items, convert);
        self.list(0..count as usize, |_, index| first.wrapping_add(index)).1
    }

    /// Null for `None`.
    pub fn optional<T: Copy + 'static>(&mut self, item: Option<T>) -> *const T {
        self.array(Vec::from_iter(item)).1
    }

    /// Null for `None`.
    pub fn text<'a>(&mut self, text: impl Into<Option<&'a str>>) -> *const c_char {
        let bytes = text.into().map(|text| c_string(text).into_bytes_with_nul());
        self.array(bytes.unwrap_or_default()).1.cast()
    }

    pub fn texts<S: AsRef<str>>(
        &mut self,
        texts: impl IntoIterator<Item = S>,
    ) -> (u32, *const *const c_char) {
        self.list(texts, |arena, text| arena.text(text.as_ref()))
    }
}

/// A name from a blob can hold a null.
pub fn c_string(text: &str) -> CString {
    CString::new(text.replace('\0', "\\0")).unwrap_or_default()
}
