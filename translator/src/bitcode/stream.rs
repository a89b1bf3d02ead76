//! LLVM's bitstream: nested blocks of records, with abbreviations.
//!
//! A block states its length, so [`Block::next`] steps over each sub-block and hands back its
//! [`Extent`]. The caller opens it then, later or never.

use crate::error::{Result, ensure, invalid};

/// Zero bytes to put after the bitcode, so that its last bits are read like any others.
pub(crate) const PADDING: usize = 8;

const END_BLOCK: u64 = 0;
const ENTER_SUBBLOCK: u64 = 1;
const DEFINE_ABBREVIATION: u64 = 2;
const UNABBREVIATED_RECORD: u64 = 3;
const FIRST_ABBREVIATION: u64 = 4;
/// Literal fields take no bits, so without a bound one short record could yield a great many.
const MOST_ABBREVIATION_FIELDS: u64 = 64;
const CHAR6: &[u8; 64] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._";

/// Reads past the end give zeros; a block checks its position once a record.
#[derive(Clone, Copy)]
struct Bits<'a> {
    bytes: &'a [u8],
    position: usize,
}

impl Bits<'_> {
    /// At least the next 57 bits.
    #[inline(always)]
    fn peek(&self) -> u64 {
        let byte = self.position / 8;
        match self.bytes.get(byte..byte + 8).and_then(<[u8]>::first_chunk) {
            Some(word) => u64::from_le_bytes(*word) >> (self.position % 8),
            None => past_the_end(),
        }
    }

    #[inline(always)]
    fn fixed(&mut self, width: u32) -> u64 {
        let value = self.peek() & ((1 << width) - 1);
        self.position += width as usize;
        value
    }

    /// Chunks of `width` bits, each with a top bit that says whether another follows.
    fn variable(&mut self, width: u32) -> u64 {
        let more = 1 << (width - 1);
        let mut value = 0;
        for shift in (0..u64::BITS).step_by(width as usize - 1) {
            let chunk = self.fixed(width);
            value |= (chunk & (more - 1)) << shift;
            if chunk & more == 0 {
                break;
            }
        }
        value
    }

    /// Nearly every operand is one of these. Its length is unpredictable, so up to four chunks are
    /// decoded without a branch.
    #[inline(always)]
    fn variable6(&mut self) -> u64 {
        let word = self.peek();
        let last_chunks = !word & 0b100000_100000_100000_100000;
        if last_chunks == 0 {
            let mut rest = *self;
            let value = rest.variable(6);
            self.position = rest.position;
            return value;
        }
        self.position += last_chunks.trailing_zeros() as usize + 1;
        join_chunks(word & (last_chunks ^ (last_chunks - 1)))
    }

    /// One peek shows where each of the next few operands ends, so none waits for the one before.
    #[inline(always)]
    fn variable6_run(&mut self, count: usize, out: &mut Vec<u64>) {
        const TOP_BITS: u64 = 0x20_8208_2082_0820;
        let length = out.len() + count;
        while out.len() < length {
            let word = self.peek();
            let (mut last_chunks, mut start) = (!word & TOP_BITS, 0);
            while out.len() < length {
                let end = last_chunks.trailing_zeros() + 1;
                if last_chunks == 0 || end - start > 24 {
                    break;
                }
                out.push(join_chunks((word & (last_chunks ^ (last_chunks - 1))) >> start));
                (last_chunks, start) = (last_chunks & (last_chunks - 1), end);
            }
            self.position += start as usize;
            if start == 0 {
                out.push(self.variable6());
            }
        }
    }

    /// Seven elements of up to eight bits fit one peek.
    #[inline(always)]
    fn small_elements(
        &mut self,
        width: u32,
        count: usize,
        out: &mut Vec<u64>,
        decode: impl Fn(u64) -> u64,
    ) {
        let (length, end) = (out.len() + count, self.position + count * width as usize);
        while out.len() < length {
            let word = self.peek();
            out.extend_from_slice(&std::array::from_fn::<u64, 7, _>(|at| {
                decode(word >> (at as u32 * width) & ((1 << width) - 1))
            }));
            self.position += 7 * width as usize;
        }
        out.truncate(length);
        self.position = end;
    }

    fn align(&mut self) {
        self.position = self.position.next_multiple_of(32);
    }

    #[inline(always)]
    fn scalar(&mut self, field: Field) -> u64 {
        match field {
            Field::Literal(value) => value,
            Field::Fixed(width) => self.fixed(width),
            Field::Variable(6) => self.variable6(),
            Field::Variable(width) => self.variable(width),
            Field::Char6 => CHAR6[self.fixed(6) as usize].into(),
        }
    }
}

