//! From errors and panics to a status, and a line in the caller's log.

use std::cell::Cell;
use std::ffi::{c_char, c_void};
use std::io::Write;
use std::panic::{self, AssertUnwindSafe};

use ferry_translator::Error;

use crate::abi::{self, Status, c_string};

pub(crate) type Result<T> = std::result::Result<T, Failure>;

/// An empty message is not logged: the status answers a question.
pub(crate) struct Failure(pub Status, pub String);

pub(crate) fn bad_argument(message: impl Into<String>) -> Failure {
    Failure(abi::ERROR_INVALID_ARGUMENT, message.into())
}

pub(crate) fn unsupported(message: impl Into<String>) -> Failure {
    Failure(abi::ERROR_UNSUPPORTED_FEATURE, message.into())
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self(abi::ERROR_GENERIC, error.to_string())
    }
}

pub type Callback = Option<unsafe extern "C" fn(*mut c_void, u32, *const c_char)>;

thread_local! {
    static SINK: Cell<(Callback, *mut c_void)> = const { Cell::new((None, std::ptr::null_mut())) };
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn dxil_spv_set_thread_log_callback(callback: Callback, user: *mut c_void) {
    SINK.set((callback, user));
}

/// Callers expect the newline.
pub(crate) fn log(level: u32, message: &str) {
    let line = format!("Ferry: {message}\n");
    match SINK.get() {
        // SAFETY: the callback and its data were given together.
        (Some(callback), user) => unsafe { callback(user, level, c_string(&line).as_ptr()) },
        (None, _) => drop(std::io::stderr().write_all(line.as_bytes())),
    }
}

/// Runs the body of a function. No panic gets past it.
pub(crate) fn guard(body: impl FnOnce() -> Result<()>) -> Status {
    attempt(body).err().unwrap_or(abi::SUCCESS)
}

/// The same for a function that gives a value, or the default where it fails.
pub(crate) fn answer<T: Default>(body: impl FnOnce() -> Result<T>) -> T {
    attempt(body).unwrap_or_default()
}

fn attempt<T>(body: impl FnOnce() -> Result<T>) -> std::result::Result<T, Status> {
    let outcome = panic::catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(|payload| {
        let text = ferry_translator::internal::panic_message(&*payload);
        Err(Failure(abi::ERROR_GENERIC, format!("a panic ({text}); please report this")))
    });
    outcome.map_err(|Failure(status, message)| {
        if !message.is_empty() {
            log(abi::LOG_LEVEL_ERROR, &message);
        }
        status
    })
}

#[test]
fn a_panic_becomes_a_status_and_a_line() {
    unsafe extern "C" fn keep(user: *mut c_void, _level: u32, line: *const c_char) {
        // SAFETY: the test passes a `String`, and the line is a C string.
        unsafe { *user.cast::<String>() += &std::ffi::CStr::from_ptr(line).to_string_lossy() };
    }
    let mut lines = String::new();
    // SAFETY: `lines` outlives this thread's last call.
    unsafe { dxil_spv_set_thread_log_callback(Some(keep), (&raw mut lines).cast()) };
    assert_eq!(guard(|| panic!("at {}", 7)), abi::ERROR_GENERIC);
    assert_eq!(lines, "Ferry: a panic (at 7); please report this\n");
}
