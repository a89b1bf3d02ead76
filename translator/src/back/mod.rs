//! From a program at SPIR-V's level to its words.

pub(crate) mod spirv;
