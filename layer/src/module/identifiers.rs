//! Shader module identifiers for DXIL.
//!
//! The driver's identifier would name one translation, which depends on a pipeline that does not
//! exist yet. So Ferry makes its own, and remembers the code behind the latest ones.

use std::collections::{HashMap, VecDeque};

use ash::vk;
use ferry_cache::Hash;
use parking_lot::Mutex;

use super::dxil::Dxil;

const PREFIX: &[u8] = b"FERRYDXL";
const REMEMBERED_BYTES: usize = 256 << 20;

pub type Identifier = [u8; vk::MAX_SHADER_MODULE_IDENTIFIER_SIZE_EXT];

pub fn is_ferry_identifier(identifier: &[u8]) -> bool {
    identifier.starts_with(PREFIX)
}

#[derive(Default)]
pub struct Identifiers(Mutex<Remembered>);

#[derive(Default)]
struct Remembered {
    code: HashMap<Identifier, Dxil>,
    oldest_first: VecDeque<Identifier>,
    bytes: usize,
}

impl Identifiers {
    /// The identifier of a blob and its settings, which is the same in every process.
    pub fn identify(&self, dxil: Dxil) -> Identifier {
        let hash =
            Hash::of(&[&dxil.blob.hash().as_bytes()[..], &dxil.settings.to_bytes()].concat());
        let mut identifier = *hash.as_bytes();
        identifier[..PREFIX.len()].copy_from_slice(PREFIX);
        self.0.lock().insert(identifier, dxil, REMEMBERED_BYTES);
        identifier
    }

    pub fn resolve(&self, identifier: &[u8]) -> Option<Dxil> {
        self.0.lock().code.get(identifier).cloned()
    }
}

impl Remembered {
    fn insert(&mut self, identifier: Identifier, dxil: Dxil, limit: usize) {
        let size = |dxil: &Dxil| dxil.blob.bytes().len();
        if self.code.contains_key(&identifier) {
            return;
        }
        self.bytes += size(&dxil);
        self.code.insert(identifier, dxil);
        self.oldest_first.push_back(identifier);
        while self.bytes > limit
            && let Some(oldest) = self.oldest_first.pop_front()
        {
            self.bytes -= self.code.remove(&oldest).as_ref().map_or(0, size);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_oldest_code_is_forgotten_past_the_limit() {
        let blob = ferry_cache::Blob::new(b"BC\xc0\xde").unwrap();
        let mut remembered = Remembered::default();
        for byte in [1, 2, 2, 3] {
            let dxil = Dxil { blob: blob.clone(), settings: Default::default() };
            remembered.insert([byte; 32], dxil, 8);
        }
        let is_kept = [1, 2, 3].map(|byte| remembered.code.contains_key(&[byte; 32]));
        assert_eq!((is_kept, remembered.bytes), ([false, true, true], 8));
    }
}
