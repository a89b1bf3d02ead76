//! Instructions on numbers and vectors. Result types are inferred, and a literal takes the type of
//! the operand beside it, so that code can read like the formula: `b.and(width, 31)`.

use super::Builder;
use crate::hint::usually;
use crate::ir::{Composite, Flags, Glsl, Op, Spv, Type, Value};

pub(crate) trait Operand {
    fn like(self, b: &mut Builder, ty: Type) -> Value;
}

impl Operand for Value {
    #[inline]
    fn like(self, _: &mut Builder, _: Type) -> Value {
        self
    }
}

impl Operand for u64 {
    #[inline]
    fn like(self, b: &mut Builder, ty: Type) -> Value {
        b.constant(ty, self)
    }
}

impl Operand for f64 {
    fn like(self, b: &mut Builder, ty: Type) -> Value {
        b.float(ty, self)
    }
}

macro_rules! shorthands {
    ($via:ident: $($name:ident = $op:expr,)*) => {$(
        #[inline]
        pub fn $name(&mut self, left: Value, right: impl Operand) -> Value {
            self.$via($op, left, right)
        }
    )*};
}

impl Builder<'_> {
    shorthands! { binary:
        add = Spv::IAdd,
        sub = Spv::ISub,
        mul = Spv::IMul,
        udiv = Spv::UDiv,
        urem = Spv::UMod,
        and = Spv::BitwiseAnd,
        or = Spv::BitwiseOr,
        xor = Spv::BitwiseXor,
        shl = Spv::ShiftLeftLogical,
        shr = Spv::ShiftRightLogical,
        sar = Spv::ShiftRightArithmetic,
        both = Spv::LogicalAnd,
        either = Spv::LogicalOr,
    }
    shorthands! { float_binary:
        fadd = Spv::FAdd,
        fmul = Spv::FMul,
        fdiv = Spv::FDiv,
    }
    shorthands! { compare:
        equal = Spv::IEqual,
        differ = Spv::INotEqual,
        below = Spv::ULessThan,
    }
    shorthands! { glsl_binary:
        umin = Glsl::UMin,
        fmax = Glsl::NMax,
    }

    #[inline]
    pub fn unary(&mut self, op: Spv, ty: Type, operand: Value) -> Value {
        self.value(op, ty, &[operand])
    }

    #[inline]
    pub fn binary(&mut self, op: Spv, left: Value, right: impl Operand) -> Value {
        let ty = self.ty(left);
        let right = right.like(self, ty);
        self.value(op, ty, &[left, right])
    }

    #[inline]
    pub fn float_binary(&mut self, op: Spv, left: Value, right: impl Operand) -> Value {
        let result = self.binary(op, left, right);
        self.flagged(result, Flags::PRECISE.when(self.precise))
    }

    #[inline]
    pub fn compare(&mut self, op: Spv, left: Value, right: impl Operand) -> Value {
        let ty = self.ty(left);
        let right = right.like(self, ty);
        self.value(op, Type::BOOL.times(ty.lanes()), &[left, right])
    }

    pub fn not(&mut self, condition: Value) -> Value {
        self.unary(Spv::LogicalNot, self.ty(condition), condition)
    }

    #[inline]
    pub fn select(&mut self, condition: Value, if_true: Value, if_false: impl Operand) -> Value {
        let ty = self.ty(if_true);
        let if_false = if_false.like(self, ty);
        self.value(Spv::Select, ty, &[condition, if_true, if_false])
    }

    /// `replacement` where the condition holds, else `value`.
    pub fn replace_if(
        &mut self,
        condition: Value,
        value: Value,
        replacement: impl Operand,
    ) -> Value {
        let replacement = replacement.like(self, self.ty(value));
        self.select(condition, replacement, value)
    }

    /// `bits` for true and zero for false.
    pub fn bool_to(&mut self, condition: Value, ty: Type, bits: u64) -> Value {
        let if_true = self.constant(ty, bits);
        self.select(condition, if_true, 0)
    }

    /// A `GLSL.std.450` instruction whose result has the type of its first operand.
    #[inline]
    pub fn glsl<const N: usize>(&mut self, op: Glsl, operands: [Value; N]) -> Value {
        self.glsl_as(op, self.ty(operands[0]), &operands)
    }

    pub fn glsl_as(&mut self, op: Glsl, ty: Type, operands: &[Value]) -> Value {
        self.push(Op::Glsl(op), ty, operands)
    }

    #[inline]
    pub fn glsl_binary(&mut self, op: Glsl, left: Value, right: impl Operand) -> Value {
        let right = right.like(self, self.ty(left));
        self.glsl(op, [left, right])
    }

    /// Holds a float between 0 and `most`. NaN gives 0.
    pub fn clamp_from_zero(&mut self, value: Value, most: f64) -> Value {
        let ty = self.ty(value);
        let [zero, most] = [0.0, most].map(|bound| self.float(ty, bound));
        self.glsl(Glsl::NClamp, [value, zero, most])
    }

    #[inline]
    fn convert(&mut self, op: Spv, value: Value, ty: Type) -> Value {
        if self.ty(value) == ty { value } else { self.unary(op, ty, value) }
    }

    #[inline]
    pub fn bitcast(&mut self, value: Value, ty: Type) -> Value {
        self.convert(Spv::Bitcast, value, ty)
    }

    /// Between integers, bools too: truncates, or extends with zeros.
    #[inline]
    pub fn resize(&mut self, value: Value, ty: Type) -> Value {
        self.extend(value, ty, false)
    }

    #[inline]
    pub fn resize_signed(&mut self, value: Value, ty: Type) -> Value {
        self.extend(value, ty, true)
    }

    #[inline]
    pub fn extend(&mut self, value: Value, ty: Type, is_signed: bool) -> Value {
        match (self.ty(value), ty) {
            (from, to) if from == to => value,
            (Type::BOOL, _) => self.bool_to(value, ty, if is_signed { u64::MAX } else { 1 }),
            (_, Type::BOOL) => {
                let low_bit = self.and(value, 1);
                self.differ(low_bit, 0)
            }
            _ => self.unary(if is_signed { Spv::SConvert } else { Spv::UConvert }, ty, value),
        }
    }

    #[inline]
    pub fn resize_float(&mut self, value: Value, ty: Type) -> Value {
        self.convert(Spv::FConvert, value, ty)
    }

    /// A narrow number as the type that holds it, with whatever its upper bits are; or the reverse.
    /// A `min16int` so keeps all 32 bits that memory gave it.
    #[inline(always)]
    pub fn retype(&mut self, value: Value, ty: Type) -> Value {
        if usually(self.ty(value) == ty) { value } else { self.copy(value, ty) }
    }

    #[inline(never)]
    fn copy(&mut self, value: Value, ty: Type) -> Value {
        self.push(Op::Copy, ty, &[value])
    }

    /// A number as it is held in memory.
    #[inline]
    pub fn widen(&mut self, value: Value) -> Value {
        self.retype(value, self.widened(self.ty(value)))
    }

    /// Converts a 32-bit component of a texel or an attribute to a value. True is all ones.
    #[inline]
    pub fn component_to_value(&mut self, component: Value, ty: Type) -> Value {
        if self.ty(component) == Type::BOOL {
            let held = self.bool_to(component, self.widened(ty), u64::MAX);
            return self.retype(held, ty);
        }
        let full = self.bitcast(component, if ty.is_float() { Type::F32 } else { Type::I32 });
        if ty.is_float() { self.resize_float(full, ty) } else { self.resize(full, ty) }
    }

    /// The reverse. The IR's integers have no sign, so the component's type says how to extend one.
    #[inline]
    pub fn value_to_component(&mut self, value: Value, component: Type) -> Value {
        let full = match self.ty(value).is_float() {
            true => self.resize_float(value, Type::F32),
            false => self.extend(value, Type::I32, component.is_signed()),
        };
        if component != Type::BOOL {
            return self.bitcast(full, component);
        }
        let bits = self.bitcast(full, Type::I32);
        self.differ(bits, 0)
    }

    /// The float that equals the half in the low bits of a word.
    pub fn unpack_half(&mut self, word: Value) -> Value {
        let halves = self.glsl_as(Glsl::UnpackHalf2x16, Type::F32.times(2), &[word]);
        self.lane(halves, 0)
    }

    /// One to four scalars. One stays a scalar.
    #[inline]
    pub fn vector(&mut self, lanes: &[Value]) -> Value {
        match lanes {
            &[only] => only,
            _ => self.value(Spv::CompositeConstruct, self.ty(lanes[0]).times(lanes.len()), lanes),
        }
    }

    /// A scalar is its own only lane.
    #[inline]
    pub fn lane(&mut self, vector: Value, lane: usize) -> Value {
        let ty = self.ty(vector);
        if ty.lanes() == 1 { vector } else { self.member(vector, ty.element(), lane as u32) }
    }

    #[inline]
    pub fn member(&mut self, whole: Value, ty: Type, index: u32) -> Value {
        let index = self.literal(index);
        self.value(Spv::CompositeExtract, ty, &[whole, index])
    }

    /// An instruction that gives a struct of two members.
    pub fn pair(&mut self, op: Spv, types: [Type; 2], operands: &[Value]) -> [Value; 2] {
        let ty = self.composite_type(Composite::Pair(types[0], types[1]));
        let pair = self.value(op, ty, operands);
        [0, 1].map(|member| self.member(pair, types[member], member as u32))
    }
}
