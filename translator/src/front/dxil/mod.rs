//! The front end for DXIL: LLVM 3.7 bitcode, with Direct3D's operations as calls.

pub(super) mod bitcode;
mod choices;
#[cfg(test)]
mod coverage;
pub(super) mod metadata;
mod module;
mod opcodes;
mod origins;
mod read;

pub(super) use module::{Module, fields};
pub(super) use origins::resolve_origins;
pub(super) use read::read;
