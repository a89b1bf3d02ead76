//! dxil-spirv's C API, version 2.72.1, over Ferry's translator. `docs/drop-in.md` is its manual.
//!
//! # Safety
//! Every function has the contract of that API's header: a handle is null or is one that was
//! created and not yet freed, a pointer is null or is valid for what the function reads or writes,
//! and a converter does not outlive its blobs.

#![allow(clippy::missing_safety_doc, reason = "one contract covers all functions")]

#[macro_use]
pub mod abi;
pub mod blob;
pub mod converter;
pub mod local_root;
pub mod log;
pub mod nodes;
pub mod notes;
pub mod options;
#[macro_use]
pub mod remap;
pub mod results;
pub mod stage_io;
pub mod subobjects;

/// The version of the API, which is not Ferry's own.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dxil_spv_get_version(
    major: abi::Out<u32>,
    minor: abi::Out<u32>,
    patch: abi::Out<u32>,
) {
    log::guard(|| {
        major.set(abi::API_VERSION_MAJOR)?;
        minor.set(abi::API_VERSION_MINOR)?;
        patch.set(abi::API_VERSION_PATCH)
    });
}

// Each object owns its memory, and gives it back when it is freed. So there is no context to keep.

#[unsafe(no_mangle)]
pub extern "C" fn dxil_spv_begin_thread_allocator_context() {}

#[unsafe(no_mangle)]
pub extern "C" fn dxil_spv_end_thread_allocator_context() {}

#[unsafe(no_mangle)]
pub extern "C" fn dxil_spv_reset_thread_allocator_context() {}
