//! Validation after a module is stored: `FERRY_VALIDATE=background`.
//!
//! One thread hands modules to a helper process and records its verdicts: first for what this run
//! stored or loaded, then for what earlier runs left pending.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{self, Arc, PoisonError};
use std::time::Instant;
use std::{io, mem};

use ferry_translator::Translation;
use parking_lot::Mutex;

use super::helper::Helper;
use super::protocol::Urgency;
use super::{Foreground, Launcher, Verdict, Waiter};
use crate::disk::Pending;
use crate::dump::{self, Dumps};
use crate::pool::{Pool, Priority};
use crate::write_queue::WriteQueue;
use crate::{Cause, Counters, Error, Hash, Request, StoredModule, platform};

/// After this many helpers have died, the rest waits for a later run.
const MAX_CRASHES: usize = 3;

enum State {
    /// A helper is started when one is needed.
    Idle,
    Running(Arc<Helper>),
    /// None can be started. These keys wait for a flush, which validates in this process.
    NoHelper(Vec<Hash>),
    /// The cache is closing, there is no validator, or too many helpers have died.
    Stopped,
}

pub(crate) struct Background {
    launcher: Arc<Launcher>,
    writes: Arc<WriteQueue>,
    in_process: Arc<Foreground>,
    dumps: Option<Arc<Dumps>>,
    counters: Arc<Mutex<Counters>>,
    thread: Arc<Pool>,
    state: Mutex<State>,
    /// Held while the helper is in use, since a flush runs jobs too.
    turn: sync::Mutex<()>,
    /// The names in the dump folder of modules that await a verdict, by key and details.
    dump_stems: Mutex<HashMap<(Hash, Hash), String>>,
    has_resumed: AtomicBool,
    flushes: AtomicUsize,
    crashes: AtomicUsize,
}

impl Background {
    pub fn new(
        launcher: Arc<Launcher>,
        writes: Arc<WriteQueue>,
        in_process: Arc<Foreground>,
        dumps: Option<Arc<Dumps>>,
        counters: Arc<Mutex<Counters>>,
    ) -> Arc<Self> {
        Arc::new(Self {
            launcher,
            writes,
            in_process,
            dumps,
            counters,
            thread: Pool::new("ferry-validator", 1),
            state: Mutex::new(State::Idle),
            turn: sync::Mutex::default(),
            dump_stems: Mutex::default(),
            has_resumed: AtomicBool::new(false),
            flushes: AtomicUsize::new(0),
            crashes: AtomicUsize::new(0),
        })
    }

    /// Lets a refusal of `module` be dumped beside its request.
    pub fn note_origin(&self, module: &StoredModule, request: &Request) {
        if self.dumps.is_some() {
            self.dump_stems.lock().insert(module.variant(), dump::stem(request));
        }
    }

    /// Asks for verdicts on the modules of an entry that lack one.
    pub fn queue(self: &Arc<Self>, key: Hash) {
        if !matches!(*self.state.lock(), State::Stopped) {
            let this = self.clone();
            self.thread.submit(Priority::High, move || this.check_in_helper(key));
        }
    }

    /// Takes up what earlier runs left pending, unless that has begun.
    pub fn resume_earlier_runs(self: &Arc<Self>) {
        if !self.has_resumed.swap(true, SeqCst) {
            let this = self.clone();
            self.thread.submit(Priority::Low, move || {
                // Without a validator the list only grows, so it is not read until one is there.
                if this.writes.disk.has_pending() && this.has_ready_helper() {
                    let pending = this.writes.disk.pending();
                    this.work_through(pending);
                }
            });
        }
    }

    /// One job for each entry, so that this run's own modules can go first.
    fn work_through(self: Arc<Self>, mut pending: Vec<Pending>) {
        if self.flushes.load(SeqCst) > 0 {
            return self.has_resumed.store(false, SeqCst);
        }
        let is_useful = matches!(*self.state.lock(), State::Idle | State::Running(_));
        let Some(next) = pending.pop().filter(|_| is_useful) else { return };
        if self.writes.disk.claim(&next) {
            self.check_in_helper(next.key);
        }
        let this = self.clone();
        self.thread.queue(Priority::Low, move || this.work_through(pending));
    }

    pub fn has_helper(&self) -> bool {
        !matches!(*self.state.lock(), State::NoHelper(_)) && self.launcher.command_line().is_some()
    }

    /// Waits for the verdicts on this run's modules, but not for those of earlier runs.
    pub fn flush(&self) {
        self.flushes.fetch_add(1, SeqCst);
        self.thread.flush();
        self.flushes.fetch_sub(1, SeqCst);
        let keys = match &mut *self.state.lock() {
            State::NoHelper(keys) => mem::take(keys),
            _ => Vec::new(),
        };
        for key in keys {
            self.check(key, |translation| {
                let passed = self.in_process.validate(Waiter::Caller, translation);
                passed.map(|passed| passed.then_some(())).transpose()
            });
        }
    }

