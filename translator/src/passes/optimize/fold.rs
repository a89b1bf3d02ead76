//! What an instruction is sure to give, where that takes no code. Floats are never computed here.

use crate::arena::Key;
use crate::ir::{Instruction, Op, Program, Spv, Type, Value, is_among};

/// The words 0 and 1.
#[derive(Clone, Copy)]
pub(super) struct Identities([Value; 2]);

impl Identities {
    pub fn of(program: &mut Program) -> Self {
        Self([0, 1].map(|number| program.u32(number)))
    }
}

/// False if [`fold`] is sure to give nothing. It has few branches, as none would be predictable.
#[inline(always)]
pub(super) fn may_fold(
    values: &[Instruction],
    instruction: &Instruction,
    operands: &[Value],
    Identities([zero, one]): Identities,
) -> bool {
    use Spv::*;
    let (Op::Spirv(op), Some(first), Some(&last)) =
        (instruction.op, operands.first(), operands.last())
    else {
        return matches!(instruction.op, Op::Copy);
    };
    let first = values[first.index()].op;
    let inverse = if op == Bitcast { Bitcast } else { CompositeConstruct };
    let is_known = matches!(first, Op::Constant(_))
        | matches!(first, Op::Spirv(it) if it == inverse)
            & matches!(op, Bitcast | CompositeExtract);
    let has_identity = is_among!(
        op,
        IAdd | ISub
            | IMul
            | UDiv
            | UMod
            | BitwiseOr
            | BitwiseXor
            | ShiftLeftLogical
            | ShiftRightLogical
    );
    let may_be_identity = (last == zero) | (last == one) | (values[last.index()].ty != Type::I32);
    is_known & (op != CompositeConstruct) | has_identity & may_be_identity
}

/// The operands must have been resolved. It may make constants, but no instruction.
#[inline(always)]
pub(super) fn fold(program: &mut Program, value: Value) -> Option<Value> {
    match program.op(value) {
        Op::Copy => {
            Some(program.operands(value)[0]).filter(|&it| program.ty(it) == program.ty(value))
        }
        Op::Spirv(op) => fold_operation(program, value, op),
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

#[cfg(test)]
mod tests {
    use crate::passes::testing::{PassTest, check};

    #[track_caller]
    fn assert_folds(ty: &str, instruction: &str, result: &str) {
        let (before, after) = ("%x: i32 = OpUndef", format!("%use: {ty} = OpCopyObject"));
        check(
            "value-numbering",
            &format!("{before} \n %it: {ty} = {instruction} \n {after} %it \n return"),
            &format!("{before} \n {after} {result} \n return"),
        );
    }

    #[test]
    fn integers_wrap_at_their_width() {
        assert_folds("i32", "OpIAdd 0xffffffff, 2", "1");
        assert_folds("i64", "OpIAdd 0xffffffff:i64, 2:i64", "0x100000001:i64");
        assert_folds("i32", "OpISub 1, 2", "0xffffffff");
        assert_folds("i32", "OpShiftRightArithmetic 0x80000000, 4", "0xf8000000");
        assert_folds("i32", "OpShiftRightLogical 0x80000000, 4", "0x8000000");
        assert_folds("bool", "OpULessThan 0xffffffff, 1", "false");
    }

    #[test]
    fn conversions_keep_bits_or_sign() {
        assert_folds("i64", "OpSConvert 0xfffffffe", "0xfffffffffffffffe:i64");
        assert_folds("i64", "OpUConvert 0xfffffffe", "0xfffffffe:i64");
        assert_folds("f32", "OpBitcast 0x3f800000", "1.0");
        assert_folds("bool", "OpLogicalNot true", "false");
    }

    #[test]
    fn identities_need_no_code() {
        for instruction in ["OpIAdd 0, %x", "OpIMul %x, 1", "OpSelect false, 7, %x", "copy %x"] {
            assert_folds("i32", instruction, "%x");
        }
        assert_folds("i32", "OpUMod %x, 1", "0");
    }

    #[test]
    fn floats_and_what_is_undefined_are_left_alone() {
        PassTest::new("value-numbering").check_unchanged(
            "%x: i32 = OpUndef
             %negated: i32 = OpISub 0, %x
             %sum: f32 = OpFAdd 1.0, 2.0
             %quotient: i32 = OpUDiv 1, 0
             %shifted: i32 = OpShiftLeftLogical 1, 32
             return",
        );
    }

    #[test]
    fn a_lane_is_an_operand_only_if_each_operand_is_a_lane() {
        check(
            "value-numbering",
            "%plain: f32x2 = OpCompositeConstruct 1.0, 2.0
             %nested: f32x3 = OpCompositeConstruct %plain, 3.0
             %a: f32 = OpCompositeExtract %plain, #1
             %b: f32 = OpCompositeExtract %nested, #1
             %sum: f32 = OpFAdd %a, %b
             return",
            "%plain: f32x2 = OpCompositeConstruct 1.0, 2.0
             %nested: f32x3 = OpCompositeConstruct %plain, 3.0
             %b: f32 = OpCompositeExtract %nested, #1
             %sum: f32 = OpFAdd 2.0, %b
             return",
        );
    }
}
