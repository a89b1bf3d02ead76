//! In a pixel shader, helper lanes take no part in wave operations.
//!
//! Where only helpers are left, an operation has no lanes: a vote or a sum gives its neutral value,
//! and the first lane's value is zero, as on Direct3D's drivers. But helpers must get out of loops
//! such as `while (WaveReadLaneFirst(x) != x)`, so in an operation that steers a loop, they count
//! once they are alone.

use rustc_hash::FxHashSet;

use super::built_ins;
use super::pixel::is_helper;
use super::waves::{ballot, group, neutral_value};
use crate::Stage;
use crate::analysis::Cfg;
use crate::error::Result;
use crate::facts::Facts;
use crate::ir::{
    Builder, BuiltIn, Call, Family, Flags, Op, Program, Spv, StorageClass, Type, Value,
};
use crate::shader::EntryPoint;

pub(crate) fn run(program: &mut Program, entry: &EntryPoint, facts: &Facts) -> Result<()> {
    if entry.stage != Stage::Pixel
        || entry.waves_include_helpers
        || facts.host.helpers_join_waves
        || !program.has_family(Family::Subgroup)
    {
        return Ok(());
    }
    let steering = find_steering(program);
    program.rewrite_instructions(Family::Subgroup, |b, call| {
        Ok(match call.op {
            Op::Spirv(op) if !b.has_flags(call.value, Flags::WITH_HELPERS) => {
                leave_out_helpers(b, op, call, steering.contains(&call.value))
            }
            _ => call.value,
        })
    })
}

/// The instructions in loops that a branch in a loop may depend on, also through a variable.
fn find_steering(program: &Program) -> FxHashSet<Value> {
    let cfg = Cfg::new(program);
    let (mut unseen, mut pending, mut latch) = (FxHashSet::default(), Vec::new(), None);
    for rank in cfg.blocks.keys() {
        latch = latch.max(cfg.backward_predecessors(rank).last().copied());
        if Some(rank) > latch {
            continue;
        }
        let block = cfg.blocks[rank];
        let stores_variable = |&value: &Value| {
            program.op(value) == Op::Spirv(Spv::Store)
                && matches!(
                    program.ty(program.operand(value, 0)).storage_class(),
                    Some(StorageClass::Function | StorageClass::Private)
                )
        };
        unseen.extend(block.code(program));
        pending.extend(block.code(program).filter(stores_variable).chain([block.terminator]));
    }
    let mut steering = FxHashSet::default();
    while let Some(value) = pending.pop() {
        for &operand in program.operands(value) {
            let operand = program.resolve(operand);
            if (unseen.remove(&operand) || program.op(operand) == Op::Result)
                && steering.insert(operand)
            {
                pending.push(operand);
            }
        }
    }
    steering
}

fn leave_out_helpers(b: &mut Builder, op: Spv, call: Call<Op>, steers: bool) -> Value {
    // It follows the scope, and the kind of a reduction.
    let position = 2.min(call.operands.len() - 1);
    let value = call.operands[position];
    let contribution = match op {
        Spv::GroupNonUniformElect => {
            let takes_part = takes_part(b, steers);
            let first = first_lane(b, takes_part);
            let own = built_ins::read(b, Stage::Pixel, BuiltIn::SubgroupLocalInvocationId);
            let is_first = b.equal(first, own);
            return b.both(takes_part, is_first);
        }
        Spv::GroupNonUniformBroadcastFirst => return read_first(b, value, steers),
        Spv::GroupNonUniformBallot => {
            let takes_part = takes_part(b, steers);
            b.both(value, takes_part)
        }
        _ => {
            let Some(neutral) = neutral_value(b, op, call.ty) else { return call.value };
            let takes_part = takes_part(b, steers);
            b.select(takes_part, value, neutral)
        }
    };
    b.set_operand(call.value, position, contribution);
    call.value
}

fn with_helpers(b: &mut Builder, op: Spv, operand: Value) -> Value {
    let result = group(b, op, b.ty(operand), &[operand]);
    b.flagged(result, Flags::WITH_HELPERS)
}

fn takes_part(b: &mut Builder, steers: bool) -> Value {
    let is_helper = is_helper(b);
    let is_real = b.not(is_helper);
    if !steers {
        return is_real;
    }
    let only_helpers = with_helpers(b, Spv::GroupNonUniformAll, is_helper);
    b.either(is_real, only_helpers)
}

/// The lowest of those that take part. It is undefined if none does.
fn first_lane(b: &mut Builder, takes_part: Value) -> Value {
    let lanes = ballot(b, takes_part);
    b.add_flags(lanes, Flags::WITH_HELPERS);
    group(b, Spv::GroupNonUniformBallotFindLSB, Type::I32, &[lanes])
}

fn read_first(b: &mut Builder, value: Value, steers: bool) -> Value {
    let takes_part = takes_part(b, steers);
    let lane = first_lane(b, takes_part);
    let read = group(b, Spv::GroupNonUniformShuffle, b.ty(value), &[value, lane]);
    // The broadcast tells the driver that the result is uniform.
    let first = with_helpers(b, Spv::GroupNonUniformBroadcastFirst, read);
    if steers {
        return first;
    }
    let exists = with_helpers(b, Spv::GroupNonUniformAny, takes_part);
    b.select(exists, first, 0)
}

#[cfg(test)]
mod tests {
    use crate::passes::testing::{PassTest, check};

    const LEAST: &str = "%least: i32 = OpGroupNonUniformUMin 3, #0, 5
             return";

    #[test]
    fn a_helper_gives_the_neutral_value() {
        check(
            "helper-lanes",
            &format!("entry Pixel \"main\" 6.6 \n {LEAST}"),
            "capability DemoteToHelperInvocation
             %is_helper: bool = OpIsHelperInvocationEXT
             %is_real: bool = OpLogicalNot %is_helper
             %given: i32 = OpSelect %is_real, 5, 0xffffffff
             %least: i32 = OpGroupNonUniformUMin 3, #0, %given
             return",
        );
    }

    #[test]
    fn helpers_that_are_alone_count_only_in_what_steers_a_loop() {
        let output = PassTest::new("helper-lanes").output(
            r#"entry Pixel "main" 6.6
               ^entry:
                 %before: i32 = OpGroupNonUniformUMax 3, #0, 5
                 jump ^loop
               ^loop:
                 %idle: i32 = OpGroupNonUniformIAdd 3, #0, 5
                 %least: i32 = OpGroupNonUniformUMin 3, #0, %before
                 %is_done: bool = OpIEqual %least, 5
                 branch %is_done, ^done, ^loop
               ^done:
                 return"#,
        );
        let place = |text| output.find(text).unwrap();
        assert_eq!(output.matches("OpGroupNonUniformAll").count(), 1);
        assert!((place("IAdd")..place("UMin")).contains(&place("OpGroupNonUniformAll")));
    }

    #[test]
    fn other_stages_and_shaders_that_include_helpers_stay() {
        let test = PassTest::new("helper-lanes");
        test.check_unchanged(LEAST);
        test.check_unchanged(&format!(
            "entry Pixel \"main\" 6.7 \n waves_include_helpers \n {LEAST}"
        ));
    }

    #[test]
    fn helpers_take_part_in_a_quad() {
        PassTest::new("helper-lanes").check_unchanged(
            r#"entry Pixel "main" 6.6
               %beside: f32 = OpGroupNonUniformQuadSwap 3, 1.0, 0
               return"#,
        );
    }
}
