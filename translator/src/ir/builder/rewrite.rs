//! The loop of most passes: each instruction of a family is replaced by what the pass builds.

use super::Builder;
use crate::error::Result;
use crate::hint::{cold_path, rarely};
use crate::ir::{Arg, DxOp, Family, Flags, Op, Program, Type, Value};
use crate::limits;

/// An instruction that is being rewritten or checked. `call[Arg::Row]` is its operand of that name.
#[derive(Clone, Copy)]
pub(crate) struct Call<'a, O = DxOp> {
    pub op: O,
    pub value: Value,
    pub ty: Type,
    /// None has been replaced.
    pub operands: &'a [Value],
}

impl<'a> Call<'a> {
    /// The operands of this name, if the operation has any.
    #[inline]
    pub fn list(self, name: Arg) -> &'a [Value] {
        self.op.operands_named(name, self.operands)
    }

    #[inline]
    pub fn optional(self, name: Arg) -> Option<Value> {
        self.list(name).first().copied()
    }

    /// The first `N` operands of this name, which the operation must have.
    #[inline]
    pub fn array<const N: usize>(self, name: Arg) -> [Value; N] {
        let list = self.list(name);
        std::array::from_fn(|index| list[index])
    }
}

impl std::ops::Index<Arg> for Call<'_> {
    type Output = Value;

    #[inline]
    fn index(&self, name: Arg) -> &Value {
        &self.list(name)[0]
    }
}

/// Room for the operands of one instruction.
#[derive(Default)]
struct OperandBuffer {
    few: [Value; 20],
    many: Vec<Value>,
}

impl Program {
    /// Calls `lower` for each of Direct3D's operations in a family, those that it adds too, with a
    /// builder just before it. What `lower` gives says what becomes of the instruction:
    /// - another value takes its place;
    /// - [`Value::NONE`] deletes it: it has no result, or `lower` has replaced each;
    /// - its own value leaves it, perhaps changed in place.
    #[inline]
    pub fn rewrite(
        &mut self,
        family: Family,
        lower: impl FnMut(&mut Builder, Call) -> Result<Value>,
    ) -> Result<()> {
        self.rewrite_some(family, |_, _| true, lower)
    }

    /// The same for those that `wants` picks, which is cheaper where most are left as they are.
    #[inline]
    pub fn rewrite_some(
        &mut self,
        family: Family,
        wants: impl FnMut(&mut Self, Value) -> bool,
        mut lower: impl FnMut(&mut Builder, Call) -> Result<Value>,
    ) -> Result<()> {
        self.rewrite_some_instructions(
            family,
            wants,
            |b, Call { op, value, ty, operands }| match op {
                Op::Dx(op) => lower(b, Call { op, value, ty, operands }),
                _ => Ok(value),
            },
        )
    }

    /// The same for a family of other instructions.
    #[inline]
    pub fn rewrite_instructions(
        &mut self,
        family: Family,
        lower: impl FnMut(&mut Builder, Call<Op>) -> Result<Value>,
    ) -> Result<()> {
        self.rewrite_some_instructions(family, |_, _| true, lower)
    }

    #[inline]
    pub fn rewrite_some_instructions(
        &mut self,
        family: Family,
        mut wants: impl FnMut(&mut Self, Value) -> bool,
        mut lower: impl FnMut(&mut Builder, Call<Op>) -> Result<Value>,
    ) -> Result<()> {
        let (mut position, mut buffer) = (family.start(), OperandBuffer::default());
        while let Some(value) = position.next(self) {
            if !wants(self, value) {
                continue;
            }
            let (instruction, first_new) = (self.values[value], self.values.next_key());
            let operands = self.resolve_into(value, &mut buffer);
            let call = Call { op: instruction.op, value, ty: instruction.ty, operands };
            let precise = instruction.flags.contains(Flags::PRECISE);
            match lower(&mut Builder { program: self, before: value, precise }, call) {
                Ok(Value::NONE) => self.remove(value),
                Ok(same) if same == value => {}
                Ok(replacement) => self.replace(value, replacement),
                Err(fault) => return Err(self.blame(value, fault)),
            }
            if rarely(!self.lines.is_empty()) {
                self.inherit_line(value, first_new);
            }
            limits::check_lowered_values(self.values.len())?;
        }
        Ok(())
    }

