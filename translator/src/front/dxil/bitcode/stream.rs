//! LLVM's bitstream: nested blocks of records.
//!
//! A block states its length, so [`Block::next`] steps over each sub-block and hands back its
//! [`Extent`]. The caller opens it then, later or never.

use super::abbreviation::{Abbreviation, Field, MAX_FIELDS};
use super::bits::Bits;
use super::text::Text;
use crate::arena::Span;
use crate::error::{Result, ensure, invalid};

const END_BLOCK: u64 = 0;
const ENTER_SUBBLOCK: u64 = 1;
const DEFINE_ABBREVIATION: u64 = 2;
const UNABBREVIATED_RECORD: u64 = 3;
const FIRST_ABBREVIATION: u64 = 4;

/// The abbreviations that every block of a kind starts with.
#[derive(Debug, Default)]
pub(crate) struct BlockInfo {
    abbreviations: Vec<Abbreviation>,
    by_block_id: [Span; 18],
}

impl BlockInfo {
    pub fn read(bytes: &[u8], extent: Extent, fields: &mut Fields) -> Result<Self> {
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
}

/// Room for the fields of one record. It only grows, so nothing is cleared or pushed.
pub(crate) struct Fields(Vec<u64>);

impl Default for Fields {
    fn default() -> Self {
        Self(vec![0; 3 * MAX_FIELDS])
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
const FUNCTION_ID_WIDTH: u32 = 4;

/// By abbreviation id, the widths of the fixed fields, or zeros.
pub(crate) struct BinaryLayouts([[u8; 2]; 16]);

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
                        field => field.read(&mut bits),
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
                DEFINE_ABBREVIATION => bits.position = Abbreviation::define(bits, &mut self.own)?,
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
        if fields.0.len() - scalars < count {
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
        let mut layouts = [[0; 2]; 16];
        if self.extent.abbreviation_width == FUNCTION_ID_WIDTH {
            let slots = layouts[FIRST_ABBREVIATION as usize..].iter_mut();
            slots.zip(self.inherited).for_each(|(slot, it)| *slot = it.binary_widths(code));
        }
        BinaryLayouts(layouts)
    }

    /// Half of all instructions are two short operands and one or two fixed fields, which one word
    /// holds. Gives those, and how many there are. Any other record is left for [`next`](Self::next).
    #[inline(always)]
    pub fn next_binary(&mut self, layouts: &BinaryLayouts) -> Option<([u64; 4], usize)> {
        let word = self.bits.peek();
        let [width, next] = layouts.0[word as usize % 16].map(u32::from);
        if width == 0 {
            return None;
        }
        let ([left, right], length) = Bits::pair_in(word >> FUNCTION_ID_WIDTH)?;
        let end = self.bits.position + (FUNCTION_ID_WIDTH + length + width + next) as usize;
        if end > self.extent.end {
            return None;
        }
        self.bits.position = end;
        let rest = word >> (FUNCTION_ID_WIDTH + length);
        let [third, fourth] = [rest & ((1 << width) - 1), rest >> width & ((1 << next) - 1)];
        Some(([left, right, third, fourth], 3 + usize::from(next != 0)))
    }

    /// The same for a record of this code with two short fields and no abbreviation.
    #[inline(always)]
    pub fn next_pair(&mut self, code: u8) -> Option<[u64; 2]> {
        let word = self.bits.peek();
        let header = UNABBREVIATED_RECORD | u64::from(code) << 4 | 2 << 10;
        (word & 0xffff == header && self.extent.abbreviation_width == FUNCTION_ID_WIDTH)
            .then_some(())?;
        let (pair, length) = Bits::pair_in(word >> 16)?;
        let end =
            Some(self.bits.position + 16 + length as usize).filter(|&it| it <= self.extent.end)?;
        self.bits.position = end;
        Some(pair)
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
        let rest = fields.0.get_mut(..(word as usize >> 16 & 31).checked_sub(3)?)?;
        bits.fill_variable6(rest);
        (bits.position <= self.extent.end).then_some(())?;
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
    out.iter_mut().for_each(|slot| *slot = element.read(&mut bits));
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
