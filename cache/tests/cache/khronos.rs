//! Khronos' validator, for the tests that cannot do without it.

use std::io::{self, Write};
use std::{env, thread};

use ferry_cache::Validator;

/// Gives the validator, or else lists the calling test as not run. In CI that fails it.
pub fn validator() -> Option<Validator> {
    let list = |why: &_| {
        assert!(env::var_os("CI").is_none(), "{why}");
        // Unlike `eprintln!`, this is shown for a test that passes.
        _ = writeln!(io::stderr(), "not run: {}: {why}", thread::current().name().unwrap());
    };
    Validator::load().inspect_err(list).ok()
}
