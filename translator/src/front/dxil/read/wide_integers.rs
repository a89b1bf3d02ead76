//! Integers of more than 64 bits, which LLVM makes when it replaces a loop by a closed form.
//!
//! Each is split into 32-bit limbs, the lowest first. The bits past its width are unspecified, and
//! are filled in wherever it is read.

use super::body::Body;
use super::codes::{Cast, Operator, Predicate};
use super::values::Operand;
use crate::error::{Result, ensure, invalid, unsupported};
use crate::front::dxil::bitcode::{TypeId, TypeKind};
use crate::ir::{Builder, Op, Spv, Type, Value};

type Limbs = Vec<Value>;

impl Body<'_, '_> {
    /// That of a wide integer's type.
    #[inline]
    pub fn wide_bits(&self, ty: Option<TypeId>) -> Option<u32> {
        match self.types.kind(ty?) {
            TypeKind::WideInteger { bits } => Some(bits),
            _ => None,
        }
    }

    /// An integer of this width, extended to fill its limbs.
    fn limbs(&mut self, operand: Operand, bits: u32, is_signed: bool) -> Result<Limbs> {
        let mut limbs: Limbs = (0..operand.count).map(|at| self.part(operand, at)).collect();
        ensure!(
            operand.count == bits.div_ceil(32)
                && limbs.iter().all(|&limb| self.type_of(limb) == Type::I32),
            "an operand is not i{bits}"
        );
        if let (Some(top), spare @ 1..) = (limbs.last_mut(), u64::from(32 * operand.count - bits)) {
            let b = &mut self.builder();
            let at_top = b.shl(*top, spare);
            *top = if is_signed { b.sar(at_top, spare) } else { b.shr(at_top, spare) };
        }
        Ok(limbs)
    }

    #[cold]
    pub fn wide_binary(&mut self, operands: [Operand; 2], bits: u32, code: u64) -> Result<Operand> {
        use Operator::*;
        let operator = Operator::decode(code)
            .ok_or_else(|| invalid!("binary operator {code} does not take i{bits}"))?;
        let is_signed = matches!(operator, SDiv | SRem | AShr);
        let left = self.limbs(operands[0], bits, is_signed)?;
        let right = self.limbs(operands[1], bits, is_signed)?;
        let b = &mut self.builder();
        let result = match operator {
            Add => add(b, &left, &right),
            Sub => subtract(b, &left, &right).0,
            Mul => multiply(b, &left, &right),
            UDiv => divide(b, &left, &right).0,
            URem => divide(b, &left, &right).1,
            SDiv => divide_signed(b, &left, &right).0,
            SRem => divide_signed(b, &left, &right).1,
            Shl | LShr | AShr => shift(b, operator, left, right[0]),
            And => limb_by_limb(b, Spv::BitwiseAnd, &left, &right),
            Or => limb_by_limb(b, Spv::BitwiseOr, &left, &right),
            Xor => limb_by_limb(b, Spv::BitwiseXor, &left, &right),
        };
        self.assemble(operands[0].count, operands[0].nesting, |_, at| Ok(result[at as usize]))
    }

    #[cold]
    pub fn wide_compare(&mut self, operands: [Operand; 2], bits: u32, code: u64) -> Result<Value> {
        use Predicate::*;
        // Each is `left < right`, or `left != right`, perhaps swapped and perhaps negated.
        let predicate = Predicate::decode(code);
        let (is_signed, swaps, negates) = match predicate {
            Some(NotEqual | UnsignedLess) => (false, false, false),
            Some(Equal | UnsignedGreaterOrEqual) => (false, false, true),
            Some(UnsignedGreater) => (false, true, false),
            Some(UnsignedLessOrEqual) => (false, true, true),
            Some(SignedLess) => (true, false, false),
            Some(SignedGreaterOrEqual) => (true, false, true),
            Some(SignedGreater) => (true, true, false),
            Some(SignedLessOrEqual) => (true, true, true),
            _ => return Err(invalid!("comparison {code} does not take i{bits}")),
        };
        let left = self.limbs(operands[usize::from(swaps)], bits, is_signed)?;
        let right = self.limbs(operands[usize::from(!swaps)], bits, is_signed)?;
        let (b, top) = (&mut self.builder(), left.len() - 1);
        let mut holds = b.bool(false);
        for (at, (&left, &right)) in left.iter().zip(&right).enumerate() {
            let op = match predicate {
                Some(Equal | NotEqual) => Spv::INotEqual,
                _ if is_signed && at == top => Spv::SLessThan,
                _ => Spv::ULessThan,
            };
            let (is_tied, decides) = (b.equal(left, right), b.compare(op, left, right));
            holds = b.select(is_tied, holds, decides);
        }
        Ok(if negates { b.not(holds) } else { holds })
    }

