//! The variables that the layer, libferry and the command all read, besides the cache's own.

use std::env;

use tracing::level_filters::LevelFilter;

const DEFAULT_LOG_FILTER: &str = "warn";

/// Whether `FERRY_DISABLE` turns the layer off.
pub fn is_disabled() -> bool {
    env::var_os("FERRY_DISABLE").is_some_and(|value| !value.is_empty())
}

/// `FERRY_LOG` as text for `tracing_subscriber::filter::Targets`, and a warning if it is ignored.
pub fn log_filter() -> (String, Option<String>) {
    let value = env::var_os("FERRY_LOG").unwrap_or_default();
    match value.to_str().and_then(check_log_filter) {
        Some(filter) => (filter, None),
        None => {
            let expected = "off, error, warn, info, debug, trace or a list such as \
                warn,ferry_cache=debug";
            let warning = format!("FERRY_LOG={value:?} is not {expected}; the default is used");
            (DEFAULT_LOG_FILTER.into(), Some(warning))
        }
    }
}

/// `Targets` takes any word for a module's name, and then hides every other module's errors.
fn check_log_filter(text: &str) -> Option<String> {
    let is_level = |word: &str| !word.is_empty() && word.parse::<LevelFilter>().is_ok();
    let is_ours = |target: &str| {
        target.starts_with("ferry")
            && target.chars().all(|c| c.is_alphanumeric() || "_:".contains(c))
    };
    let mut directives: Vec<_> =
        text.split(',').map(str::trim).filter(|it| !it.is_empty()).collect();
    let is_known = |directive: &&str| match directive.split_once('=') {
        Some((target, level)) => is_ours(target) && is_level(level),
        None => is_ours(directive) || is_level(directive),
    };
    if !directives.iter().any(|directive| is_level(directive)) {
        directives.push(DEFAULT_LOG_FILTER);
    }
    directives.iter().all(is_known).then(|| directives.join(","))
}

#[test]
fn no_log_filter_hides_errors_unless_it_says_so() {
    for (text, filter) in [
        ("", "warn"),
        ("off", "off"),
        ("DEBUG", "DEBUG"),
        ("error, ferry_cache=debug,", "error,ferry_cache=debug"),
        ("ferry_cache::disk=debug", "ferry_cache::disk=debug,warn"),
        ("ferry", "ferry,warn"),
    ] {
        assert_eq!(check_log_filter(text).as_deref(), Some(filter));
    }
    for text in ["warning", "verbose", "true", "9", "cache=debug", "ferry=loud", "ferry=", "=info"]
    {
        assert_eq!(check_log_filter(text), None, "{text}");
    }
}
