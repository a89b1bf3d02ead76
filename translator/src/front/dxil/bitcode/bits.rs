//! The encodings of numbers in a bitstream.

use crate::hint::usually;

/// Zero bytes to put after the bitcode, so that its last bits are read like any others.
pub(super) const PADDING: usize = 8;

/// In nine chunks of six bits, the bits that say whether another chunk follows.
const TOP_BITS: u64 = 0x20_8208_2082_0820;
/// A number of up to four chunks is decoded without a loop.
const SHORT: u32 = 24;

/// Reads past the end give zeros; a block checks its position once a record.
#[derive(Clone, Copy)]
pub(super) struct Bits<'a> {
    pub bytes: &'a [u8],
    pub position: usize,
}

impl Bits<'_> {
    /// At least the next 57 bits.
    #[inline(always)]
    pub fn peek(&self) -> u64 {
        let byte = self.position / 8;
        match self.bytes.get(byte..byte + 8).and_then(<[u8]>::first_chunk) {
            Some(word) => u64::from_le_bytes(*word) >> (self.position % 8),
            None => past_the_end(),
        }
    }

    #[inline(always)]
    pub fn fixed(&mut self, width: u32) -> u64 {
        let value = self.peek() & ((1 << width) - 1);
        self.position += width as usize;
        value
    }

    /// Chunks of `width` bits, each with a top bit that says whether another follows.
    #[inline(always)]
    pub fn variable(&mut self, width: u32) -> u64 {
        let more = 1 << (width - 1);
        let first = self.fixed(width);
        if first & more == 0 {
            return first;
        }
        let (mut value, mut shift) = (first ^ more, width - 1);
        loop {
            let chunk = self.fixed(width);
            value |= (chunk & (more - 1)) << shift;
            shift += width - 1;
            if chunk & more == 0 || shift >= u64::BITS {
                return value;
            }
        }
    }

    /// Nearly every operand is one of these. Its length is unpredictable, so no branch depends on it.
    #[inline(always)]
    pub fn variable6(&mut self) -> u64 {
        let word = self.peek();
        let ends = !word & TOP_BITS & ((1 << SHORT) - 1);
        if ends == 0 {
            let value;
            (value, self.position) = self.long_variable6();
            return value;
        }
        self.position += ends.trailing_zeros() as usize + 1;
        join_chunks(word & through_lowest(ends))
    }

    #[cold]
    #[inline(never)]
    fn long_variable6(mut self) -> (u64, usize) {
        (self.variable(6), self.position)
    }

    /// Two such numbers, of which the first is nearly always below 1,024 and the second below 32.
    #[inline(always)]
    pub fn code_and_count(&mut self) -> (u64, u64) {
        let word = self.peek();
        let (code, width) = match word & 32 {
            0 => (word & 31, 6),
            _ => (word & 31 | word >> 1 & 0x7e0, 12),
        };
        let count = word >> width & 63;
        if usually((code < 1024) & (count < 32)) {
            self.position += width + 6;
            return (code, count);
        }
        (self.variable(6), self.variable(6))
    }

    /// Two short numbers at the start of a word, and how many bits they take.
    #[inline(always)]
    pub fn pair_in(word: u64) -> Option<([u64; 2], u32)> {
        let ends = !word & TOP_BITS | 3 << 62;
        let later_ends = ends & (ends - 1);
        let [middle, end] = [ends, later_ends].map(|ends| ends.trailing_zeros() + 1);
        let join = |it: u64| it & 0x1f | it >> 1 & 0x3e0 | it >> 2 & 0x7c00;
        let pair =
            [word & through_lowest(ends), (word & through_lowest(later_ends)) >> (middle % 64)];
        usually((middle <= 18) & (end - middle <= 18)).then(|| (pair.map(join), end))
    }

    /// Goes chunk by chunk, so that the only branch that is hard to predict is the one at the end.
    #[inline(always)]
    pub fn fill_variable6(&mut self, out: &mut [u64]) {
        let (mut filled, mut value, mut shift) = (0, 0, 0_u32);
        loop {
            let mut word = self.peek();
            for chunk in 0..9 {
                let Some(slot) = out.get_mut(filled) else {
                    return self.position += 6 * chunk;
                };
                value |= (word & 31).wrapping_shl(shift);
                *slot = value;
                // All ones if another chunk follows.
                let goes_on = (word << 58) as i64 >> 63;
                (value, shift) = (value & goes_on as u64, shift.wrapping_add(5) & goes_on as u32);
                (filled, word) = (filled + (goes_on + 1) as usize, word >> 6);
            }
            self.position += 54;
        }
    }

    /// Steps over numbers by counting their last chunks.
    pub fn skip_variable6(&mut self, mut count: usize) {
        while count > 0 {
            let mut ends = !self.peek() & TOP_BITS;
            let here = ((ends >> 5).wrapping_mul(TOP_BITS >> 5) >> 48 & 63) as usize;
            if here >= count {
                (1..count).for_each(|_| ends &= ends - 1);
                self.position += ends.trailing_zeros() as usize + 1;
                return;
            }
            (count, self.position) = (count - here, self.position + 54);
        }
    }

    pub fn align(&mut self) {
        self.position = self.position.next_multiple_of(32);
    }
}

/// All bits up to and including the lowest that is set.
#[inline(always)]
fn through_lowest(bits: u64) -> u64 {
    bits ^ (bits - 1)
}

/// The value of up to four chunks of six bits.
#[inline(always)]
fn join_chunks(chunks: u64) -> u64 {
    let chunks = chunks as u32;
    let pairs = chunks & 0x1f01f | chunks >> 1 & 0x3e03e0;
    (pairs & 0x3ff | pairs >> 12 << 10).into()
}

/// Keeps the common case free of a select.
#[cold]
fn past_the_end() -> u64 {
    0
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
    fn the_fast_decoders_agree_with_the_plain_one() {
        let mut state = 1_u64;
        let bytes: Vec<u8> = std::iter::repeat_with(|| {
            state = state.wrapping_mul(6364136223846793005).wrapping_add(1);
            (state >> 56) as u8
        })
        .take(4096)
        .chain([0; PADDING])
        .collect();
        for position in 0..bytes.len() * 8 {
            let [mut single, mut paired, mut skipping, mut plain] =
                [Bits { bytes: &bytes, position }; 4];
            let (mut header, mut halves) = (plain, plain);
            assert_eq!(header.code_and_count(), (halves.variable(6), halves.variable(6)));
            assert_eq!(header.position, halves.position);
            let mut both = plain;
            if let Some((pair, length)) = Bits::pair_in(plain.peek()) {
                assert_eq!(pair, [both.variable(6), both.variable(6)]);
                assert_eq!(position + length as usize, both.position);
            }
            let mut expected = Vec::new();
            for _ in 0..position % 24 {
                let start = plain.position;
                expected.push(plain.variable(6));
                assert_eq!(Some(&single.variable6()), expected.last());
                // A number too long for 64 bits has no agreed end.
                if plain.position - start >= 13 * 6 {
                    (plain.position, single.position) = (start, start);
                    expected.pop();
                }
            }
            let mut filled = vec![0; expected.len()];
            paired.fill_variable6(&mut filled);
            skipping.skip_variable6(expected.len());
            assert_eq!(filled, expected);
            assert_eq!([single.position, paired.position, skipping.position], [plain.position; 3]);
        }
    }
}