    /// Truncates or extends, where either type is wide.
    #[cold]
    pub fn wide_cast(
        &mut self,
        source: Operand,
        to: TypeId,
        cast: Option<Cast>,
    ) -> Result<Operand> {
        if !matches!(cast, Some(Cast::Truncate | Cast::ZeroExtend | Cast::SignExtend)) {
            return Err(unsupported!(
                "a conversion between a float and an integer of over 64 bits"
            ));
        }
        let is_signed = cast == Some(Cast::SignExtend);
        let limbs = match self.wide_bits(source.nesting) {
            Some(bits) => self.limbs(source, bits, is_signed)?,
            None => {
                let value = self.as_scalar(source)?;
                ensure!(self.type_of(value).is_integer(), "only an integer can be extended");
                let b = &mut self.builder();
                let whole = b.extend(value, Type::I64, is_signed);
                split(b, whole).into()
            }
        };
        match self.types.kind(to) {
            TypeKind::Scalar(ty) if ty.is_integer() => {
                let b = &mut self.builder();
                let low_limbs = b.vector(&limbs[..2]);
                let low = if ty.bits() > 32 { b.bitcast(low_limbs, Type::I64) } else { limbs[0] };
                Ok(Operand::scalar(b.resize(low, ty)))
            }
            TypeKind::WideInteger { .. } => {
                let fill = fill_above(&mut self.builder(), &limbs, is_signed);
                self.assemble_typed(to, |_, at, _, _| Ok(*limbs.get(at as usize).unwrap_or(&fill)))
            }
            _ => Err(invalid!("an integer is truncated to another kind of type")),
        }
    }
}

/// The low limb and the high one.
fn split(b: &mut Builder, whole: Value) -> [Value; 2] {
    [whole, b.shr(whole, 32)].map(|half| b.resize(half, Type::I32))
}

/// The limb that extends a number.
fn fill_above(b: &mut Builder, limbs: &[Value], is_signed: bool) -> Value {
    if is_signed { b.sar(limbs[limbs.len() - 1], 31) } else { b.u32(0) }
}

fn limb_by_limb(b: &mut Builder, op: Spv, left: &[Value], right: &[Value]) -> Limbs {
    left.iter().zip(right).map(|(&left, &right)| b.binary(op, left, right)).collect()
}

fn select(b: &mut Builder, condition: Value, if_true: &[Value], if_false: &[Value]) -> Limbs {
    if_true.iter().zip(if_false).map(|(&yes, &no)| b.select(condition, yes, no)).collect()
}

/// Adds or subtracts, and also gives the carry out of the top limb: 0, 1 or -1, in 64 bits.
fn ripple(b: &mut Builder, op: Spv, left: &[Value], right: &[Value]) -> (Limbs, Value) {
    let mut carry = b.constant(Type::I64, 0);
    let limbs = left.iter().zip(right).map(|(&left, &right)| {
        let [left, right] = [left, right].map(|limb| b.resize(limb, Type::I64));
        let partial = b.binary(op, left, right);
        let whole = b.add(partial, carry);
        carry = b.sar(whole, 32);
        b.resize(whole, Type::I32)
    });
    (limbs.collect(), carry)
}

fn add(b: &mut Builder, left: &[Value], right: &[Value]) -> Limbs {
    ripple(b, Spv::IAdd, left, right).0
}

/// Also says whether it borrowed.
fn subtract(b: &mut Builder, left: &[Value], right: &[Value]) -> (Limbs, Value) {
    let (difference, carry) = ripple(b, Spv::ISub, left, right);
    (difference, b.differ(carry, 0))
}

