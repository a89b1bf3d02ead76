//! The values that exist before any instruction: globals, functions and constants.
//!
//! Constants refer to each other by value number, forwards too, so those numbers are checked by
//! whoever follows them.

use super::bits::unrotate_sign;
use super::stream::{Block, Entry, Fields};
use super::types::{TypeId, Types};
use crate::arena::Span;
use crate::error::{Result, invalid};
use crate::hint::Push;
use crate::reused::reusable;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Constant {
    pub ty: TypeId,
    pub kind: ConstantKind,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum ConstantKind {
    /// An index into the module's global variables.
    Variable(u32),
    /// An index into the module's functions.
    Function(u32),
    Undef,
    Null,
    /// An integer, sign-extended, or the bits of a float.
    Bits(u64),
    /// The 64-bit words of a wider integer, the lowest first, each with its sign rotated.
    Words(Span),
    /// The value numbers of the members.
    Aggregate(Span),
    /// The bits of the elements.
    Data(Span),
    /// A cast of the value with this number.
    Cast(u64),
    /// The fields are pairs of a type and a value number: the base, then the indices.
    Address {
        source: TypeId,
        fields: Span,
    },
    /// A record that DXIL has no use for.
    Other(u32),
}

#[derive(Debug, Default)]
pub(crate) struct Constants {
    pub list: Vec<Constant>,
    /// The fields that the spans of [`ConstantKind`] refer to.
    pub pool: Vec<u64>,
}

reusable!(Constants { list, pool });

impl Constants {
    pub fn read(&mut self, mut block: Block, types: &Types, fields: &mut Fields) -> Result<()> {
        const SET_TYPE: u32 = 1;
        const INTEGER: u32 = 4;
        let mut current = None;
        self.list.reserve(block.byte_count() / 3 + 8);
        loop {
            while let Some(ty) = current
                && let Some(value) = block.next_single(INTEGER as u16)
            {
                let kind = ConstantKind::Bits(unrotate_sign(value));
                self.list.push_in_room(Constant { ty, kind });
            }
            let (code, fields) = match block.next(fields, &[])? {
                Entry::Record(code, fields) => (code, fields),
                Entry::End => return Ok(()),
                _ => continue,
            };
            let mut keep = |fields: &[u64]| Span::append(&mut self.pool, fields.iter().copied());
            let kind = match (code, fields) {
                (SET_TYPE, &[ty]) => {
                    current = Some(types.id(ty)?);
                    continue;
                }
                (2, _) => ConstantKind::Null,
                (3, _) => ConstantKind::Undef,
                (INTEGER, &[value]) => ConstantKind::Bits(unrotate_sign(value)),
                (5, words) => ConstantKind::Words(keep(words)),
                (6, &[bits]) => ConstantKind::Bits(bits),
                (7, members) => ConstantKind::Aggregate(keep(members)),
                (8 | 22, elements) => ConstantKind::Data(keep(elements)),
                (11, &[_op, _ty, value]) => ConstantKind::Cast(value),
                (12 | 20, [source, pairs @ ..]) if pairs.len() >= 2 && pairs.len() % 2 == 0 => {
                    ConstantKind::Address { source: types.id(*source)?, fields: keep(pairs) }
                }
                _ => ConstantKind::Other(code),
            };
            let Some(ty) = current else { return Err(invalid!("a constant has no type")) };
            self.list.push_in_room(Constant { ty, kind });
        }
    }
}
