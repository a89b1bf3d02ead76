//! Gives types to what came from untyped registers, so that few bit casts and masks are left.
//!
//! Phis, selects, loads and stores only move words, and start as integers. Those that pass words to
//! each other form a web, which gets one type. A driver may flush a denormal wherever it sees a
//! float, and a small integer is a denormal. So a web is of floats only if no integer goes in, or
//! none comes out.

use super::mem2reg::reinterpret;
use crate::arena::Map;
use crate::ir::{DxOp, Op, Program, Spv, Storage, Type, Value};

const ALL_ONES: u64 = u32::MAX as u64;

/// What goes into a web, and what is made of it.
mod seen {
    pub const FLOAT_IN: u8 = 1;
    pub const INTEGER_IN: u8 = 2;
    pub const NO_MASK_IN: u8 = 4;
    pub const FLOAT_OUT: u8 = 8;
    pub const INTEGER_OUT: u8 = 16;
    /// Bits of any meaning.
    pub const WORD_IN: u8 = INTEGER_IN | NO_MASK_IN;
}

/// A union-find forest. A variable is known by the pointer to its start.
struct Webs(Map<Value, (Value, u8)>);

pub(crate) fn run(program: &mut Program) {
    // Logic on a mask that has become a boolean can leave a select of floats.
    if retype_webs(program) {
        retype_webs(program);
    }
}

/// Says whether any has become a boolean.
fn retype_webs(program: &mut Program) -> bool {
    let (mut webs, mut members) = (Webs(Map::default()), Vec::new());
    each_instruction(program, |program, value| {
        program.resolve_operands(value);
        simplify_mask(program, value);
    });
    program.resolve_aliases();
    each_instruction(program, |program, value| webs.note(program, value, &mut members));

    let mut is_retyped = Map::filled(program.values.len(), false);
    members.retain(|&member| {
        let ty = webs.type_of(member);
        match program.ty(member).variable() {
            _ if ty == Type::I32 => return false,
            Some(variable) => program.variables[variable].cell = ty,
            None => (program.values[member].ty, is_retyped[member]) = (ty, true),
        }
        true
    });
    if !members.is_empty() {
        each_instruction(program, |program, value| convert_operands(program, value, &is_retyped));
    }
    members.iter().any(|&member| program.ty(member) == Type::BOOL)
}

/// Not those that `visit` puts before the one at hand.
#[inline]
fn each_instruction(program: &mut Program, mut visit: impl FnMut(&mut Program, Value)) {
    let mut next = program.next(Value::NONE);
    while next != Value::NONE {
        let value = next;
        next = program.next(value);
        visit(program, value);
    }
}

/// The condition of a value that is all ones where it holds, and else zero.
fn condition_of(program: &Program, value: Value) -> Option<Value> {
    let (Op::Spirv(Spv::Select), Type::I32) = (program.op(value), program.ty(value)) else {
        return None;
    };
    let arms = [1, 2].map(|at| program.as_constant(program.operands(value)[at]));
    (arms == [Some(ALL_ONES), Some(0)]).then(|| program.operand(value, 0))
}

/// Turns logic on such masks into logic on their conditions.
#[inline]
fn simplify_mask(program: &mut Program, value: Value) {
    use Spv::*;
    let Op::Spirv(op @ (IEqual | INotEqual | BitwiseAnd | BitwiseOr | BitwiseXor | Not)) =
        program.op(value)
    else {
        return;
    };
    let operands = program.operands(value);
    let mut sides = [operands[0], operands[operands.len() - 1]];
    if condition_of(program, sides[0]).is_none() {
        sides.reverse();
    }
    let (Some(left), other) = (condition_of(program, sides[0]), sides[1]) else { return };
    let (right, constant) = (condition_of(program, other), program.as_constant(other));
    let mut b = program.before(value);
    let simpler = match (op, right, constant) {
        (INotEqual, _, Some(0)) => left,
        (IEqual, _, Some(0)) | (Not, ..) | (BitwiseXor, _, Some(ALL_ONES)) => b.not(left),
        (BitwiseAnd, Some(right), _) => b.both(left, right),
        (BitwiseOr, Some(right), _) => b.either(left, right),
        (BitwiseXor, Some(right), _) => b.binary(LogicalNotEqual, left, right),
        (BitwiseAnd, ..) => b.select(left, other, 0),
        _ => return,
    };
    let ty = b.ty(value);
    let simpler = b.resize_signed(simpler, ty);
    program.replace(value, simpler);
}

