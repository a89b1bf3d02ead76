//! Damages DXIL, and checks that Ferry gives valid SPIR-V or an error.

mod bitstream;
mod mutate;
mod oracle;

pub use mutate::Seed;
pub use oracle::{Verdict, judge};

/// The same number and seeds always give the same blob.
pub fn mutant(seeds: &[Seed], number: u64) -> Vec<u8> {
    let mut rng = fastrand::Rng::with_seed(number);
    seeds[rng.usize(..seeds.len())].mutant(&mut rng)
}
