//! The cache as its users see it.

use std::path::Path;
use std::sync::{Arc, OnceLock, mpsc};
use std::{fmt, thread};

use ferry_translator::Translation;

use crate::engine::Engine;
use crate::pack::PackSet;
use crate::{Config, Counters, Error, FileError, Outcome, Request, batch, platform, replacement};

/// Translates shaders, and keeps the results in memory and on disk.
///
/// Share one among all threads and devices of a process. It goes on working in a forked child.
///
/// Dropping it cancels prefetches and finishes the writes. Khronos' verdicts are left to a later
/// run, unless the program has no helper process for them: then it [flushes](Self::flush).
pub struct Cache(Option<Process>);

/// A forked child has none of its parent's threads, and perhaps locks that they held. It leaves
/// that engine alone and appends its own, so the last in this chain is the only one in use.
/// So does a process on Windows that is exiting.
struct Process {
    generation: u32,
    engine: Arc<Engine>,
    child: OnceLock<Box<Process>>,
}

impl Process {
    fn new(config: Config, packs: PackSet) -> Self {
        Self {
            generation: platform::generation(),
            engine: Engine::new(config, packs),
            child: OnceLock::new(),
        }
    }

    fn engine(&self) -> &Arc<Engine> {
        if self.child.get().is_none() && self.generation == platform::generation() {
            return &self.engine;
        }
        let Engine { config, packs, .. } = &*self.engine;
        self.child.get_or_init(|| Box::new(Self::new(config.clone(), packs.for_child()))).engine()
    }
}

impl Cache {
    /// Makes a cache. It starts no thread and opens no file until a request needs one.
    pub fn new(config: Config) -> Self {
        let packs = PackSet::new(config.packs.clone());
        Self(Some(Process::new(config, packs)))
    }

    fn engine(&self) -> &Arc<Engine> {
        self.0.as_ref().expect("only `drop` takes it").engine()
    }

    /// Finds or translates one shader, on the calling thread.
    ///
    /// Errors and the warnings of a translation are not logged: reporting them is up to the caller.
    pub fn get(&self, request: &Request) -> Result<Arc<Translation>, Error> {
        let engine = self.engine();
        deliver(engine, request, engine.get(request))
    }

    /// Gives one result for each request, in order. The calling thread and the workers share the
    /// work. Equal requests are translated once, and equal blobs are parsed once.
    pub fn get_all(&self, requests: &[Request]) -> Vec<Result<Arc<Translation>, Error>> {
        let engine = self.engine();
        let completed: Vec<_> = match engine.config.pdb_folders.is_empty() {
            true => Vec::new(),
            false => requests
                .iter()
                .map(|it| engine.with_lines(it).unwrap_or_else(|| it.clone()))
                .collect(),
        };
        let asked = if completed.is_empty() { requests } else { &completed };
        let outcomes = requests.iter().zip(batch::fetch_all(engine, asked));
        outcomes.map(|(request, outcome)| deliver(engine, request, outcome)).collect()
    }

    /// Looks in memory, packs and the disk cache, but neither translates nor waits for a
    /// translation. Follow a miss with [`prefetch`](Self::prefetch) to have the shader next time.
    pub fn lookup(&self, request: &Request) -> Option<Arc<Translation>> {
        self.try_get(request)?.ok()
    }

    /// Like [`lookup`](Self::lookup), but also gives the error of a prefetch that has failed.
    pub fn try_get(&self, request: &Request) -> Option<Result<Arc<Translation>, Error>> {
        let engine = self.engine();
        let completed = engine.with_lines(request);
        let request = completed.as_ref().unwrap_or(request);
        let hit = engine.find_in_memory(request).or_else(|| engine.load(request));
        let outcome = hit.map(Ok).or_else(|| engine.failures.find(request).map(Err))?;
        Some(deliver(engine, request, outcome))
    }

    /// Has a worker find or translate a shader. Whoever needs it sooner takes the job over.
    pub fn prefetch(&self, request: Request) {
        let engine = self.engine();
        engine.prefetch(engine.with_lines(&request).unwrap_or(request));
    }

    /// Forgets the prefetches that have not begun.
    pub fn cancel_prefetches(&self) {
        self.engine().prefetches.clear();
    }

    /// Serves shaders from a pack too. A pack from another translator version is an error.
    pub fn add_pack(&self, path: &Path) -> Result<(), FileError> {
        self.engine().packs.add(path)
    }

    /// What the cache has done so far.
    pub fn counters(&self) -> Counters {
        let engine = self.engine();
        Counters { memory_bytes: engine.memory.bytes(), ..*engine.counters.lock() }
    }

    /// Finishes all prefetches and writes, but does not wait for background validation.
    pub fn wait_until_stored(&self) {
        self.engine().wait_until_stored();
    }

    /// Finishes all prefetches, validation and writes, and joins the workers. The cache stays
    /// usable, by other threads meanwhile too, and starts workers again when it needs them.
    pub fn flush(&self) {
        self.engine().flush();
    }
}

/// False where `FERRY_THREADS` is 0.
pub fn has_workers(cache: &Cache) -> bool {
    cache.engine().config.threads > 0
}

/// Calls `work` once with each index below `count`, on this thread and on the cache's workers.
/// All calls have ended when it returns.
pub fn share_work(cache: &Cache, count: usize, work: impl Fn(usize) + Send + Sync + 'static) {
    batch::share(cache.engine(), count, work);
}

impl Drop for Cache {
    fn drop(&mut self) {
        let Some(process) = self.0.take() else { return };
        let Config { drop_timeout, threads, .. } = process.engine().config;
        let Some(timeout) = drop_timeout.filter(|_| threads > 0) else {
            return process.engine().close();
        };
        // Even freeing a full cache takes a while, so another thread does all of it.
        let (sender, closed) = mpsc::channel::<()>();
        let close = move || {
            process.engine().close();
            drop((process, sender));
        };
        let builder = thread::Builder::new().name("ferry-close".into());
        if let Ok(closer) = platform::without_signals(|| builder.spawn(close))
            && closed.recv_timeout(timeout) == Err(mpsc::RecvTimeoutError::Disconnected)
        {
            let _ = closer.join();
        }
    }
}

impl fmt::Debug for Cache {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Cache").field(&self.engine().config).finish()
    }
}

/// The debugging aids apply to hits and misses alike, on the way out.
fn deliver(engine: &Arc<Engine>, request: &Request, outcome: Outcome) -> Outcome {
    if let Some(dumps) = &engine.dumps {
        dumps.save_outcome(request, &outcome);
    }
    match &engine.config.replacement_folder {
        Some(folder) => replacement::apply(engine, folder, request, outcome),
        None => outcome,
    }
}
