//! The variables that only the layer reads. `docs/cli.md` lists them all.

use std::env;

use ferry_interop::{BindingsFile, workarounds_in};
use ferry_translator::{Check, Options, Workarounds};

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

/// The bindings of shaders for which the application gives none.
pub fn default_bindings() -> Result<BindingsFile, String> {
    let path = env::var_os("FERRY_BINDINGS").filter(|path| !path.is_empty());
    let file = path.map(|path| BindingsFile::read(path.as_ref())).transpose();
    Ok(file.map_err(|cause| format!("FERRY_BINDINGS: {cause}"))?.unwrap_or_default())
}

/// A misspelt name is an error in the log, and does not keep a player's game from starting.
pub fn workarounds() -> Workarounds {
    let list = env::var_os("FERRY_WORKAROUNDS").unwrap_or_default();
    let report = |why: &_| {
        log::start();
        tracing::error!(target: "ferry", "FERRY_WORKAROUNDS: {why}");
    };
    workarounds_in(&list.to_string_lossy()).filter_map(|it| it.inspect_err(report).ok()).collect()
}

/// As with workarounds, a misspelt name is an error in the log.
pub fn checks() -> Vec<Check> {
    let list = env::var_os("FERRY_CHECK").unwrap_or_default();
    let parse = |name: &str| {
        let mut options = Options::default();
        if let Err(why) = options.set("check", name.trim()) {
            log::start();
            tracing::error!(target: "ferry", "FERRY_CHECK: {why}");
        }
        options.check
    };
    list.to_string_lossy().split(',').flat_map(parse).collect()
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