    /// Ends the helper at once. What has no verdict stays pending on disk.
    pub fn stop(&self) {
        if let State::Running(helper) = mem::replace(&mut *self.state.lock(), State::Stopped) {
            helper.hang_up();
        }
    }

    pub fn join(&self) {
        self.thread.flush();
    }

    fn check_in_helper(&self, key: Hash) {
        if matches!(*self.state.lock(), State::Idle | State::Running(_)) {
            self.writes.let_catch_up();
            let _turn = self.turn.lock().unwrap_or_else(PoisonError::into_inner);
            self.check(key, |translation| self.ask_helper(translation));
        }
        if let State::NoHelper(keys) = &mut *self.state.lock() {
            keys.push(key);
        }
    }

    /// Gets and records the verdicts on one entry. `validate` gives `None` if it has none.
    fn check(&self, key: Hash, validate: impl Fn(&Translation) -> Option<Verdict>) {
        let disk = &self.writes.disk;
        let mut verdicts = Vec::new();
        for module in disk.load(key).0.into_iter().filter(|module| !module.validated) {
            let Some(translation) = module.clone().into_translation() else { continue };
            let Some(verdict) = validate(&translation) else { break };
            let stem = self.dump_stems.lock().remove(&module.variant());
            let passed = verdict.map_err(|why| self.report(&module, stem, why)).is_ok();
            verdicts.push((module, passed));
        }
        if let Err(error) = disk.record_verdicts(key, &verdicts) {
            tracing::debug!("a verdict is not recorded: {error}");
        }
    }

    /// The program has the module already, so the log is the only one to tell.
    fn report(&self, module: &StoredModule, dump_stem: Option<String>, why: String) {
        let error =
            Error::new(module.shader, Some(module.entry_point.clone()), Cause::Validator(why));
        tracing::error!("{error}");
        if let Some((dumps, stem)) = self.dumps.as_ref().zip(dump_stem) {
            dumps.save_refusal(&stem, &module.words, &error);
        }
        self.counters.lock().failures += 1;
    }

    fn ask_helper(&self, translation: &Translation) -> Option<Verdict> {
        let helper = self.helper()?;
        let start = Instant::now();
        let verdict = helper.validate(translation);
        self.counters.lock().validation_time += start.elapsed();
        if verdict.is_err() {
            let crashes = self.crashes.fetch_add(1, SeqCst) + 1;
            let next = if crashes < MAX_CRASHES { State::Idle } else { State::Stopped };
            if self.change_to(next) && crashes == 1 {
                let name = &translation.entry_point;
                tracing::warn!("Khronos' validator died on {name:?}; a later run tries it again");
            }
        }
        verdict.ok()
    }

    fn has_ready_helper(&self) -> bool {
        let _turn = self.turn.lock().unwrap_or_else(PoisonError::into_inner);
        self.helper().is_some()
    }

    /// The caller has the turn.
    fn helper(&self) -> Option<Arc<Helper>> {
        match &*self.state.lock() {
            State::Idle => {}
            State::Running(helper) => return Some(helper.clone()),
            State::NoHelper(_) | State::Stopped => return None,
        }
        match self.start_helper() {
            Ok(helper) => return helper,
            Err(error) if platform::is_shortage(&error) => _ = self.change_to(State::Idle),
            Err(error) => {
                if self.change_to(State::NoHelper(Vec::new())) && self.launcher.is_needed {
                    tracing::warn!(
                        "Ferry cannot start the helper process for Khronos' validator ({error}); \
                         only its built-in checks run"
                    );
                }
            }
        }
        None
    }

    fn start_helper(&self) -> io::Result<Option<Arc<Helper>>> {
        let helper = Arc::new(self.launcher.start(Urgency::Low)?);
        // Listed before it is ready, so that `stop` can end the wait.
        if !self.change_to(State::Running(helper.clone())) {
            return Ok(None);
        }
        let Err(why) = helper.wait_until_ready()? else { return Ok(Some(helper)) };
        tracing::warn!("{why}; only Ferry's built-in checks run");
        self.change_to(State::Stopped);
        Ok(None)
    }

    /// Returns false, and changes nothing, once it has stopped.
    fn change_to(&self, next: State) -> bool {
        let mut state = self.state.lock();
        let is_allowed = !matches!(*state, State::Stopped);
        if is_allowed {
            *state = next;
        }
        is_allowed
    }
}
