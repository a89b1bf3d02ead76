//! Replaces each pure instruction by what it [folds](super::fold) to, or by an equal one that
//! dominates it.
//!
//! Most repeats come from lowering, such as the index, the pointer and the descriptor that each
//! access to a resource works out afresh.

use super::fold::{fold, may_fold};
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

#[inline(never)]
pub(crate) fn run(program: &mut Program, cfg: &Cfg) -> Result<()> {
    let (subtrees, has_exact_dominators) = (cfg.dominators.subtrees(), cfg.is_reducible());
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
            let instruction = &program.values[value];
            let is_shared = can_share(instruction);
            if may_fold(instruction.op, has_constant)
                && let Some(folded) = fold(program, value)
            {
                program.replace(value, folded);
            } else if is_shared {
                let (entry, instruction) =
                    (&mut table[(hash >> shift) as usize], &program.values[value]);
                // SPIR-V allows a sampled image only in its own block.
                let reaches = || match instruction.op {
                    Op::Spirv(Spv::SampledImage) => entry.block == rank,
                    _ if !has_exact_dominators => entry.block == rank,
                    _ => subtrees[entry.block].holds(subtrees[rank]),
                };
                if entry.hash == hash
                    && is_same(program, &program.values[entry.value], instruction)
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
    let values = program.values.values();
    for operand in &mut program.operands[operands.range()] {
        loop {
            match values[operand.0 as usize].op {
                Op::Alias(replacement) => *operand = replacement,
                op => break has_constant |= matches!(op, Op::Constant(_)),
            }
        }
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

#[cfg(test)]
mod tests {
    use crate::passes::testing::{PassTest, check};

    #[test]
    fn a_repeat_is_replaced_only_by_one_that_dominates_it() {
        check(
            "value-numbering",
            "^entry:
               %x: i32 = OpUndef
               %sum: i32 = OpIAdd %x, 1
               branch undef:bool, ^then, ^merge
             ^then:
               %again: i32 = OpIAdd %x, 1
               %product: i32 = OpIMul %again, 3
               jump ^merge
             ^merge:
               %either: i32 = phi [%x, ^entry], [%again, ^then]
               %later: i32 = OpIMul %sum, 3
               return",
            "^entry:
               %x: i32 = OpUndef
               %sum: i32 = OpIAdd %x, 1
               branch undef:bool, ^then, ^merge
             ^then:
               %product: i32 = OpIMul %sum, 3
               jump ^merge
             ^merge:
               %either: i32 = phi [%x, ^entry], [%sum, ^then]
               %later: i32 = OpIMul %sum, 3
               return",
        );
    }

    #[test]
    fn a_cycle_with_two_entries_shares_nothing_between_its_blocks() {
        PassTest::new("value-numbering").check_unchanged(
            "^entry:
               %x: i32 = OpUndef
               %c: bool = OpUndef
               branch %c, ^first, ^second
             ^first:
               %one: i32 = OpNot %x
               jump ^inner
             ^inner:
               %two: i32 = OpNot %x
               branch %c, ^second, ^end
             ^second:
               %three: i32 = OpNot %x
               jump ^inner
             ^end:
               return",
        );
    }

    #[test]
    fn a_load_is_shared_only_if_its_memory_cannot_change() {
        check(
            "value-numbering",
            "global @fixed: ptr<Input, i32>
             global @changing: ptr<Workgroup, i32>
             %a: i32 = OpLoad @fixed {invariant}
             %b: i32 = OpLoad @changing
             %c: i32 = OpLoad @fixed {invariant}
             %d: i32 = OpLoad @changing
             %all: i32x4 = OpCompositeConstruct %a, %b, %c, %d
             return",
            "global @fixed: ptr<Input, i32>
             global @changing: ptr<Workgroup, i32>
             %a: i32 = OpLoad @fixed {invariant}
             %b: i32 = OpLoad @changing
             %d: i32 = OpLoad @changing
             %all: i32x4 = OpCompositeConstruct %a, %b, %a, %d
             return",
        );
    }

    #[test]
    fn what_differs_in_flags_lanes_or_uniformity_is_not_shared() {
        PassTest::new("value-numbering").check_unchanged(
            "global @samplers: ptr<UniformConstant, array<sampler>>
             %free: f32 = OpFMul 1.5, 2.5
             %exact: f32 = OpFMul 1.5, 2.5 {precise}
             %lanes: i32x4 = OpGroupNonUniformBallot 3, true
             %later_lanes: i32x4 = OpGroupNonUniformBallot 3, true
             %one: ptr<UniformConstant, sampler> = OpAccessChain @samplers, 1 {non_uniform}
             %other: ptr<UniformConstant, sampler> = OpAccessChain @samplers, 1 {non_uniform}
             return",
        );
    }

    #[test]
    fn each_block_makes_its_own_sampled_image() {
        PassTest::new("value-numbering").check_unchanged("^entry:
               %one: sampled<image<f32 Dim2D>> = OpSampledImage undef:image<f32 Dim2D>, undef:sampler
               jump ^next
             ^next:
               %other: sampled<image<f32 Dim2D>> = OpSampledImage undef:image<f32 Dim2D>, undef:sampler
               return");
    }
}