    /// One copy serves all passes, so its branches stay predicted.
    #[inline(never)]
    fn resolve_into<'a>(&self, value: Value, buffer: &'a mut OperandBuffer) -> &'a [Value] {
        let stored = self.operands(value);
        let operands = buffer.few.get_mut(..stored.len()).unwrap_or_else(|| {
            cold_path();
            buffer.many.resize(stored.len(), Value::NONE);
            &mut buffer.many
        });
        operands.iter_mut().zip(stored).for_each(|(operand, &it)| *operand = self.resolve(it));
        operands
    }

    /// Gives the line of an instruction to all values from `first` on.
    pub fn inherit_line(&mut self, source: Value, first: Value) {
        if let Some(line) = self.lines.of(source) {
            self.lines.add(first, self.values.next_key(), line);
        }
    }

    /// The operations of a family, to look at. Their operands may have been replaced.
    pub fn calls(&self, family: Family) -> impl Iterator<Item = Call<'_>> {
        self.family(family).filter_map(|value| self.as_call(value))
    }

    #[inline]
    pub fn as_call(&self, value: Value) -> Option<Call<'_>> {
        let Op::Dx(op) = self.op(value) else { return None };
        Some(Call { op, value, ty: self.ty(value), operands: self.operands(value) })
    }
}

impl Builder<'_> {
    /// Replaces each of the first `count` results that is used. `make` gets its index and type.
    #[inline]
    pub fn set_results(
        &mut self,
        call: Call,
        count: usize,
        mut make: impl FnMut(&mut Self, usize, Type) -> Value,
    ) -> Value {
        for index in 0..count {
            if let Some(result) = self.used_result(call.value, index) {
                let replacement = make(self, index, self.ty(result));
                self.replace(result, replacement);
            }
        }
        Value::NONE
    }

    /// Changes the first operand of this name in place.
    pub fn set_named_operand(&mut self, call: Call, name: Arg, operand: Value) {
        let position = call.op.positions_of(name, call.operands.len()).start;
        self.set_operand(call.value, position, operand);
    }

    /// For an operation that ends the shader, which a front end puts just before a return: makes
    /// that one of SPIR-V's other terminators.
    pub fn end_shader_with(&mut self, op: crate::ir::Spv, operands: &[Value]) -> Value {
        let terminator = self.next(self.before);
        debug_assert_eq!(self.op(terminator), Op::Return);
        self.set_op(terminator, Op::Spirv(op));
        self.set_operands(terminator, operands);
        Value::NONE
    }
}

#[cfg(test)]
mod tests {
    use crate::ir::{Arg, DxOp, Family, Value};
    use crate::passes::testing::assert_edit;

    #[test]
    fn a_rewrite_replaces_deletes_or_keeps_and_sees_what_it_adds() {
        assert_edit(
            "%a: f32 = dx.Tan source=1.0
             %b: f32 = dx.Cos source=%a
             %c: f32 = dx.Sqrt source=%b
             return",
            |program, _| {
                let lowered = program.rewrite(Family::Float, |b, call| {
                    Ok(match call.op {
                        DxOp::Tan => b.dx(DxOp::Sin, call.ty, call.operands),
                        DxOp::Sin => b.fadd(call[Arg::Source], 2.0),
                        DxOp::Sqrt => Value::NONE,
                        _ => call.value,
                    })
                });
                lowered.unwrap();
            },
            "%a: f32 = OpFAdd 1.0, 2.0
             %b: f32 = dx.Cos source=%a
             return",
        );
    }
}
