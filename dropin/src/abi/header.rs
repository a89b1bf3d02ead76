//! Holds the numbers, structures and options to the API's own header.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::process::Command;

use crate::options::OPTIONS;

#[path = "../../tests/api/header.rs"]
mod find;

pub(crate) struct Layout {
    pub name: &'static str,
    pub size: usize,
    /// Each with its offset and size.
    pub fields: &'static [(&'static str, usize, usize)],
}

const CONSTANTS: &[&[(&str, i64)]] = &[
    super::CONSTANTS,
    crate::options::checks::CONSTANTS,
    crate::options::quirks::CONSTANTS,
    crate::stage_io::CONSTANTS,
    crate::nodes::CONSTANTS,
];
const LAYOUTS: &[&[Layout]] = &[super::LAYOUTS, crate::stage_io::LAYOUTS, crate::nodes::LAYOUTS];

#[test]
fn every_number_and_layout_is_the_headers() {
    let mut c = String::from("#include <dxil_spirv_c.h>\n");
    let mut require = |what: String| writeln!(c, "_Static_assert({what}, \"{what}\");").unwrap();
    for (name, number) in CONSTANTS.iter().copied().flatten() {
        require(format!("DXIL_SPV_{name} == {number}"));
    }
    let options = || OPTIONS.iter().copied().flatten();
    options().for_each(|it| require(format!("DXIL_SPV_OPTION_{} == {}", it.name, it.number)));
    for layout in LAYOUTS.iter().copied().flatten().chain(options().map(|it| &it.layout)) {
        let name = format!("dxil_spv_{}", layout.name);
        require(format!("sizeof({name}) == {}", layout.size));
        for (field, offset, size) in layout.fields {
            let field = field.trim_start_matches("r#");
            require(format!("offsetof({name}, {field}) == {offset}"));
            require(format!("sizeof((({name} *)0)->{field}) == {size}"));
        }
    }
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("layouts.c");
    std::fs::write(&file, c).unwrap();
    let output =
        Command::new("cc").args(find::flags()).arg("-fsyntax-only").arg(file).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

#[test]
fn every_option_of_the_header_is_supported() {
    let mut preprocessor = Command::new("cc");
    preprocessor.args(find::flags()).args(["-E", "-include", "dxil_spirv_c.h", "-xc", "/dev/null"]);
    let text = String::from_utf8(preprocessor.output().unwrap().stdout).unwrap();
    let names = text.split_whitespace().filter_map(|word| word.strip_prefix("DXIL_SPV_OPTION_"));
    let listed: BTreeSet<&str> = names.filter(|it| !["INVALID", "INT_MAX"].contains(it)).collect();
    assert_eq!(listed, OPTIONS.iter().copied().flatten().map(|it| it.name).collect());
}
