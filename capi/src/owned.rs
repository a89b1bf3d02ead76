//! Structures that the library returns, with the memory that they point to.

use std::any::Any;
use std::ffi::{CString, c_char};
use std::ptr;

/// C sees only `view`, which is first so that its address is that of the whole.
#[repr(C)]
pub struct Owned<View, Hidden = ()> {
    view: View,
    pub hidden: Hidden,
    arena: Arena,
}

impl<View, Hidden> Owned<View, Hidden> {
    pub fn new(hidden: Hidden, make_view: impl FnOnce(&Hidden, &mut Arena) -> View) -> Box<Self> {
        let mut arena = Arena::default();
        Box::new(Self { view: make_view(&hidden, &mut arena), hidden, arena })
    }
}

/// Keeps values at fixed addresses.
#[derive(Default)]
pub struct Arena(Vec<Box<dyn Any>>);

impl Arena {
    pub fn array<T: 'static>(&mut self, items: Vec<T>) -> *const T {
        let first = items.as_ptr();
        self.0.push(Box::new(items));
        first
    }

    pub fn one<T: 'static>(&mut self, item: T) -> *const T {
        self.array(vec![item])
    }

    pub fn optional<T: 'static>(&mut self, item: Option<T>) -> *const T {
        item.map_or(ptr::null(), |item| self.one(item))
    }

    pub fn text(&mut self, text: &str) -> *const c_char {
        self.array(c_string(text).into_bytes_with_nul()).cast()
    }

    pub fn optional_text(&mut self, text: Option<&str>) -> *const c_char {
        text.map_or(ptr::null(), |text| self.text(text))
    }

    pub fn texts(&mut self, texts: &[impl AsRef<str>]) -> *const *const c_char {
        let pointers = texts.iter().map(|text| self.text(text.as_ref())).collect();
        self.array(pointers)
    }

    pub fn list<From, To: 'static>(
        &mut self,
        items: impl IntoIterator<Item = From>,
        mut convert: impl FnMut(From, &mut Self) -> To,
    ) -> *const *const To {
        let pointer = |item| {
            let converted = convert(item, self);
            self.one(converted)
        };
        let pointers = items.into_iter().map(pointer).collect();
        self.array(pointers)
    }
}

/// A name from a blob can hold a null.
pub fn c_string(text: &str) -> CString {
    CString::new(text.replace('\0', "\\0")).unwrap_or_default()
}
