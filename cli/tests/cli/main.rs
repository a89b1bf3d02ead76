//! The `ferry` command as a user runs it, on the cache's test shaders.

mod bindings;
mod cache;
#[path = "../../../cache/tests/cache/khronos.rs"]
mod khronos;
mod linking;
mod reflect;
mod sandbox;
mod translate;
