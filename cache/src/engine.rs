//! The path of one request: memory, packs, disk, translator, and then the queue of writes.

use std::sync::Arc;
use std::time::Instant;

use dashmap::DashSet;
use ferry_translator::Translation;
use parking_lot::Mutex;

use crate::dump::Dumps;
use crate::failures::Failures;
use crate::memory::Memory;
use crate::misses;
use crate::pack::PackSet;
use crate::pool::{Pool, Priority};
use crate::request::Identity;
use crate::single_flight::SingleFlight;
use crate::validation::{Background, Foreground, Launcher, Waiter};
use crate::write_queue::WriteQueue;
use crate::{Cause, Config, Counters, DiskCache, Hash, Outcome, Request, StoredModule, Validation};

/// All that one process's threads share.
pub(crate) struct Engine {
    pub config: Config,
    pub counters: Arc<Mutex<Counters>>,
    pub memory: Memory,
    pub packs: PackSet,
    pub pool: Arc<Pool>,
    pub dumps: Option<Arc<Dumps>>,
    /// The prefetches that are queued and still wanted.
    pub prefetches: DashSet<Identity>,
    pub failures: Failures,
    pub validator: Arc<Foreground>,
    in_flight: SingleFlight,
    writes: Option<Arc<WriteQueue>>,
    background: Option<Arc<Background>>,
}

impl Engine {
    pub fn new(config: Config, packs: PackSet) -> Arc<Self> {
        let counters = Arc::<Mutex<Counters>>::default();
        let dumps = config.dump_folder.clone().map(Dumps::new).map(Arc::new);
        let disk = config.folder.as_deref().filter(|_| config.disk_limit > 0).map(DiskCache::new);
        let writes = disk.map(|disk| WriteQueue::new(disk, &config, counters.clone()));
        let validates = config.validation != Validation::BuiltIn;
        let launcher =
            (validates && config.threads > 0).then(|| Launcher::new(config.drop_timeout.is_some()));
        let validator = Foreground::new(validates, launcher.clone(), counters.clone());
        let launcher = launcher.filter(|_| config.validation == Validation::Background);
        let background = launcher.zip(writes.clone()).map(|(launcher, writes)| {
            Background::new(launcher, writes, validator.clone(), dumps.clone(), counters.clone())
        });
        Arc::new(Self {
            counters,
            memory: Memory::new(config.memory_limit),
            packs,
            pool: Pool::new("ferry-worker", config.threads),
            dumps,
            prefetches: DashSet::new(),
            failures: Failures::default(),
            validator,
            in_flight: SingleFlight::default(),
            writes,
            background,
            config,
        })
    }

    /// The request with its PDBs, if it asks for lines.
    pub fn with_lines(&self, request: &Request) -> Option<Request> {
        request.options.debug_info.then(|| request.with_pdbs(&self.config.pdb_folders))?
    }

    pub fn find_in_memory(&self, request: &Request) -> Option<Arc<Translation>> {
        let hit = self.memory.find(request.lookup_key(), request)?;
        self.counters.lock().memory_hits += 1;
        Some(hit)
    }

    /// Finds or translates one shader, on the calling thread.
    pub fn get(self: &Arc<Self>, request: &Request) -> Outcome {
        let completed = self.with_lines(request);
        let request = completed.as_ref().unwrap_or(request);
        self.find_in_memory(request).map_or_else(|| self.fetch(request), Ok)
    }

    /// Loads or translates what memory lacked a moment ago. Never panics.
    pub fn fetch(self: &Arc<Self>, request: &Request) -> Outcome {
        self.fetch_for(Waiter::Caller, request)
    }

    fn fetch_for(self: &Arc<Self>, waiter: Waiter, request: &Request) -> Outcome {
        let identity = request.identity();
        self.prefetches.remove(&identity);
        let (outcome, was_shared) = self.in_flight.share(identity, request, || {
            let stored = self.find_in_memory(request).or_else(|| self.load_for(waiter, request));
            stored.map_or_else(|| self.translate(waiter, request), Ok)
        });
        self.counters.lock().memory_hits += u64::from(was_shared);
        outcome
    }

    pub fn prefetch(self: &Arc<Self>, request: Request) {
        let identity = request.identity();
        if self.memory.find(request.lookup_key(), &request).is_some()
            || !self.prefetches.insert(identity.clone())
        {
            return;
        }
        if self.config.validation == Validation::Full {
            self.validator.prepare_for_prefetches();
        }
        let engine = self.clone();
        self.pool.submit(Priority::Low, move || {
            if let Some(writes) = &engine.writes
                && engine.prefetches.contains(&identity)
            {
                writes.let_catch_up();
            }
            if engine.prefetches.remove(&identity).is_some()
                && let Err(error) = engine.fetch_for(Waiter::Nobody, &request)
            {
                tracing::debug!("a prefetch failed: {error}");
                engine.failures.insert(&request, error);
            }
        });
    }

    /// Looks in packs and on disk.
    pub fn load(self: &Arc<Self>, request: &Request) -> Option<Arc<Translation>> {
        self.load_for(Waiter::Caller, request)
    }

