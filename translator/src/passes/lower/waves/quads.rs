//! Quad operations and derivatives. Helper lanes take part in both.

use super::group;
use crate::Stage;
use crate::error::Result;
use crate::ir::{Arg, Builder, BuiltIn, Call, Capability, DxOp, QuadDirection, Spv, Type, Value};
use crate::passes::lower::built_ins;

pub(super) fn lower(b: &mut Builder, stage: Stage, call: Call) -> Result<Value> {
    Ok(match call.op {
        DxOp::QuadReadLaneAt => read_lane(b, stage, call),
        DxOp::QuadOp => {
            let direction = QuadDirection::decode(b.immediate(call[Arg::Direction])?)?;
            swap(b, call[Arg::Source], direction)
        }
        DxOp::QuadVote => {
            let op = if b.immediate(call[Arg::NeedsAll])? == 0 {
                Spv::LogicalOr
            } else {
                Spv::LogicalAnd
            };
            [QuadDirection::AcrossX, QuadDirection::AcrossY].into_iter().fold(
                call[Arg::Condition],
                |vote, direction| {
                    let other = swap(b, vote, direction);
                    b.binary(op, vote, other)
                },
            )
        }
        DxOp::DerivCoarseX => derivative(b, Spv::DPdxCoarse, call),
        DxOp::DerivCoarseY => derivative(b, Spv::DPdyCoarse, call),
        DxOp::DerivFineX => derivative(b, Spv::DPdxFine, call),
        _ => derivative(b, Spv::DPdyFine, call),
    })
}

fn read_lane(b: &mut Builder, stage: Stage, call: Call) -> Value {
    let (value, lane) = (call[Arg::Source], b.index(call[Arg::Lane]));
    let in_quad = lane.remainder(b, 4).value(b);
    if lane.variable.is_none() {
        return group(b, Spv::GroupNonUniformQuadBroadcast, call.ty, &[value, in_quad]);
    }
    // A broadcast needs the same index in all four lanes.
    let own = built_ins::read(b, stage, BuiltIn::SubgroupLocalInvocationId);
    let first = b.and(own, !3);
    let source = b.or(first, in_quad);
    group(b, Spv::GroupNonUniformShuffle, call.ty, &[value, source])
}

fn swap(b: &mut Builder, value: Value, direction: QuadDirection) -> Value {
    let direction = b.u32(direction as u32);
    group(b, Spv::GroupNonUniformQuadSwap, b.ty(value), &[value, direction])
}

/// Vulkan's derivatives are 32-bit only.
fn derivative(b: &mut Builder, op: Spv, call: Call) -> Value {
    b.capability(Capability::DerivativeControl);
    let wide = b.resize_float(call[Arg::Source], Type::F32);
    let derivative = b.unary(op, Type::F32, wide);
    b.resize_float(derivative, call.ty)
}
