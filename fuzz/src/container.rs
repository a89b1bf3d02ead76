//! Takes containers apart and puts them together.

use crate::bitstream::{self, Item};

pub type Part<'a> = (&'a [u8; 4], &'a [u8]);

/// The bytes of the part with this name.
pub fn part<'a>(blob: &'a [u8], name: &[u8; 4]) -> Option<&'a [u8]> {
    let parts = ferry_translator::parts(blob).ok()?;
    parts.into_iter().find_map(|(own, bytes)| (own == *name).then_some(bytes))
}

/// An unsigned container.
pub fn assemble(parts: &[Part]) -> Vec<u8> {
    let (mut offsets, mut body, start) = (Vec::new(), Vec::new(), 32 + 4 * parts.len());
    for &(name, bytes) in parts {
        offsets.push(start + body.len());
        body.extend([&name[..], &words(&[bytes.len()]), bytes].concat());
    }
    let header = words(&[0, 0, 0, 0, 1, start + body.len(), parts.len()]);
    [b"DXBC", &header[..], &words(&offsets), &body].concat()
}

/// The container with what `change` makes of each part. `None` drops the part.
pub fn rebuilt(blob: &[u8], mut change: impl FnMut(Part) -> Option<Vec<u8>>) -> Vec<u8> {
    let parts = ferry_translator::parts(blob).expect("the blob is a container");
    let changed = parts.iter().filter_map(|(name, bytes)| Some((name, change((name, bytes))?)));
    let changed: Vec<_> = changed.collect();
    assemble(&changed.iter().map(|(name, bytes)| (*name, &bytes[..])).collect::<Vec<_>>())
}

/// The container with a changed module in the part of this name. `None` if it has no such module.
pub fn with_module(blob: &[u8], name: &[u8; 4], change: impl FnOnce(&mut Item)) -> Option<Vec<u8>> {
    let program = part(blob, name)?;
    let mut module = bitstream::read(bitcode_in(program)?)?;
    change(&mut module);
    let program = program_with(program, &bitstream::write(&module));
    Some(rebuilt(blob, |(own, bytes)| Some(if own == name { &program } else { bytes }.to_vec())))
}

pub fn bitcode_in(program: &[u8]) -> Option<&[u8]> {
    program.get(24..)
}

/// A part like `program`, with other bitcode.
pub fn program_with(program: &[u8], bitcode: &[u8]) -> Vec<u8> {
    let (size, location) = (words(&[6 + bitcode.len() / 4]), words(&[16, bitcode.len()]));
    [&program[..4], &size, &program[8..16], &location, bitcode].concat()
}

pub fn words(numbers: &[usize]) -> Vec<u8> {
    numbers.iter().flat_map(|&number| (number as u32).to_le_bytes()).collect()
}
