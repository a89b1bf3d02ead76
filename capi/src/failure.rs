//! From errors and panics to a result code and a message.

use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::panic::{self, AssertUnwindSafe};
use std::ptr;

use ferry_cache::Cause;
use ferry_interop::c_string;
use ferry_translator::{Error, OptionError};

use crate::types::*;

pub type Result<T> = std::result::Result<T, Failure>;

/// A `FerryResult`, and its message.
pub struct Failure(pub u32, pub String);

pub fn bad_argument(message: impl Into<String>) -> Failure {
    Failure(ERROR_ARGUMENT, message.into())
}

fn code(error: &Error) -> u32 {
    match error {
        Error::MissingFeature(_) | Error::DeviceLimit(_) => ERROR_TARGET,
        Error::Internal(_) => ERROR_INTERNAL,
        _ => ERROR_SHADER,
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self(code(&error), error.to_string())
    }
}

impl From<OptionError> for Failure {
    fn from(error: OptionError) -> Self {
        bad_argument(error.to_string())
    }
}

impl From<ferry_cache::Error> for Failure {
    fn from(error: ferry_cache::Error) -> Self {
        let code = match &error.cause {
            Cause::Translator(cause) => code(cause),
            Cause::Validator(_) | Cause::Panic(_) => ERROR_INTERNAL,
            _ => ERROR_SHADER,
        };
        Self(code, error.to_string())
    }
}

thread_local! {
    static LAST_ERROR: RefCell<CString> = RefCell::default();
}

#[unsafe(no_mangle)]
extern "C" fn ferry_last_error() -> *const c_char {
    // The variable is gone while the thread's destructors run.
    LAST_ERROR.try_with(|last| last.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

/// Runs the body of a function. No panic gets past it.
pub fn guard(body: impl FnOnce() -> Result<()>) -> u32 {
    let outcome = panic::catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(|payload| {
        let text = ferry_translator::internal::panic_message(&*payload);
        Err(Failure(ERROR_INTERNAL, format!("Ferry panicked ({text}); please report this")))
    });
    let Err(Failure(code, message)) = outcome else { return OK };
    let _ = LAST_ERROR.try_with(|last| last.replace(c_string(&message)));
    code
}

/// Runs the body of a function that returns a new object through `out`.
///
/// # Safety
/// `out` is null or can be written.
pub unsafe fn create<T>(out: *mut *mut T, body: impl FnOnce() -> Result<Box<T>>) -> u32 {
    guard(|| {
        if out.is_null() {
            return Err(bad_argument("the pointer for the result is null"));
        }
        // SAFETY: the caller's promise.
        unsafe {
            out.write(ptr::null_mut());
            out.write(Box::into_raw(body()?));
        }
        Ok(())
    })
}

/// # Safety
/// `object` is null, or came from [`create`] and is not used again.
pub unsafe fn destroy<T>(object: *mut T) {
    guard(|| {
        // SAFETY: the caller's promise.
        drop((!object.is_null()).then(|| unsafe { Box::from_raw(object) }));
        Ok(())
    });
}

#[test]
fn a_panic_becomes_a_result() {
    let mut out = ptr::dangling_mut::<u8>();
    // SAFETY: `out` can be written, and the message is a C string.
    let (code, message) = unsafe {
        (create(&mut out, || panic!("at {}", 7)), std::ffi::CStr::from_ptr(ferry_last_error()))
    };
    assert_eq!((code, out), (ERROR_INTERNAL, ptr::null_mut()));
    assert!(message.to_str().unwrap().contains("panicked (at 7)"));
}
