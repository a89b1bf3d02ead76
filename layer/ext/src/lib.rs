//! Bindings for `VK_FERRY_shader_dxil`, in the style of [`ash`].
//!
//! Enable [`NAME`] on a device, and DXIL goes wherever Vulkan takes SPIR-V. The structures here
//! are optional, and their [`Default`] asks for nothing. `docs/extension.md` is the specification,
//! and `include/vk_ferry_shader_dxil.h` is generated from these declarations for C.
//!
//! ```
//! use ash::vk;
//! use ferry_ext::{ShaderDxilCreateFlags, ShaderDxilCreateInfo};
//!
//! # let blob = *b"DXBC";
//! let words = ferry_ext::code_words(&blob);
//! let mut options = ShaderDxilCreateInfo::default().flags(ShaderDxilCreateFlags::FLIP_Y);
//! let info = vk::ShaderModuleCreateInfo::default().code(&words).push_next(&mut options);
//! ```

#![deny(missing_docs)]

#[macro_use]
mod macros;

mod binding_map;
mod commands;
mod direct3d;
mod enums;
mod heaps;
mod libraries;
mod options;
mod reflection;
mod root_signature;
mod structs;

use std::ffi::CStr;

pub use binding_map::*;
pub use commands::*;
pub use direct3d::*;
pub use enums::*;
pub use heaps::*;
pub use libraries::*;
pub use options::*;
pub use reflection::*;
pub use root_signature::*;
pub use structs::*;

/// The name of the device extension.
pub const NAME: &CStr = c"VK_FERRY_shader_dxil";
/// The revision of the extension that these bindings describe.
pub const SPEC_VERSION: u32 = 4;
/// The name of the layer that offers the extension.
pub const LAYER_NAME: &CStr = c"VK_LAYER_FERRY_dxil";

/// Copies a blob into the aligned words that `vk::ShaderModuleCreateInfo::code` takes.
pub fn code_words(blob: &[u8]) -> Vec<u32> {
    let word = |bytes: &[u8]| {
        let mut padded = [0; 4];
        padded[..bytes.len()].copy_from_slice(bytes);
        u32::from_ne_bytes(padded)
    };
    blob.chunks(4).map(word).collect()
}
