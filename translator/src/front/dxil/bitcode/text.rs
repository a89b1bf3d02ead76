//! A record that spells a name. Names are most of a module, and few are read.

use super::abbreviation::{Field, char6};
use super::bits::Bits;
use crate::arena::Span;

/// The fields of a record, decoded as they are taken.
pub(crate) struct Text<'a> {
    /// The scalar fields before the array, such as the number of what is named.
    pub(super) leading: &'a [u64],
    pub(super) bits: Bits<'a>,
    pub(super) element: Field,
    pub(super) count: usize,
}

impl Iterator for Text<'_> {
    type Item = u64;

    #[inline(always)]
    fn next(&mut self) -> Option<u64> {
        if let Some(&field) = self.leading.split_off_first() {
            return Some(field);
        }
        self.count = self.count.checked_sub(1)?;
        Some(self.element.read(&mut self.bits))
    }
}

impl Text<'_> {
    #[inline]
    pub fn is(&self, text: &str) -> bool {
        self.leading.len() + self.count == text.len() && self.spells(text)
    }

    #[inline(never)]
    fn spells(&self, text: &str) -> bool {
        let Self { leading, mut bits, element, .. } = *self;
        let (head, tail) = text.as_bytes().split_at(leading.len());
        leading.iter().zip(head).all(|(&field, &byte)| field == byte.into())
            && match element {
                Field::Variable6 => tail.iter().all(|&byte| bits.variable(6) == byte.into()),
                Field::Char6 => tail.iter().all(|&byte| char6(bits.fixed(6)) == byte),
                _ => tail.iter().all(|&byte| element.read(&mut bits) == byte.into()),
            }
    }

    pub fn append_to(self, pool: &mut Vec<u8>) -> Span {
        let start = pool.len();
        match (self.leading, self.element) {
            ([], Field::Fixed { width: 8, .. }) => self.append_words(8, pool, u64::to_le_bytes),
            ([], Field::Fixed { width: 7, .. }) => self.append_words(7, pool, |word| {
                std::array::from_fn(|at| (word >> (7 * at)) as u8 & 0x7f)
            }),
            ([], Field::Char6) => {
                self.append_words(6, pool, |word| std::array::from_fn(|at| char6(word >> (6 * at))))
            }
            _ => pool.extend(self.map(|field| field as u8)),
        }
        Span::new(start, pool.len())
    }

    /// Seven characters fit one peek.
    #[inline(always)]
    fn append_words(mut self, width: usize, pool: &mut Vec<u8>, unpack: impl Fn(u64) -> [u8; 8]) {
        let end = pool.len() + self.count;
        while pool.len() < end {
            pool.extend_from_slice(&unpack(self.bits.peek()));
            pool.pop();
            self.bits.position += 7 * width;
        }
        pool.truncate(end);
    }
}
