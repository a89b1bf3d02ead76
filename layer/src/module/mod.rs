//! DXIL with the structures that were chained to it, and what stands for it until it is translated.

mod dxil;
mod identifiers;
pub mod libraries;
mod placeholder;
mod settings;

pub use dxil::{Dxil, is_direct3d};
pub use identifiers::{Identifiers, is_ferry_identifier};
pub use libraries::Libraries;
pub use placeholder::{SPIRV_MAGIC, placeholder};
pub use settings::{Overrides, Resolved, Settings};
