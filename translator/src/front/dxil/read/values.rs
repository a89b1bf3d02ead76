//! LLVM's value numbers, and the scalars that each stands for.

use std::collections::BTreeMap;

use super::body::Body;
use crate::arena::Span;
use crate::error::{Result, ensure, invalid};
use crate::front::dxil::bitcode::{Constants, TypeId, TypeKind};
use crate::hint::{Push, rarely, usually};
use crate::ir::{DxOp, Type, Value};
use crate::limits;
use crate::reused::reusable;

/// An LLVM value: one scalar, or a list of them in `Loader::parts`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Operand {
    first: u32,
    pub count: u32,
    /// How the scalars nest. `None` if each is one member.
    pub nesting: Option<TypeId>,
}

impl Operand {
    /// A constant that nothing has used yet.
    pub const UNREAD: Self = Self { first: 0, count: u32::MAX, nesting: None };

    #[inline]
    pub fn scalar(value: Value) -> Self {
        Self { first: value.0, count: 1, nesting: None }
    }
}

/// The values of one module, followed by those of the function being read.
#[derive(Default)]
pub(super) struct Numbering {
    pub operands: Vec<Operand>,
    pub local_constants: Constants,
    pub first_local_constant: usize,
    /// The values that have been used, and are yet to be defined.
    pub forward: BTreeMap<u32, Operand>,
    /// The lowest number among them, or zero.
    next_forward: u32,
    pub checked_functions: CheckedFunctions,
}

reusable!(Numbering { operands, local_constants; first_local_constant, forward, next_forward, checked_functions });

/// For each operation, one past the index of a function whose declaration fits it.
pub(super) struct CheckedFunctions(pub [u16; DxOp::COUNT]);

impl Default for CheckedFunctions {
    fn default() -> Self {
        Self([0; DxOp::COUNT])
    }
}

impl Numbering {
    fn find_next_forward(&mut self) {
        self.next_forward = self.forward.first_key_value().map_or(0, |(&number, _)| number);
    }
}

/// The unread fields of a record.
pub(super) struct Record<'a>(pub &'a [u64]);

impl Record<'_> {
    #[inline]
    pub fn field(&mut self) -> Result<u64> {
        self.optional().ok_or_else(|| invalid!("an instruction lacks an operand"))
    }

    #[inline]
    pub fn optional(&mut self) -> Option<u64> {
        self.0.split_off_first().copied()
    }
}

impl Body<'_, '_> {
    #[inline]
    pub fn part(&self, operand: Operand, index: u32) -> Value {
        match usually(operand.count == 1) {
            true => Value(operand.first),
            false => self.loader.parts[(operand.first + index) as usize],
        }
    }

    #[inline]
    pub fn type_of(&self, value: Value) -> Type {
        self.loader.program.ty(value).erased()
    }

    #[inline]
    pub fn as_scalar(&self, operand: Operand) -> Result<Value> {
        ensure!(operand.count == 1, "an instruction needs a scalar");
        Ok(Value(operand.first))
    }

    /// Makes a value from its scalars.
    #[inline(always)]
    pub fn assemble(
        &mut self,
        count: u32,
        nesting: Option<TypeId>,
        mut scalar: impl FnMut(&mut Self, u32) -> Result<Value>,
    ) -> Result<Operand> {
        match usually(count == 1) {
            true => Ok(Operand { nesting, ..Operand::scalar(scalar(self, 0)?) }),
            false => self.assemble_several(count, nesting, &mut scalar),
        }
    }

    /// Out of line, so that the code for a scalar stays short.
    #[inline(never)]
    fn assemble_several(
        &mut self,
        count: u32,
        nesting: Option<TypeId>,
        scalar: &mut dyn FnMut(&mut Self, u32) -> Result<Value>,
    ) -> Result<Operand> {
        if count == 1 {
            return Ok(Operand { nesting, ..Operand::scalar(scalar(self, 0)?) });
        }
        limits::VALUE_SCALARS.check(count as usize)?;
        let first = self.loader.parts.len();
        limits::OPERANDS.check(first)?;
        limits::INSTRUCTIONS.check(self.loader.program.values.len())?;
        self.loader.parts.resize(first + count as usize, Value(0));
        for index in 0..count {
            self.loader.parts[first + index as usize] = scalar(self, index)?;
        }
        Ok(Operand { first: first as u32, count, nesting })
    }

    /// Makes a value of the instructions that follow `before`, one for each scalar.
    pub fn gather_after(&mut self, before: Value, nesting: Option<TypeId>) -> Result<Operand> {
        let members = (before.0 + 1..self.loader.program.values.next_key().0).map(Value);
        let parts = Span::append(&mut self.loader.parts, members);
        limits::OPERANDS.check(self.loader.parts.len())?;
        Ok(Operand { first: parts.start, count: parts.len() as u32, nesting })
    }

    /// Makes a value of an LLVM type. `scalar` is given each scalar's index, type and byte offset.
    #[inline]
    pub fn assemble_typed(
        &mut self,
        ty: TypeId,
        mut scalar: impl FnMut(&mut Self, u32, Type, u32) -> Result<Value>,
    ) -> Result<Operand> {
        let types = self.types;
        match types.kind(ty) {
            TypeKind::Scalar(only) if usually(only != Type::VOID) => {
                Ok(Operand { nesting: Some(ty), ..Operand::scalar(scalar(self, 0, only, 0)?) })
            }
            _ => self.assemble_several(types.layout(ty).scalars, Some(ty), &mut |body, index| {
                let (ty, offset) = types.scalar(ty, index);
                scalar(body, index, ty, offset)
            }),
        }
    }

