//! Damages DXIL and DXBC, and checks that Ferry gives valid SPIR-V or an error.

pub mod bitstream;
pub mod container;
mod mutate;
mod oracle;
mod targets;
mod tokens;

pub use mutate::Seed;
pub use oracle::{Verdict, confined, every_feature, judge, verdict_on};
pub use targets::{FuzzTarget, TARGETS};

/// The same number and seeds always give the same blob.
pub fn mutant(seeds: &[Seed], number: u64) -> Vec<u8> {
    let mut rng = fastrand::Rng::with_seed(number);
    seeds[rng.usize(..seeds.len())].mutant(&mut rng)
}
