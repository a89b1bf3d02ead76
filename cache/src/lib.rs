//! Turns DXIL into validated SPIR-V, once: in parallel, and cached in memory and on disk.
//!
//! ```no_run
//! use ferry_cache::{Blob, Cache, Config, Request};
//! use ferry_translator::{Options, Target};
//!
//! let cache = Cache::new(Config::from_env());
//! let blob = Blob::new(&std::fs::read("blur.dxil")?)?;
//! let shader = cache.get(&Request::new(blob, "main", Options::default(), Target::default()))?;
//! println!("{} words of SPIR-V", shader.words.len());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A lookup has two levels. [`Request::lookup_key`] leads to variants, and a variant serves the request
//! if this translator made it and all that it read of the options and the target is the same. Memory is asked first, then
//! [`Pack`]s, then the [`DiskCache`]. `docs/cache.md` describes the stored formats.

#![deny(missing_docs)]

mod associations;
mod batch;
mod blob;
mod cache;
mod codec;
mod config;
mod counters;
mod disk;
mod dump;
mod engine;
mod environment;
mod error;
mod exit;
mod failures;
mod files;
mod hash;
mod libraries;
mod memory;
mod misses;
mod pack;
mod parses;
mod pdb;
mod platform;
mod pool;
mod replacement;
mod request;
mod single_flight;
mod stored;
mod validation;
mod write_queue;

pub use blob::Blob;
pub use cache::Cache;
pub use config::{Config, Validation, parse_size};
pub use counters::Counters;
pub use disk::{DiskCache, Usage};
pub use dump::read_dump;
pub use error::{Cause, Error, FileError};
pub use hash::Hash;
pub use libraries::LibrarySet;
pub use pack::{Pack, PackWriter};
pub use request::Request;
pub use stored::StoredModule;
pub use validation::{NoValidator, Validator};

/// What the layer, libferry and the command share. It is not part of the API, and can change.
#[doc(hidden)]
pub mod internal {
    pub use crate::cache::{has_workers, share_work};
    pub use crate::environment::{is_disabled, log_filter};
    pub use crate::files::{check_writable, write_output};
    pub use crate::request::varyings;
    pub use crate::validation::{HELPER_COMMAND, run_helper};
}

type Outcome = Result<std::sync::Arc<ferry_translator::Translation>, Error>;
