//! Runs shaders through the Vulkan loader, Ferry and a real driver.

pub mod batch;
pub mod corpus;
pub mod gpu;
