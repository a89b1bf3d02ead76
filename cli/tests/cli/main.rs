//! The `ferry` command as a user runs it, on the cache's test shaders.

mod cache;
#[path = "../../../cache/tests/cache/khronos.rs"]
mod khronos;
mod sandbox;
mod translate;
