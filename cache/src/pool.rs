//! The worker threads, which start when there is work and end at a flush.
//!
//! The locks are the standard library's. parking_lot keeps sleepers in a global table, and a
//! forked child would inherit that table without the threads.

use std::collections::VecDeque;
use std::mem;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};

use crate::platform::without_signals;

/// Khronos' validator recurses.
const STACK_SIZE: usize = 8 << 20;

type Job = Box<dyn FnOnce() + Send>;

/// Most urgent first.
#[derive(Clone, Copy)]
pub(crate) enum Priority {
    /// A caller is waiting, or memory is over its limit.
    Urgent,
    Prefetch,
    /// Validation and writes.
    Upkeep,
}

#[derive(Default)]
pub(crate) struct Pool {
    max_workers: usize,
    state: Mutex<State>,
    has_work: Condvar,
    /// A flush must also wait for the workers that an earlier one is joining.
    flushing: Mutex<()>,
}

#[derive(Default)]
struct State {
    queues: [VecDeque<Job>; 3],
    workers: Vec<JoinHandle<()>>,
    sleepers: usize,
    /// Counts flushes. A worker from an earlier shift ends when the queues are empty.
    shift: u64,
}

impl State {
    fn next_job(&mut self) -> Option<Job> {
        self.queues.iter_mut().find_map(VecDeque::pop_front)
    }
}

impl Pool {
    pub fn new(max_workers: usize) -> Arc<Self> {
        Arc::new(Self { max_workers, ..Self::default() })
    }

    /// Queues a job. Where no worker is allowed or can be started, runs it at once.
    pub fn submit(self: &Arc<Self>, priority: Priority, job: impl FnOnce() + Send + 'static) {
        let mut state = self.state();
        let queued: usize = state.queues.iter().map(VecDeque::len).sum();
        let is_short_handed = state.workers.is_empty() || queued >= state.sleepers;
        if is_short_handed && state.workers.len() < self.max_workers {
            let (pool, shift) = (self.clone(), state.shift);
            let builder = thread::Builder::new().name("ferry-worker".into()).stack_size(STACK_SIZE);
            state.workers.extend(without_signals(|| builder.spawn(move || pool.work(shift))));
        }
        if state.workers.is_empty() {
            drop(state);
            return run(Box::new(job));
        }
        state.queues[priority as usize].push_back(Box::new(job));
        drop(state);
        self.has_work.notify_one();
    }

    /// Helps to finish every job, and the jobs that they submit, and joins the workers.
    pub fn flush(&self) {
        let _flushing = self.flushing.lock();
        loop {
            let mut state = self.state();
            if let Some(job) = state.next_job() {
                drop(state);
                run(job);
                continue;
            }
            let workers = mem::take(&mut state.workers);
            if workers.is_empty() {
                return;
            }
            state.shift += 1;
            drop(state);
            self.has_work.notify_all();
            workers.into_iter().for_each(|worker| drop(worker.join()));
        }
    }

    fn work(&self, shift: u64) {
        let mut state = self.state();
        loop {
            if let Some(job) = state.next_job() {
                drop(state);
                run(job);
                state = self.state();
            } else if state.shift == shift {
                state.sleepers += 1;
                state = self.has_work.wait(state).unwrap_or_else(PoisonError::into_inner);
                state.sleepers -= 1;
            } else {
                return;
            }
        }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The panic hook has reported any panic, and the worker goes on.
fn run(job: Job) {
    let _ = panic::catch_unwind(AssertUnwindSafe(job));
}
