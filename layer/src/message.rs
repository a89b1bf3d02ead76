//! A message, and the objects that it is about.

use std::ffi::CString;

use ash::vk::{self, Handle};
use dashmap::DashMap;

#[derive(Clone, Debug)]
pub struct Message {
    pub text: String,
    pub objects: Vec<Object>,
}

impl<T: Into<String>> From<T> for Message {
    fn from(text: T) -> Self {
        Self { text: text.into(), objects: Vec::new() }
    }
}

#[derive(Clone, Debug)]
pub struct Object {
    pub kind: vk::ObjectType,
    pub handle: u64,
    pub name: Option<CString>,
}

/// What `vkSetDebugUtilsObjectNameEXT` has called the objects that a message can be about.
#[derive(Default)]
pub struct ObjectNames(DashMap<(vk::ObjectType, u64), CString>);

impl ObjectNames {
    /// An empty name removes the one before.
    pub fn set(&self, Object { kind, handle, name }: Object) {
        if [vk::ObjectType::SHADER_MODULE, vk::ObjectType::PIPELINE_LAYOUT].contains(&kind) {
            match name.filter(|name| !name.is_empty()) {
                Some(name) => _ = self.0.insert((kind, handle), name),
                None => _ = self.0.remove(&(kind, handle)),
            }
        }
    }

    pub fn forget<H: Handle>(&self, handle: H) {
        self.0.remove(&(H::TYPE, handle.as_raw()));
    }

    /// `None` for a null handle.
    pub fn object<H: Handle>(&self, handle: H) -> Option<Object> {
        let (kind, handle) = (H::TYPE, handle.as_raw());
        let name = self.0.get(&(kind, handle)).map(|name| name.clone());
        (handle != 0).then_some(Object { kind, handle, name })
    }
}
