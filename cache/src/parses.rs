//! How long a blob's parse lives.
//!
//! A parse is about three times the size of its blob, and most blobs are translated once. So it
//! lasts only while something uses it, or while it is among the few that were used last.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicU32, Ordering::SeqCst};
use std::sync::{Arc, OnceLock, Weak};
use std::{process, thread};

use ferry_translator::Module;
use parking_lot::{Mutex, MutexGuard};

use crate::Cause;

/// Enough for a library and its helpers to stay while one pipeline after another uses them.
const RECENT_PARSES: usize = 16;

/// The least recently used first.
static RECENT: ForkSafeMutex<VecDeque<Arc<Parse>>> = ForkSafeMutex::new(VecDeque::new(), 0);

type Parsed = Result<Arc<Module>, Cause>;

/// A parse, which may not have begun. All users of the blob share it while one of them holds it.
#[derive(Default)]
pub(crate) struct Parse {
    module: OnceLock<Parsed>,
    /// The process that began the parse, or 0.
    parser: AtomicU32,
}

/// A blob's way to its parse.
pub(crate) struct ParseSlot(ForkSafeMutex<Weak<Parse>>);

impl ParseSlot {
    pub fn new() -> Self {
        Self(ForkSafeMutex::new(Weak::new(), process::id()))
    }

    pub fn pin(&self) -> Arc<Parse> {
        let Some(mut slot) = self.0.lock() else { return Arc::default() };
        slot.upgrade().unwrap_or_else(|| {
            let new = Arc::default();
            *slot = Arc::downgrade(&new);
            new
        })
    }

    pub fn get_or_parse(&self, parse: impl FnOnce() -> Parsed) -> Parsed {
        let (shared, us) = (self.pin(), process::id());
        let began_elsewhere =
            shared.parser.compare_exchange(0, us, SeqCst, SeqCst).is_err_and(|pid| pid != us);
        if began_elsewhere && shared.module.get().is_none() {
            // A `fork` left the parsing thread behind, so waiting for it would never end.
            return parse();
        }
        let module = shared.module.get_or_init(parse).clone();
        // Freed here, after the lock is released.
        let _evicted = RECENT.lock().and_then(|mut recent| {
            recent.retain(|other| !Arc::ptr_eq(other, &shared));
            recent.push_back(shared);
            (recent.len() > RECENT_PARSES).then(|| recent.pop_front())
        });
        module
    }
}

impl Drop for ParseSlot {
    fn drop(&mut self) {
        if let Some(own) = self.0.value.get_mut().upgrade()
            && let Some(mut recent) = RECENT.lock()
        {
            recent.retain(|other| !Arc::ptr_eq(other, &own));
        }
    }
}

/// A lock that is held only for moments, and that a forked child never waits for in vain.
struct ForkSafeMutex<T> {
    value: Mutex<T>,
    /// The process that took it last.
    holder: AtomicU32,
}

impl<T> ForkSafeMutex<T> {
    const fn new(value: T, process: u32) -> Self {
        Self { value: Mutex::new(value), holder: AtomicU32::new(process) }
    }

    /// `None` if the thread that holds it may have stayed behind in the parent.
    fn lock(&self) -> Option<MutexGuard<'_, T>> {
        let us = process::id();
        loop {
            match self.value.try_lock() {
                Some(guard) => {
                    self.holder.store(us, SeqCst);
                    return Some(guard);
                }
                None if self.holder.load(SeqCst) == us => thread::yield_now(),
                None => return None,
            }
        }
    }
}
