//! The `ferry` command as a user runs it, on the cache's test shaders.

mod bindings;
mod cache;
mod disasm;
mod doctor;
mod dxbc;
mod files;
mod findings;
#[path = "../../../cache/tests/cache/full_disk.rs"]
mod full_disk;
mod inputs;
#[path = "../../../cache/tests/cache/khronos.rs"]
mod khronos;
mod linking;
mod manual;
mod names;
mod reflect;
mod sandbox;
mod translate;
mod variations;