    /// Gives the next value number to an instruction's result.
    #[inline(always)]
    pub fn define(&mut self, operand: Operand) -> Result<()> {
        let number = self.numbering.operands.len() as u32;
        self.numbering.operands.push_in_room(operand);
        if rarely(number == self.numbering.next_forward) { self.define_forward() } else { Ok(()) }
    }

    #[inline(never)]
    fn define_forward(&mut self) -> Result<()> {
        let operand = self.numbering.operands[self.numbering.next_forward as usize];
        let Some((_, forward)) = self.numbering.forward.pop_first() else { return Ok(()) };
        self.numbering.find_next_forward();
        ensure!(forward.count == operand.count, "a value is used with another type than it has");
        (0..operand.count).try_for_each(|index| {
            self.loader.define_forward(self.part(forward, index), self.part(operand, index))
        })
    }

    /// Operands count backwards from the instruction; forward references wrap around.
    #[inline]
    pub fn number(&self, relative: u64) -> u32 {
        (self.numbering.operands.len() as u32).wrapping_sub(relative as u32)
    }

    /// The short way to an operand, for the usual one: a scalar that has been read.
    #[inline(always)]
    pub fn known_scalar(&self, relative: u64) -> Option<Value> {
        let operand = self.numbering.operands.get(self.number(relative) as usize)?;
        usually(operand.count == 1).then_some(Value(operand.first))
    }

    /// The value with this number, or `None` if it is yet to be defined.
    #[inline(always)]
    pub fn defined(&mut self, number: u32) -> Result<Option<Operand>> {
        match self.numbering.operands.get(number as usize) {
            Some(operand) if rarely(operand.count == Operand::UNREAD.count) => {
                self.constant(number.into(), 0).map(Some)
            }
            operand => Ok(operand.copied()),
        }
    }

    #[cold]
    #[inline(never)]
    fn forward(
        &mut self,
        number: u32,
        make: impl FnOnce(&mut Self) -> Result<Operand>,
    ) -> Result<Operand> {
        self.loader.looks_ahead = true;
        if let Some(&operand) = self.numbering.forward.get(&number) {
            return Ok(operand);
        }
        let operand = make(self)?;
        self.numbering.forward.insert(number, operand);
        self.numbering.find_next_forward();
        Ok(operand)
    }

    /// The value with this number, which must have this type.
    #[inline]
    pub fn numbered(&mut self, number: u32, ty: TypeId) -> Result<Operand> {
        let operand = self.numbered_unchecked(number, ty)?;
        let is_that_scalar = |ty| operand.count == 1 && self.type_of(Value(operand.first)) == ty;
        if !matches!(self.types.kind(ty), TypeKind::Scalar(ty) if is_that_scalar(ty)) {
            self.check_type(operand, ty)?;
        }
        Ok(operand)
    }

    /// For a caller that checks the scalars itself.
    #[inline(always)]
    pub fn numbered_unchecked(&mut self, number: u32, ty: TypeId) -> Result<Operand> {
        match self.defined(number)? {
            Some(operand) => Ok(operand),
            None => self.forward(number, |body| {
                body.assemble_typed(ty, |body, _, ty, _| Ok(body.loader.forward(ty)))
            }),
        }
    }

    #[cold]
    fn check_type(&self, operand: Operand, ty: TypeId) -> Result<()> {
        let fits =
            |index| self.type_of(self.part(operand, index)) == self.types.scalar(ty, index).0;
        ensure!(
            operand.count == self.types.layout(ty).scalars && (0..operand.count).all(fits),
            "an operand has the wrong type"
        );
        Ok(())
    }

    /// Reads an operand whose type follows it if it is a forward reference.
    #[inline(always)]
    pub fn operand(&mut self, record: &mut Record) -> Result<Operand> {
        let number = self.number(record.field()?);
        match self.defined(number)? {
            Some(operand) => Ok(operand),
            None => self.forward_of_type(number, record.field()?),
        }
    }

    #[cold]
    fn forward_of_type(&mut self, number: u32, ty: u64) -> Result<Operand> {
        self.numbered(number, self.types.id(ty)?)
    }

    #[inline(always)]
    pub fn scalar_operand(&mut self, record: &mut Record) -> Result<Value> {
        let operand = self.operand(record)?;
        self.as_scalar(operand)
    }

    /// Reads an operand that has the type of another.
    #[inline(always)]
    pub fn operand_like(&mut self, record: &mut Record, model: Operand) -> Result<Operand> {
        let number = self.number(record.field()?);
        let operand = match self.defined(number)? {
            Some(operand) => operand,
            None => self.forward(number, |body| {
                body.assemble(model.count, model.nesting, |body, index| {
                    Ok(body.loader.forward(body.type_of(body.part(model, index))))
                })
            })?,
        };
        let is_alike = match (operand.count, model.count) {
            (1, 1) => self.type_of(Value(operand.first)) == self.type_of(Value(model.first)),
            _ => self.have_same_types(operand, model),
        };
        ensure!(is_alike, "two operands differ in type");
        Ok(operand)
    }

    #[cold]
    fn have_same_types(&self, left: Operand, right: Operand) -> bool {
        let types =
            |it: Operand| (0..it.count).map(move |index| self.type_of(self.part(it, index)));
        types(left).eq(types(right))
    }

    /// Reads a scalar operand whose type the instruction implies.
    #[inline(always)]
    pub fn operand_of(&mut self, record: &mut Record, ty: Type) -> Result<Value> {
        let number = self.number(record.field()?);
        let operand = match self.defined(number)? {
            Some(operand) => operand,
            None => self.forward(number, |body| Ok(Operand::scalar(body.loader.forward(ty))))?,
        };
        let value = self.as_scalar(operand)?;
        ensure!(self.type_of(value) == ty, "an operand is not {ty}");
        Ok(value)
    }
}
