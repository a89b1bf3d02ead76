//! Why a shader or a file could not be used.

use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};
use std::{fmt, io};

use crate::Hash;

/// A shader that failed. It prints as one message: `shader 3fa9c2d07b1e4455 "CSMain": the cause`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Error {
    /// The hash of the blob.
    pub shader: Hash,
    /// The entry point that was asked for, unless the blob failed before one was.
    pub entry_point: Option<String>,
    /// What went wrong.
    pub cause: Cause,
    /// Boxed, since every result has room for an error.
    pub(crate) names: Box<Names>,
}

/// What the blob says of itself.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Names {
    /// The entry point that `"main"` stands for.
    pub entry_point: Option<String>,
    pub pdb: Option<String>,
}

impl Error {
    pub(crate) fn new(shader: Hash, entry_point: Option<String>, cause: Cause) -> Self {
        Self { shader, entry_point, cause, names: Box::default() }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "shader {}", self.shader.short())?;
        if let Some(name) = self.names.entry_point.as_ref().or(self.entry_point.as_ref()) {
            write!(f, " {name:?}")?;
        }
        if let Some(name) = &self.names.pdb {
            write!(f, " (PDB \"{name}\")")?;
        }
        write!(f, ": {}", self.cause)
    }
}

impl std::error::Error for Error {}

/// What went wrong with a shader.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Cause {
    /// The translator refused it.
    #[error(transparent)]
    Translator(#[from] ferry_translator::Error),
    /// Khronos' validator refused the translation, with this message.
    #[error("Khronos' validator refused Ferry's output; please report this shader: {0}")]
    Validator(String),
    /// The module that was to replace it cannot be used.
    #[error("bad replacement: {0}")]
    Replacement(String),
    /// Ferry panicked, with this message. Other shaders are unaffected.
    #[error("Ferry panicked ({0}); please report this shader")]
    Panic(String),
}

/// Runs `work`, and turns its panic into a [`Cause`].
pub(crate) fn contain_panic<T>(work: impl FnOnce() -> Result<T, Cause>) -> Result<T, Cause> {
    panic::catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|payload| {
        Err(Cause::Panic(ferry_translator::internal::panic_message(&*payload).into()))
    })
}

/// A pack, a dump or a cache folder that could not be read or written.
#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", path.display())]
#[non_exhaustive]
pub struct FileError {
    /// The file or folder.
    pub path: PathBuf,
    /// What went wrong. Faults in a file's contents have the kind [`io::ErrorKind::InvalidData`].
    pub cause: io::Error,
}

impl FileError {
    /// For `map_err`: adds the path to an I/O error.
    pub(crate) fn at(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self { path: path.to_owned(), cause }
    }
}