/// The value of up to four chunks of six bits.
#[inline(always)]
fn join_chunks(chunks: u64) -> u64 {
    let pairs = chunks & 0x1f01f | chunks >> 1 & 0x3e03e0;
    pairs & 0x3ff | pairs >> 2 & 0xffc00
}

/// Keeps the common case free of a select.
#[cold]
fn past_the_end() -> u64 {
    0
}

#[derive(Clone, Copy, Debug)]
enum Field {
    Literal(u64),
    Fixed(u32),
    Variable(u32),
    Char6,
}

/// The layout of a record: its code, scalar fields, and perhaps an array.
#[derive(Debug)]
struct Abbreviation {
    code: Field,
    fields: Vec<Field>,
    array: Option<Field>,
}

impl Abbreviation {
    #[inline(never)]
    fn read(bits: &mut Bits) -> Result<Self> {
        let count = bits.variable(5);
        ensure!(
            (1..=MOST_ABBREVIATION_FIELDS).contains(&count),
            "an abbreviation has {count} fields"
        );
        let mut fields = Vec::with_capacity(count as usize);
        let mut has_array = false;
        for index in 0..count {
            if bits.fixed(1) == 1 {
                fields.push(Field::Literal(bits.variable(8)));
                continue;
            }
            match bits.fixed(3) {
                encoding @ (1 | 2) => fields.push(match (encoding, bits.variable(5)) {
                    (_, 0) => Field::Literal(0),
                    (1, width @ 1..=32) => Field::Fixed(width as u32),
                    (2, width @ 2..=32) => Field::Variable(width as u32),
                    (_, width) => {
                        return Err(invalid!("an abbreviation has a field of {width} bits"));
                    }
                }),
                3 if index > 0 && index + 2 == count => has_array = true,
                4 => fields.push(Field::Char6),
                encoding => return Err(invalid!("an abbreviation uses encoding {encoding}")),
            }
        }
        let array = if has_array { fields.pop() } else { None };
        Ok(Self { code: fields.remove(0), fields, array })
    }
}

/// The abbreviations that every block of a kind starts with.
#[derive(Debug, Default)]
pub(crate) struct BlockInfo([Vec<Abbreviation>; 18]);

