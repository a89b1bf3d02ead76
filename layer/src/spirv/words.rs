//! The instructions of a module.

use std::iter;

use rspirv::spirv::Op;

pub const HEADER_WORDS: usize = 5;

/// The opcode and operands of each instruction.
pub fn instructions(words: &[u32]) -> impl Iterator<Item = (Op, &[u32])> {
    let mut rest = words.get(HEADER_WORDS..).unwrap_or_default();
    iter::from_fn(move || {
        let first = *rest.first()?;
        let (instruction, after) = rest.split_at_checked(first as usize >> 16)?;
        rest = after;
        Some((Op::from_u32(first & 0xffff).unwrap_or(Op::Nop), instruction.get(1..)?))
    })
}

/// The instructions before the first function.
pub fn declarations(words: &[u32]) -> impl Iterator<Item = (Op, &[u32])> {
    instructions(words).take_while(|&(opcode, _)| opcode != Op::Function)
}
