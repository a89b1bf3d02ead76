//! The path of one request: memory, packs, disk, translator, and then validator and disk again.

use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use dashmap::DashSet;
use ferry_translator::Translation;
use parking_lot::Mutex;

use crate::backlog::Backlog;
use crate::dump::Dumps;
use crate::flights::Flights;
use crate::memory::{self, Memory};
use crate::pack::Shelf;
use crate::pool::{Pool, Priority};
use crate::request::Identity;
use crate::{
    Cause, Config, Counters, DiskCache, Hash, Outcome, Request, StoredModule, Validation,
    Validator, exit,
};

/// How many bytes may wait for the disk before the threads that translate must write too.
const MAX_BACKLOG: u64 = 64 << 20;
/// How long the disk is left alone after a write has failed.
const WRITE_PAUSE: Duration = Duration::from_secs(60);

/// All that one process's threads share.
pub(crate) struct Engine {
    pub config: Config,
    pub counters: Mutex<Counters>,
    pub memory: Memory,
    pub packs: Shelf,
    pub pool: Arc<Pool>,
    pub dumps: Option<Dumps>,
    /// The prefetches that are queued and still wanted.
    pub prefetches: DashSet<Identity>,
    flights: Flights,
    disk: Option<DiskCache>,
    backlog: Mutex<Backlog>,
    write_failed_at: Mutex<Option<Instant>>,
    validator: OnceLock<Option<Validator>>,
}

impl Engine {
    pub fn new(config: Config, packs: Shelf) -> Arc<Self> {
        Arc::new(Self {
            counters: Mutex::default(),
            memory: Memory::new(config.memory_limit),
            packs,
            pool: Pool::new(config.threads),
            dumps: config.dump_folder.clone().map(Dumps::new),
            prefetches: DashSet::new(),
            flights: Flights::default(),
            disk: config.folder.as_deref().filter(|_| config.disk_limit > 0).map(DiskCache::new),
            backlog: Mutex::default(),
            write_failed_at: Mutex::default(),
            validator: OnceLock::new(),
            config,
        })
    }

    /// Looks in memory.
    pub fn recall(&self, request: &Request) -> Option<Arc<Translation>> {
        let hit = self.memory.find(request.key(), request)?;
        self.counters.lock().memory_hits += 1;
        Some(hit)
    }

    /// Loads or translates what memory lacked a moment ago. Never panics.
    pub fn fetch(self: &Arc<Self>, request: &Request) -> Outcome {
        let identity = request.identity();
        self.prefetches.remove(&identity);
        let (outcome, was_shared) = self.flights.share(identity, request, || {
            let stored = self.recall(request).or_else(|| self.load(request));
            stored.map_or_else(|| self.translate(request), Ok)
        });
        self.counters.lock().memory_hits += u64::from(was_shared);
        outcome
    }

    pub fn prefetch(self: &Arc<Self>, request: Request) {
        let identity = request.identity();
        if self.memory.find(identity.key, &request).is_none()
            && self.prefetches.insert(identity.clone())
        {
            let engine = self.clone();
            self.pool.submit(Priority::Prefetch, move || {
                if engine.prefetches.remove(&identity).is_some()
                    && let Err(error) = engine.fetch(&request)
                {
                    tracing::debug!("a prefetch failed: {error}");
                }
            });
        }
    }

    /// Looks in packs and on disk.
    pub fn load(self: &Arc<Self>, request: &Request) -> Option<Arc<Translation>> {
        let (key, start) = (request.key(), Instant::now());
        let packed = self.packs.find(key, request);
        let is_packed = packed.is_some();
        let found = packed.or_else(|| self.load_from_disk(key, request));
        let load_time = start.elapsed();

        let found = found.filter(|(translation, validated)| {
            *validated
                || self.config.validation != Validation::Full
                || self.validate(translation).is_ok()
        });
        let mut counters = self.counters.lock();
        counters.load_time += load_time;
        match found {
            Some(_) if is_packed => counters.pack_hits += 1,
            Some(_) => counters.disk_hits += 1,
            None => counters.misses += 1,
        }
        drop(counters);
        found.map(|(translation, _)| self.remember(key, translation))
    }

