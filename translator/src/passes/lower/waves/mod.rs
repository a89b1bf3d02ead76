//! Wave operations, as if every lane took part. `helper-lanes` then leaves out a pixel shader's helpers.

mod partitions;
mod quads;

use super::built_ins;
use crate::driver::Behavior;
use crate::error::Result;
use crate::facts::Facts;
use crate::ir::{
    Arg, Builder, BuiltIn, Call, DxOp, Family, GroupOperation, Program, Scope, Spv, Type, Value,
    WaveFold,
};
use crate::shader::EntryPoint;
use crate::{Feature, Stage};

const MASK: Type = Type::I32.times(4);

pub(crate) fn run(program: &mut Program, entry: &EntryPoint, facts: &mut Facts) -> Result<()> {
    program.rewrite(Family::Wave, |b, call| lower(b, entry.stage, facts, call))?;
    program.rewrite(Family::Quad, |b, call| quads::lower(b, entry.stage, call))
}

fn lower(b: &mut Builder, stage: Stage, facts: &mut Facts, call: Call) -> Result<Value> {
    use DxOp::*;
    Ok(match call.op {
        WaveGetLaneIndex => built_ins::read(b, stage, BuiltIn::SubgroupLocalInvocationId),
        WaveGetLaneCount => built_ins::read(b, stage, BuiltIn::SubgroupSize),
        WaveIsFirstLane => group(b, Spv::GroupNonUniformElect, Type::BOOL, &[]),
        WaveAnyTrue => group(b, Spv::GroupNonUniformAny, Type::BOOL, &[call[Arg::Condition]]),
        WaveAllTrue => group(b, Spv::GroupNonUniformAll, Type::BOOL, &[call[Arg::Condition]]),
        WaveActiveAllEqual => all_equal(b, call[Arg::Source]),
        WaveActiveBallot => {
            let mask = ballot(b, call[Arg::Condition]);
            b.set_results(call, 4, |b, word, _| b.lane(mask, word))
        }
        WaveAllBitCount | WavePrefixBitCount | WaveMultiPrefixBitCount => count_bits(b, call),
        WaveReadLaneFirst => broadcast_first(b, call[Arg::Source]),
        WaveReadLaneAt => {
            // The lane may differ from lane to lane, which only a shuffle allows.
            let is_uniform = b.op(call[Arg::Lane]).is_everywhere();
            let op = if is_uniform {
                Spv::GroupNonUniformBroadcast
            } else {
                Spv::GroupNonUniformShuffle
            };
            group(b, op, call.ty, &[call[Arg::Source], call[Arg::Lane]])
        }
        WaveMatch => partitions::find_matches(b, facts, call),
        _ => arithmetic(b, stage, facts, call)?,
    })
}

/// An instruction across the subgroup, of up to three operands.
pub(super) fn group(b: &mut Builder, op: Spv, ty: Type, operands: &[Value]) -> Value {
    use Spv::*;

    use crate::ir::Capability;
    b.capability(Capability::GroupNonUniform);
    b.capability(match op {
        GroupNonUniformElect => Capability::GroupNonUniform,
        GroupNonUniformAll | GroupNonUniformAny => Capability::GroupNonUniformVote,
        GroupNonUniformBallot
        | GroupNonUniformBallotBitCount
        | GroupNonUniformBallotFindLSB
        | GroupNonUniformBroadcast
        | GroupNonUniformBroadcastFirst => Capability::GroupNonUniformBallot,
        GroupNonUniformShuffle => Capability::GroupNonUniformShuffle,
        GroupNonUniformQuadBroadcast | GroupNonUniformQuadSwap => Capability::GroupNonUniformQuad,
        _ => Capability::GroupNonUniformArithmetic,
    });
    if !matches!(b.widened(ty).bits(), 1 | 32) && ty != Type::F64 {
        b.require(Feature::SubgroupExtendedTypes);
    }
    let mut all = [b.u32(Scope::Subgroup as u32); 4];
    all[1..=operands.len()].copy_from_slice(operands);
    b.value(op, ty, &all[..=operands.len()])
}

pub(super) fn ballot(b: &mut Builder, condition: Value) -> Value {
    group(b, Spv::GroupNonUniformBallot, MASK, &[condition])
}

