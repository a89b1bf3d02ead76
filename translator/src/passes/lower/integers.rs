//! Direct3D's integer arithmetic. Division by zero gives all ones, where SPIR-V's is undefined.

use crate::error::Result;
use crate::ir::{Arg, Builder, Call, DxOp, Family, Flags, Glsl, Op, Program, Spv, Type, Value};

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
    if b.has_flags(call.value, Flags::IN_BOUNDS)
        || b.as_constant(right).is_some_and(|divisor| divisor != 0)
    {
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

#[cfg(test)]
mod tests {
    use crate::passes::testing::check;

    #[test]
    fn division_by_zero_gives_all_ones() {
        check(
            "integers",
            "%divisor: i32 = OpUndef
             %guarded: i32 = dx.DivideUnsigned left=7 right=%divisor
             %plain: i32 = dx.DivideUnsigned left=%guarded right=3
             return",
            "%divisor: i32 = OpUndef
             %is_zero: bool = OpIEqual %divisor, 0
             %safe: i32 = OpSelect %is_zero, 1, %divisor
             %quotient: i32 = OpUDiv 7, %safe
             %guarded: i32 = OpSelect %is_zero, 0xffffffff, %quotient
             %plain: i32 = OpUDiv %guarded, 3
             return",
        );
    }

    #[test]
    fn a_signed_remainder_takes_the_sign_of_its_dividend() {
        check(
            "integers",
            "%x: i32 = OpUndef
             %remainder: i32 = dx.RemainderSigned left=%x right=3
             return",
            "%x: i32 = OpUndef
             %quotient: i32 = OpSDiv %x, 3
             %multiple: i32 = OpIMul %quotient, 3
             %remainder: i32 = OpISub %x, %multiple
             return",
        );
    }

    #[test]
    fn the_high_word_of_a_product_comes_first() {
        check(
            "integers",
            "(%first, %second: i32) = dx.UMul left=5 right=6
             %both: i32x2 = OpCompositeConstruct %first, %second
             return",
            "%product: pair<i32, i32> = OpUMulExtended 5, 6
             %low: i32 = OpCompositeExtract %product, #0
             %high: i32 = OpCompositeExtract %product, #1
             %both: i32x2 = OpCompositeConstruct %high, %low
             return",
        );
    }
}
