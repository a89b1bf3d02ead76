//! The variables that only the layer reads. `docs/cli.md` lists them all.

use std::env;

use ferry_interop::BindingsFile;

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
