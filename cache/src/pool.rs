//! A pool of threads, which start when there is work and end at a flush.
//!
//! The locks are the standard library's. parking_lot keeps sleepers in a global table, and a
//! forked child would inherit that table without the threads.

use std::collections::VecDeque;
use std::mem;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use crate::platform::without_signals;

/// Khronos' validator recurses.
const STACK_SIZE: usize = 8 << 20;

type Job = Box<dyn FnOnce() + Send>;

/// Most urgent first.
#[derive(Clone, Copy)]
pub(crate) enum Priority {
    High,
    Low,
}

#[derive(Default)]
pub(crate) struct Pool {
    name: &'static str,
    max_workers: usize,
    state: Mutex<State>,
    has_work: Condvar,
    /// A flush must also wait for the workers that an earlier one is joining.
    flushing: Mutex<()>,
}

#[derive(Default)]
struct State {
    queues: [VecDeque<Job>; 2],
    workers: Vec<JoinHandle<()>>,
    sleepers: usize,
    /// Counts flushes. A worker from an earlier epoch ends when the queues are empty.
    epoch: u64,
}

impl State {
    fn next_job(&mut self) -> Option<Job> {
        self.queues.iter_mut().find_map(VecDeque::pop_front)
    }
}

impl Pool {
    pub fn new(name: &'static str, max_workers: usize) -> Arc<Self> {
        Arc::new(Self { name, max_workers, ..Self::default() })
    }

    /// Queues a job. Where no worker is allowed or can be started, runs it at once.
    pub fn submit(self: &Arc<Self>, priority: Priority, job: impl FnOnce() + Send + 'static) {
        let mut state = self.state();
        let queued: usize = state.queues.iter().map(VecDeque::len).sum();
        let are_all_busy = state.workers.is_empty() || queued >= state.sleepers;
        if are_all_busy && state.workers.len() < self.max_workers {
            let (pool, epoch) = (self.clone(), state.epoch);
            let builder = thread::Builder::new().name(self.name.into()).stack_size(STACK_SIZE);
            state.workers.extend(without_signals(|| builder.spawn(move || pool.work(epoch))));
        }
        if state.workers.is_empty() {
            drop(state);
            return run(Box::new(job));
        }
        state.queues[priority as usize].push_back(Box::new(job));
        drop(state);
        self.has_work.notify_one();
    }

    /// Queues a job from inside another. The thread that runs that one finds this one next.
    pub fn queue(&self, priority: Priority, job: impl FnOnce() + Send + 'static) {
        self.state().queues[priority as usize].push_back(Box::new(job));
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
            state.epoch += 1;
            drop(state);
            self.has_work.notify_all();
            workers.into_iter().for_each(|worker| drop(worker.join()));
        }
    }

    fn work(&self, epoch: u64) {
        let mut state = self.state();
        loop {
            if let Some(job) = state.next_job() {
                drop(state);
                run(job);
                state = self.state();
            } else if state.epoch == epoch {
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

/// Waits until `condition` holds, and returns false if `timeout` comes first. It takes no lock, so
/// it is safe in an exit handler.
pub(crate) fn poll(timeout: Duration, condition: impl Fn() -> bool) -> bool {
    let start = Instant::now();
    while !condition() {
        if start.elapsed() >= timeout {
            return false;
        }
        thread::sleep(Duration::from_micros(500));
    }
    true
}

/// The panic hook has reported any panic, and the worker goes on.
fn run(job: Job) {
    let _ = panic::catch_unwind(AssertUnwindSafe(job));
}
