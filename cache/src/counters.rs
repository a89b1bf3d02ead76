//! What a cache has done.

use std::time::Duration;

/// Totals since a [`Cache`](crate::Cache) was made, or since the process was forked.
///
/// Each request is one hit or one miss. A prefetch is counted only if memory lacks the shader.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counters {
    /// Requests served from memory, or by a translation that another had begun.
    pub memory_hits: u64,
    /// Requests served from a pack.
    pub pack_hits: u64,
    /// Requests served from the disk cache.
    pub disk_hits: u64,
    /// Requests for which nothing was stored.
    pub misses: u64,
    /// Runs of the translator, those that failed included.
    pub translations: u64,
    /// Translations that failed, panicked or were refused by Khronos' validator.
    pub failures: u64,
    /// Modules written to the disk cache.
    pub disk_writes: u64,
    /// Files that this process evicted from the disk cache.
    pub disk_evictions: u64,
    /// The bytes of modules in memory now.
    pub memory_bytes: u64,
    /// Time spent reading packs and the disk cache, summed over threads.
    pub load_time: Duration,
    /// Time spent parsing and translating, summed over threads.
    pub translation_time: Duration,
    /// Time spent in Khronos' validator, summed over threads.
    pub validation_time: Duration,
}
