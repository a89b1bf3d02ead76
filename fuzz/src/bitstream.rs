//! LLVM's bitstream as a tree of records, which can be changed and written back.
//!
//! It reads only what a compiler wrote, or itself, and so does not guard against damage.

use std::collections::HashMap;

const MAGIC: &[u8] = b"BC\xc0\xde";
const BLOCK_INFO: u64 = 0;
pub const CONSTANTS: u64 = 11;
pub const SYMBOLS: u64 = 14;
pub const METADATA: u64 = 15;
const CHAR6: &[u8; 64] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._";

#[derive(Clone, Debug)]
pub enum Item {
    Record { code: u64, fields: Vec<u64> },
    Block { id: u64, items: Vec<Item> },
}

#[derive(Clone, Copy)]
enum Encoding {
    Literal(u64),
    Fixed(u64),
    Variable(u64),
    Array,
    Char6,
}

struct Reader<'a> {
    bytes: &'a [u8],
    position: usize,
    /// By block id.
    abbreviations: HashMap<u64, Vec<Vec<Encoding>>>,
}

/// Reads the module, which is the stream's one block.
pub fn read(bytes: &[u8]) -> Option<Item> {
    let mut reader =
        Reader { bytes: bytes.strip_prefix(MAGIC)?, position: 0, abbreviations: HashMap::new() };
    reader.fixed(2)?;
    reader.block()
}

impl Reader<'_> {
    fn fixed(&mut self, width: u64) -> Option<u64> {
        let (start, end) = (self.position, self.position + width as usize);
        let bytes = self.bytes.get(start / 8..end.div_ceil(8))?;
        let bits = bytes.iter().rfold(0, |bits, &byte| bits << 8 | u64::from(byte));
        self.position = end;
        Some(bits >> (start % 8) & ((1 << width) - 1))
    }

    fn variable(&mut self, width: u64) -> Option<u64> {
        let (chunk, more) = (self.fixed(width)?, 1 << (width - 1));
        Some(if chunk < more {
            chunk
        } else {
            (chunk - more) | self.variable(width)? << (width - 1)
        })
    }

    fn block(&mut self) -> Option<Item> {
        let (id, width) = (self.variable(8)?, self.variable(4)?);
        self.position = self.position.next_multiple_of(32) + 32;
        let mut abbreviations = self.abbreviations.get(&id).cloned().unwrap_or_default();
        let (mut items, mut described) = (Vec::new(), 0);
        loop {
            let mut fields = match self.fixed(width)? {
                0 => break,
                1 => {
                    items.push(self.block()?);
                    continue;
                }
                2 => {
                    let abbreviation = self.abbreviation()?;
                    match id {
                        BLOCK_INFO => self.abbreviations.entry(described).or_default(),
                        _ => &mut abbreviations,
                    }
                    .push(abbreviation);
                    continue;
                }
                3 => [vec![self.variable(6)?], self.array(Encoding::Variable(6))?].concat(),
                number => self.abbreviated(abbreviations.get(number as usize - 4)?)?,
            };
            described = *fields.get(1).unwrap_or(&0);
            items.push(Item::Record { code: fields.remove(0), fields });
        }
        self.position = self.position.next_multiple_of(32);
        Some(Item::Block { id, items })
    }

    fn abbreviation(&mut self) -> Option<Vec<Encoding>> {
        let encodings = (0..self.variable(5)?).map(|_| {
            Some(match (self.fixed(1)? == 0).then(|| self.fixed(3)).flatten() {
                None => Encoding::Literal(self.variable(8)?),
                Some(1) => Encoding::Fixed(self.variable(5)?),
                Some(2) => Encoding::Variable(self.variable(5)?),
                Some(3) => Encoding::Array,
                Some(_) => Encoding::Char6,
            })
        });
        encodings.collect()
    }

    fn abbreviated(&mut self, encodings: &[Encoding]) -> Option<Vec<u64>> {
        let (scalars, element) = match encodings {
            [scalars @ .., Encoding::Array, element] => (scalars, Some(*element)),
            scalars => (scalars, None),
        };
        let scalars: Vec<u64> = scalars.iter().map(|&it| self.scalar(it)).collect::<Option<_>>()?;
        Some([scalars, element.map_or(Some(Vec::new()), |element| self.array(element))?].concat())
    }

    fn array(&mut self, element: Encoding) -> Option<Vec<u64>> {
        (0..self.variable(6)?).map(|_| self.scalar(element)).collect()
    }

    fn scalar(&mut self, encoding: Encoding) -> Option<u64> {
        match encoding {
            Encoding::Literal(value) => Some(value),
            Encoding::Fixed(width) => self.fixed(width),
            Encoding::Variable(width) => self.variable(width),
            Encoding::Char6 => Some(CHAR6[self.fixed(6)? as usize].into()),
            Encoding::Array => None,
        }
    }
}

/// Writes a module without abbreviations.
pub fn write(module: &Item) -> Vec<u8> {
    let mut writer = Writer { bytes: MAGIC.into(), spare_bits: 0 };
    writer.item(module);
    writer.bytes
}

struct Writer {
    bytes: Vec<u8>,
    spare_bits: u32,
}

impl Writer {
    fn fixed(&mut self, value: u64, width: u32) {
        let used = (8 - self.spare_bits) % 8;
        let last = if used > 0 { self.bytes.pop().unwrap_or(0) } else { 0 };
        let bits = u64::from(last) | value << used;
        self.bytes.extend(&bits.to_le_bytes()[..(used + width).div_ceil(8) as usize]);
        self.spare_bits = (used + width).wrapping_neg() % 8;
    }

    fn variable(&mut self, mut value: u64, width: u32) {
        let more = 1 << (width - 1);
        while value >= more {
            self.fixed((value % more) | more, width);
            value /= more;
        }
        self.fixed(value, width);
    }

    fn align(&mut self) {
        self.bytes.resize(self.bytes.len().next_multiple_of(4), 0);
        self.spare_bits = 0;
    }

    fn item(&mut self, item: &Item) {
        match item {
            Item::Record { code, fields } => {
                self.fixed(3, 2);
                let head = [*code, fields.len() as u64];
                head.iter().chain(fields).for_each(|&field| self.variable(field, 6));
            }
            Item::Block { id, items } => {
                self.fixed(1, 2);
                self.variable(*id, 8);
                self.variable(2, 4);
                self.align();
                self.fixed(0, 32);
                let start = self.bytes.len();
                items.iter().for_each(|item| self.item(item));
                self.fixed(0, 2);
                self.align();
                let words = (self.bytes.len() - start) as u32 / 4;
                self.bytes[start - 4..start].copy_from_slice(&words.to_le_bytes());
            }
        }
    }
}
