//! The translations that are kept in memory.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed, Ordering::SeqCst};

use dashmap::DashMap;
use ferry_translator::Translation;

use crate::{Hash, Request};

/// An allowance for what a translation holds besides its words and settings, and for its slot.
const OVERHEAD: u64 = 512;

#[derive(Default)]
pub(crate) struct Memory {
    limit: u64,
    slots: DashMap<Hash, Slot>,
    bytes: AtomicU64,
    clock: AtomicU64,
    is_trim_due: AtomicBool,
}

#[derive(Default)]
struct Slot {
    variants: Vec<Arc<Translation>>,
    last_used: AtomicU64,
}

fn size_of(translation: &Translation) -> u64 {
    ferry_translator::internal::size_in_memory(translation) as u64 + OVERHEAD
}

impl Memory {
    pub fn new(limit: u64) -> Self {
        Self { limit, ..Self::default() }
    }

    pub fn bytes(&self) -> u64 {
        self.bytes.load(SeqCst)
    }

    pub fn find(&self, key: Hash, request: &Request) -> Option<Arc<Translation>> {
        let slot = self.slots.get(&key)?;
        slot.last_used.store(self.clock.fetch_add(1, Relaxed), Relaxed);
        slot.variants.iter().find(|variant| request.is_served_by(variant)).cloned()
    }

    /// Returns whether the caller must arrange a [`trim`](Self::trim).
    #[must_use]
    pub fn insert(&self, key: Hash, translation: &Arc<Translation>) -> bool {
        let size = size_of(translation);
        if size > self.limit {
            return false;
        }
        let mut slot = self.slots.entry(key).or_default();
        slot.last_used.store(self.clock.fetch_add(1, Relaxed), Relaxed);
        if slot.variants.contains(translation) {
            return false;
        }
        slot.variants.push(translation.clone());
        self.bytes.fetch_add(size, SeqCst) + size > self.limit
            && !self.is_trim_due.swap(true, SeqCst)
    }

    /// Evicts the least recently used, down to three quarters of the limit so that sorts are rare.
    pub fn trim(&self) {
        self.is_trim_due.store(false, SeqCst);
        let ages = self.slots.iter().map(|slot| (slot.last_used.load(Relaxed), *slot.key()));
        let mut ages: Vec<_> = ages.collect();
        ages.sort_unstable();
        for (_, key) in ages.into_iter().take_while(|_| self.bytes() > self.limit / 4 * 3) {
            if let Some((_, slot)) = self.slots.remove(&key) {
                self.bytes.fetch_sub(slot.variants.iter().map(|it| size_of(it)).sum(), SeqCst);
            }
        }
    }
}
