//! What an index is a multiple of, which says how an access is aligned.

use crate::ir::{DxOp, Glsl, Op, Program, Spv, Type, Value};

/// How far back to look. Address arithmetic is shallow.
const MAX_STEPS: u32 = 4;

/// A number that divides a 32-bit value unless it has wrapped. Its power of two divides it even then.
pub(crate) fn divisor_of(program: &Program, value: Value) -> u32 {
    divisor(program, value, MAX_STEPS)
}

fn divisor(program: &Program, value: Value, steps: u32) -> u32 {
    let of = |index: usize| divisor(program, program.operand(value, index), steps - 1);
    let product = |left: u32, right: u32| left.checked_mul(right).unwrap_or(left.max(right));
    match program.op(value) {
        _ if program.ty(value) != Type::I32 => 1,
        Op::Constant(_) => {
            program.as_constant(value).map_or(1, |bits| (bits as i32).unsigned_abs())
        }
        _ if steps == 0 => 1,
        Op::Spirv(Spv::IMul) => product(of(0), of(1)),
        Op::Spirv(Spv::ShiftLeftLogical) => match program.as_constant(program.operand(value, 1)) {
            Some(count @ ..32) => product(of(0), 1 << count),
            _ => 1,
        },
        Op::Spirv(Spv::IAdd | Spv::ISub) => common_divisor(of(0), of(1)),
        Op::Spirv(Spv::BitwiseOr) | Op::Glsl(Glsl::UMin) => power_of_two_in(of(0) | of(1)),
        Op::Spirv(Spv::BitwiseAnd) => power_of_two_in(of(1)).max(power_of_two_in(of(0))),
        Op::Dx(DxOp::IMad | DxOp::UMad) => common_divisor(product(of(0), of(1)), of(2)),
        _ => 1,
    }
}

/// A value as the sum of another and a constant, which may be zero.
pub(crate) fn split_constant(program: &Program, value: Value) -> (Value, u32) {
    let (Op::Spirv(op), &[left, right]) = (program.op(value), program.operands(value)) else {
        return (value, 0);
    };
    let [left, right] = [left, right].map(|operand| program.resolve(operand));
    let (rest, constant) = match (program.as_constant(left), program.as_constant(right)) {
        (None, Some(constant)) => (left, constant as u32),
        (Some(constant), None) => (right, constant as u32),
        _ => return (value, 0),
    };
    match op {
        Spv::IAdd => (rest, constant),
        Spv::BitwiseOr if constant < power_of_two_in(divisor_of(program, rest)) => (rest, constant),
        _ => (value, 0),
    }
}

/// The remainder of an integer or of a pointer's offset by `lanes`, a power of two, if it is known.
pub(crate) fn lane_of(program: &Program, value: Value, lanes: u32) -> Option<u32> {
    scaled_lane(program, value, 1, lanes, MAX_STEPS).map(|it| it % lanes)
}

fn scaled_lane(program: &Program, value: Value, scale: u32, lanes: u32, steps: u32) -> Option<u32> {
    let of = |index: usize, factor: u32| {
        let (operand, scale) = (program.operand(value, index), scale.wrapping_mul(factor));
        scaled_lane(program, operand, scale, lanes, steps.checked_sub(1)?)
    };
    match program.op(value) {
        _ if scale.is_multiple_of(lanes) => Some(0),
        Op::Constant(_) => program.as_constant(value).map(|it| scale.wrapping_mul(it as u32)),
        Op::Copy => of(0, 1),
        Op::Offset { stride } => {
            let stride = program.stride_in_granules(program.ty(value), stride).ok()?;
            Some(of(0, 1)?.wrapping_add(of(1, stride)?))
        }
        _ => {
            let (rest, constant) = split_constant(program, value);
            let is_known = divisor_of(program, rest).wrapping_mul(scale).is_multiple_of(lanes);
            is_known.then_some(constant.wrapping_mul(scale))
        }
    }
}

pub(crate) fn common_divisor(mut left: u32, mut right: u32) -> u32 {
    while right != 0 {
        (left, right) = (right, left % right);
    }
    left
}

/// Zero for zero, which every number divides.
pub(crate) fn power_of_two_in(number: u32) -> u32 {
    number & number.wrapping_neg()
}