    fn load_from_disk(&self, key: Hash, request: &Request) -> Option<(Translation, bool)> {
        let disk = self.disk.as_ref()?;
        let (variants, is_touch_due) = disk.load(key);
        if is_touch_due {
            let disk = disk.clone();
            self.pool.submit(Priority::Upkeep, move || disk.touch(key));
        }
        variants.into_iter().find_map(|variant| variant.serve(request))
    }

    fn remember(self: &Arc<Self>, key: Hash, translation: Translation) -> Arc<Translation> {
        let translation = Arc::new(translation);
        if self.memory.insert(key, &translation) {
            let engine = self.clone();
            self.pool.submit(Priority::Urgent, move || engine.memory.trim());
        }
        translation
    }

    fn translate(self: &Arc<Self>, request: &Request) -> Result<Arc<Translation>, Cause> {
        // Dumped first, so that even a crash leaves the means to reproduce it.
        self.dumps.iter().for_each(|dumps| dumps.save_request(request));
        let start = Instant::now();
        let translation = request.translate();
        let mut counters = self.counters.lock();
        counters.translations += 1;
        counters.translation_time += start.elapsed();
        counters.failures += u64::from(translation.is_err());
        drop(counters);

        let translation = translation?;
        let validated =
            self.config.validation == Validation::Full && self.gate(request, &translation)?;
        let translation = self.remember(request.key(), translation);
        if self.disk.is_some() {
            self.queue_write(request.clone(), translation.clone(), validated);
        }
        Ok(translation)
    }

    fn queue_write(self: &Arc<Self>, request: Request, shader: Arc<Translation>, validated: bool) {
        let size = memory::size_of(&shader);
        let backlog = self.backlog.lock().add(&request, size);
        let engine = self.clone();
        let job = move || {
            engine.backlog.lock().remove(&request, size);
            match if validated { Ok(true) } else { engine.gate(&request, &shader) } {
                Ok(validated) => engine.write(StoredModule::new(&request, &shader, validated)),
                // The caller has the module already, so the log is the only one to tell.
                Err(cause) => tracing::error!("{}", request.error(cause)),
            }
        };
        if backlog > MAX_BACKLOG { job() } else { self.pool.submit(Priority::Upkeep, job) }
    }

    fn write(&self, module: StoredModule) {
        let is_paused = self.write_failed_at.lock().is_some_and(|at| at.elapsed() < WRITE_PAUSE);
        let Some(disk) = self.disk.as_ref().filter(|_| !is_paused) else { return };
        match disk.store(module, self.config.disk_limit) {
            Ok(Some(evicted)) => {
                let mut counters = self.counters.lock();
                counters.disk_writes += 1;
                counters.disk_evictions += evicted.files;
            }
            Ok(None) => tracing::debug!("a module is too large for the disk cache"),
            Err(error) => {
                if self.write_failed_at.lock().replace(Instant::now()).is_none() {
                    tracing::warn!("cannot write to {error}; new shaders stay in memory only");
                }
            }
        }
    }

    /// Validates a fresh translation, and counts and dumps a refusal.
    fn gate(&self, request: &Request, translation: &Translation) -> Result<bool, Cause> {
        self.validate(translation).map_err(Cause::Validator).inspect_err(|cause| {
            self.counters.lock().failures += 1;
            if let Some(dumps) = &self.dumps {
                dumps.save_refusal(request, translation, &request.error(cause.clone()));
            }
        })
    }

    /// Runs Khronos' validator. `Ok(false)` if it is switched off or cannot be had.
    pub fn validate(&self, translation: &Translation) -> Result<bool, String> {
        let Some(validator) = self.validator() else { return Ok(false) };
        let start = Instant::now();
        let verdict =
            exit::unless_begun(|| validator.validate(&translation.words, translation.features));
        self.counters.lock().validation_time += start.elapsed();
        verdict.transpose().map(|passed| passed.is_some())
    }

    fn validator(&self) -> Option<&Validator> {
        let load = || {
            let warn = |why: &_| tracing::warn!("{why}; only Ferry's built-in checks run");
            Validator::load().inspect(exit::watch).inspect_err(warn).ok()
        };
        let is_wanted = self.config.validation != Validation::BuiltIn;
        self.validator.get_or_init(|| is_wanted.then(load)?).as_ref()
    }
}