fn broadcast_first(b: &mut Builder, value: Value) -> Value {
    group(b, Spv::GroupNonUniformBroadcastFirst, b.ty(value), &[value])
}

fn scan(b: &mut Builder, op: Spv, kind: GroupOperation, ty: Type, value: Value) -> Value {
    let kind = b.literal(kind as u32);
    group(b, op, ty, &[kind, value])
}

/// SPIR-V has no arithmetic on bools.
fn as_number(b: &mut Builder, value: Value, is_signed: bool) -> Value {
    if b.ty(value) == Type::BOOL { b.extend(value, Type::I32, is_signed) } else { value }
}

fn all_equal(b: &mut Builder, value: Value) -> Value {
    let value = as_number(b, value, false);
    let first = broadcast_first(b, value);
    let is_same =
        b.compare(if b.ty(value).is_float() { Spv::FOrdEqual } else { Spv::IEqual }, value, first);
    group(b, Spv::GroupNonUniformAll, Type::BOOL, &[is_same])
}

fn count_bits(b: &mut Builder, call: Call) -> Value {
    let mut mask = ballot(b, call[Arg::Condition]);
    if call.op == DxOp::WaveMultiPrefixBitCount {
        let members = b.vector(call.list(Arg::Mask));
        mask = b.and(mask, members);
    }
    let kind = if call.op == DxOp::WaveAllBitCount {
        GroupOperation::Reduce
    } else {
        GroupOperation::ExclusiveScan
    };
    scan(b, Spv::GroupNonUniformBallotBitCount, kind, Type::I32, mask)
}

/// Reductions, and prefix operations, which leave out the lane's own value.
fn arithmetic(b: &mut Builder, stage: Stage, facts: &mut Facts, call: Call) -> Result<Value> {
    let fold = WaveFold::decode(call.op, b.immediate(call[Arg::Operation])?)?;
    let is_signed = call.optional(Arg::IsUnsigned).map_or(Ok(1), |it| b.immediate(it))? == 0;
    let mut value = as_number(b, call[Arg::Source], is_signed);
    // Widening does not change the extremes.
    if call.ty == Type::F16
        && matches!(fold, WaveFold::Min | WaveFold::Max)
        && facts.driver(Behavior::CrashesOnHalfExtremes)
    {
        value = b.resize_float(value, Type::F32);
    }
    let ty = b.ty(value);
    let op = instruction_for(fold, ty, is_signed);
    let result = match call.op {
        DxOp::WavePrefixOp => scan(b, op, GroupOperation::ExclusiveScan, ty, value),
        DxOp::WaveMultiPrefixOp => {
            let mask = b.vector(call.list(Arg::Mask));
            partitions::prefix(b, stage, facts, op, value, mask)
        }
        _ => scan(b, op, GroupOperation::Reduce, ty, value),
    };
    Ok(if ty.is_float() { b.resize_float(result, call.ty) } else { b.resize(result, call.ty) })
}

fn instruction_for(fold: WaveFold, ty: Type, is_signed: bool) -> Spv {
    use Spv::*;
    let [float, signed, unsigned] = match fold {
        WaveFold::Sum => [GroupNonUniformFAdd, GroupNonUniformIAdd, GroupNonUniformIAdd],
        WaveFold::Product => [GroupNonUniformFMul, GroupNonUniformIMul, GroupNonUniformIMul],
        WaveFold::Min => [GroupNonUniformFMin, GroupNonUniformSMin, GroupNonUniformUMin],
        WaveFold::Max => [GroupNonUniformFMax, GroupNonUniformSMax, GroupNonUniformUMax],
        WaveFold::And => return GroupNonUniformBitwiseAnd,
        WaveFold::Or => return GroupNonUniformBitwiseOr,
        WaveFold::Xor => return GroupNonUniformBitwiseXor,
    };
    match (ty.is_float(), is_signed) {
        (true, _) => float,
        (false, true) => signed,
        (false, false) => unsigned,
    }
}

