//! How a message names a resource and a line.

use rustc_hash::FxHashMap;

use crate::ir::{Program, Value};
use crate::shader::{Names, Range};

/// Keeps a message within one SPIR-V instruction, whatever the blob holds.
const MAX_NAME_CHARS: usize = 400;

#[derive(Default)]
pub(super) struct Places(FxHashMap<Range, String>);

impl Places {
    pub fn name_resources(&mut self, program: &Program, names: &dyn Names) {
        for resource in program.resources.values() {
            self.0.entry(resource.range).or_insert_with(|| match resource.range {
                Range::Registers(registers) => match names.search_name(registers) {
                    Some(name) => format!("\"{}\" at {registers}", plain(name)),
                    None => registers.to_string(),
                },
                Range::ResourceHeap => "ResourceDescriptorHeap".into(),
                Range::SamplerHeap => "SamplerDescriptorHeap".into(),
            });
        }
    }

    pub fn resource(&self, program: &Program, handle: Value) -> &str {
        let name = program.resource_of(handle).and_then(|it| self.0.get(&it.range));
        name.map_or("a resource", String::as_str)
    }

    pub fn line(program: &Program, instruction: Value) -> Option<String> {
        program.lines.of(instruction).map(|line| plain(&program.lines.describe(line)))
    }
}

/// Text from the blob, with nothing that could be taken for a field.
pub(super) fn plain(text: &str) -> String {
    let is_special = |it: char| it.is_control() || it == '{' || it == '}';
    text.chars().take(MAX_NAME_CHARS).map(|it| if is_special(it) { '?' } else { it }).collect()
}
