//! Changes a DXBC program instruction by instruction, so that it gets past the decoder.

use fastrand::Rng;

use crate::container::{part, rebuilt};
use crate::mutate::{a_few, flip_bits};

const CUSTOM_DATA: u32 = 53;
const OPCODE_MASK: u32 = 0x7ff;
const LENGTH_SHIFT: u32 = 24;

/// `None` if the blob has no such program.
pub fn mutant(blob: &[u8], rng: &mut Rng) -> Option<Vec<u8>> {
    let program = part(blob, b"SHEX").or(part(blob, b"SHDR"))?;
    let tokens: Vec<u32> = program.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect();
    let (&[mut version, _], rest) = tokens.split_first_chunk()?;
    let mut instructions = split(rest).filter(|it| !it.is_empty())?;
    // The stage, the model and the other parts change less often than the code.
    let choice = rng.usize(..16);
    match choice {
        0 => version = version & 0xffff | rng.u32(..6) << 16,
        1 => version ^= 1,
        2..5 => {}
        _ => a_few(rng).for_each(|_| change(&mut instructions, rng)),
    }
    let code = instructions.concat();
    let tokens = [version, code.len() as u32 + 2].into_iter().chain(code);
    let program: Vec<u8> = tokens.flat_map(u32::to_le_bytes).collect();
    Some(rebuilt(blob, |(name, bytes)| {
        Some(match name {
            b"SHEX" | b"SHDR" => program.clone(),
            _ if (2..5).contains(&choice) && !bytes.is_empty() && rng.bool() => {
                flip_bits(bytes, rng)
            }
            _ => bytes.into(),
        })
    }))
}

fn split(mut tokens: &[u32]) -> Option<Vec<Vec<u32>>> {
    let mut instructions = Vec::new();
    while let Some(&first) = tokens.first() {
        let is_custom = first & OPCODE_MASK == CUSTOM_DATA;
        let length = if is_custom { *tokens.get(1)? } else { first >> LENGTH_SHIFT & 0x7f };
        instructions.push(tokens.split_off(..length.max(1) as usize)?.to_vec());
    }
    Some(instructions)
}

fn change(instructions: &mut Vec<Vec<u32>>, rng: &mut Rng) {
    let [at, other] = [(); 2].map(|()| rng.usize(..instructions.len()));
    match rng.usize(..12) {
        0 if instructions.len() > 1 => _ = instructions.remove(at),
        1 => instructions.insert(at, instructions[other].clone()),
        2 => instructions.swap(at, other),
        3 => instructions[at][0] ^= 1 << rng.u32(11..LENGTH_SHIFT),
        4 | 5 => instructions[at][0] = instructions[at][0] & !OPCODE_MASK | rng.u32(..235),
        6 => instructions[at][0] ^= (instructions[at][0] ^ instructions[other][0]) & OPCODE_MASK,
        _ if instructions[at].len() == 1 => {}
        _ => {
            let (word, foreign) =
                (rng.usize(1..instructions[at].len()), rng.choice(&instructions[other]));
            instructions[at][word] = changed(instructions[at][word], *foreign.unwrap_or(&0), rng);
        }
    }
}

/// The word may be an operand token, an index or an immediate.
fn changed(word: u32, foreign: u32, rng: &mut Rng) -> u32 {
    match rng.usize(..8) {
        0 | 1 => word.wrapping_add_signed(rng.i32(-2..=2)),
        // The mask or swizzle, and then the register file.
        2 | 3 => word & !0xff0 | rng.u32(..256) << 4,
        4 => word & !0xf_f000 | rng.u32(..43) << 12,
        5 => foreign,
        6 => word ^ 1 << rng.u32(..32),
        _ => (1_u32 << rng.u32(..32)).wrapping_add_signed(rng.i32(-2..=1)),
    }
}
