//! The variables that only the layer reads. `docs/cli.md` lists them all.

use std::env;

use crate::log;

/// Whether every device gets the extension without asking.
pub fn is_forced() -> bool {
    switch("FERRY_FORCE", false)
}

pub fn allows_automatic_features() -> bool {
    switch("FERRY_AUTOMATIC_FEATURES", true)
}

pub fn wants_debug_info() -> bool {
    switch("FERRY_DEBUG_INFO", false)
}

fn switch(name: &str, default: bool) -> bool {
    let value = env::var_os(name).unwrap_or_default();
    match value.to_str() {
        Some("") => default,
        Some("0") => false,
        Some("1") => true,
        _ => {
            log::start();
            tracing::warn!(target: "ferry", "{name}={value:?} is not 0 or 1, and is ignored");
            default
        }
    }
}
