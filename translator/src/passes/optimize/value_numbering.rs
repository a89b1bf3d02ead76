//! Replaces each pure instruction by what it [folds](super::fold) to, or by an equal one that
//! dominates it.
//!
//! Most repeats come from lowering, such as the index, the pointer and the descriptor that each
//! access to a resource works out afresh.

use super::fold::fold;
use crate::analysis::{Cfg, Rank};
use crate::error::Result;
use crate::ir::{Family, Flags, Instruction, Op, Program, Spv, Value};

/// The table holds the latest instruction for each hash. Forgetting one only costs a few words.
const MAX_ENTRIES: usize = 1 << 16;

#[derive(Clone, Copy, Default)]
struct Entry {
    hash: u32,
    value: Value,
    block: Rank,
}

pub(crate) fn run(program: &mut Program, cfg: &Cfg) -> Result<()> {
    let subtrees = cfg.dominators.subtrees();
    let mut table = vec![
        Entry::default();
        (program.values.len() / 2).clamp(64, MAX_ENTRIES).next_power_of_two()
    ];
    let shift = 32 - table.len().trailing_zeros();
    for rank in cfg.blocks.keys() {
        let block = cfg.blocks[rank];
        let mut next = program.next(block.label);
        while next != block.terminator {
            let value = next;
            next = program.next(value);
            let (hash, has_constant) = resolve_and_hash(program, value);
            let instruction = program.values[value];
            if let Some(folded) = fold(program, value, has_constant) {
                program.replace(value, folded);
            } else if can_share(&instruction) {
                let entry = &mut table[(hash >> shift) as usize];
                // SPIR-V allows a sampled image only in its own block.
                let reaches = || match instruction.op {
                    Op::Spirv(Spv::SampledImage) => entry.block == rank,
                    _ => subtrees[entry.block].holds(subtrees[rank]),
                };
                if entry.hash == hash
                    && is_same(program, &program.values[entry.value], &instruction)
                    && reaches()
                {
                    program.replace(value, entry.value);
                } else {
                    *entry = Entry { hash, value, block: rank };
                }
            }
        }
        program.resolve_operands(block.terminator);
    }
    // A phi may have been passed before what it takes.
    let mut phis = Family::Phi.start();
    while let Some(phi) = phis.next(program) {
        program.resolve_operands(phi);
    }
    program.forget_aliases();
    Ok(())
}

/// Also says whether any operand is constant.
#[inline(always)]
fn resolve_and_hash(program: &mut Program, value: Value) -> (u32, bool) {
    let Instruction { op, operands, .. } = program.values[value];
    let mut hash = match op {
        Op::Spirv(op) => op as u32,
        Op::Glsl(op) => !(op as u32),
        _ => 0,
    };
    let mut has_constant = false;
    for position in operands.range() {
        let operand = program.resolve(program.operands[position]);
        program.operands[position] = operand;
        has_constant |= matches!(program.op(operand), Op::Constant(_));
        hash = (hash.rotate_left(11) ^ operand.0).wrapping_mul(0x9e37_79b1);
    }
    (hash, has_constant)
}

/// Drivers want a non-uniform descriptor to be reached anew by each access.
#[inline(always)]
fn can_share(Instruction { op, flags, .. }: &Instruction) -> bool {
    (op.is_pure() || flags.contains(Flags::INVARIANT))
        && flags.only(Flags::NON_UNIFORM | Flags::EFFECT) == Flags::NONE
}

fn is_same(program: &Program, left: &Instruction, right: &Instruction) -> bool {
    let operands = |it: &Instruction| it.operands.of(&program.operands);
    (left.op, left.ty, left.flags) == (right.op, right.ty, right.flags)
        && operands(left).iter().eq(operands(right))
}
