//! Index arithmetic that builds nothing for what is constant.

use super::Builder;
use crate::ir::{Op, Type, Value};

/// A 32-bit index, with its constant part kept apart so that it folds.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Index {
    pub variable: Option<Value>,
    pub constant: u32,
}

impl Builder<'_> {
    /// A 32-bit integer, a pointer's offset or a handle's register.
    #[inline]
    pub fn index(&mut self, mut value: Value) -> Index {
        while self.ty(value).is_reference() {
            value = match self.op(value) {
                Op::Copy => self.operand(value, 0),
                _ => match self.plain_index(value) {
                    Some(index) => index,
                    None => break,
                },
            };
        }
        match self.as_constant(value) {
            Some(bits) => (bits as u32).into(),
            None if self.is_undef(value) => 0.into(),
            None => self.retype(value, Type::I32).into(),
        }
    }
}

impl From<u32> for Index {
    fn from(constant: u32) -> Self {
        Self { variable: None, constant }
    }
}

impl From<Value> for Index {
    fn from(variable: Value) -> Self {
        Self { variable: Some(variable), constant: 0 }
    }
}

impl Index {
    pub fn as_constant(self) -> Option<u32> {
        self.variable.is_none().then_some(self.constant)
    }

    pub fn plus(self, constant: u32) -> Self {
        Self { constant: self.constant.wrapping_add(constant), ..self }
    }

    pub fn add(self, b: &mut Builder, other: Self) -> Self {
        let variable = self
            .variable
            .into_iter()
            .chain(other.variable)
            .reduce(|left, right| b.add(left, right));
        Self { variable, ..self.plus(other.constant) }
    }

    pub fn times(self, b: &mut Builder, factor: u32) -> Self {
        let variable = self
            .variable
            .map(|value| if factor == 1 { value } else { b.mul(value, u64::from(factor)) });
        Self { variable, constant: self.constant.wrapping_mul(factor) }
    }

    /// Rounds down. The divisor is a power of two.
    pub fn divide(self, b: &mut Builder, divisor: u32) -> Self {
        match self.as_constant() {
            Some(constant) => (constant / divisor).into(),
            None if divisor == 1 => self,
            None => {
                let value = self.value(b);
                b.shr(value, u64::from(divisor.trailing_zeros())).into()
            }
        }
    }

    /// The divisor is a power of two.
    pub fn remainder(self, b: &mut Builder, divisor: u32) -> Self {
        if self.variable.is_none() || divisor == 1 {
            return (self.constant % divisor).into();
        }
        let value = self.value(b);
        b.and(value, u64::from(divisor - 1)).into()
    }

    pub fn at_most(self, b: &mut Builder, most: u32) -> Self {
        if let Some(constant) = self.as_constant() {
            return constant.min(most).into();
        }
        let value = self.value(b);
        b.umin(value, u64::from(most)).into()
    }

    #[inline]
    pub fn value(self, b: &mut Builder) -> Value {
        match (self.variable, self.constant) {
            (None, constant) => b.u32(constant),
            (Some(variable), 0) => variable,
            (Some(variable), constant) => b.add(variable, u64::from(constant)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Index;
    use crate::passes::testing::assert_edit;

    #[test]
    fn the_constant_part_of_an_index_is_added_once() {
        assert_edit(
            "%x: i32 = OpUndef \n return",
            |program, code| {
                let b = &mut program.before(code[1]);
                let constant = Index::from(23).divide(b, 4).remainder(b, 4).at_most(b, 3);
                b.index(code[0]).plus(2).times(b, 4).add(b, constant).value(b);
            },
            "%x: i32 = OpUndef
             %scaled: i32 = OpIMul %x, 4
             %index: i32 = OpIAdd %scaled, 9
             return",
        );
    }
}
