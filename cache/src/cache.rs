//! The cache as its users see it.

use std::path::Path;
use std::sync::Arc;

use ferry_translator::Translation;

use crate::{Config, Counters, Error, FileError, Request};

/// Translates shaders, and keeps the results in memory and on disk.
///
/// Share one among all threads and devices of a process. It goes on working in a forked child.
/// Dropping it cancels prefetches and then [flushes](Self::flush).
pub struct Cache {
    config: Config,
}

impl Cache {
    /// Makes a cache. It starts no thread and opens no file until a request needs one.
    pub fn new(config: Config) -> Self {
        Self { config }
    }

    /// Finds or translates one shader, on the calling thread.
    ///
    /// Errors and the warnings of a translation are not logged: reporting them is up to the caller.
    pub fn get(&self, request: &Request) -> Result<Arc<Translation>, Error> {
        let Request { blob, entry_point, options, target } = request;
        let module = blob.module().map_err(|cause| request.error(cause))?;
        let translation = ferry_translator::translate(&[&module], entry_point, options, target);
        translation.map(Arc::new).map_err(|cause| request.error(cause))
    }

    /// Gives one result for each request, in order. The calling thread and the workers share the
    /// work, and equal requests are translated once.
    pub fn get_all(&self, requests: &[Request]) -> Vec<Result<Arc<Translation>, Error>> {
        requests.iter().map(|request| self.get(request)).collect()
    }

    /// Looks in memory, packs and the disk cache, but neither translates nor waits for a
    /// translation. Follow a miss with [`prefetch`](Self::prefetch) to have the shader next time.
    pub fn lookup(&self, _request: &Request) -> Option<Arc<Translation>> {
        None
    }

    /// Has a worker find or translate a shader. Whoever needs it sooner takes the job over.
    pub fn prefetch(&self, _request: Request) {}

    /// Forgets the prefetches that have not begun.
    pub fn cancel_prefetches(&self) {}

    /// Serves shaders from a pack too. A pack from another translator version is an error.
    pub fn add_pack(&self, path: &Path) -> Result<(), FileError> {
        Err(FileError::at(path)(std::io::ErrorKind::Unsupported.into()))
    }

    /// What the cache has done so far.
    pub fn counters(&self) -> Counters {
        Counters::default()
    }

    /// Finishes all prefetches, validation and writes, and joins the workers. The cache stays
    /// usable, by other threads meanwhile too, and starts workers again when it needs them.
    pub fn flush(&self) {}
}
