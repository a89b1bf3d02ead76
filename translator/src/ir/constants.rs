//! Constants. Equal ones are the same value.

use rustc_hash::FxHashMap;

use super::{Op, Program, Type, Value};
use crate::arena::Span;
use crate::error::{Result, invalid};
use crate::hint::{Push, rarely};
use crate::reused::{Reused, reusable, reused};

/// Numbers below this, of the commonest types, need no hash.
const SMALL: usize = 32;

#[derive(Debug, Default)]
pub(super) struct Constants {
    /// The bits of each, and its value.
    all: Vec<(u64, Value)>,
    small: [[Value; SMALL]; 3],
    /// By type and the two halves of the bits, which need no padding.
    others: FxHashMap<(Type, [u32; 2]), Value>,
    undefined: Vec<Value>,
    composites: FxHashMap<(Type, Vec<Value>), Value>,
}

reusable!(Constants { all, others, undefined, composites; small });

impl Constants {
    pub fn new(expected: usize) -> Reused<Self> {
        let mut constants = reused!(Constants);
        constants.all.reserve(SMALL + expected);
        constants.others.reserve(24 + expected);
        constants
    }
}

impl Program {
    /// A scalar with these bits, of which those past its width are ignored; or the zero of any type.
    #[inline(always)]
    pub fn constant(&mut self, ty: Type, bits: u64) -> Value {
        let bits = bits & ty.mask();
        let row = match ty {
            _ if rarely(bits >= SMALL as u64) => return self.hashed_constant(ty, bits),
            Type::I32 => 0,
            Type::LITERAL => 1,
            Type::I8 => 2,
            _ => return self.hashed_constant(ty, bits),
        };
        if rarely(self.constants.small[row][bits as usize] == Value::NONE) {
            self.constants.small[row][bits as usize] = self.new_constant(ty, bits);
        }
        self.constants.small[row][bits as usize]
    }

    #[inline(never)]
    fn hashed_constant(&mut self, ty: Type, bits: u64) -> Value {
        let next = self.values.next_key();
        let key = (ty, [bits as u32, (bits >> 32) as u32]);
        let known = *self.constants.others.entry(key).or_insert(next);
        if known == next { self.new_constant(ty, bits) } else { known }
    }

    #[inline(never)]
    fn new_constant(&mut self, ty: Type, bits: u64) -> Value {
        let op = Op::Constant(self.constants.all.len() as u32);
        self.constants.all.push_in_room((bits, self.values.next_key()));
        let value = self.leaf(op, ty);
        self.enlist(value, op, ty);
        value
    }

    #[inline]
    pub fn u32(&mut self, number: u32) -> Value {
        self.constant(Type::I32, number.into())
    }

    /// The same, if it has been made.
    pub fn find_u32(&self, number: u32) -> Option<Value> {
        let Constants { small, others, .. } = &*self.constants;
        let found = small[0].get(number as usize).or_else(|| others.get(&(Type::I32, [number, 0])));
        found.copied().filter(|&value| value != Value::NONE)
    }

    #[inline]
    pub fn literal(&mut self, word: u32) -> Value {
        self.constant(Type::LITERAL, word.into())
    }

    pub fn bool(&mut self, holds: bool) -> Value {
        self.constant(Type::BOOL, holds.into())
    }

    /// A half must be zero, infinite or normal, and exact.
    pub fn float(&mut self, ty: Type, number: f64) -> Value {
        let single = (number as f32).to_bits();
        let half_magnitude =
            ((single & 0x7fff_ffff).saturating_sub((127 - 15) << 23) >> 13).min(0x7c00);
        let bits = match ty {
            Type::F64 => number.to_bits(),
            Type::F16 => (single >> 31 << 15 | half_magnitude).into(),
            _ => single.into(),
        };
        self.constant(ty, bits)
    }

    /// A vector, an array or a transform of these constants.
    pub fn composite_constant(&mut self, ty: Type, members: Vec<Value>) -> Value {
        let key = (ty, members);
        if let Some(&known) = self.constants.composites.get(&key) {
            return known;
        }
        let value = self.leaf(Op::Composite, ty);
        self.values[value].operands = Span::append(&mut self.operands, key.1.iter().copied());
        self.constants.composites.insert(key, value);
        value
    }

    pub fn undef(&mut self, ty: Type) -> Value {
        let known = self.constants.undefined.iter().find(|&&it| self.values[it].ty == ty);
        known.copied().filter(|&it| self.is_undef(it)).unwrap_or_else(|| {
            let value = self.leaf(Op::Undef, ty);
            self.enlist(value, Op::Undef, ty);
            self.constants.undefined.insert(0, value);
            value
        })
    }

    /// One for each type that has been left undefined.
    pub fn take_undefined_values(&mut self) -> Vec<Value> {
        std::mem::take(&mut self.constants.undefined)
    }

    /// Each scalar and each zero, with its bits.
    pub fn constants(&self) -> &[(u64, Value)] {
        &self.constants.all
    }

    /// The bits of a constant, zero-extended.
    #[inline]
    pub fn as_constant(&self, value: Value) -> Option<u64> {
        match self.op(value) {
            Op::Constant(index) => Some(self.constants.all[index as usize].0),
            _ => None,
        }
    }

    /// An operand that has to be constant.
    #[inline]
    pub fn immediate(&self, value: Value) -> Result<u32> {
        let bits = self.as_constant(value);
        bits.map(|bits| bits as u32).ok_or_else(|| invalid!("an immediate operand is not constant"))
    }

    #[inline]
    pub fn is_undef(&self, value: Value) -> bool {
        self.op(value) == Op::Undef
    }
}
