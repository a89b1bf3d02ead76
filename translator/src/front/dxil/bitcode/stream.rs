//! LLVM's bitstream: nested blocks of records.
//!
//! A block states its length, so [`Block::next`] steps over each sub-block and hands back its
//! [`Extent`]. The caller opens it then, later or never.

use std::borrow::Cow;

use super::abbreviation::{Abbreviation, Field, MAX_FIELDS};
use super::bits::Bits;
use super::memo::Memo;
use super::text::Text;
use crate::arena::Span;
use crate::error::{Result, ensure, invalid};
use crate::hint::{cold_path, rarely, usually};
use crate::reused::{Reused, reused};

const END_BLOCK: u64 = 0;
const ENTER_SUBBLOCK: u64 = 1;
const DEFINE_ABBREVIATION: u64 = 2;
const UNABBREVIATED_RECORD: u64 = 3;
const FIRST_ABBREVIATION: u64 = 4;

/// The abbreviations that every block of a kind starts with.
#[derive(Clone, Debug, Default)]
pub(crate) struct BlockInfo {
    abbreviations: Vec<Abbreviation>,
    by_block_id: [Span; 18],
}

impl BlockInfo {
    pub fn read(bytes: &[u8], extent: Extent, fields: &mut Fields) -> Result<Cow<'static, Self>> {
        static MEMO: Memo<BlockInfo> = Memo::new();
        if let Some(known) = MEMO.get(extent.spelling(bytes)) {
            return Ok(Cow::Borrowed(known));
        }
        let info = Self::decode(bytes, extent, fields)?;
        MEMO.keep(extent.spelling(bytes), &info);
        Ok(Cow::Owned(info))
    }

    #[cold]
    fn decode(bytes: &[u8], extent: Extent, fields: &mut Fields) -> Result<Self> {
        const SET_BLOCK_ID: u32 = 1;
        let (mut by_block_id, none) = ([Span::default(); 18], Self::default());
        let mut block = Block::open(bytes, extent, &none);
        block.own.reserve(20);
        let (mut block_id, mut start) = (None, 0);
        loop {
            let next_id = match block.next_rarely(fields, &[])? {
                Entry::Record(SET_BLOCK_ID, &[id, ..]) => Some(id as usize),
                Entry::End => None,
                _ => continue,
            };
            if let Some(span) = block_id.and_then(|id: usize| by_block_id.get_mut(id)) {
                ensure!(span.len() == 0, "a kind of block is described twice");
                *span = Span::new(start, block.own.len());
            }
            if next_id.is_none() {
                return Ok(Self { abbreviations: block.own, by_block_id });
            }
            (block_id, start) = (next_id, block.own.len());
        }
    }
}

/// Where a block lies, in bits.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Extent {
    pub id: u32,
    abbreviation_width: u32,
    start: usize,
    end: usize,
}

impl Extent {
    /// The top level of a stream, after its magic.
    pub fn whole(byte_count: usize) -> Self {
        Self { id: u32::MAX, abbreviation_width: 2, start: 32, end: byte_count * 8 }
    }

    pub fn byte_count(self) -> usize {
        self.end.saturating_sub(self.start) / 8
    }

    fn spelling(self, bytes: &[u8]) -> Spelling<'_> {
        (self.abbreviation_width, bytes.get(self.start / 8..self.end / 8).unwrap_or_default())
    }
}

/// The width of a block's abbreviation ids, and its bytes.
pub(super) type Spelling<'a> = (u32, &'a [u8]);

/// Room for the fields of one record. It only grows, so nothing is cleared or pushed.
pub(crate) struct Fields(Reused<Vec<u64>>);

impl Default for Fields {
    fn default() -> Self {
        Self(reused!(Vec<u64>, [0; 3 * MAX_FIELDS]))
    }
}

pub(crate) enum Entry<'a> {
    /// A code and its fields.
    Record(u32, &'a [u64]),
    Text(u32, Text<'a>),
    Block(Extent),
    End,
}

/// LLVM gives a function's block ids of this width.
pub(crate) const FUNCTION_ID_WIDTH: u32 = 4;

/// By abbreviation id, the bits that follow the two operands, or zero.
pub(crate) struct BinaryLayouts([u8; 16]);

pub(crate) struct Block<'a> {
    bits: Bits<'a>,
    extent: Extent,
    id_mask: u64,
    inherited: &'a [Abbreviation],
    own: Vec<Abbreviation>,
}

impl<'a> Block<'a> {
    pub fn open(bytes: &'a [u8], extent: Extent, info: &'a BlockInfo) -> Self {
        let span = info.by_block_id.get(extent.id as usize).copied().unwrap_or_default();
        let inherited = span.of(&info.abbreviations);
        let id_mask = (1 << extent.abbreviation_width) - 1;
        Self {
            bits: Bits { bytes, position: extent.start },
            extent,
            id_mask,
            inherited,
            own: Vec::new(),
        }
    }

