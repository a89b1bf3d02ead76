//! Source files, and the records that follow an instruction to say where it is in them.

use rustc_hash::FxHashSet;

use super::Loader;
use super::body::Body;
use super::codes::Code;
use crate::arena::Span;
use crate::error::Fault;
use crate::front::dxil::bitcode::{Block, Entry, Fields};
use crate::front::dxil::metadata::{file_of_scope, source_files};
use crate::ir::{Line, SourceFile};

impl Loader<'_> {
    pub fn read_source_files(&mut self) {
        let mut seen = FxHashSet::default();
        for (module, library) in self.modules.iter().enumerate() {
            for (name, text) in source_files(&library.bitcode) {
                // Each text once, so that the output is no larger than the blob.
                self.source_file(module, name, Some(text).filter(|&it| seen.insert((module, it))));
            }
        }
    }

    /// The index of a file, whose name and text are spans of a module's metadata.
    fn source_file(&mut self, module: usize, name: Span, text: Option<Span>) -> u32 {
        let all = &self.modules[module].bitcode.metadata.text;
        let read = |span: Span| String::from_utf8_lossy(span.of(all)).into_owned();
        *self.files.entry((module, name)).or_insert_with(|| {
            let (name, files) = (read(name), &mut self.program.lines.files);
            *self.file_names.entry(name.replace('\\', "/")).or_insert_with(|| {
                files.push(SourceFile { name, text: text.map(read) });
                files.len() as u32 - 1
            })
        })
    }
}

impl Body<'_, '_> {
    /// A record that makes no sense gives no line, as the code is right without one.
    pub fn read_location(&mut self, code: Code, fields: &[u64]) {
        if code == Code::Location {
            self.line = self.decode_line(fields);
        }
        let program = &mut self.loader.program;
        if let (Some(line), Some(&start)) = (self.line, self.starts.last()) {
            program.lines.add(start, program.values.next_key(), line);
        }
    }

    fn decode_line(&mut self, fields: &[u64]) -> Option<Line> {
        let &[number @ 1..=u64::MAX, column, scope, ..] = fields else { return None };
        let name = file_of_scope(&self.module.bitcode, scope)?;
        let file = self.loader.source_file(self.call.callee.module, name, None);
        Some(Line { file, number: number.try_into().ok()?, column: column.try_into().ok()? })
    }

    /// Blames a fault on the instruction that was being read, whose location comes next.
    #[cold]
    pub fn blame(&mut self, fault: Fault, mut rest: Block) -> Fault {
        let line = match rest.next_rarely(&mut Fields::default(), &[]) {
            Ok(Entry::Record(code, fields)) => match Code::decode(code.into()) {
                Some(Code::Location) => self.decode_line(fields),
                Some(Code::SameLocation) => self.line,
                _ => None,
            },
            _ => None,
        };
        fault.at(line.map(|line| self.loader.program.lines.describe(line)))
    }
}
