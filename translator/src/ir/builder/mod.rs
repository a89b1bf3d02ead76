//! Inserts instructions at a place in a program.

mod arithmetic;
mod flow;
mod index;
mod memory;
mod rewrite;

use arithmetic::Operand;
pub(crate) use index::Index;
pub(crate) use rewrite::Call;

use std::ops::{Deref, DerefMut};

use super::{DxOp, Flags, Function, Op, Program, Spv, Type, Value};

/// It is a [`Program`] too, for types, constants and declarations.
pub(crate) struct Builder<'a> {
    program: &'a mut Program,
    before: Value,
    /// While set, the driver may not fuse or reorder the floating-point arithmetic that is built.
    pub precise: bool,
}

impl Deref for Builder<'_> {
    type Target = Program;

    #[inline(always)]
    fn deref(&self) -> &Program {
        self.program
    }
}

impl DerefMut for Builder<'_> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Program {
        self.program
    }
}

impl Program {
    #[inline]
    pub fn before(&mut self, instruction: Value) -> Builder<'_> {
        Builder { program: self, before: instruction, precise: false }
    }

    /// The instruction must not be a phi that another follows.
    pub fn after(&mut self, instruction: Value) -> Builder<'_> {
        self.before(self.next(instruction))
    }

    /// Ahead of all code, even of what was put there earlier.
    pub fn at_entry(&mut self) -> Builder<'_> {
        self.after(Self::ENTRY)
    }

    #[inline]
    pub fn at_end(&mut self) -> Builder<'_> {
        self.before(Value::NONE)
    }
}

impl Builder<'_> {
    #[inline(always)]
    pub fn push(&mut self, op: Op, ty: Type, operands: &[Value]) -> Value {
        self.program.create(op, ty, operands, self.before)
    }

    /// Places a label, or an instruction that was made apart.
    #[inline(always)]
    pub fn place(&mut self, value: Value) -> Value {
        self.program.insert(value, self.before);
        value
    }

    /// One of SPIR-V's instructions that has a result.
    #[inline(always)]
    pub fn value(&mut self, op: Spv, ty: Type, operands: &[Value]) -> Value {
        // Most callers know how many operands they have, which spares a jump.
        match *operands {
            [a] => self.value_of(op, ty, [a]),
            [a, b] => self.value_of(op, ty, [a, b]),
            _ => self.value_of_many(op, ty, operands),
        }
    }

    #[inline(never)]
    fn value_of<const N: usize>(&mut self, op: Spv, ty: Type, operands: [Value; N]) -> Value {
        self.push(Op::Spirv(op), ty, &operands)
    }

    #[inline(never)]
    fn value_of_many(&mut self, op: Spv, ty: Type, operands: &[Value]) -> Value {
        self.push(Op::Spirv(op), ty, operands)
    }

    /// One that has none.
    pub fn statement(&mut self, op: Spv, operands: &[Value]) {
        self.value(op, Type::VOID, operands);
    }

    /// One of Direct3D's operations that has one result or none, for a later pass to lower.
    pub fn dx(&mut self, op: DxOp, ty: Type, operands: &[Value]) -> Value {
        let value = self.push(Op::Dx(op), ty, operands);
        self.flagged(value, Flags::PRECISE.when(self.precise))
    }

    /// One that has several results, which [`Program::result`] gives.
    pub fn dx_with_results(&mut self, op: DxOp, types: &[Type], operands: &[Value]) -> Value {
        let call = self.dx(op, Type::VOID, operands);
        self.add_results(call, types);
        call
    }

    #[inline]
    pub fn flagged(&mut self, value: Value, flags: Flags) -> Value {
        self.add_flags(value, flags);
        value
    }

    /// Calls a function of straight-line code at SPIR-V's level, on no narrow type. `body` builds
    /// it the first time for each name and type.
    pub fn call(
        &mut self,
        name: &'static str,
        argument: Value,
        body: fn(&mut Builder, Value) -> Value,
    ) -> Value {
        let ty = self.ty(argument);
        let is_same =
            |function: &Function| function.name == name && self.ty(function.parameter) == ty;
        let known = self.functions.keys().find(|&id| is_same(&self.functions[id]));
        let id = known.unwrap_or_else(|| {
            let (parameter, label) = (self.leaf(Op::Parameter, ty), self.new_label());
            self.start_ring(label);
            let result = body(&mut self.before(label), parameter);
            self.functions.push(Function { name, parameter, label, result })
        });
        self.push(Op::Call(id), self.ty(self.functions[id].result), &[argument])
    }
}
