//! Why a lookup found nothing, for the log.

use ferry_translator::internal::{differences, keyed_options};
use ferry_translator::{Options, Translation};

use crate::Request;

/// `variants` are all that packs and the disk hold under the request's key.
pub(crate) fn explain(request: &Request, variants: &[Translation]) -> String {
    let all = variants.iter().map(|it| differences(it, &request.options, &request.target));
    match all.min_by_key(Vec::len) {
        None => format!("no pack or disk entry of this translator has it with {}", keyed(request)),
        Some(nearest) if nearest.is_empty() => {
            "its module has another name, or failed validation".into()
        }
        Some(nearest) => {
            format!("the nearest of {} stored differs in {}", variants.len(), nearest.join("; "))
        }
    }
}

/// What the key holds besides the blob and the entry point.
fn keyed(request: &Request) -> String {
    let (options, default) = (keyed_options(&request.options), Options::default());
    let changed = Options::named().iter().filter(|it| it.get(&options) != it.get(&default));
    let changed = changed.map(|it| format!("{}={}", it.name(), it.get(&options)));
    let workarounds = options.workarounds.iter().map(|it| format!("the workaround {}", it.name()));
    let libraries = request.libraries.iter().map(|it| format!("the library {:?}", it.hash()));
    let parts: Vec<_> = changed.chain(workarounds).chain(libraries).collect();
    if parts.is_empty() { "no options or workarounds".into() } else { parts.join(", ") }
}
