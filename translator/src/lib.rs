//! Translates DXIL, Direct3D 12's shader format, to SPIR-V for Vulkan.

#![forbid(unsafe_code)]
#![warn(missing_docs)]
#![allow(dead_code)]

mod codec;
mod container;
mod error;
mod facts;
mod feature;
mod options;
mod stage;
mod target;
mod translation;

pub use container::Summary;
pub use error::Error;
pub use feature::{Feature, Features};
pub use options::{Options, RegisterShifts, StreamOutputEntry, VertexInput};
pub use stage::Stage;
pub use target::{Limits, PipelineState, Stages, Target};
pub use translation::Translation;

/// A hash of the translator's source. Translations are interchangeable only where it is equal.
pub const FINGERPRINT: [u8; 32] = *include_bytes!(concat!(env!("OUT_DIR"), "/fingerprint"));

/// A parsed blob. It is immutable, so its entry points can be translated in parallel.
#[derive(Debug)]
pub struct Module {}

impl Module {
    /// The name and stage of each entry point.
    pub fn entry_points(&self) -> impl Iterator<Item = (&str, Stage)> {
        std::iter::empty()
    }
}

/// Checks a blob's container without reading its bitcode.
pub fn inspect(blob: &[u8]) -> Result<Summary, Error> {
    Ok(container::Container::read(blob)?.summary)
}

/// Reads a DXIL container or bare bitcode.
pub fn parse(blob: &[u8]) -> Result<Module, Error> {
    container::Container::read(blob)?;
    Err(Error::Unsupported("reading bitcode".into()))
}

/// Translates one entry point of `modules`.
///
/// Where there is only one entry point, `"main"` finds it too.
pub fn translate(
    _modules: &[&Module],
    _entry_point: &str,
    _options: &Options,
    _target: &Target,
) -> Result<Translation, Error> {
    Err(Error::Unsupported("translation".into()))
}
