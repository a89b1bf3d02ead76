//! Abbreviations: the layouts that a stream defines for its records.

use super::bits::Bits;
use crate::error::{Result, ensure, invalid};
use crate::hint::cold_path;

/// Twice as many as LLVM's longest has.
pub(super) const MAX_FIELDS: usize = 20;
const CHAR6: &[u8; 64] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Field {
    /// A literal has no width, and any other has no base.
    Fixed {
        width: u8,
        base: u16,
    },
    Variable6,
    Variable(u8),
    Char6,
}

impl Field {
    #[inline(always)]
    pub fn read(self, bits: &mut Bits) -> u64 {
        if let Self::Fixed { width, base } = self {
            bits.fixed(width.into()) | u64::from(base)
        } else if self == Self::Variable6 {
            bits.variable6()
        } else if self == Self::Variable(8) {
            bits.variable(8)
        } else {
            cold_path();
            let value;
            (value, bits.position) = self.read_rare(*bits);
            value
        }
    }

    #[inline(never)]
    fn read_rare(self, mut bits: Bits) -> (u64, usize) {
        let value = match self {
            Self::Variable(width) => bits.variable(width.into()),
            _ => char6(bits.fixed(6)).into(),
        };
        (value, bits.position)
    }

    /// `None` for the mark that makes the next field the element of an array.
    #[inline(always)]
    fn define(bits: &mut Bits) -> Result<Option<Self>> {
        let head = bits.peek();
        if head & 1 == 1 {
            bits.position += 1;
            let base = bits.variable(8);
            ensure!(base <= u16::MAX.into(), "an abbreviation has the literal {base}");
            return Ok(Some(Self::Fixed { width: 0, base: base as u16 }));
        }
        bits.position += 4;
        Ok(Some(match head >> 1 & 7 {
            encoding @ (1 | 2) => match (encoding, bits.variable(5)) {
                (1, width @ ..=32) | (2, width @ 0) => Self::Fixed { width: width as u8, base: 0 },
                (2, 6) => Self::Variable6,
                (2, width @ 2..=32) => Self::Variable(width as u8),
                (_, width) => return Err(invalid!("an abbreviation has a field of {width} bits")),
            },
            3 => return Ok(None),
            4 => Self::Char6,
            encoding => return Err(invalid!("an abbreviation uses encoding {encoding}")),
        }))
    }
}

pub(super) fn char6(bits: u64) -> u8 {
    CHAR6[bits as usize % 64]
}

/// The layout of a record: its code, scalar fields, and perhaps an array.
#[derive(Clone, Copy, Debug)]
pub(super) struct Abbreviation {
    pub code: Field,
    pub array: Option<Field>,
    count: u8,
    fields: [Field; MAX_FIELDS],
}

impl Abbreviation {
    /// Takes the bits by value and gives back their position, so that a caller's stay in registers.
    #[inline(never)]
    pub fn define(mut bits: Bits, list: &mut Vec<Self>) -> Result<usize> {
        let count = bits.variable(5) as usize;
        ensure!((1..=MAX_FIELDS).contains(&count), "an abbreviation has {count} fields");
        let mut next = || Field::define(&mut bits);
        let code = next()?.ok_or_else(|| invalid!("an abbreviation starts with an array"))?;
        let mut layout = Self { code, array: None, count: 0, fields: [code; MAX_FIELDS] };
        for index in 1..count {
            let Some(field) = next()? else {
                layout.array = next()?.filter(|it| !matches!(it, Field::Fixed { width: 0, .. }));
                ensure!(index + 2 == count && layout.array.is_some(), "an array is malformed");
                break;
            };
            (layout.fields[index - 1], layout.count) = (field, index as u8);
        }
        list.reserve(if list.is_empty() { 8 } else { 1 });
        list.push(layout);
        Ok(bits.position)
    }

    /// If this is `code`, two operands, an operator of four bits and perhaps short flags, the width
    /// of the last two. Else zero.
    pub fn binary_tail_width(&self, code: u16) -> u8 {
        use Field::{Fixed, Variable6};
        match *self.scalars() {
            _ if self.array.is_some() || self.code != (Fixed { width: 0, base: code }) => 0,
            [Variable6, Variable6, Fixed { width: 4, .. }] => 4,
            [Variable6, Variable6, Fixed { width: 4, .. }, Fixed { width: flags @ 1..=8, .. }] => {
                4 + flags
            }
            _ => 0,
        }
    }

    /// If this is `code` and one field, that field.
    #[inline(always)]
    pub fn only_field(&self, code: u16) -> Option<Field> {
        let is_code = matches!(self.code, Field::Fixed { width: 0, base } if base == code);
        (is_code & (self.count == 1) & self.array.is_none()).then_some(self.fields[0])
    }

    #[inline(always)]
    pub fn scalars(&self) -> &[Field] {
        &self.fields[..self.count.into()]
    }
}