/// Whether it is an integer only for want of a better type.
#[inline]
fn is_member(program: &Program, value: Value) -> bool {
    program.ty(value) == Type::I32
        && match program.op(value) {
            Op::Phi => true,
            Op::Spirv(Spv::Select) => condition_of(program, value).is_none(),
            Op::Load => holds_words(program, program.operands(value)[0]),
            Op::Result => program.op(program.operands(value)[0]) == Op::Dx(DxOp::CBufferLoadLegacy),
            _ => false,
        }
}

fn holds_words(program: &Program, pointer: Value) -> bool {
    program.variable_of(pointer).is_some_and(|variable| {
        matches!(variable.storage, Storage::Local | Storage::Static | Storage::Groupshared)
            && (variable.cell, variable.granule) == (Type::I32, 4)
    })
}

/// What a value is, under any casts between integer and float.
fn uncast(program: &Program, mut value: Value) -> Value {
    // A register's load and its phi can each add one.
    for _ in 0..2 {
        if program.op(value) == Op::Spirv(Spv::Bitcast) {
            let source = program.operand(value, 0);
            value =
                if matches!(program.ty(source), Type::I32 | Type::F32) { source } else { value };
        }
    }
    value
}

impl Webs {
    fn find(&mut self, mut value: Value) -> Value {
        let known = self.0.next_key().0;
        self.0.extend((known..=value.0).map(|id| (Value(id), 0)));
        while self.0[value].0 != value {
            let grandparent = self.0[self.0[value].0].0;
            (self.0[value].0, value) = (grandparent, grandparent);
        }
        value
    }

    fn add(&mut self, member: Value, seen: u8) {
        let root = self.find(member);
        self.0[root].1 |= seen;
    }

    fn join(&mut self, left: Value, right: Value) {
        let (left, right) = (self.find(left), self.find(right));
        self.0[right].0 = left;
        self.0[left].1 |= self.0[right].1;
    }

    fn type_of(&mut self, member: Value) -> Type {
        let root = self.find(member);
        let only = |wanted, other| self.0[root].1 & (wanted | other) == wanted;
        if only(0, seen::NO_MASK_IN) {
            Type::BOOL
        } else if only(seen::FLOAT_IN, seen::INTEGER_IN) || only(seen::FLOAT_OUT, seen::INTEGER_OUT)
        {
            Type::F32
        } else {
            Type::I32
        }
    }

    #[inline]
    fn note(&mut self, program: &mut Program, value: Value, members: &mut Vec<Value>) {
        let op = program.op(value);
        let mut moved = 0;
        match op {
            Op::Phi | Op::Spirv(Spv::Select) if is_member(program, value) => {
                let (first, step) = if op == Op::Phi { (0, 2) } else { (1, 1) };
                for &operand in program.operands(value).iter().skip(first).step_by(step) {
                    self.flow(program, operand, value);
                }
                return members.push(value);
            }
            Op::Load | Op::Store | Op::Atomic(_)
                if holds_words(program, program.operands(value)[0]) =>
            {
                let start = program.constant(program.ty(program.operands(value)[0]), 0);
                self.note_access(program, value, start, members);
                moved = if op == Op::Store { 2 } else { 0 };
            }
            Op::Dx(DxOp::CBufferLoadLegacy) => {
                for result in program.results(value).filter(|&it| is_member(program, it)) {
                    self.join(value, result);
                    self.add(result, seen::WORD_IN);
                    members.push(result);
                }
            }
            _ => {}
        }
        let is_cast = (op, program.ty(value)) == (Op::Spirv(Spv::Bitcast), Type::F32);
        for &operand in &program.operands(value)[moved..] {
            if is_member(program, operand) {
                self.add(operand, if is_cast { seen::FLOAT_OUT } else { seen::INTEGER_OUT });
            }
        }
    }

    fn note_access(
        &mut self,
        program: &Program,
        access: Value,
        start: Value,
        members: &mut Vec<Value>,
    ) {
        let is_initialized = program.variable_of(start).is_some_and(|it| it.initializer.is_some());
        self.add(start, if is_initialized { seen::WORD_IN } else { seen::NO_MASK_IN });
        members.push(start);
        let word = *program.operands(access).get(1).unwrap_or(&access);
        match (program.op(access), program.ty(word)) {
            (Op::Store, Type::I32 | Type::F32) => self.flow(program, word, start),
            (Op::Load, Type::F32) => self.add(start, seen::FLOAT_OUT),
            (Op::Load, Type::I32) => {
                self.join(start, access);
                members.push(access);
            }
            _ => self.add(start, seen::WORD_IN | seen::INTEGER_OUT),
        }
    }

