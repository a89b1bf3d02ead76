//! The little that the harness needs from a DXIL container. It reads that itself, so that Ferry's
//! reading is put to the test.

use crate::spec::{Class, Kind, split_semantic};

const ATOMIC_INT64_ON_TYPED_RESOURCE: usize = 0x40_0000;

fn word(bytes: &[u8], at: usize) -> Option<usize> {
    Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?) as usize)
}

/// The blob from the start of a part's data on.
fn part<'a>(blob: &'a [u8], name: &[u8; 4]) -> Option<&'a [u8]> {
    let mut parts = (0..word(blob, 28)?).filter_map(|part| blob.get(word(blob, 32 + 4 * part)?..));
    parts.find(|part| part.starts_with(name))?.get(8..)
}

pub fn has_root_signature(blob: &[u8]) -> bool {
    part(blob, b"RTS0").is_some()
}

pub fn has_typed_64_bit_atomics(blob: &[u8]) -> bool {
    let features = part(blob, b"SFI0").and_then(|features| word(features, 0));
    features.is_some_and(|features| features & ATOMIC_INT64_ON_TYPED_RESOURCE != 0)
}

/// Whether one of the shader's resources starts at this register.
pub fn has_resource_at(blob: &[u8], kind: Kind, space: u32, register: u32) -> bool {
    let types = match kind.class {
        Class::Sampler => 1..=1,
        Class::ConstantBuffer => 2..=2,
        _ if kind.is_writable => 6..=9,
        _ => 3..=5,
    };
    let find = || {
        let state = part(blob, b"PSV0")?;
        let list = state.get(4 + word(state, 0)?..)?;
        let (count, size) = (word(list, 0)?, word(list, 4)?);
        (0..count).find(|index| {
            let [kind, place @ ..] = [8, 12, 16].map(|at| word(list, index * size + at));
            kind.is_some_and(|kind| types.contains(&kind))
                && place == [space, register].map(|number| Some(number as usize))
        })
    };
    find().is_some()
}

/// Counts the rows of the input signature that are not system values, up to `semantic`.
pub fn default_location(blob: &[u8], semantic: &str) -> Option<u32> {
    // The older form has neither the stream, which comes first, nor the precision.
    let new_form = part(blob, b"ISG1").map(|signature| (signature, 32, 4));
    let (signature, size, start) = new_form.or_else(|| Some((part(blob, b"ISGN")?, 24, 0)))?;
    let (name, index) = split_semantic(semantic);
    let (mut rows, mut wanted_row) = (Vec::new(), None);
    for element in signature.get(word(signature, 4)?..)?.chunks(size).take(word(signature, 0)?) {
        let [name_at, its_index, system_value, row] =
            [0, 4, 8, 16].map(|at| word(element, start + at));
        let its_name = signature.get(name_at?..)?.split(|&byte| byte == 0).next()?;
        if system_value? == 0 {
            rows.push(row?);
            if its_name.eq_ignore_ascii_case(name.as_bytes()) && its_index? == index as usize {
                wanted_row = row;
            }
        }
    }
    let wanted_row = wanted_row?;
    Some(rows.iter().filter(|&&row| row < wanted_row).count() as u32)
}
