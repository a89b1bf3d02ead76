//! The log on stderr.

use std::io;
use std::sync::Once;

use tracing_subscriber::filter::Targets;
use tracing_subscriber::fmt::{self, format::FmtSpan};
use tracing_subscriber::layer::SubscriberExt;

/// Sends the log to stderr, filtered by `FERRY_LOG`. The library has its own copy of `tracing`, so
/// an application's subscriber is not affected.
pub fn start() {
    static STARTED: Once = Once::new();
    STARTED.call_once(|| {
        let (filter, warning) = ferry_cache::internal::log_filter();
        let filter: Targets = filter.parse().unwrap_or_default();
        let lines = fmt::layer().with_writer(io::stderr).with_span_events(FmtSpan::CLOSE);
        let subscriber = tracing_subscriber::registry().with(filter).with(lines);
        _ = tracing::subscriber::set_global_default(subscriber);
        warning.inspect(|warning| tracing::warn!(target: "ferry", "{warning}"));
    });
}