/// The value that does not change the result of a vote or of arithmetic across the subgroup.
pub(super) fn neutral_value(b: &mut Builder, op: Spv, ty: Type) -> Option<Value> {
    use Spv::*;
    let sign_bit = 1 << (ty.bits() - 1);
    let bits = match op {
        GroupNonUniformFMul => return Some(b.float(ty, 1.0)),
        GroupNonUniformFMin => return Some(b.float(ty, f64::INFINITY)),
        GroupNonUniformFMax => return Some(b.float(ty, f64::NEG_INFINITY)),
        GroupNonUniformAny
        | GroupNonUniformFAdd
        | GroupNonUniformIAdd
        | GroupNonUniformUMax
        | GroupNonUniformBitwiseOr
        | GroupNonUniformBitwiseXor => 0,
        GroupNonUniformAll | GroupNonUniformUMin | GroupNonUniformBitwiseAnd => u64::MAX,
        GroupNonUniformIMul => 1,
        GroupNonUniformSMin => sign_bit - 1,
        GroupNonUniformSMax => sign_bit,
        _ => return None,
    };
    Some(b.constant(ty, bits))
}

#[cfg(test)]
mod tests {
    use crate::passes::testing::check;

    /// Scope 3 is the subgroup. `Reduce` is 0 and `ExclusiveScan` 2.
    #[test]
    fn a_prefix_leaves_out_its_own_lane_and_takes_its_sign_from_an_operand() {
        check(
            "waves",
            "%sum: f32 = dx.WavePrefixOp source=1.0 operation=0 is_unsigned=0
             %signed: i32 = dx.WaveActiveOp source=5 operation=2 is_unsigned=0
             %unsigned: i32 = dx.WaveActiveOp source=5 operation=3 is_unsigned=1
             return",
            "capability GroupNonUniform
             capability GroupNonUniformArithmetic
             %sum: f32 = OpGroupNonUniformFAdd 3, #2, 1.0
             %signed: i32 = OpGroupNonUniformSMin 3, #0, 5
             %unsigned: i32 = OpGroupNonUniformUMax 3, #0, 5
             return",
        );
    }

    #[test]
    fn a_lane_that_may_vary_needs_a_shuffle() {
        check(
            "waves",
            "%lane: i32 = OpUndef
             %fixed: f32 = dx.WaveReadLaneAt source=1.0 lane=4
             %varying: f32 = dx.WaveReadLaneAt source=1.0 lane=%lane
             return",
            "capability GroupNonUniform
             capability GroupNonUniformBallot
             capability GroupNonUniformShuffle
             %lane: i32 = OpUndef
             %fixed: f32 = OpGroupNonUniformBroadcast 3, 1.0, 4
             %varying: f32 = OpGroupNonUniformShuffle 3, 1.0, %lane
             return",
        );
    }

    #[test]
    fn floats_match_by_their_bits() {
        check(
            "waves dead-code",
            "(%word, _, _, _: i32) = dx.WaveMatch values=(1.0)
             %use: i32 = OpCopyObject %word {effect}
             return",
            "capability GroupNonUniform
             capability GroupNonUniformBallot
             ^entry:
               %bits: i32 = OpBitcast 1.0
               %active: i32x4 = OpGroupNonUniformBallot 3, true
               jump ^round
             ^round:
               %first: i32 = OpGroupNonUniformBroadcastFirst 3, %bits {with_helpers}
               %matches: bool = OpIEqual %bits, %first
               %lanes: i32x4 = OpGroupNonUniformBallot 3, %matches {with_helpers}
               branch %matches, ^done, ^round
             ^done:
               %mask: i32x4 = OpBitwiseAnd %lanes, %active
               %word: i32 = OpCompositeExtract %mask, #0
               %use: i32 = OpCopyObject %word {effect}
               return",
        );
    }

    #[test]
    fn a_quad_votes_across_x_and_then_y() {
        check(
            "waves",
            "%own: bool = OpUndef
             %all: bool = dx.QuadVote condition=%own needs_all=1
             return",
            "capability GroupNonUniform
             capability GroupNonUniformQuad
             %own: bool = OpUndef
             %beside: bool = OpGroupNonUniformQuadSwap 3, %own, 0
             %row: bool = OpLogicalAnd %own, %beside
             %other_row: bool = OpGroupNonUniformQuadSwap 3, %row, 1
             %all: bool = OpLogicalAnd %row, %other_row
             return",
        );
    }
}
