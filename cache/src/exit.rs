//! What happens when a program calls `exit` while Ferry is at work.
//!
//! Many programs exit without destroying their device, or destroy it from a global's destructor.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::time::Duration;

use crate::platform;
use crate::pool::poll;

/// How long `exit` waits for queued writes.
const WRITE_TIMEOUT: Duration = Duration::from_millis(15);

static PENDING_WRITES: AtomicUsize = AtomicUsize::new(0);
static RUNNING_VALIDATIONS: AtomicUsize = AtomicUsize::new(0);
static IS_VALIDATOR_GONE: AtomicBool = AtomicBool::new(false);

/// While one exists, `exit` waits for it, briefly.
pub(crate) struct PendingWrite(());

impl PendingWrite {
    pub fn new() -> Self {
        static IS_WATCHING: AtomicBool = AtomicBool::new(false);
        extern "C" fn before_exit() {
            poll(WRITE_TIMEOUT, || PENDING_WRITES.load(SeqCst) == 0);
        }
        extern "C" fn after_fork() {
            PENDING_WRITES.store(0, SeqCst);
        }
        if !IS_WATCHING.swap(true, SeqCst) {
            platform::add_handlers(before_exit, after_fork);
        }
        PENDING_WRITES.fetch_add(1, SeqCst);
        Self(())
    }
}

impl Drop for PendingWrite {
    fn drop(&mut self) {
        _ = PENDING_WRITES.fetch_update(SeqCst, SeqCst, |count| count.checked_sub(1));
    }
}

/// Keeps threads out of Khronos' validator while `exit` destroys its globals. Handlers run in
/// reverse order, so ours is registered after `create_globals` has run.
pub(crate) fn guard_validator(create_globals: impl FnOnce()) {
    static IS_WATCHING: AtomicBool = AtomicBool::new(false);
    extern "C" fn before_exit() {
        IS_VALIDATOR_GONE.store(true, SeqCst);
        poll(Duration::MAX, || RUNNING_VALIDATIONS.load(SeqCst) == 0);
    }
    extern "C" fn after_fork() {
        RUNNING_VALIDATIONS.store(0, SeqCst);
    }
    if !IS_WATCHING.swap(true, SeqCst) {
        create_globals();
        platform::add_handlers(before_exit, after_fork);
    }
}

/// Runs `work`, which must not panic, and makes `exit` wait for it. `None` if it is too late.
pub(crate) fn with_validator<T>(work: impl FnOnce() -> T) -> Option<T> {
    RUNNING_VALIDATIONS.fetch_add(1, SeqCst);
    let result = (!IS_VALIDATOR_GONE.load(SeqCst)).then(work);
    RUNNING_VALIDATIONS.fetch_sub(1, SeqCst);
    result
}