impl BlockInfo {
    pub fn read(bytes: &[u8], extent: Extent) -> Result<Self> {
        const SET_BLOCK_ID: u32 = 1;
        let (mut info, none) = (Self::default(), Self::default());
        let mut block = Block::open(bytes, extent, &none);
        let (mut fields, mut block_id) = (Vec::new(), None);
        loop {
            let entry = block.next(&mut fields)?;
            let defined = std::mem::take(&mut block.own);
            if let Some(abbreviations) = block_id.and_then(|id: u64| info.0.get_mut(id as usize)) {
                abbreviations.extend(defined);
            }
            match entry {
                Entry::Record(SET_BLOCK_ID) => block_id = fields.first().copied(),
                Entry::End => return Ok(info),
                _ => {}
            }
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

pub(crate) enum Entry {
    /// A record's code. Its fields are in the caller's buffer.
    Record(u32),
    Block(Extent),
    End,
}

pub(crate) struct Block<'a> {
    bits: Bits<'a>,
    extent: Extent,
    inherited: &'a [Abbreviation],
    own: Vec<Abbreviation>,
}

impl<'a> Block<'a> {
    pub fn open(bytes: &'a [u8], extent: Extent, info: &'a BlockInfo) -> Self {
        let inherited = info.0.get(extent.id as usize).map_or(&[][..], Vec::as_slice);
        Self { bits: Bits { bytes, position: extent.start }, extent, inherited, own: Vec::new() }
    }

    #[inline(always)]
    pub fn next(&mut self, fields: &mut Vec<u64>) -> Result<Entry> {
        loop {
            let code = match self.bits.fixed(self.extent.abbreviation_width) {
                UNABBREVIATED_RECORD => self.unabbreviated(fields)?,
                END_BLOCK => return self.within_bounds().map(|()| Entry::End),
                ENTER_SUBBLOCK => return self.skip_block().map(Entry::Block),
                DEFINE_ABBREVIATION => {
                    self.own.push(Abbreviation::read(&mut self.bits)?);
                    continue;
                }
                id => self.abbreviated((id - FIRST_ABBREVIATION) as usize, fields)?,
            };
            self.within_bounds()?;
            return Ok(Entry::Record(u32::try_from(code).unwrap_or(u32::MAX)));
        }
    }

    pub fn byte_count(&self) -> usize {
        self.extent.byte_count()
    }

    /// Calls `visit` with the code and fields of each record, and skips sub-blocks.
    #[inline]
    pub fn for_each_record(
        mut self,
        fields: &mut Vec<u64>,
        mut visit: impl FnMut(u32, &[u64]) -> Result<()>,
    ) -> Result<()> {
        loop {
            match self.next(fields)? {
                Entry::Record(code) => visit(code, fields)?,
                Entry::Block(_) => {}
                Entry::End => return Ok(()),
            }
        }
    }

    #[inline(always)]
    fn within_bounds(&self) -> Result<()> {
        ensure!(self.bits.position <= self.extent.end, "the bitcode is truncated");
        Ok(())
    }

    /// Reads a count of fields that each take at least one bit, so the block's size bounds it.
    #[inline(always)]
    fn field_count(bits: &mut Bits, end: usize) -> Result<usize> {
        let count = bits.variable6();
        ensure!(
            count <= end.saturating_sub(bits.position) as u64,
            "a record is longer than its block"
        );
        Ok(count as usize)
    }

    #[inline(always)]
    fn unabbreviated(&mut self, fields: &mut Vec<u64>) -> Result<u64> {
        // A local copy stays in registers.
        let mut bits = self.bits;
        let code = bits.variable6();
        let count = Self::field_count(&mut bits, self.extent.end)?;
        fields.clear();
        bits.variable6_run(count, fields);
        self.bits.position = bits.position;
        Ok(code)
    }

    #[inline(always)]
    fn abbreviated(&mut self, index: usize, fields: &mut Vec<u64>) -> Result<u64> {
        let abbreviation = (self.inherited.get(index))
            .or_else(|| self.own.get(index - self.inherited.len()))
            .ok_or_else(|| invalid!("a record uses an undefined abbreviation"))?;
        let mut bits = self.bits;
        let code = bits.scalar(abbreviation.code);
        fields.clear();
        for &field in &abbreviation.fields {
            fields.push(bits.scalar(field));
        }
        if let Some(element) = abbreviation.array {
            ensure!(!matches!(element, Field::Literal(_)), "an array's elements take no bits");
            let count = Self::field_count(&mut bits, self.extent.end)?;
            // Names are most of a module, so their elements get loops of their own.
            match element {
                Field::Fixed(width @ ..=8) => bits.small_elements(width, count, fields, |it| it),
                Field::Char6 => {
                    bits.small_elements(6, count, fields, |it| CHAR6[it as usize % 64].into())
                }
                Field::Variable(6) => bits.variable6_run(count, fields),
                _ => {
                    for _ in 0..count {
                        fields.push(bits.scalar(element))
                    }
                }
            }
        }
        self.bits.position = bits.position;
        Ok(code)
    }

    #[inline(never)]
    fn skip_block(&mut self) -> Result<Extent> {
        let id = u32::try_from(self.bits.variable(8)).unwrap_or(u32::MAX);
        let width = self.bits.variable(4);
        ensure!((2..=32).contains(&width), "a block has abbreviation ids of {width} bits");
        self.bits.align();
        let length = usize::try_from(self.bits.fixed(32) * 32).unwrap_or(usize::MAX);
        let start = self.bits.position;
        self.bits.position = start.saturating_add(length);
        self.within_bounds()?;
        Ok(Extent { id, abbreviation_width: width as u32, start, end: self.bits.position })
    }
}

/// Whether fields that each hold a character spell this text.
pub(crate) fn spells(fields: &[u64], text: &str) -> bool {
    fields.iter().copied().eq(text.bytes().map(u64::from))
}

/// Undoes the encoding that keeps a sign in the lowest bit.
pub(crate) fn unrotate_sign(field: u64) -> u64 {
    match field {
        1 => 1 << 63,
        _ if field & 1 == 1 => (field >> 1).wrapping_neg(),
        _ => field >> 1,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fast_decoders_agree_with_the_plain_ones() {
        let mut state = 1_u64;
        let bytes: Vec<u8> = std::iter::repeat_with(|| {
            state = state.wrapping_mul(6364136223846793005).wrapping_add(1);
            (state >> 56) as u8
        })
        .take(4096)
        .chain([0; PADDING])
        .collect();
        for position in 0..bytes.len() * 8 {
            let mut fast = Bits { bytes: &bytes, position };
            let mut plain = fast;
            assert_eq!((fast.variable6(), fast.position), (plain.variable(6), plain.position));

            let (count, width, mut run) = (position % 24, position as u32 % 8 + 1, Vec::new());
            fast.variable6_run(count, &mut run);
            fast.small_elements(width, count, &mut run, |element| element);
            let mut expected: Vec<u64> = (0..count).map(|_| plain.variable(6)).collect();
            expected.extend((0..count).map(|_| plain.fixed(width)));
            assert_eq!((run, fast.position), (expected, plain.position));
        }
    }
}
