//! Times translations by the thread's CPU clock, so that a busy machine disturbs them little.

use crate::probe;
use crate::translators::{TRANSLATORS, Translator};
use anyhow::{Context, Result};
use std::hint::black_box;
use std::path::Path;
use std::sync::LazyLock;

/// A translation that takes longer is timed only once.
const SLOW_SECONDS: f64 = 1.0;

/// What reading the clock adds to a time.
static CLOCK_SECONDS: LazyLock<f64> =
    LazyLock::new(|| (0..1000).map(|_| cpu_seconds(|| ()).0).fold(f64::INFINITY, f64::min));

/// One translator's work on one blob.
pub struct Run {
    pub translator: &'static Translator,
    pub peak_bytes: usize,
    /// The best so far.
    pub seconds: f64,
}

pub struct Subject {
    pub name: String,
    pub blob: Vec<u8>,
    /// Beside [`TRANSLATORS`]. `None` for one that fails.
    pub runs: Vec<Option<Run>>,
}

impl Subject {
    pub fn probe(path: &Path) -> Result<Self> {
        let blob =
            std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
        let run = |translator: &'static Translator| {
            let peak = probe::peak_memory(translator, path)?;
            Ok(peak.map(|peak_bytes| Run { translator, peak_bytes, seconds: f64::INFINITY }))
        };
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        Ok(Self { name, blob, runs: TRANSLATORS.iter().map(run).collect::<Result<_>>()? })
    }
}

/// Each round visits every blob, and the translators take turns on it, each `repeats` times running.
pub fn time(subjects: &mut [Subject], rounds: u32, repeats: u32) {
    for _ in 0..rounds {
        for Subject { blob, runs, .. } in &mut *subjects {
            for run in runs.iter_mut().flatten() {
                (0..repeats).for_each(|_| run.time(blob));
            }
        }
    }
}

/// Each round, one translator does every blob before the next begins, as a worker does a batch.
pub fn time_in_batches(subjects: &mut [Subject], rounds: u32) {
    for translator in (0..rounds).flat_map(|_| 0..TRANSLATORS.len()) {
        for Subject { blob, runs, .. } in &mut *subjects {
            runs[translator].iter_mut().for_each(|run| run.time(blob));
        }
    }
}

/// Gives each translator's time for each blob, and forgets them.
pub fn take_seconds(subjects: &mut [Subject]) -> Vec<Vec<f64>> {
    let take = |run: &mut Run| std::mem::replace(&mut run.seconds, f64::INFINITY);
    let column =
        |at: usize| subjects.iter_mut().filter_map(|it| it.runs[at].as_mut().map(take)).collect();
    (0..TRANSLATORS.len()).map(column).collect()
}

impl Run {
    fn time(&mut self, blob: &[u8]) {
        if self.seconds < SLOW_SECONDS || self.seconds.is_infinite() {
            let translate = || (self.translator.translate)(blob, &mut |words| _ = black_box(words));
            self.seconds = self.seconds.min(cpu_seconds(translate).0 - *CLOCK_SECONDS);
        }
    }
}

pub fn cpu_seconds<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let now = || {
        let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
        // SAFETY: `time` is a valid place for the result.
        unsafe { libc::clock_gettime(libc::CLOCK_THREAD_CPUTIME_ID, &mut time) };
        time.tv_sec as f64 + time.tv_nsec as f64 * 1e-9
    };
    let start = now();
    let result = work();
    (now() - start, result)
}