    /// Records with one of the `text_codes` are stepped over, and come as [`Entry::Text`].
    #[inline(always)]
    pub fn next<'f>(&mut self, fields: &'f mut Fields, text_codes: &[u32]) -> Result<Entry<'f>>
    where
        'a: 'f,
    {
        // A local copy stays in registers.
        let mut bits = self.bits;
        let (code, scalars, element, count) = loop {
            let id = bits.peek() & self.id_mask;
            bits.position += self.extent.abbreviation_width as usize;
            match id {
                UNABBREVIATED_RECORD => {
                    let (code, count) = bits.code_and_count();
                    break (code, 0, Field::Variable6, count);
                }
                FIRST_ABBREVIATION.. => {
                    let layout = self.abbreviation((id - FIRST_ABBREVIATION) as usize)?;
                    let code = match layout.code {
                        Field::Fixed { width: 0, base } => base.into(),
                        field => {
                            cold_path();
                            field.read(&mut bits)
                        }
                    };
                    for (slot, field) in fields.0.iter_mut().zip(layout.scalars()) {
                        *slot = field.read(&mut bits);
                    }
                    let scalars = layout.scalars().len();
                    match layout.array {
                        Some(element) => break (code, scalars, element, bits.variable(6)),
                        None if text_codes.is_empty() => {
                            self.move_to(bits)?;
                            return Ok(Entry::Record(narrow(code), &fields.0[..scalars]));
                        }
                        None => break (code, scalars, Field::Variable6, 0),
                    }
                }
                DEFINE_ABBREVIATION => {
                    cold_path();
                    bits.position = Abbreviation::define(bits, &mut self.own)?;
                }
                ENTER_SUBBLOCK => return self.skip_block(bits).map(Entry::Block),
                END_BLOCK => return self.move_to(bits).map(|()| Entry::End),
            }
        };
        let (code, count) = (narrow(code), usize::try_from(count).unwrap_or(usize::MAX));
        if text_codes.contains(&code) {
            self.check_length(bits, count)?;
            let text = Text { leading: &fields.0[..scalars], bits, element, count };
            self.move_to(skip_array(bits, element, count))?;
            return Ok(Entry::Text(code, text));
        }
        if rarely(fields.0.len() - scalars < count) {
            self.check_length(bits, count)?;
            fields.grow(scalars + count);
        }
        let record = &mut fields.0[..scalars + count];
        match element {
            Field::Variable6 => bits.fill_variable6(&mut record[scalars..]),
            _ => bits = fill_array(bits, element, &mut record[scalars..]),
        }
        self.move_to(bits).map(|()| Entry::Record(code, record))
    }

    /// For [`next_binary`](Self::next_binary): the block's abbreviations for records of this code.
    pub fn binary_layouts(&self, code: u16) -> BinaryLayouts {
        let mut layouts = [0; 16];
        if self.extent.abbreviation_width == FUNCTION_ID_WIDTH {
            let slots = layouts[FIRST_ABBREVIATION as usize..].iter_mut();
            slots.zip(self.inherited).for_each(|(slot, it)| *slot = it.binary_tail_width(code));
        }
        BinaryLayouts(layouts)
    }

    /// Half of all instructions are two short operands, an operator and perhaps flags, which one
    /// word holds. Gives those, with no flags as zero. Any other record is left for [`next`](Self::next).
    #[inline(always)]
    pub fn next_binary(&mut self, layouts: &BinaryLayouts) -> Option<[u64; 4]> {
        let word = self.bits.peek();
        let tail_width = u32::from(layouts.0[word as usize % 16]);
        if tail_width == 0 {
            return None;
        }
        let ([left, right], length) = Bits::pair_in(word >> FUNCTION_ID_WIDTH)?;
        let end = self.bits.position + (FUNCTION_ID_WIDTH + length + tail_width) as usize;
        usually(end <= self.extent.end).then(|| self.bits.position = end)?;
        let tail = word >> FUNCTION_ID_WIDTH >> length & ((1 << tail_width) - 1);
        Some([left, right, tail % 16, tail / 16])
    }

    /// The same for a record of this code with two short fields and no abbreviation.
    #[inline(always)]
    pub fn next_pair<const ID_WIDTH: u32>(&mut self, code: u8) -> Option<[u64; 2]> {
        let word = self.bits.peek();
        let header = UNABBREVIATED_RECORD | (u64::from(code) | 2 << 6) << ID_WIDTH;
        let header_length = ID_WIDTH + 12;
        if word & ((1 << header_length) - 1) != header
            || rarely(self.extent.abbreviation_width != ID_WIDTH)
        {
            return None;
        }
        let (pair, length) = Bits::pair_in(word >> header_length)?;
        let end = self.bits.position + (header_length + length) as usize;
        usually(end <= self.extent.end).then(|| self.bits.position = end)?;
        Some(pair)
    }

    /// The same for a record whose inherited abbreviation is this code and one field.
    #[inline(always)]
    pub fn next_single(&mut self, code: u16) -> Option<u64> {
        let mut bits = self.bits;
        let index = (bits.peek() & self.id_mask).wrapping_sub(FIRST_ABBREVIATION);
        let field = self.inherited.get(index as usize)?.only_field(code)?;
        bits.position += self.extent.abbreviation_width as usize;
        let value = field.read(&mut bits);
        usually(bits.position <= self.extent.end).then(|| self.bits.position = bits.position)?;
        Some(value)
    }

    /// The same for a call as DXC writes it. Gives its fields from the callee on.
    #[inline(always)]
    pub fn next_call<'f>(&mut self, fields: &'f mut Fields) -> Option<&'f [u64]> {
        /// Code 34 takes two chunks, and the count of fields one.
        const HEADER: u64 = UNABBREVIATED_RECORD | 34 << 4 | 1 << 10;
        /// The four chunks of the convention that names the function's type.
        const CONVENTION: u64 = 32 | 32 << 6 | 32 << 12 | 1 << 18;
        let mut bits = self.bits;
        let word = bits.peek();
        (word & 0x20_ffff == HEADER && self.extent.abbreviation_width == FUNCTION_ID_WIDTH)
            .then_some(())?;
        // The attributes take one chunk too.
        (word >> 27 & 0x1ff_ffff == CONVENTION << 1).then_some(())?;
        bits.position += 52;
        bits.variable6();
        let count = (word as usize >> 16 & 31).wrapping_sub(3);
        let rest = usually(count < fields.0.len()).then(|| &mut fields.0[..count])?;
        bits.fill_variable6(rest);
        usually(bits.position <= self.extent.end).then_some(())?;
        self.bits.position = bits.position;
        Some(rest)
    }

    /// As [`next`](Self::next), in one copy for all the blocks that are too short to gain from their own.
    #[inline(never)]
    pub fn next_rarely<'f>(
        &mut self,
        fields: &'f mut Fields,
        text_codes: &[u32],
    ) -> Result<Entry<'f>>
    where
        'a: 'f,
    {
        self.next(fields, text_codes)
    }

    /// All that its records depend on, unless it inherits abbreviations.
    pub(super) fn spelling(&self) -> Option<Spelling<'a>> {
        self.inherited.is_empty().then(|| self.extent.spelling(self.bits.bytes))
    }

    pub fn byte_count(&self) -> usize {
        self.extent.byte_count()
    }

    /// Calls `visit` with the code and fields of each record, and skips sub-blocks.
    #[inline]
    pub fn for_each_record(
        mut self,
        fields: &mut Fields,
        mut visit: impl FnMut(u32, &[u64]) -> Result<()>,
    ) -> Result<()> {
        loop {
            match self.next_rarely(fields, &[])? {
                Entry::Record(code, fields) => visit(code, fields)?,
                Entry::End => return Ok(()),
                _ => {}
            }
        }
    }

    #[inline(always)]
    fn abbreviation(&self, index: usize) -> Result<&Abbreviation> {
        (self.inherited.get(index))
            .or_else(|| self.own.get(index - self.inherited.len()))
            .ok_or_else(|| invalid!("a record uses an undefined abbreviation"))
    }

    #[inline(always)]
    fn move_to(&mut self, bits: Bits) -> Result<()> {
        ensure!(bits.position <= self.extent.end, "the bitcode is truncated");
        self.bits.position = bits.position;
        Ok(())
    }

    /// Each element takes at least one bit, so the block's size bounds their count.
    #[inline(always)]
    fn check_length(&self, bits: Bits, count: usize) -> Result<()> {
        ensure!(
            count <= self.extent.end.saturating_sub(bits.position),
            "a record is longer than its block"
        );
        Ok(())
    }

    #[cold]
    #[inline(never)]
    fn skip_block(&mut self, mut bits: Bits) -> Result<Extent> {
        let id = narrow(bits.variable(8));
        let width = bits.variable(4);
        ensure!((2..=32).contains(&width), "a block has abbreviation ids of {width} bits");
        bits.align();
        let length = usize::try_from(bits.fixed(32) * 32).unwrap_or(usize::MAX);
        let start = bits.position;
        bits.position = start.saturating_add(length);
        self.move_to(bits)?;
        Ok(Extent { id, abbreviation_width: width as u32, start, end: bits.position })
    }
}

impl Fields {
    #[cold]
    #[inline(never)]
    fn grow(&mut self, length: usize) {
        self.0.resize(length, 0);
    }
}

fn narrow(code: u64) -> u32 {
    u32::try_from(code).unwrap_or(u32::MAX)
}

#[inline(never)]
fn fill_array<'a>(mut bits: Bits<'a>, element: Field, out: &mut [u64]) -> Bits<'a> {
    match element {
        Field::Fixed { width, .. } => out.fill_with(|| bits.fixed(width.into())),
        _ => out.fill_with(|| element.read(&mut bits)),
    }
    bits
}

#[inline]
fn skip_array(mut bits: Bits, element: Field, count: usize) -> Bits {
    match element {
        Field::Fixed { width, .. } => bits.position += count * usize::from(width),
        Field::Char6 => bits.position += count * 6,
        Field::Variable6 => bits.skip_variable6(count),
        Field::Variable(_) => (0..count).for_each(|_| _ = element.read(&mut bits)),
    }
    bits
}
