//! The table of `docs/coverage.md` that says which instructions the shader tests run.

use std::collections::BTreeSet;
use std::fmt::Write;

use super::decode::Tokens;
use super::opcodes::Opcode;
use crate::front::module::Form;

const OPCODES: std::ops::Range<u32> = 0..1 << 11;

fn opcodes_in(blob: &[u8]) -> Vec<Opcode> {
    let Form::Dxbc(dxbc) = crate::parse(blob).unwrap().form else { panic!("this is no DXBC") };
    let mut tokens = Tokens(&dxbc.tokens);
    std::iter::from_fn(|| (!tokens.0.is_empty()).then(|| tokens.instruction().unwrap().opcode))
        .collect()
}

/// `blobs` are those of the tests that run.
pub(in crate::front) fn table(blobs: impl Iterator<Item = Vec<u8>>) -> String {
    let run: BTreeSet<Opcode> = blobs.flat_map(|blob| opcodes_in(&blob)).collect();
    let status = |opcode: Opcode| match Tokens(&[opcode as u32 | 1 << 24, 2]).instruction() {
        _ if run.contains(&opcode) => "run",
        Ok(_) => "not run",
        Err(_) => "refused: class linkage",
    };
    let mut text = String::from("\n| DXBC instructions | Count | Which |\n|---|---|---|\n");
    for wanted in ["run", "not run", "refused: class linkage"] {
        let opcodes = OPCODES.filter_map(Opcode::from_number).filter(|&it| status(it) == wanted);
        let names: Vec<_> = opcodes.map(|opcode| format!("`{}`", opcode.mnemonic())).collect();
        writeln!(text, "| {wanted} | {} | {} |", names.len(), names.join(", ")).unwrap();
    }
    text
}
