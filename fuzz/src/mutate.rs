//! Makes a damaged blob from a good one.

use std::ops::Range;
use std::path::Path;
use std::{fs, io};

use fastrand::Rng;

use crate::bitstream::{self, CONSTANTS, Item, METADATA, SYMBOLS};
use crate::tokens;

pub struct Seed {
    pub blob: Vec<u8>,
    /// DXBC has none.
    module: Option<Item>,
}

impl Seed {
    /// Every `.dxil` and `.dxbc` file under a folder, in the order of their paths.
    pub fn find(path: &Path) -> io::Result<Vec<Self>> {
        if path.is_dir() {
            let paths = fs::read_dir(path)?.map(|entry| Ok(entry?.path()));
            let mut paths = paths.collect::<io::Result<Vec<_>>>()?;
            paths.sort();
            let seeds = paths.iter().map(|path| Self::find(path));
            Ok(seeds.collect::<io::Result<Vec<_>>>()?.into_iter().flatten().collect())
        } else if path.extension().is_some_and(|extension| extension == "dxil") {
            Ok(Self::new(fs::read(path)?).into_iter().collect())
        } else if path.extension().is_some_and(|extension| extension == "dxbc") {
            Ok(vec![Self { blob: fs::read(path)?, module: None }])
        } else {
            Ok(Vec::new())
        }
    }

    /// DXC puts the module with the code last.
    fn new(blob: Vec<u8>) -> Option<Self> {
        let start = blob.windows(4).rposition(|bytes| bytes == b"BC\xc0\xde")?;
        Some(Self { module: Some(bitstream::read(&blob[start..])?), blob })
    }

    /// The same module as bare bitcode.
    pub fn rewritten(&self) -> Option<Vec<u8>> {
        self.module.as_ref().map(bitstream::write)
    }

    /// One in four has flipped bits, anywhere in the container. The rest have changed records or
    /// instructions, and so get past the reader.
    pub fn mutant(&self, rng: &mut Rng) -> Vec<u8> {
        if rng.usize(..4) == 0 {
            return flip_bits(&self.blob, rng);
        }
        let Some(mut module) = self.module.clone() else {
            return tokens::mutant(&self.blob, rng).unwrap_or_else(|| flip_bits(&self.blob, rng));
        };
        change_records(&mut module, rng);
        bitstream::write(&module)
    }
}

pub fn a_few(rng: &mut Rng) -> Range<usize> {
    0..rng.usize(1..=4).min(rng.usize(1..=4))
}

pub fn flip_bits(good: &[u8], rng: &mut Rng) -> Vec<u8> {
    let mut bytes = good.to_vec();
    a_few(rng).for_each(|_| bytes[rng.usize(..good.len())] ^= 1 << rng.u8(..8));
    bytes
}

pub fn change_records(module: &mut Item, rng: &mut Rng) {
    a_few(rng).for_each(|_| change(module, rng));
}

/// Changes the nodes, or the module's constants, which hold their numbers.
pub fn change_metadata(module: &mut Item, rng: &mut Rng) {
    let Item::Block { items, .. } = module else { return };
    for _ in a_few(rng) {
        let wanted = if rng.usize(..3) == 0 { CONSTANTS } else { METADATA };
        let is_wanted = |item: &&mut Item| matches!(item, Item::Block { id, .. } if *id == wanted);
        if let Some(block) = items.iter_mut().find(is_wanted) {
            change(block, rng);
        }
    }
}

/// Changes the instructions of one function, or its constants.
pub fn change_code(module: &mut Item, rng: &mut Rng) {
    const FUNCTION: u64 = 12;
    let Item::Block { items, .. } = module else { return };
    let is_function = |item: &&mut Item| matches!(item, Item::Block { id: FUNCTION, .. });
    let functions: Vec<&mut Item> = items.iter_mut().filter(is_function).collect();
    rng.choice(functions).into_iter().for_each(|function| change(function, rng));
}

/// Weighs blocks by their records, so that all records are about as likely.
fn weight(item: &Item) -> usize {
    match item {
        Item::Record { .. } | Item::Block { id: SYMBOLS, .. } => 1,
        Item::Block { items, .. } => items.iter().map(weight).sum::<usize>().max(1),
    }
}

fn change(block: &mut Item, rng: &mut Rng) {
    let mut rest = rng.usize(..weight(block));
    let Item::Block { items, .. } = block else { return };
    let chosen = items
        .iter()
        .position(|item| rest.checked_sub(weight(item)).map(|left| rest = left).is_none());
    let Some(at) = chosen else { return };
    let other = rng.usize(..items.len());
    match (&mut items[at], rng.usize(..16)) {
        (_, 0) => _ = items.remove(at),
        (_, 1) => items.insert(at, items[other].clone()),
        (_, 2) => items[at] = items[other].clone(),
        (_, 3) => items.swap(at, other),
        (block @ Item::Block { .. }, _) => change(block, rng),
        (Item::Record { code, .. }, 4) => *code = rng.u64(..48),
        (Item::Record { fields, .. }, 5) => fields.truncate(rng.usize(..=fields.len())),
        (Item::Record { fields, .. }, 6) => fields.push(rng.u64(..16)),
        (Item::Record { fields, .. }, _) if fields.is_empty() => {}
        (Item::Record { fields, .. }, _) => {
            let at = rng.usize(..fields.len());
            fields[at] = changed(fields[at], rng);
        }
    }
}

fn changed(field: u64, rng: &mut Rng) -> u64 {
    match rng.usize(..8) {
        0..=2 => field.wrapping_add_signed(rng.i64(-4..=4)),
        3 => rng.u64(..16),
        // A signed constant is stored doubled, and this reaches every opcode.
        4 => 2 * rng.u64(..320),
        5 => rng.u64(..=field.saturating_mul(2)),
        6 => (1_u64 << rng.u32(..64)).wrapping_add_signed(rng.i64(-2..=1)),
        // A forward reference.
        _ => rng.u32(1..8).wrapping_neg().into(),
    }
}