    fn load_for(self: &Arc<Self>, waiter: Waiter, request: &Request) -> Option<Arc<Translation>> {
        self.background.iter().for_each(Background::resume_earlier_runs);
        let (key, start) = (request.lookup_key(), Instant::now());
        let packed = self.packs.find(key, request);
        let is_packed = packed.is_some();
        let found = packed.or_else(|| self.load_from_disk(key, request));
        let load_time = start.elapsed();

        let found = found.filter(|(translation, validated)| {
            *validated
                || self.config.validation != Validation::Full
                || self.validator.validate(waiter, translation).is_ok()
        });
        let mut counters = self.counters.lock();
        counters.load_time += load_time;
        match found {
            Some(_) if is_packed => counters.pack_hits += 1,
            Some(_) => counters.disk_hits += 1,
            None => counters.misses += 1,
        }
        drop(counters);
        if found.is_none() && tracing::enabled!(tracing::Level::INFO) {
            self.log_miss(key, request);
        }
        found.map(|(translation, _)| self.remember(key, translation))
    }

    fn log_miss(&self, key: Hash, request: &Request) {
        let on_disk = self.writes.iter().flat_map(|writes| writes.disk.load(key).0);
        let stored = self.packs.variants(key).into_iter().chain(on_disk);
        let variants: Vec<_> = stored.filter_map(StoredModule::into_translation).collect();
        let (shader, why) = (request.blob.hash(), misses::explain(request, &variants));
        tracing::info!("shader {shader:?} {:?} missed: {why}", request.entry_point);
    }

    fn load_from_disk(&self, key: Hash, request: &Request) -> Option<(Translation, bool)> {
        let writes = self.writes.as_ref()?;
        let (variants, is_touch_due) = writes.disk.load(key);
        if is_touch_due {
            writes.touch(key);
        }
        let found = variants.into_iter().find_map(|variant| variant.serve(request));
        if let (Some((_, false)), Some(background)) = (&found, &self.background) {
            background.queue(key);
        }
        found
    }

    fn remember(self: &Arc<Self>, key: Hash, translation: Translation) -> Arc<Translation> {
        let translation = Arc::new(translation);
        if self.memory.insert(key, &translation) {
            let engine = self.clone();
            self.pool.submit(Priority::High, move || engine.memory.trim());
        }
        translation
    }

    fn translate(
        self: &Arc<Self>,
        waiter: Waiter,
        request: &Request,
    ) -> Result<Arc<Translation>, Cause> {
        // Dumped first, so that even a crash leaves the means to reproduce it.
        self.dumps.iter().for_each(|dumps| dumps.save_request(request));
        let start = Instant::now();
        let translation = request.translate();
        let mut counters = self.counters.lock();
        counters.translations += 1;
        counters.translation_time += start.elapsed();
        counters.failures += u64::from(translation.is_err());
        drop(counters);

        // With its PDB, the same failure has a line.
        let located = || request.with_pdbs(&self.config.pdb_folders)?.translate().err();
        let translation = translation.map_err(|cause| located().unwrap_or(cause))?;
        let validated = self.config.validation == Validation::Full
            && self.validate_fresh(waiter, request, &translation)?;
        let translation = self.remember(request.lookup_key(), translation);
        self.store(request, &translation, validated);
        Ok(translation)
    }

    fn store(&self, request: &Request, translation: &Translation, mut validated: bool) {
        let Some(writes) = &self.writes else { return };
        // Without threads the caller does everything, and that includes this.
        if self.config.validation == Validation::Background && self.background.is_none() {
            match self.validate_fresh(Waiter::Caller, request, translation) {
                Ok(passed) => validated = passed,
                Err(cause) => return tracing::error!("{}", request.error(cause)),
            }
        }
        let module = StoredModule::new(request, translation, validated);
        let (key, background) = (module.key, self.background.clone());
        background.iter().for_each(|background| background.note_origin(&module, request));
        writes.push(module, move || background.iter().for_each(|it| it.queue(key)));
    }

    /// Validates a fresh translation, and counts and dumps a refusal.
    fn validate_fresh(
        &self,
        waiter: Waiter,
        request: &Request,
        translation: &Translation,
    ) -> Result<bool, Cause> {
        let verdict = self.validator.validate(waiter, translation).map_err(Cause::Validator);
        verdict.inspect_err(|cause| {
            self.counters.lock().failures += 1;
            if let Some(dumps) = &self.dumps {
                let (stem, error) = (crate::dump::stem(request), request.error(cause.clone()));
                dumps.save_refusal(&stem, &translation.words, &error);
            }
        })
    }

    pub fn wait_until_stored(&self) {
        self.pool.flush();
        self.writes.iter().for_each(|writes| writes.flush());
    }

    pub fn flush(&self) {
        self.wait_until_stored();
        self.background.iter().for_each(|background| background.flush());
    }

    /// Finishes the writes, leaves the verdicts to a later run, and joins every thread.
    pub fn close(&self) {
        self.prefetches.clear();
        let Some(background) = &self.background else { return self.wait_until_stored() };
        // With no helper, no later run of this program would get them either.
        if self.config.drop_timeout.is_none() && !background.has_helper() {
            self.flush();
        }
        background.stop();
        self.wait_until_stored();
        background.join();
    }
}