fn multiply(b: &mut Builder, left: &[Value], right: &[Value]) -> Limbs {
    let mut product = vec![b.u32(0); left.len()];
    for (at, &factor) in left.iter().enumerate() {
        let mut carry = b.u32(0);
        for (limb, &other) in product[at..].iter_mut().zip(right) {
            // The sum fits 64 bits.
            let [x, y, so_far, carried] =
                [factor, other, *limb, carry].map(|it| b.resize(it, Type::I64));
            let (partial, rest) = (b.mul(x, y), b.add(so_far, carried));
            let sum = b.add(partial, rest);
            [*limb, carry] = split(b, sum);
        }
    }
    product
}

/// Long division, a bit in each round of a loop. Gives the quotient and the remainder.
fn divide(b: &mut Builder, dividend: &[Value], divisor: &[Value]) -> (Limbs, Limbs) {
    let (count, zero) = (dividend.len(), b.u32(0));
    let (rounds, round) = b.begin_rounds();
    let entry = b.operand(round, 1);
    // The dividend moves up into the remainder, and the quotient follows it from below.
    let first = dividend.iter().copied().chain(std::iter::repeat_n(zero, count));
    let phis: Limbs = first.map(|it| b.push(Op::Phi, Type::I32, &[it, entry, it, entry])).collect();
    let doubled = shift_by(b, Operator::Shl, &[&phis[..], &[zero]].concat(), 1);
    let (low, high) = doubled.split_at(count);
    let (reduced, is_short) = subtract(b, high, &[divisor, &[zero]].concat());
    let remainder = select(b, is_short, &high[..count], &reduced);
    let (mut quotient, with_bit) = (low.to_vec(), b.or(low[0], 1));
    quotient[0] = b.select(is_short, low[0], with_bit);
    b.end_rounds(rounds, 32 * count as u64);
    let latch = b.operand(round, 3);
    for (&phi, &next) in phis.iter().zip(quotient.iter().chain(&remainder)) {
        b.set_operand(phi, 2, next);
        b.set_operand(phi, 3, latch);
    }
    (quotient, remainder)
}

fn divide_signed(b: &mut Builder, dividend: &[Value], divisor: &[Value]) -> (Limbs, Limbs) {
    // A sign is all ones or zero.
    let apply_sign = |b: &mut Builder, limbs: &[Value], sign: Value| {
        let signs = vec![sign; limbs.len()];
        let flipped = limb_by_limb(b, Spv::BitwiseXor, limbs, &signs);
        subtract(b, &flipped, &signs).0
    };
    let signs = [dividend, divisor].map(|limbs| fill_above(b, limbs, true));
    let magnitudes = (apply_sign(b, dividend, signs[0]), apply_sign(b, divisor, signs[1]));
    let (quotient, remainder) = divide(b, &magnitudes.0, &magnitudes.1);
    let sign = b.xor(signs[0], signs[1]);
    (apply_sign(b, &quotient, sign), apply_sign(b, &remainder, signs[0]))
}

/// By each power of two that the count holds. A count past the width gives no defined result.
fn shift(b: &mut Builder, operator: Operator, mut limbs: Limbs, count: Value) -> Limbs {
    if let Some(count) = b.as_constant(count) {
        return shift_by(b, operator, &limbs, count as usize);
    }
    for step in (0..=(32 * limbs.len() - 1).ilog2()).map(|power| 1 << power) {
        let (bit, shifted) = (b.and(count, step), shift_by(b, operator, &limbs, step as usize));
        let is_set = b.differ(bit, 0);
        limbs = select(b, is_set, &shifted, &limbs);
    }
    limbs
}

fn shift_by(b: &mut Builder, operator: Operator, limbs: &[Value], count: usize) -> Limbs {
    let fill = fill_above(b, limbs, operator == Operator::AShr);
    let limb =
        |at: i64| usize::try_from(at).ok().and_then(|at| limbs.get(at)).map_or(fill, |&it| it);
    let distance = if operator == Operator::Shl { -(count as i64) } else { count as i64 };
    let (whole, bits) = (distance.div_euclid(32), distance.rem_euclid(32) as u64);
    let shifted = (0..limbs.len() as i64).map(|at| {
        if bits == 0 {
            return limb(at + whole);
        }
        let (low, high) = (b.shr(limb(at + whole), bits), b.shl(limb(at + whole + 1), 32 - bits));
        b.or(low, high)
    });
    shifted.collect()
}
