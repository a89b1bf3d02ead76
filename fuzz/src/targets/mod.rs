//! What is fuzzed: each parser, and the whole translation.

mod modules;
mod parts;
mod stored;

use std::path::Path;
use std::sync::LazyLock;

use fastrand::Rng;

use crate::mutate::flip_bits;
use crate::{Seed, Verdict};

pub struct FuzzTarget {
    pub name: &'static str,
    /// Good inputs, made from the project's shaders.
    pub seeds: fn() -> Vec<Vec<u8>>,
    pub judge: fn(&[u8]) -> Verdict,
    /// For inputs whose changed bytes would seldom get past the reader.
    pub mutator: Option<Mutator>,
}

type Mutator = fn(&[u8], &mut Rng) -> Option<Vec<u8>>;

pub const TARGETS: &[FuzzTarget] = &[
    parts::CONTAINER,
    parts::ROOT_SIGNATURE,
    parts::RDAT,
    stored::CACHE_ENTRY,
    stored::PACK,
    modules::BITCODE,
    modules::METADATA,
    modules::TRANSLATION,
    modules::DXBC,
    modules::VENDOR,
];

impl FuzzTarget {
    pub fn named(name: &str) -> Option<&'static Self> {
        TARGETS.iter().find(|target| target.name == name)
    }

    pub fn mutant(&self, input: &[u8], rng: &mut Rng) -> Vec<u8> {
        match self.mutator {
            Some(mutator) => mutator(input, rng).unwrap_or_else(|| input.into()),
            None => flip_bits(input, rng),
        }
    }
}

/// The shaders under a folder of the repository.
fn shaders_in(folder: &str) -> Vec<Seed> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(folder);
    Seed::find(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

static SHADERS: LazyLock<Vec<Seed>> = LazyLock::new(|| {
    ["tests/shaders", "cache/tests/shaders", "translator/tests/shaders"]
        .into_iter()
        .flat_map(shaders_in)
        .collect()
});
