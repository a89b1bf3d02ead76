//! Replaces each pure instruction by what it [folds](super::fold) to, or by an equal one that
//! dominates it.
//!
//! Most repeats come from lowering, such as the index, the pointer and the descriptor that each
//! access to a resource works out afresh.

use super::fold::{Identities, fold, may_fold};
use crate::analysis::{Cfg, Rank, Subtree, Tally, UseCounts};
use crate::arena::{Key, Map};
use crate::hint::{cold_path, rarely};
use crate::ir::{Family, Flags, Instruction, Op, Program, Spv, Value};
use crate::reused::{Reused, reused};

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
    buckets: Reused<Vec<Bucket>>,
    links: Reused<Vec<Link>>,
    subtrees: Map<Rank, Subtree>,
    shares: bool,
    block: Rank,
}

/// Why a [walk] has stopped at an instruction, whose operands it has resolved and counted.
enum Stop {
    MayFold { hash: u32 },
    Repeats(Value),
    Terminator,
}

/// Unless it `shares`, it only folds.
#[inline(never)]
pub(crate) fn run(program: &mut Program, cfg: &Cfg, shares: bool) -> UseCounts {
    let identities = Identities::of(program);
    let mut table = Table {
        buckets: reused!(Vec<Bucket>, [Bucket::default(); program.values.len() / 4 + 1]),
        links: reused!(Vec<Link>, [Link::default(); program.values.len()]),
        subtrees: cfg.dominators.subtrees(),
        shares,
        block: Rank(0),
    };
    let mut uses = UseCounts::new(program);
    for rank in cfg.blocks.keys() {
        let (block, mut value) = (cfg.blocks[rank], program.next(cfg.blocks[rank].label));
        table.block = rank;
        // A phi may come before what it takes, so its operands wait.
        while let Op::Phi = program.op(value) {
            value = program.next(value);
        }
        loop {
            let (values, pool, stop);
            (values, pool) = (program.values.values(), &mut program.operands[..]);
            (value, stop) =
                walk(values, pool, &mut uses, &mut table, [value, block.terminator], identities);
            let same = match stop {
                Stop::Repeats(same) => Some(same),
                Stop::MayFold { hash } => fold(program, value).or_else(|| {
                    table.find_or_insert(program.values.values(), &program.operands, value, hash)
                }),
                Stop::Terminator => break,
            };
            let (next, mut tally) = (program.next(value), uses.tally(program.values.len()));
            match same {
                Some(same) => {
                    program.operands(value).iter().for_each(|&operand| _ = uses.subtract(operand));
                    program.replace(value, same);
                }
                None => tally.define(program.values.values(), value),
            }
            value = next;
        }
    }
    let mut phis = Family::Phi.start();
    while let Some(phi) = phis.next(program) {
        let (values, mut tally) = (program.values.values(), uses.tally(program.values.len()));
        let operands = &mut program.operands[values[phi.index()].operands.range()];
        operands.iter_mut().for_each(|operand| _ = resolve_and_count(values, operand, &mut tally));
        tally.define(values, phi);
    }
    program.forget_aliases();
    uses
}

/// Passes over the instructions that stay, which are nearly all. It borrows the program as plain
/// slices, so that their bounds stay in registers.
#[inline(never)]
fn walk(
    values: &[Instruction],
    pool: &mut [Value],
    uses: &mut UseCounts,
    table: &mut Table,
    [mut value, terminator]: [Value; 2],
    identities: Identities,
) -> (Value, Stop) {
    let tally = &mut uses.tally(values.len());
    loop {
        let instruction = &values[value.index()];
        let operands = &mut pool[instruction.operands.range()];
        // It is half of a shader, never folds, and has had its repeats removed by the shader's compiler.
        if instruction.op.is_float_arithmetic()
            && let [left, right, rest @ ..] = operands
        {
            [left, right].into_iter().for_each(|it| _ = resolve_and_count(values, it, tally));
            if let [addend] = rest {
                resolve_and_count(values, addend, tally);
            }
            tally.define_plain(value, instruction);
            value = instruction.next();
            continue;
        }
        let mut hash = match instruction.op {
            Op::Spirv(op) => op as u32,
            Op::Glsl(op) => op as u32,
            _ => 0,
        };
        let mut visit = |operand: &mut Value| {
            let operand = resolve_and_count(values, operand, tally);
            hash = (hash.rotate_left(11) ^ operand.0).wrapping_mul(0x9e37_79b1);
        };
        match operands {
            [left, right] => [left, right].into_iter().for_each(&mut visit),
            _ => operands.iter_mut().for_each(visit),
        }
        if rarely(value == terminator) {
            return (value, Stop::Terminator);
        } else if rarely(may_fold(values, instruction, operands, identities)) {
            return (value, Stop::MayFold { hash });
        } else if let Some(same) = table.find_or_insert(values, pool, value, hash) {
            return (value, Stop::Repeats(same));
        }
        tally.define(values, value);
        value = instruction.next();
    }
}

#[inline(always)]
fn resolve_and_count(values: &[Instruction], operand: &mut Value, tally: &mut Tally) -> Value {
    let mut value = *operand;
    while let Op::Alias(replacement) = values[value.index()].op {
        cold_path();
        (value, *operand) = (replacement, replacement);
    }
    tally.add(value);
    value
}

impl Table {
    #[inline(always)]
    fn find_or_insert(
        &mut self,
        values: &[Instruction],
        pool: &[Value],
        value: Value,
        hash: u32,
    ) -> Option<Value> {
        (can_share(&values[value.index()]) & self.shares).then_some(())?;
        let product = u64::from(hash) * self.buckets.len() as u64;
        let (at, bit) = ((product >> 32) as usize, 1 << (product as u32 >> 27));
        let Bucket { latest, filter } = self.buckets[at];
        if rarely(filter & bit != 0)
            && let Some(same) = self.search(values, pool, latest, value)
        {
            return Some(same);
        }
        self.buckets[at] = Bucket { latest: value, filter: filter | bit };
        self.links[value.index()] = Link { earlier: latest, block: self.block };
        None
    }

    #[inline(never)]
    fn search(
        &self,
        values: &[Instruction],
        pool: &[Value],
        latest: Value,
        value: Value,
    ) -> Option<Value> {
        let instruction = &values[value.index()];
        let reaches = |block: Rank| match instruction.op {
            // SPIR-V allows a sampled image only in its own block.
            Op::Spirv(Spv::SampledImage) => block == self.block,
            _ => self.subtrees[block].holds(self.subtrees[self.block]),
        };
        let mut candidate = latest;
        for _ in 0..MAX_CANDIDATES {
            let Link { earlier, block } = self.links[candidate.index()];
            if is_same(pool, &values[candidate.index()], instruction) && reaches(block) {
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
    (op.is_pure() | flags.contains(Flags::INVARIANT))
        & (flags.only(Flags::NON_UNIFORM | Flags::EFFECT) == Flags::NONE)
}

#[inline(always)]
fn is_same(pool: &[Value], left: &Instruction, right: &Instruction) -> bool {
    let operands = |it: &Instruction| it.operands.of(pool);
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
