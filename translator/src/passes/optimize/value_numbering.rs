//! Replaces each pure instruction by what it [folds](super::fold) to, or by an equal one that
//! dominates it.
//!
//! Most repeats come from lowering, such as the index, the pointer and the descriptor that each
//! access to a resource works out afresh.

use super::fold::{fold, may_fold};
use crate::analysis::{Cfg, Rank, Subtree, UseCounts};
use crate::arena::Map;
use crate::ir::{Family, Flags, Instruction, Op, Program, Spv, Value};

/// A search gives up after so many, which only the same code in many arms of a switch can fill.
const MAX_CANDIDATES: usize = 32;

/// The instructions whose hashes begin alike, as a list from the latest.
#[derive(Clone, Copy, Default)]
struct Bucket {
    latest: Value,
    /// Each sets one bit, so that most searches end here.
    filter: u32,
}

#[derive(Clone, Copy, Default)]
struct Link {
    earlier: Value,
    block: Rank,
}

struct Table {
    buckets: Vec<Bucket>,
    links: Map<Value, Link>,
    subtrees: Map<Rank, Subtree>,
}

/// Unless it `shares`, it only folds.
#[inline(never)]
pub(crate) fn run(program: &mut Program, cfg: &Cfg, shares: bool) -> UseCounts {
    let mut table = Table {
        buckets: vec![Bucket::default(); program.values.len() / 4 + 1],
        links: Map::filled(program.values.len(), Link::default()),
        subtrees: cfg.dominators.subtrees(),
    };
    let mut uses = UseCounts::new(program);
    for rank in cfg.blocks.keys() {
        let block = cfg.blocks[rank];
        let mut next = program.next(block.label);
        // A phi may come before what it takes, so its operands wait.
        while let Op::Phi = program.op(next) {
            next = program.next(next);
        }
        while next != block.terminator {
            next = count_float_arithmetic(program, next, &mut uses);
            if next == block.terminator {
                break;
            }
            let (value, instruction) = (next, program.values[next]);
            next = instruction.next();
            let (hash, has_constant) = resolve_and_hash(program, &instruction, &mut uses);
            let mut same = None;
            if may_fold(instruction.op, has_constant) {
                same = fold(program, value);
                uses.grow(program);
            }
            if same.is_none() && can_share(&instruction) && shares {
                same = table.find_or_insert(program, value, rank, hash);
            }
            match same {
                Some(same) => replace(program, value, same, &mut uses),
                None => uses.define(program, value, &instruction),
            }
        }
        resolve_and_count(program, block.terminator, &mut uses);
    }
    let mut phis = Family::Phi.start();
    while let Some(phi) = phis.next(program) {
        resolve_and_count(program, phi, &mut uses);
    }
    program.forget_aliases();
    uses
}

/// Passes over a run of it, and gives what follows. It is half of a shader, never folds, and has had
/// its repeats removed by the shader's compiler.
#[inline(always)]
fn count_float_arithmetic(program: &mut Program, mut value: Value, uses: &mut UseCounts) -> Value {
    let (values, pool) = (program.values.values(), &mut program.operands[..]);
    loop {
        let instruction = &values[value.0 as usize];
        if !instruction.op.is_float_arithmetic() {
            return value;
        }
        for operand in &mut pool[instruction.operands.range()] {
            while let Op::Alias(replacement) = values[operand.0 as usize].op {
                *operand = replacement;
            }
            uses.add(*operand);
        }
        uses.define_plain(value, instruction);
        value = instruction.next();
    }
}

#[inline(always)]
fn replace(program: &mut Program, value: Value, same: Value, uses: &mut UseCounts) {
    program.operands(value).iter().for_each(|&operand| _ = uses.subtract(operand));
    program.replace(value, same);
}

#[inline(never)]
fn resolve_and_count(program: &mut Program, value: Value, uses: &mut UseCounts) {
    let instruction = program.values[value];
    resolve_and_hash(program, &instruction, uses);
    uses.define(program, value, &instruction);
}

