//! Turns DXIL into validated SPIR-V, once: in parallel, and cached in memory and on disk.

#![warn(missing_docs)]
#![allow(dead_code)]

mod blob;
mod cache;
mod config;
mod counters;
mod error;
mod hash;
mod request;
mod validator;

pub use blob::Blob;
pub use cache::Cache;
pub use config::{Config, Validation, parse_size};
pub use counters::Counters;
pub use error::{Cause, Error, FileError};
pub use hash::Hash;
pub use request::Request;
pub use validator::{NoValidator, Validator};
