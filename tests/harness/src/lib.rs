//! Runs shaders through the Vulkan loader, Ferry and a real driver. See `docs/testing.md`.
//!
//! [`gpu`] gives any test a device with Ferry loaded. A shader test goes from `file` (sections and
//! directives) and `spec` (the YAML) through `execute` (Vulkan) to `check`; [`suite`] drives that.

pub mod batch;
pub mod corpus;
pub mod dxbc;
pub mod dxc;
pub mod suite;

mod check;
mod execute;
mod file;
mod spec;

pub use ferry_example_common as gpu;