/// Also counts each operand, and says whether any is constant.
#[inline(always)]
fn resolve_and_hash(program: &mut Program, it: &Instruction, uses: &mut UseCounts) -> (u32, bool) {
    let mut hash = match it.op {
        Op::Spirv(op) => op as u32,
        Op::Glsl(op) => op as u32,
        _ => 0,
    };
    let mut has_constant = false;
    let values = program.values.values();
    let mut visit = |operand: &mut Value| {
        loop {
            match values[operand.0 as usize].op {
                Op::Alias(replacement) => *operand = replacement,
                op => break has_constant |= matches!(op, Op::Constant(_)),
            }
        }
        uses.add(*operand);
        hash = (hash.rotate_left(11) ^ operand.0).wrapping_mul(0x9e37_79b1);
    };
    match &mut program.operands[it.operands.range()] {
        [left, right] => [left, right].into_iter().for_each(&mut visit),
        operands => operands.iter_mut().for_each(visit),
    }
    (hash, has_constant)
}

impl Table {
    #[inline(always)]
    fn find_or_insert(
        &mut self,
        program: &Program,
        value: Value,
        block: Rank,
        hash: u32,
    ) -> Option<Value> {
        let product = u64::from(hash) * self.buckets.len() as u64;
        let (at, bit) = ((product >> 32) as usize, 1 << (product as u32 >> 27));
        let Bucket { latest, filter } = self.buckets[at];
        if filter & bit != 0
            && let Some(same) = self.search(program, latest, value, block)
        {
            return Some(same);
        }
        self.buckets[at] = Bucket { latest: value, filter: filter | bit };
        self.links[value] = Link { earlier: latest, block };
        None
    }

    #[inline(never)]
    fn search(&self, program: &Program, latest: Value, value: Value, here: Rank) -> Option<Value> {
        let instruction = &program.values[value];
        let reaches = |block: Rank| match instruction.op {
            // SPIR-V allows a sampled image only in its own block.
            Op::Spirv(Spv::SampledImage) => block == here,
            _ => self.subtrees[block].holds(self.subtrees[here]),
        };
        let mut candidate = latest;
        for _ in 0..MAX_CANDIDATES {
            let Link { earlier, block } = self.links[candidate];
            if is_same(program, &program.values[candidate], instruction) && reaches(block) {
                return Some(candidate);
            }
            candidate = Some(earlier).filter(|&it| it != Value::NONE)?;
        }
        None
    }
}

/// Drivers want a non-uniform descriptor to be reached anew by each access.
#[inline(always)]
fn can_share(Instruction { op, flags, .. }: &Instruction) -> bool {
    (op.is_pure() || flags.contains(Flags::INVARIANT))
        && flags.only(Flags::NON_UNIFORM | Flags::EFFECT) == Flags::NONE
}

#[inline(always)]
fn is_same(program: &Program, left: &Instruction, right: &Instruction) -> bool {
    let operands = |it: &Instruction| it.operands.of(&program.operands);
    let is_same_op = match (left.op, right.op) {
        (Op::Spirv(left), Op::Spirv(right)) => left == right,
        (left, right) => left == right,
    };
    is_same_op
        && (left.ty, left.flags, left.operands.len())
            == (right.ty, right.flags, right.operands.len())
        && operands(left).iter().zip(operands(right)).all(|(left, right)| left == right)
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
    fn every_repeat_is_found_however_far_back_unless_the_optimiser_is_off() {
        let code = |name| (1..2000).map(move |it| format!("%{name}{it}: i32 = OpIAdd %x, {it}\n"));
        let [first, again] = ["a", "b"].map(|name| code(name).collect::<String>());
        let twice = format!("%x: i32 = OpUndef \n {first} {again} return");
        check("value-numbering", &twice, &format!("%x: i32 = OpUndef \n {first} return"));
        PassTest::new("value-numbering").options(|it| it.optimize = false).check_unchanged(&twice);
    }

    #[test]
    fn a_block_of_a_cycle_does_not_dominate_what_another_entry_reaches() {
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
