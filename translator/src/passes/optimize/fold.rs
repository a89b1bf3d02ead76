//! What an instruction is sure to give, where that takes no code. Floats are never computed here.

use crate::ir::{Op, Program, Spv, Type, Value};

/// The operands must have been resolved.
#[inline(always)]
pub(super) fn fold(program: &mut Program, value: Value, has_constant: bool) -> Option<Value> {
    use Spv::*;
    match program.op(value) {
        Op::Copy => {
            Some(program.operands(value)[0]).filter(|&it| program.ty(it) == program.ty(value))
        }
        Op::Spirv(FAdd | FSub | FMul | FDiv) => None,
        Op::Spirv(op) if has_constant || op == Bitcast => fold_operation(program, value, op),
        _ => None,
    }
}

fn fold_operation(program: &mut Program, value: Value, op: Spv) -> Option<Value> {
    let ty = program.ty(value);
    match (op, program.operands(value)) {
        (Spv::CompositeExtract, &[whole, index])
            if program.op(whole) == Op::Spirv(Spv::CompositeConstruct) =>
        {
            // A vector can be made of shorter vectors.
            let (parts, lanes) = (program.operands(whole), program.ty(whole).lanes());
            let part = parts.get(program.as_constant(index)? as usize);
            part.copied().filter(|&it| program.ty(it) == ty && parts.len() >= lanes)
        }
        (Spv::Select, &[condition, if_true, if_false]) => {
            Some(if program.as_constant(condition)? != 0 { if_true } else { if_false })
        }
        (_, &[operand]) => fold_conversion(program, op, operand, ty),
        (_, &[left, right]) if ty.is_integer() && ty.lanes() == 1 => {
            fold_integers(program, op, [left, right], ty)
        }
        _ => None,
    }
}

fn fold_conversion(program: &mut Program, op: Spv, operand: Value, ty: Type) -> Option<Value> {
    let from = program.ty(operand);
    if (op, program.op(operand)) == (Spv::Bitcast, Op::Spirv(Spv::Bitcast)) {
        return Some(program.operands(operand)[0]).filter(|&it| program.ty(it) == ty);
    }
    let bits = program
        .as_constant(operand)
        .filter(|_| ty.is_number() && ty.lanes() == 1 && from.lanes() == 1)?;
    let bits = match op {
        Spv::Bitcast | Spv::UConvert => bits,
        Spv::SConvert => from.sign_extend(bits) as u64,
        Spv::Not | Spv::LogicalNot => !bits,
        _ => return None,
    };
    Some(program.constant(ty, bits))
}

fn fold_integers(
    program: &mut Program,
    op: Spv,
    [left, right]: [Value; 2],
    ty: Type,
) -> Option<Value> {
    use Spv::*;
    let (x, y) = match (op, program.as_constant(left), program.as_constant(right)) {
        (_, Some(x), Some(y)) => (x, y),
        (IAdd | BitwiseOr | BitwiseXor, Some(0), _) | (IMul, Some(1), _) => return Some(right),
        (
            IAdd | ISub | BitwiseOr | BitwiseXor | ShiftLeftLogical | ShiftRightLogical,
            _,
            Some(0),
        )
        | (IMul | UDiv, _, Some(1)) => return Some(left),
        (UMod, _, Some(1)) => return Some(program.constant(ty, 0)),
        _ => return None,
    };
    let is_shift = y < ty.bits().into();
    let bits = match op {
        IAdd => x.wrapping_add(y),
        ISub => x.wrapping_sub(y),
        IMul => x.wrapping_mul(y),
        UDiv => x.checked_div(y)?,
        UMod => x.checked_rem(y)?,
        BitwiseAnd | LogicalAnd => x & y,
        BitwiseOr | LogicalOr => x | y,
        BitwiseXor => x ^ y,
        ShiftLeftLogical if is_shift => x << y,
        ShiftRightLogical if is_shift => x >> y,
        ShiftRightArithmetic if is_shift => (ty.sign_extend(x) >> y) as u64,
        IEqual => (x == y).into(),
        INotEqual => (x != y).into(),
        ULessThan => (x < y).into(),
        _ => return None,
    };
    Some(program.constant(ty, bits))
}
