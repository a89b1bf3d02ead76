//! The translator's reflection as the extension's structures.

mod module;
mod shader;

use std::ffi::c_void;

use dashmap::DashMap;
use ferry_interop::Arena;

pub use module::describe_module;
pub use shader::describe_shader;

/// The reflections that the application has not freed, by their addresses.
#[derive(Default)]
pub struct Reflections(DashMap<usize, Arena>);

impl Reflections {
    pub fn keep<T: Copy + 'static>(&self, describe: impl FnOnce(&mut Arena) -> T) -> *const T {
        let mut arena = Arena::default();
        let root = describe(&mut arena);
        let root = arena.optional(Some(root));
        self.0.insert(root.addr(), arena);
        root
    }

    pub fn free(&self, root: *const c_void) {
        self.0.remove(&root.addr());
    }
}
