//! The lines of the report, each printed as soon as it is known, in case a driver then crashes.

use std::fmt::Display;
use std::io::{self, Write};

use crate::report::printable;

#[derive(Default)]
pub struct Findings {
    pub problems: usize,
}

impl Findings {
    pub fn ok(&self, what: impl Display) {
        line("ok", what);
    }

    /// More about the line before.
    pub fn detail(&self, what: impl Display) {
        line("", what);
    }

    /// DXIL runs, but not as well as it could.
    pub fn warning(&self, what: impl Display, remedy: impl Display) {
        line("warning", what);
        self.detail(format_args!("To mend it: {remedy}"));
    }

    pub fn problem(&mut self, what: impl Display, remedy: impl Display) {
        self.problems += 1;
        line("PROBLEM", what);
        self.detail(format_args!("To mend it: {remedy}"));
    }
}

fn line(verdict: &str, text: impl Display) {
    let _ = writeln!(io::stdout(), "{verdict:8}{}", printable(&text.to_string()));
}
