//! Sharing the requests of one call between the calling thread and the workers.

use std::collections::{HashMap, HashSet};
use std::iter;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use crate::engine::Engine;
use crate::pool::Priority;
use crate::{Blob, Hash, Outcome, Request};

struct Batch {
    jobs: Vec<(Request, OnceLock<Outcome>)>,
    next: AtomicUsize,
}

impl Batch {
    fn work(&self, engine: &Arc<Engine>) {
        while let Some((request, outcome)) = self.jobs.get(self.next.fetch_add(1, Relaxed)) {
            outcome.get_or_init(|| engine.fetch(request));
        }
    }
}

/// A copy of `request` with the batch's first of each blob, so that equal blobs share one parse.
fn sharing_blobs(request: &Request, firsts: &mut HashMap<Hash, Blob>) -> Request {
    let mut copy = request.clone();
    for blob in iter::once(&mut copy.blob).chain(&mut copy.libraries) {
        *blob = firsts.entry(blob.hash()).or_insert_with(|| blob.clone()).clone();
    }
    copy
}

pub(crate) fn fetch_all(engine: &Arc<Engine>, requests: &[Request]) -> Vec<Outcome> {
    let hits: Vec<_> = requests.iter().map(|request| engine.find_in_memory(request)).collect();
    let misses = requests.iter().zip(&hits).filter(|(_, hit)| hit.is_none());
    let misses: Vec<_> = misses.map(|(request, _)| (request.identity(), request)).collect();

    // A key's repeats go last: started early, they would only hold up a thread.
    let mut keys = HashSet::new();
    let (firsts, repeats): (Vec<_>, Vec<_>) = misses.iter().partition(|it| keys.insert(it.0.key));
    let (mut jobs, mut job_of, mut blobs) = (Vec::new(), HashMap::new(), HashMap::new());
    for (identity, request) in firsts.into_iter().chain(repeats) {
        job_of.entry(identity.clone()).or_insert_with(|| {
            jobs.push((sharing_blobs(request, &mut blobs), OnceLock::new()));
            jobs.len() - 1
        });
    }
    let _parsed_once: Vec<_> = blobs.values().map(Blob::pin_parse).collect();
    engine.counters.lock().memory_hits += (misses.len() - jobs.len()) as u64;

    let batch = Arc::new(Batch { jobs, next: AtomicUsize::new(0) });
    for _ in 1..batch.jobs.len().min(engine.config.threads + 1) {
        let (batch, helper) = (batch.clone(), engine.clone());
        engine.pool.submit(Priority::High, move || batch.work(&helper));
    }
    batch.work(engine);

    let fetched = |request: &Request| batch.jobs[job_of[&request.identity()]].1.wait().clone();
    requests
        .iter()
        .zip(hits)
        .map(|(request, hit)| hit.map_or_else(|| fetched(request), Ok))
        .collect()
}

/// Calls `work` once with each index, here and on the workers. No call comes after it returns.
pub(crate) fn share(engine: &Engine, count: usize, work: impl Fn(usize) + Send + Sync + 'static) {
    let done = Vec::from_iter((0..count).map(|_| OnceLock::new()));
    let shared = Arc::new((work, done, AtomicUsize::new(0)));
    let take_turns = {
        let shared = shared.clone();
        move || {
            let (work, done, next) = &*shared;
            let turns = iter::repeat_with(|| next.fetch_add(1, Relaxed));
            turns.take_while(|&it| it < count).for_each(|it| *done[it].get_or_init(|| work(it)));
        }
    };
    for _ in 1..count.min(engine.config.threads + 1) {
        engine.pool.submit(Priority::High, take_turns.clone());
    }
    take_turns();
    let (work, done, _) = &*shared;
    done.iter().zip(0..).for_each(|(done, index)| *done.get_or_init(|| work(index)));
}
