//! A run of instructions.

use crate::ir::Spv;
use crate::reused::Reusable;

#[derive(Default)]
pub(super) struct Section(pub Vec<u32>);

impl Reusable for Section {
    fn reset(&mut self) -> usize {
        self.0.reset()
    }
}

impl Section {
    pub fn reserve(&mut self, words: usize) {
        self.0.reserve(words);
    }

    pub fn with_capacity(words: usize) -> Self {
        Self(Vec::with_capacity(words))
    }

    /// Gathers the words first, so that the vector is touched once.
    #[inline(always)]
    pub fn write(&mut self, op: Spv, head: &[u32], tail: &[u32]) {
        let (mut words, middle) = ([0; 8], 1 + head.len());
        let length = middle + tail.len();
        words[0] = (length as u32) << 16 | op as u32;
        words[1..].iter_mut().zip(head).for_each(|(word, &operand)| *word = operand);
        if length > words.len() {
            self.0.extend_from_slice(&words[..middle]);
            return self.0.extend_from_slice(tail);
        }
        for (word, &operand) in words[middle..].iter_mut().zip(tail) {
            *word = operand;
        }
        let end = self.0.len() + length;
        self.0.extend_from_slice(&words);
        self.0.truncate(end);
    }

    pub fn write_text(&mut self, op: Spv, head: &[u32], text: &str, tail: &[u32]) {
        let (start, (words, rest)) = (self.0.len(), text.as_bytes().as_chunks());
        self.0.push(0);
        self.0.extend(head.iter().copied());
        self.0.extend(words.iter().copied().map(u32::from_le_bytes));
        self.0.push(rest.iter().rev().fold(0, |word, &byte| word << 8 | u32::from(byte)));
        self.0.extend(tail.iter().copied());
        self.0[start] = ((self.0.len() - start) as u32) << 16 | op as u32;
    }
}
