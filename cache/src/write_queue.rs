//! The modules that wait for the disk, and the thread that writes them.
//!
//! It is not one of the workers, so that no amount of translation holds a write back.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::thread;
use std::time::{Duration, Instant};

use parking_lot::Mutex;

use crate::disk::{Written, is_nearly_full};
use crate::pool::{Pool, Priority, poll};
use crate::{Config, Counters, DiskCache, FileError, Hash, StoredModule, exit, platform};

/// How many bytes may wait before the threads that translate must wait too.
const MAX_BYTES: usize = 64 << 20;
/// How many modules may wait before work that nobody needs yet gives way.
const SHORT_QUEUE: usize = 16;
/// A write that takes longer, behind a lock or an eviction, is not waited for.
const STALL: Duration = Duration::from_millis(50);
/// How long the disk is left alone after a write has failed.
const PAUSE: Duration = Duration::from_secs(60);
/// How often, and how far apart, a write is tried while the program is out of descriptors.
const SHORTAGE_TRIES: usize = 20;
const SHORTAGE_PAUSE: Duration = Duration::from_millis(10);

pub(crate) struct WriteQueue {
    pub disk: DiskCache,
    limit: u64,
    thread: Arc<Pool>,
    evictor: Option<Arc<Pool>>,
    is_evicting: AtomicBool,
    counters: Arc<Mutex<Counters>>,
    modules: AtomicUsize,
    bytes: AtomicUsize,
    finished: AtomicUsize,
    is_stalled: AtomicBool,
    has_warned: AtomicBool,
    failed_at: Mutex<Option<Instant>>,
}

/// One module's share of the totals, from when it is queued until it is written.
struct Queued {
    queue: Arc<WriteQueue>,
    bytes: usize,
    _delays_exit: exit::PendingWrite,
}

impl Drop for Queued {
    fn drop(&mut self) {
        self.queue.bytes.fetch_sub(self.bytes, SeqCst);
        self.queue.modules.fetch_sub(1, SeqCst);
        self.queue.finished.fetch_add(1, SeqCst);
        self.queue.is_stalled.store(false, SeqCst);
    }
}

impl WriteQueue {
    pub fn new(disk: DiskCache, config: &Config, counters: Arc<Mutex<Counters>>) -> Arc<Self> {
        Arc::new(Self {
            disk,
            limit: config.disk_limit,
            thread: Pool::new("ferry-writer", config.threads.min(1)),
            evictor: (config.threads > 0).then(|| Pool::new("ferry-evictor", 1)),
            is_evicting: AtomicBool::new(false),
            counters,
            modules: AtomicUsize::new(0),
            bytes: AtomicUsize::new(0),
            finished: AtomicUsize::new(0),
            is_stalled: AtomicBool::new(false),
            has_warned: AtomicBool::new(false),
            failed_at: Mutex::default(),
        })
    }

    /// Queues a module, which holds no blob or parse alive. Calls `stored` once it is on disk.
    pub fn push(self: &Arc<Self>, module: StoredModule, stored: impl FnOnce() + Send + 'static) {
        if !self.wait_until(|| self.bytes.load(SeqCst) < MAX_BYTES) {
            return tracing::debug!("the disk has stalled, so a module is not stored");
        }
        let bytes = module.size_in_memory();
        self.bytes.fetch_add(bytes, SeqCst);
        self.modules.fetch_add(1, SeqCst);
        let queued = Queued { queue: self.clone(), bytes, _delays_exit: exit::PendingWrite::new() };
        self.thread.submit(Priority::High, move || {
            let is_stored = queued.queue.write(&module);
            drop(queued);
            if is_stored {
                stored();
            }
        });
    }

    /// Queues an update of an entry's time of last use.
    pub fn touch(&self, key: Hash) {
        let disk = self.disk.clone();
        self.thread.submit(Priority::Low, move || disk.touch(key));
    }

    /// Waits until little is queued. Work that nobody waits for calls this first.
    pub fn let_catch_up(&self) {
        self.wait_until(|| self.modules.load(SeqCst) < SHORT_QUEUE);
    }

    pub fn flush(&self) {
        self.thread.flush();
        self.evictor.iter().for_each(|evictor| evictor.flush());
    }

    /// Waits for as long as writes keep finishing. Returns whether `condition` came true.
    fn wait_until(&self, condition: impl Fn() -> bool) -> bool {
        while !condition() {
            let finished = self.finished.load(SeqCst);
            let has_moved = || self.finished.load(SeqCst) != finished || condition();
            if self.is_stalled.load(SeqCst) || !poll(STALL, has_moved) {
                self.is_stalled.store(true, SeqCst);
                return false;
            }
        }
        true
    }

    fn write(self: &Arc<Self>, module: &StoredModule) -> bool {
        if self.failed_at.lock().is_some_and(|at| at.elapsed() < PAUSE) {
            return false;
        }
        match self.store_despite_shortage(module) {
            Ok(Some(Written { evicted, total })) => {
                if is_nearly_full(total, self.limit) {
                    self.start_evicting();
                }

                let mut counters = self.counters.lock();
                counters.disk_writes += 1;
                counters.disk_evictions += evicted.files;
                return true;
            }
            Ok(None) => tracing::debug!("a module is too large for the disk cache"),
            Err(error) => {
                if !platform::is_shortage(&error.cause) {
                    *self.failed_at.lock() = Some(Instant::now());
                }
                if !self.has_warned.swap(true, SeqCst) {
                    tracing::warn!("cannot write to {error}; new shaders stay in memory only");
                }
            }
        }
        false
    }

    fn start_evicting(self: &Arc<Self>) {
        let Some(evictor) = &self.evictor else { return };
        if !self.is_evicting.swap(true, SeqCst) {
            let this = self.clone();
            evictor.submit(Priority::Low, move || {
                match this.disk.evict_early(this.limit) {
                    Ok(files) => this.counters.lock().disk_evictions += files,
                    Err(error) => tracing::debug!("eviction stopped: {error}"),
                }
                this.is_evicting.store(false, SeqCst);
            });
        }
    }

    fn store_despite_shortage(&self, module: &StoredModule) -> Result<Option<Written>, FileError> {
        // A shortage that has already outlasted the tries is not waited for again.
        let tries = if self.has_warned.load(SeqCst) { 1 } else { SHORTAGE_TRIES };
        for _ in 1..tries {
            match self.disk.store_ref(module, self.limit) {
                Err(error) if platform::is_shortage(&error.cause) => thread::sleep(SHORTAGE_PAUSE),
                result => return result,
            }
        }
        self.disk.store_ref(module, self.limit)
    }
}
