//! LLVM's instructions on values: arithmetic, casts, and access to vectors and structs.

use super::body::Body;
use super::codes::{Cast, Operator, Predicate};
use super::operators;
use super::values::{Operand, Record};
use crate::error::{Result, ensure, invalid, unsupported};
use crate::front::dxil::bitcode::{TypeId, TypeKind};
use crate::hint::{cold_path, usually};
use crate::ir::{Flags, Op, Spv, Type, Value};

impl Body<'_, '_> {
    /// The short way, for a plain operator on two words or floats that have been read.
    #[inline(always)]
    pub fn binary(&mut self, [left, right, operator, flags]: [u64; 4]) -> Result<()> {
        if let Some(first) = self.known_scalar(left)
            && let Some(second) = self.known_scalar(right)
            && let program = &mut self.loader.program
            && let ty = program.ty(first)
            && usually((ty == program.ty(second)) & (ty.as_integer() == Type::I32) & ty.is_number())
            && let Some(op) = operators::plain_operator(operator, ty)
            && usually((op != Spv::FSub) | !matches!(program.op(first), Op::Constant(_)))
        {
            let value =
                program.append_arithmetic(op, ty, [first, second], precision(ty, Some(flags)));
            return self.define(Operand::scalar(value));
        }
        cold_path();
        self.binary_in_general(Record(&[left, right, operator, flags]))
    }

    #[inline(never)]
    pub fn binary_in_general(&mut self, mut record: Record) -> Result<()> {
        let left = self.operand(&mut record)?;
        let right = self.operand_like(&mut record, left)?;
        if let Some(bits) = self.wide_bits(left.nesting) {
            let result = self.wide_binary([left, right], bits, record.field()?)?;
            return self.define(result);
        }
        let result = self.assemble(left.count, None, |body, lane| {
            body.scalar_binary([body.part(left, lane), body.part(right, lane)], Record(record.0))
        })?;
        self.define(result)
    }

    #[inline(never)]
    fn scalar_binary(&mut self, arguments: [Value; 2], mut operator: Record) -> Result<Value> {
        let (program, code) = (&mut self.loader.program, operator.field()?);
        let ty = program.ty(arguments[0]);
        ensure!(ty == program.ty(arguments[1]), "two operands differ in type");
        let refusal = || invalid!("binary operator {code} does not take {ty}");
        let kind = Operator::decode(code).ok_or_else(refusal)?;
        let Some(op) = operators::plain_operator(code, ty) else {
            return operators::other_operator(&mut program.at_end(), kind, arguments)
                .ok_or_else(refusal);
        };
        // LLVM 3.7 spells negation as a subtraction from -0.
        let mut b = program.at_end();
        let value =
            match op == Spv::FSub && b.as_constant(arguments[0]) == Some(1 << (ty.bits() - 1)) {
                true => b.unary(Spv::FNegate, ty, arguments[1]),
                false => b.value(op, ty, &arguments),
            };
        Ok(b.flagged(value, precision(ty, operator.optional())))
    }

    pub fn compare(&mut self, record: &mut Record) -> Result<Operand> {
        let left = self.operand(record)?;
        let right = self.operand_like(record, left)?;
        let code = record.field()?;
        if let Some(bits) = self.wide_bits(left.nesting) {
            return self.wide_compare([left, right], bits, code).map(Operand::scalar);
        }
        self.assemble(left.count, None, |body, lane| {
            let arguments = [body.part(left, lane), body.part(right, lane)];
            let ty = body.type_of(arguments[0]);
            let compared = Predicate::decode(code)
                .and_then(|it| operators::compare(&mut body.builder(), it, arguments));
            compared.ok_or_else(|| invalid!("comparison {code} does not take {ty}"))
        })
    }

    pub fn cast(&mut self, record: &mut Record) -> Result<Operand> {
        let source = self.operand(record)?;
        let (ty, code) = (self.types.id(record.field()?)?, record.field()?);
        if matches!(
            (Cast::decode(code), self.types.kind(ty)),
            (Some(Cast::Bitcast | Cast::AddressSpace), TypeKind::Pointer { .. })
        ) {
            ensure!(
                !self.type_of(self.as_scalar(source)?).is_number(),
                "a number is cast to a pointer"
            );
            return Ok(source);
        }
        let is_wide = self.wide_bits(source.nesting).or(self.wide_bits(Some(ty))).is_some();
        if is_wide && Cast::decode(code) != Some(Cast::Bitcast) {
            return self.wide_cast(source, ty, Cast::decode(code));
        }
        if source.count != self.types.layout(ty).scalars {
            return Err(unsupported!("a cast between vectors of different lengths"));
        }
        self.assemble_typed(ty, |body, lane, to, _| {
            let value = body.part(source, lane);
            let from = body.type_of(value);
            let cast = Cast::decode(code)
                .and_then(|it| operators::cast(&mut body.builder(), it, value, to));
            cast.ok_or_else(|| invalid!("cast {code} does not take {from} to {to}"))
        })
    }

    pub fn select(&mut self, record: &mut Record) -> Result<Operand> {
        let if_true = self.operand(record)?;
        let if_false = self.operand_like(record, if_true)?;
        let condition = self.operand(record)?;
        ensure!(
            condition.count == 1 || condition.count == if_true.count,
            "a select has the wrong condition"
        );
        self.assemble(if_true.count, if_true.nesting, |body, lane| {
            let arguments = [condition, if_true, if_false].map(|operand| body.part(operand, lane));
            ensure!(body.type_of(arguments[0]) == Type::BOOL, "a select has the wrong condition");
            Ok(body.select_scalar(arguments))
        })
    }

