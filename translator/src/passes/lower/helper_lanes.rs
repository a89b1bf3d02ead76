//! In a pixel shader, helper lanes take no part in wave operations.
//!
//! They still run the code, though, and must get out of loops such as
//! `while (WaveReadLaneFirst(x) != x)`: so once only helpers are left, they count.

use super::built_ins;
use super::waves::{ballot, group, neutral_value};
use crate::Stage;
use crate::error::Result;
use crate::ir::{Builder, BuiltIn, Call, Capability, Family, Flags, Op, Program, Spv, Type, Value};
use crate::shader::EntryPoint;

pub(crate) fn run(program: &mut Program, entry: &EntryPoint) -> Result<()> {
    if entry.stage != Stage::Pixel || entry.waves_include_helpers {
        return Ok(());
    }
    program.rewrite_instructions(Family::Subgroup, |b, call| {
        Ok(match call.op {
            Op::Spirv(op) if !b.has_flags(call.value, Flags::WITH_HELPERS) => {
                leave_out_helpers(b, op, call)
            }
            _ => call.value,
        })
    })
}

fn leave_out_helpers(b: &mut Builder, op: Spv, call: Call<Op>) -> Value {
    let last = call.operands.len() - 1;
    let value = call.operands[last];
    let contribution = match op {
        Spv::GroupNonUniformElect => {
            let (first, own) = (
                first_lane(b),
                built_ins::read(b, Stage::Pixel, BuiltIn::SubgroupLocalInvocationId),
            );
            return b.equal(first, own);
        }
        // The broadcast still tells the driver that the result is uniform.
        Spv::GroupNonUniformBroadcastFirst => {
            let lane = first_lane(b);
            group(b, Spv::GroupNonUniformShuffle, call.ty, &[value, lane])
        }
        Spv::GroupNonUniformBallot => {
            let takes_part = takes_part(b);
            b.both(value, takes_part)
        }
        _ => {
            let Some(neutral) = neutral_value(b, op, call.ty) else { return call.value };
            let takes_part = takes_part(b);
            b.select(takes_part, value, neutral)
        }
    };
    b.set_operand(call.value, last, contribution);
    call.value
}

/// A discard can change the answer, so it is asked afresh each time.
fn takes_part(b: &mut Builder) -> Value {
    b.capability(Capability::DemoteToHelperInvocation);
    let is_helper = b.value(Spv::IsHelperInvocationEXT, Type::BOOL, &[]);
    let (is_real, only_helpers) =
        (b.not(is_helper), group(b, Spv::GroupNonUniformAll, Type::BOOL, &[is_helper]));
    b.add_flags(only_helpers, Flags::WITH_HELPERS);
    b.either(is_real, only_helpers)
}

/// The lowest of those that take part.
fn first_lane(b: &mut Builder) -> Value {
    let takes_part = takes_part(b);
    let lanes = ballot(b, takes_part);
    b.add_flags(lanes, Flags::WITH_HELPERS);
    group(b, Spv::GroupNonUniformBallotFindLSB, Type::I32, &[lanes])
}

#[cfg(test)]
mod tests {
    use crate::passes::testing::{PassTest, check};

    const LEAST: &str = "%least: i32 = OpGroupNonUniformUMin 3, #0, 5
             return";

    #[test]
    fn a_helper_gives_the_neutral_value_unless_only_helpers_are_left() {
        check(
            "helper-lanes",
            &format!("entry Pixel \"main\" 6.6 \n {LEAST}"),
            "capability DemoteToHelperInvocation
             capability GroupNonUniform
             capability GroupNonUniformVote
             %is_helper: bool = OpIsHelperInvocationEXT
             %is_real: bool = OpLogicalNot %is_helper
             %only_helpers: bool = OpGroupNonUniformAll 3, %is_helper {with_helpers}
             %takes_part: bool = OpLogicalOr %is_real, %only_helpers
             %given: i32 = OpSelect %takes_part, 5, 0xffffffff
             %least: i32 = OpGroupNonUniformUMin 3, #0, %given
             return",
        );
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
