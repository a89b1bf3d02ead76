//! Khronos' validator, and where it runs.
//!
//! It costs twenty times a translation, grows faster than its input, and is C++ whose globals
//! `exit` destroys under any thread that is inside it. So it runs in the program's own process only
//! while one of the program's calls waits for it. All other validation is a helper process's.

mod background;
mod foreground;
mod helper;
mod khronos;
mod protocol;

pub(crate) use background::Background;
pub(crate) use foreground::{Foreground, Waiter};
pub(crate) use helper::Launcher;
pub use khronos::{NoValidator, Validator};
pub use protocol::{HELPER_COMMAND, run_helper};

/// The validator's first complaint about a module, if it has one.
type Verdict = Result<(), String>;