    fn flow(&mut self, program: &Program, source: Value, member: Value) {
        if is_member(program, source) {
            return self.join(member, source);
        }
        let origin = uncast(program, source);
        let seen = match program.as_constant(origin).map(|bits| f32::from_bits(bits as u32)) {
            // A cast of a member hides that it may come out here as an integer.
            _ if is_member(program, origin) => {
                self.add(origin, seen::INTEGER_OUT);
                seen::WORD_IN
            }
            Some(number) if number.to_bits() == 0 => 0,
            Some(number) if number.to_bits() == u32::MAX => seen::INTEGER_IN,
            Some(number) if number.is_subnormal() || number.is_nan() => seen::WORD_IN,
            Some(_) => seen::NO_MASK_IN,
            None if program.ty(origin) == Type::F32 => seen::FLOAT_IN | seen::NO_MASK_IN,
            None if condition_of(program, source).is_some() => seen::INTEGER_IN,
            None => seen::WORD_IN,
        };
        self.add(member, seen);
    }
}

/// Mends an instruction that has been retyped, or that uses one.
#[inline]
fn convert_operands(program: &mut Program, value: Value, is_retyped: &Map<Value, bool>) {
    let was_retyped = |value| is_retyped.get(value) == Some(&true);
    let (op, ty, count) = (program.op(value), program.ty(value), program.operands(value).len());
    let is_move = was_retyped(value) && op != Op::Load;
    let mut is_changed = false;
    for at in 0..count {
        let stored = program.operands(value)[at];
        let operand = program.resolve(stored);
        let place =
            if op == Op::Phi && at % 2 == 0 { program.operands(value)[at + 1] } else { value };
        let wanted = match op {
            Op::Phi if is_move && at % 2 == 0 => ty,
            Op::Spirv(Spv::Select) if is_move && at > 0 => ty,
            Op::Store if at == 1 && program.ty(operand).bits() == 32 => {
                match program.variable_of(program.operands(value)[0]).map(|it| it.cell) {
                    Some(Type::F32) => Type::F32,
                    _ if was_retyped(stored) => Type::I32,
                    _ => continue,
                }
            }
            _ if !was_retyped(stored) => continue,
            Op::Spirv(Spv::Bitcast) if program.ty(operand) == ty => {
                return program.replace(value, operand);
            }
            _ => Type::I32,
        };
        let converted = match (program.ty(operand), wanted) {
            (Type::BOOL, _) => program.before(place).resize_signed(operand, wanted),
            (_, Type::BOOL) => condition_of(program, operand).unwrap_or_else(|| {
                program.bool(program.as_constant(uncast(program, operand)) != Some(0))
            }),
            _ => reinterpret(program, operand, wanted, place),
        };
        program.set_operand(value, at, converted);
        is_changed = true;
    }
    if is_changed && !is_move {
        program.resolve_operands(value);
        simplify_mask(program, value);
    }
}

#[cfg(test)]
mod tests {
    use crate::passes::testing::{PassTest, check};

    #[test]
    fn a_select_between_floats_on_a_mask_needs_no_integer() {
        check(
            "infer-types dead-code",
            "%x: f32 = OpFAdd 1.0, 2.0
             %bits: i32 = OpBitcast %x
             %less: bool = OpFOrdLessThan %x, 4.0
             %mask: i32 = OpSelect %less, 4294967295, 0
             %masked: i32 = OpBitwiseAnd %bits, %mask
             %y: f32 = OpBitcast %masked
             %z: f32 = OpFMul %y, %y {effect}
             return",
            "%x: f32 = OpFAdd 1.0, 2.0
             %less: bool = OpFOrdLessThan %x, 4.0
             %y: f32 = OpSelect %less, %x, 0.0
             %z: f32 = OpFMul %y, %y {effect}
             return",
        );
    }

    #[test]
    fn a_cast_of_zero_is_a_mask_that_does_not_hold() {
        check(
            "infer-types dead-code",
            "%less: bool = OpFOrdLessThan 1.0, 4.0
             %mask: i32 = OpSelect %less, 4294967295, 0
             %zero: i32 = OpBitcast 0.0
             %either: i32 = OpSelect %less, %zero, %mask
             %holds: bool = OpINotEqual %either, 0
             %not: bool = OpLogicalNot %holds {effect}
             return",
            "%less: bool = OpFOrdLessThan 1.0, 4.0
             %either: bool = OpSelect %less, false, %less
             %not: bool = OpLogicalNot %either {effect}
             return",
        );
    }

    #[test]
    fn an_integer_never_passes_through_a_float() {
        PassTest::new("infer-types").check_unchanged(
            "%x: f32 = OpFAdd 1.0, 2.0
             %bits: i32 = OpBitcast %x
             %either: i32 = OpSelect true, %bits, 1
             %sum: i32 = OpIAdd %either, 1
             return",
        );
    }
}
