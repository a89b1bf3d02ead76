//! What the layer's tests share.

pub mod bindings;
pub mod create;
pub mod descriptor_heap;
pub mod mock;
pub mod process;
pub mod shaders;

#[path = "../../../layer/src/vulkan/additions.rs"]
pub mod additions;
