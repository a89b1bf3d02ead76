//! Errors, warnings and progress, all on standard error.

use std::fmt::{self, Display};
use std::io::{self, ErrorKind, Write};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use tracing_subscriber::filter::Targets;
use tracing_subscriber::fmt::format::FmtSpan;
use tracing_subscriber::prelude::*;

/// A mistake in the command line, for exit status 2.
#[derive(Debug)]
pub struct Usage(pub String);

impl Display for Usage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Usage {}

/// Prints messages around the progress bar, and counts the failures.
pub struct Report {
    bar: ProgressBar,
    failures: usize,
}

impl Default for Report {
    fn default() -> Self {
        Self { bar: ProgressBar::hidden(), failures: 0 }
    }
}

impl Report {
    pub fn failures(&self) -> usize {
        self.failures
    }

    pub fn error(&mut self, error: impl Into<anyhow::Error>) {
        let error = error.into();
        // A reader such as `head` has seen all it wants.
        if error.downcast_ref::<io::Error>().is_none_or(|it| it.kind() != ErrorKind::BrokenPipe) {
            self.failures += 1;
            self.note(format_args!("error: {error:#}"));
        }
    }

    pub fn note(&self, message: impl Display) {
        let message = printable(&message.to_string());
        let _ = self.bar.suspend(|| writeln!(io::stderr(), "{message}"));
    }

    /// Shows a bar, if standard error is a terminal.
    pub fn start_progress(&mut self, steps: usize, unit: &str) {
        let style = ProgressStyle::with_template(&format!(
            "{{wide_bar}} {{pos}}/{{len}} {unit}, {{eta}} left"
        ));
        self.bar = ProgressBar::new(steps as u64)
            .with_style(style.expect("the template is valid"))
            .with_finish(ProgressFinish::AndClear);
    }

    pub fn advance(&self) {
        self.bar.inc(1);
    }

    pub fn finish_progress(&self) {
        self.bar.finish_and_clear();
    }
}

/// Sends the libraries' log to standard error, through the filter in `FERRY_LOG`.
pub fn start_log() {
    let (filter, warning) = ferry_cache::internal::log_filter();
    let filter: Targets = filter.parse().unwrap_or_default();
    let format = tracing_subscriber::fmt::layer().with_writer(io::stderr).with_target(false);
    tracing_subscriber::registry()
        .with(format.with_span_events(FmtSpan::CLOSE))
        .with(filter)
        .init();
    warning.inspect(|warning| tracing::warn!("{warning}"));
}

/// Escapes what a terminal would act on or hide. Names in a blob can hold anything.
pub fn printable(text: &str) -> String {
    let show = |c: char| match c {
        '"' | '\'' | '\\' => c.to_string(),
        _ => c.escape_debug().to_string(),
    };
    text.chars().map(show).collect()
}

/// `1 module`, `2 modules`.
pub fn count(number: impl TryInto<u64>, noun: &str) -> String {
    match number.try_into().unwrap_or(u64::MAX) {
        1 => format!("1 {noun}"),
        number => format!("{number} {noun}s"),
    }
}
