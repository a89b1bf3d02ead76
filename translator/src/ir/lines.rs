//! Where in the source each instruction came from.

use super::Value;
use crate::arena::Span;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct SourceFile {
    pub name: String,
    pub text: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Line {
    /// An index into [`Lines::files`].
    pub file: u32,
    pub number: u32,
    pub column: u32,
}

/// It stays empty unless lines are asked for.
#[derive(Debug, Default)]
pub(crate) struct Lines {
    /// The main file is first.
    pub files: Vec<SourceFile>,
    /// Runs of values in ascending order.
    runs: Vec<(Span, Line)>,
}

impl Lines {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.runs.is_empty()
    }

    /// Gives a line to the values from `first` up to `end`, unless they have one.
    pub fn add(&mut self, first: Value, end: Value, line: Line) {
        let start = self.runs.last().map_or(first.0, |(last, _)| last.end.max(first.0));
        if start < end.0 {
            self.runs.push((Span { start, end: end.0 }, line));
        }
    }

    pub fn of(&self, value: Value) -> Option<Line> {
        self.next_run(value).filter(|(run, _)| run.start <= value.0).map(|&(_, line)| line)
    }

    /// A phi has no line of its own, so it is blamed on what follows it.
    pub fn near(&self, value: Value) -> Option<Line> {
        self.next_run(value).map(|&(_, line)| line)
    }

    fn next_run(&self, value: Value) -> Option<&(Span, Line)> {
        self.runs.get(self.runs.partition_point(|(run, _)| run.end <= value.0))
    }

    /// As compilers write it, with a name that is safe to print.
    pub fn describe(&self, line: Line) -> String {
        let name = self.files[line.file as usize].name.replace(char::is_control, "?");
        format!("{name}:{}:{}", line.number, line.column)
    }
}