    fn select_scalar(&mut self, arguments: [Value; 3]) -> Value {
        let ty = self.type_of(arguments[1]);
        self.builder().value(Spv::Select, ty, &arguments)
    }

    /// The first scalar, scalar count and nesting of the member that the record's indices name.
    #[inline]
    fn member(&self, whole: Operand, record: &mut Record) -> Result<(u32, u32, Option<TypeId>)> {
        let (mut first, mut count, mut nesting) = (0_u32, whole.count, whole.nesting);
        for &index in record.0 {
            if let Some(ty) = nesting {
                let member = self.types.member(ty, index)?;
                first = first.saturating_add(member.first_scalar);
                (count, nesting) = (self.types.layout(member.ty).scalars, Some(member.ty));
            } else {
                ensure!(index < count.into(), "a value has no member {index}");
                (first, count) = (first + index as u32, 1);
            }
        }
        ensure!(first.saturating_add(count) <= whole.count, "a value lacks a member");
        Ok((first, count, nesting))
    }

    /// The short way to what `extractvalue` usually takes: a result of an operation.
    #[inline(always)]
    pub fn known_member(&self, [whole, index]: [u64; 2]) -> Option<Value> {
        let whole = *self.numbering.operands.get(self.number(whole) as usize)?;
        let is_plain = whole.nesting.is_none() && whole.count != Operand::UNREAD.count;
        (is_plain && index < whole.count.into()).then(|| self.part(whole, index as u32))
    }

    pub fn extract_value(&mut self, record: &mut Record) -> Result<Operand> {
        let whole = self.operand(record)?;
        let (first, count, nesting) = self.member(whole, record)?;
        self.assemble(count, nesting, |body, index| Ok(body.part(whole, first + index)))
    }

    pub fn insert_value(&mut self, record: &mut Record) -> Result<Operand> {
        let (whole, inserted) = (self.operand(record)?, self.operand(record)?);
        let (first, count, _) = self.member(whole, record)?;
        ensure!(inserted.count == count, "an inserted value has the wrong type");
        self.assemble(whole.count, whole.nesting, |body, index| match index.checked_sub(first) {
            Some(index) if index < count => Ok(body.part(inserted, index)),
            _ => Ok(body.part(whole, index)),
        })
    }

    /// `if_equal` where `index` is `lane`, else `otherwise`.
    fn pick(
        &mut self,
        index: Value,
        lane: u32,
        if_equal: Value,
        otherwise: Value,
    ) -> Result<Value> {
        let (ty, index_type) = (self.type_of(otherwise), self.type_of(index));
        ensure!(
            index_type.is_integer() && self.type_of(if_equal) == ty,
            "a vector is indexed with the wrong types"
        );
        if let Some(index) = self.loader.program.as_constant(index) {
            return Ok(if index == lane.into() { if_equal } else { otherwise });
        }
        let mut b = self.builder();
        let index = if index_type == Type::BOOL { b.resize(index, Type::I32) } else { index };
        let is_lane = b.equal(index, u64::from(lane));
        Ok(self.select_scalar([is_lane, if_equal, otherwise]))
    }

    fn vector_operand(&mut self, record: &mut Record) -> Result<Operand> {
        let vector = self.operand(record)?;
        ensure!((1..=1024).contains(&vector.count), "an operand is not a vector");
        Ok(vector)
    }

    pub fn extract_element(&mut self, record: &mut Record) -> Result<Operand> {
        let (vector, index) = (self.vector_operand(record)?, self.scalar_operand(record)?);
        let first = self.part(vector, 0);
        (1..vector.count)
            .try_fold(first, |picked, lane| self.pick(index, lane, self.part(vector, lane), picked))
            .map(Operand::scalar)
    }

    pub fn insert_element(&mut self, record: &mut Record) -> Result<Operand> {
        let vector = self.vector_operand(record)?;
        let element = self.operand_of(record, self.type_of(self.part(vector, 0)))?;
        let index = self.scalar_operand(record)?;
        self.assemble(vector.count, None, |body, lane| {
            body.pick(index, lane, element, body.part(vector, lane))
        })
    }

    pub fn shuffle(&mut self, record: &mut Record) -> Result<Operand> {
        let left = self.vector_operand(record)?;
        let (right, mask) = (self.operand_like(record, left)?, self.vector_operand(record)?);
        self.assemble(mask.count, None, |body, lane| {
            // An undefined lane may be any.
            let (program, source) = (&body.loader.program, body.part(mask, lane));
            let source = if program.is_undef(source) { 0 } else { program.immediate(source)? };
            ensure!(source < 2 * left.count, "a shuffle takes lane {source}");
            Ok(body.part(if source < left.count { left } else { right }, source % left.count))
        })
    }
}

/// Arithmetic on floats is precise unless its flags say otherwise.
#[inline(always)]
fn precision(ty: Type, flags: Option<u64>) -> Flags {
    const UNSAFE_ALGEBRA: u64 = 1;
    Flags::PRECISE.when(ty.is_float() & flags.is_none_or(|flags| flags & UNSAFE_ALGEBRA == 0))
}
