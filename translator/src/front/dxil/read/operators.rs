//! LLVM's operators, comparisons and casts on scalars, as the IR's operations.

use super::codes::{Cast, Operator, Predicate};
use crate::ir::{Builder, DxOp, Spv, Type, Value};

/// The operators that are one instruction of the same type, which are nearly all.
#[inline(always)]
pub(super) fn plain_operator(code: u64, ty: Type) -> Option<Spv> {
    use Operator::*;
    // A table, since a jump for each is hard to predict. Integers come first, then floats.
    const OPERATIONS: [[Option<Spv>; 2]; 16] = {
        let mut table = [[None; 2]; 16];
        table[Add as usize] = [Some(Spv::IAdd), Some(Spv::FAdd)];
        table[Sub as usize] = [Some(Spv::ISub), Some(Spv::FSub)];
        table[Mul as usize] = [Some(Spv::IMul), Some(Spv::FMul)];
        table[SDiv as usize][1] = Some(Spv::FDiv);
        table[SRem as usize][1] = Some(Spv::FRem);
        // DXC has already masked each shift count.
        table[Shl as usize][0] = Some(Spv::ShiftLeftLogical);
        table[LShr as usize][0] = Some(Spv::ShiftRightLogical);
        table[AShr as usize][0] = Some(Spv::ShiftRightArithmetic);
        table[And as usize][0] = Some(Spv::BitwiseAnd);
        table[Or as usize][0] = Some(Spv::BitwiseOr);
        table[Xor as usize][0] = Some(Spv::BitwiseXor);
        table
    };
    let is_plain = ty.is_number() && ty != Type::BOOL;
    OPERATIONS.get(code as usize)?[usize::from(ty.is_float())].filter(|_| is_plain)
}

/// Division, and arithmetic on one bit.
pub(super) fn other_operator(
    b: &mut Builder,
    operator: Operator,
    [left, right]: [Value; 2],
) -> Option<Value> {
    use Operator::*;
    let ty = Some(b.ty(left)).filter(|ty| ty.is_integer())?;
    let op = match operator {
        And | Mul if ty == Type::BOOL => return Some(b.both(left, right)),
        Or if ty == Type::BOOL => return Some(b.either(left, right)),
        Xor if b.as_constant(right) == Some(1) => return Some(b.not(left)),
        Xor | Add | Sub if ty == Type::BOOL => {
            return Some(b.binary(Spv::LogicalNotEqual, left, right));
        }
        URem | SRem if ty == Type::BOOL => return Some(b.not(right)),
        UDiv | SDiv if ty == Type::BOOL => return Some(b.select(right, left, 1)),
        UDiv => DxOp::DivideUnsigned,
        SDiv => DxOp::DivideSigned,
        URem => DxOp::RemainderUnsigned,
        SRem => DxOp::RemainderSigned,
        // The only defined shift of one bit is by nothing.
        _ => return Some(left),
    };
    Some(b.dx(op, ty, &[left, right]))
}

pub(super) fn compare(
    b: &mut Builder,
    predicate: Predicate,
    [left, right]: [Value; 2],
) -> Option<Value> {
    use Predicate::*;
    let ty = b.ty(left);
    if ty.is_float() {
        let op = match predicate {
            False | True => return Some(b.bool(predicate == True)),
            Ordered | Unordered => {
                let [left, right] = [left, right].map(|it| b.unary(Spv::IsNan, Type::BOOL, it));
                let either = b.either(left, right);
                return Some(if predicate == Unordered { either } else { b.not(either) });
            }
            OrderedEqual => Spv::FOrdEqual,
            OrderedGreater => Spv::FOrdGreaterThan,
            OrderedGreaterOrEqual => Spv::FOrdGreaterThanEqual,
            OrderedLess => Spv::FOrdLessThan,
            OrderedLessOrEqual => Spv::FOrdLessThanEqual,
            OrderedNotEqual => Spv::FOrdNotEqual,
            UnorderedEqual => Spv::FUnordEqual,
            UnorderedGreater => Spv::FUnordGreaterThan,
            UnorderedGreaterOrEqual => Spv::FUnordGreaterThanEqual,
            UnorderedLess => Spv::FUnordLessThan,
            UnorderedLessOrEqual => Spv::FUnordLessThanEqual,
            UnorderedNotEqual => Spv::FUnordNotEqual,
            _ => return None,
        };
        return Some(b.compare(op, left, right));
    }
    let (op, is_signed) = match predicate {
        _ if !ty.is_integer() => return None,
        Equal if ty == Type::BOOL => return Some(b.compare(Spv::LogicalEqual, left, right)),
        NotEqual if ty == Type::BOOL => return Some(b.compare(Spv::LogicalNotEqual, left, right)),
        Equal => (Spv::IEqual, false),
        NotEqual => (Spv::INotEqual, false),
        UnsignedGreater => (Spv::UGreaterThan, false),
        UnsignedGreaterOrEqual => (Spv::UGreaterThanEqual, false),
        UnsignedLess => (Spv::ULessThan, false),
        UnsignedLessOrEqual => (Spv::ULessThanEqual, false),
        SignedGreater => (Spv::SGreaterThan, true),
        SignedGreaterOrEqual => (Spv::SGreaterThanEqual, true),
        SignedLess => (Spv::SLessThan, true),
        SignedLessOrEqual => (Spv::SLessThanEqual, true),
        _ => return None,
    };
    let number = if ty == Type::BOOL { Type::I32 } else { ty };
    let [left, right] = [left, right].map(|operand| b.extend(operand, number, is_signed));
    Some(b.compare(op, left, right))
}

pub(super) fn cast(b: &mut Builder, cast: Cast, value: Value, to: Type) -> Option<Value> {
    use Cast::*;
    let from = b.ty(value);
    let (integers, is_signed) =
        (from.is_integer() && to.is_integer(), matches!(cast, SignExtend | SignedToFloat));
    Some(match cast {
        Truncate if integers && from.bits() > to.bits() => b.resize(value, to),
        ZeroExtend | SignExtend if integers && from.bits() < to.bits() => {
            b.extend(value, to, is_signed)
        }
        UnsignedToFloat | SignedToFloat if from == Type::BOOL && to.is_float() => {
            let one = b.float(to, if is_signed { -1.0 } else { 1.0 });
            b.select(value, one, 0)
        }
        UnsignedToFloat | SignedToFloat if from.is_integer() && to.is_float() => {
            b.unary(if is_signed { Spv::ConvertSToF } else { Spv::ConvertUToF }, to, value)
        }
        FloatToUnsigned if from.is_float() && to.is_integer() => {
            b.dx(DxOp::FloatToUnsigned, to, &[value])
        }
        FloatToSigned if from.is_float() && to.is_integer() => {
            b.dx(DxOp::FloatToSigned, to, &[value])
        }
        FloatToFloat if from.is_float() && to.is_float() => b.dx(DxOp::FloatToFloat, to, &[value]),
        Bitcast if from.is_number() && to.is_number() && from.bits() == to.bits() => {
            match (from, to) {
                (Type::F16, Type::I16) => b.dx(DxOp::BitcastF16toI16, to, &[value]),
                (Type::I16, Type::F16) => b.dx(DxOp::BitcastI16toF16, to, &[value]),
                _ => b.bitcast(value, to),
            }
        }
        _ => return None,
    })
}
