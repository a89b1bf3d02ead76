//! Direct3D's integer arithmetic. Division by zero gives all ones, where SPIR-V's is undefined.

use crate::error::Result;
use crate::ir::{Arg, Builder, Call, DxOp, Family, Glsl, Op, Program, Spv, Type, Value};

pub(crate) fn run(program: &mut Program) -> Result<()> {
    program.rewrite(Family::Integer, |b, call| Ok(lower(b, call)))
}

fn lower(b: &mut Builder, call: Call) -> Value {
    use DxOp::*;
    let function = match call.op {
        IMin => Glsl::SMin,
        IMax => Glsl::SMax,
        UMin => Glsl::UMin,
        UMax => Glsl::UMax,
        IMad | UMad => {
            let product = b.mul(call[Arg::Left], call[Arg::Right]);
            return b.add(product, call[Arg::Addend]);
        }
        UDiv => {
            let ops = [DivideUnsigned, RemainderUnsigned];
            return b.set_results(call, 2, |b, index, _| divide(b, ops[index], call));
        }
        IMul | UMul | UAddc | USubb => return double_width(b, call),
        VectorReduceAnd | VectorReduceOr => return reduce(b, call),
        op => return divide(b, op, call),
    };
    b.set_op(call.value, Op::Glsl(function));
    call.value
}

fn divide(b: &mut Builder, op: DxOp, call: Call) -> Value {
    let (left, right) = (call[Arg::Left], call[Arg::Right]);
    if b.as_constant(right).is_some_and(|divisor| divisor != 0) {
        return divide_by_nonzero(b, op, left, right);
    }
    let is_zero = b.equal(right, 0);
    let right = b.replace_if(is_zero, right, 1);
    let result = divide_by_nonzero(b, op, left, right);
    b.replace_if(is_zero, result, u64::MAX)
}

fn divide_by_nonzero(b: &mut Builder, op: DxOp, left: Value, right: Value) -> Value {
    match op {
        DxOp::DivideUnsigned => b.udiv(left, right),
        DxOp::RemainderUnsigned => b.urem(left, right),
        DxOp::DivideSigned => b.binary(Spv::SDiv, left, right),
        // Without maintenance8, Vulkan leaves OpSRem of negative numbers undefined.
        _ => {
            let quotient = b.binary(Spv::SDiv, left, right);
            let multiple = b.mul(quotient, right);
            b.sub(left, multiple)
        }
    }
}

/// The operations from DXBC that give two results.
fn double_width(b: &mut Builder, call: Call) -> Value {
    let op = match call.op {
        DxOp::IMul => Spv::SMulExtended,
        DxOp::UMul => Spv::UMulExtended,
        DxOp::UAddc => Spv::IAddCarry,
        _ => Spv::ISubBorrow,
    };
    let [low, high] = b.pair(op, [Type::I32; 2], call.operands);
    // A product's high word comes first.
    let results = if matches!(call.op, DxOp::IMul | DxOp::UMul) {
        [high, low]
    } else {
        [low, b.differ(high, 0)]
    };
    b.set_results(call, 2, |_, index, _| results[index])
}

fn reduce(b: &mut Builder, call: Call) -> Value {
    let op = match (call.op, call.ty) {
        (DxOp::VectorReduceAnd, Type::BOOL) => Spv::LogicalAnd,
        (DxOp::VectorReduceAnd, _) => Spv::BitwiseAnd,
        (_, Type::BOOL) => Spv::LogicalOr,
        _ => Spv::BitwiseOr,
    };
    call.operands[1..].iter().fold(call.operands[0], |result, &lane| b.binary(op, result, lane))
}
