//! The values that a test can pin to one number. Under `x == 0` or `isinf(x)`, a driver knows `x`.

use rustc_hash::FxHashSet;

use super::{Relation, relation};
use crate::ir::{DxOp, Op, Program, Spv, Type, Value};

/// How many steps back a driver is taken to reason, as from `abs(x) + 1 == 3`.
const MAX_DEPTH: u32 = 3;

/// Any driver may learn that an integer equals another. One that `reasons` also learns from tests
/// of floats, and works back from what is tested.
pub(super) fn find_pinned(program: &Program, reasons: bool) -> FxHashSet<Value> {
    let mut pinned = FxHashSet::default();
    let can_pin = |&test: &Value| {
        matches!(program.op(test), Op::Switch | Op::Spirv(Spv::IEqual | Spv::INotEqual))
            || is_at_an_end(program, test)
            || reasons && can_pin_float(program, test)
    };
    for test in program.instructions().filter(can_pin) {
        let count = if program.op(test) == Op::Switch { 1 } else { usize::MAX };
        for &operand in program.operands(test).iter().take(count) {
            pin(
                program,
                program.resolve(operand),
                if reasons { MAX_DEPTH } else { 0 },
                &mut pinned,
            );
        }
    }
    pinned
}

/// Whether one side of a comparison of integers may have only one number, as in `x < 1`.
fn is_at_an_end(program: &Program, test: Value) -> bool {
    let Op::Spirv(op) = program.op(test) else { return false };
    let Some(Relation::Below { is_signed, .. } | Relation::Above { is_signed, .. }) =
        relation(op, true)
    else {
        return false;
    };
    program.operands(test).iter().map(|&it| program.resolve(it)).any(|operand| {
        let mask = program.ty(operand).mask();
        let least = if is_signed { mask / 2 + 1 } else { 0 };
        program.as_constant(operand).is_some_and(|bits| (bits ^ least).wrapping_add(2) & mask < 4)
    })
}

fn can_pin_float(program: &Program, test: Value) -> bool {
    use DxOp::{IsFinite, IsInf, IsNaN, IsNormal};
    use Spv::*;
    let is_huge = |&operand: &Value| {
        let (operand, ty) = (program.resolve(operand), program.ty(operand));
        // The greatest finite number, beyond which there is only infinity.
        let greatest = match ty {
            Type::F16 => 0x7bff,
            Type::F32 => f32::MAX.to_bits().into(),
            _ => f64::MAX.to_bits(),
        };
        program.as_constant(operand).is_some_and(|bits| bits & ty.mask() >> 1 >= greatest)
    };
    match program.op(test) {
        Op::Dx(IsNaN | IsInf | IsFinite | IsNormal) => true,
        Op::Spirv(FOrdEqual | FOrdNotEqual | FUnordEqual | FUnordNotEqual) => true,
        Op::Spirv(Spv::IsNan | Spv::IsInf) => true,
        Op::Spirv(
            FOrdLessThan
            | FOrdLessThanEqual
            | FOrdGreaterThan
            | FOrdGreaterThanEqual
            | FUnordLessThan
            | FUnordLessThanEqual
            | FUnordGreaterThan
            | FUnordGreaterThanEqual,
        ) => program.operands(test).iter().any(is_huge),
        _ => false,
    }
}

/// A function of one value can often be undone.
fn pin(program: &Program, value: Value, depth: u32, pinned: &mut FxHashSet<Value>) {
    pinned.insert(value);
    let is_arithmetic = match program.op(value) {
        Op::Dx(op) => super::constancy::is_arithmetic(op),
        op => op.is_pure() || op == Op::Copy,
    };
    if is_arithmetic && depth > 0 {
        let operands = program.operands(value).iter().map(|&it| program.resolve(it));
        let mut variables = operands.filter(|&it| !program.op(it).is_everywhere());
        if let (Some(only), None) = (variables.next(), variables.next()) {
            pin(program, only, depth - 1, pinned);
        }
    }
}
