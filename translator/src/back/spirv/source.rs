//! Source text, for debuggers.

use rspirv::spirv::SourceLanguage;

use super::Id;
use super::section::Section;
use crate::ir::{SourceFile, Spv};

/// Fits one instruction, with its other operands.
const MAX_BYTES: usize = 4 * 65_000;

/// `id` is what `OpLine` names the file by.
pub(super) fn write_file(out: &mut Section, id: Id, file: &SourceFile, version: u32) {
    out.write_text(Spv::String, &[id], split_text(&file.name.replace('\0', " ")).0, &[]);
    let Some(text) = file.text.as_ref().map(|text| text.replace('\0', " ")) else { return };
    let (first, mut rest) = split_text(&text);
    out.write_text(Spv::Source, &[SourceLanguage::HLSL as u32, version, id], first, &[]);
    while !rest.is_empty() {
        let next;
        (next, rest) = split_text(rest);
        out.write_text(Spv::SourceContinued, &[], next, &[]);
    }
}

fn split_text(text: &str) -> (&str, &str) {
    let end = (0..=text.len().min(MAX_BYTES)).rfind(|&end| text.is_char_boundary(end));
    text.split_at(end.unwrap_or(0))
}

#[test]
fn a_long_text_is_continued_between_characters() {
    let text = format!("x{}", "π€".repeat(MAX_BYTES / 2));
    let mut words = Section(vec![rspirv::spirv::MAGIC_NUMBER, super::VERSION_1_6, 0, 2, 0]);
    write_file(
        &mut words,
        1,
        &SourceFile { name: "long.hlsl".into(), text: Some(text.clone()) },
        600,
    );
    super::check::check(&words.0, true).unwrap();
    let written = rspirv::dr::load_words(words.0).unwrap().debug_string_source;
    let pieces = written[1..].iter().map(|it| it.operands.last().unwrap().unwrap_literal_string());
    assert_eq!((written.len(), pieces.collect::<String>()), (4, text));
}
