//! Floats that only carry an integer, so that a driver might do without them.

use crate::ir::{DxOp, Op, Program, Spv, Type, Value};

const MAX_DEPTH: u32 = 4;
/// How many sources of a phi are looked at.
const MAX_SOURCES: usize = 4;

/// Whether it is, on some path, a converted integer or exact arithmetic on such.
pub(crate) fn may_hold_integer(program: &Program, float: Value) -> bool {
    is_whole(program, float, MAX_DEPTH)
}

fn is_whole(program: &Program, value: Value, depth: u32) -> bool {
    use DxOp::*;
    let value = program.resolve(value);
    let (operands, holds) =
        (program.operands(value), |&it: &Value| is_whole(program, it, depth - 1));
    match program.op(value) {
        Op::Spirv(Spv::ConvertSToF | Spv::ConvertUToF) => true,
        Op::Constant(_) => {
            let is_integer = |bits: u64| f32::from_bits(bits as u32).fract() == 0.0;
            program.ty(value) != Type::F32 || program.as_constant(value).is_some_and(is_integer)
        }
        _ if depth == 0 => false,
        Op::Phi => program
            .incoming(value)
            .iter()
            .take(MAX_SOURCES)
            .any(|[it, _]| is_variable(program, it) && holds(it)),
        Op::Spirv(Spv::Select) => {
            operands[1..].iter().any(|it| is_variable(program, it) && holds(it))
        }
        Op::Spirv(Spv::FAdd | Spv::FSub | Spv::FMul | Spv::FNegate)
        | Op::Dx(
            FloatToFloat | FAbs | FMin | FMax | FMad | Round_ne | Round_ni | Round_pi | Round_z,
        ) => operands.iter().all(holds),
        _ => false,
    }
}

fn is_variable(program: &Program, &value: &Value) -> bool {
    !program.op(program.resolve(value)).is_everywhere()
}
