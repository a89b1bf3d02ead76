//! Whether two outputs of a workload are the same, but for rounding.

use super::workloads::Output;
use anyhow::{Result, ensure};
use std::collections::HashSet;

/// Of a value's size, or of 0.1 where it is smaller. A half has steps of up to 0.001.
const TOLERANCE: f32 = 0.004;
/// Rounding may move an edge in an image past a pixel. One value in this many may differ freely.
const VALUES_PER_OUTLIER: usize = 1000;
const FEWEST_DISTINCT_WORDS: usize = 32;

pub fn check(output: Output, expected: &[u32], actual: &[u32]) -> Result<()> {
    let mut distinct = HashSet::new();
    let is_varied =
        actual.iter().any(|word| distinct.insert(word) && distinct.len() >= FEWEST_DISTINCT_WORDS);
    let zeros = actual.iter().filter(|&&word| word == 0).count();
    ensure!(is_varied && zeros < actual.len() / 2, "the output is nearly blank");

    let is_close = |a: f32, b: f32| (a - b).abs() <= TOLERANCE * a.abs().max(0.1) && a.is_finite();
    let faults_in = |(&a, &b): (&u32, &u32)| match output {
        Output::Words(_) => usize::from(a != b),
        Output::Floats(_) => usize::from(!is_close(f32::from_bits(a), f32::from_bits(b))),
        Output::Image => {
            [0, 16].iter().filter(|&shift| !is_close(half(a >> shift), half(b >> shift))).count()
        }
    };
    let faults: usize = expected.iter().zip(actual).map(faults_in).sum();
    let allowed =
        if let Output::Image = output { 2 * actual.len() / VALUES_PER_OUTLIER } else { 0 };
    ensure!(faults <= allowed, "{faults} values in {} words differ", actual.len());
    Ok(())
}

/// The half in the low 16 bits. An infinity becomes NaN.
fn half(bits: u32) -> f32 {
    if bits & 0x7c00 == 0x7c00 {
        return f32::NAN;
    }
    f32::from_bits((bits & 0x8000) << 16 | (bits & 0x7fff) << 13)
        * f32::from_bits((127 + 112) << 23)
}

#[test]
fn only_rounding_passes() {
    use super::workloads::Length::Fixed;
    assert_eq!([0x3c00, 0xc100, 1].map(half), [1.0, -2.5, 0.5f32.powi(24)]);
    let good: Vec<u32> = (0..100).map(|at| 0x3c00_3c00 + at).collect();
    let with = |word| [&[word], &good[1..]].concat();
    for output in [Output::Words(Fixed(0)), Output::Floats(Fixed(0)), Output::Image] {
        assert!(check(output, &good, &good).is_ok());
        assert_eq!(
            check(output, &good, &with(good[1])).is_err(),
            matches!(output, Output::Words(_))
        );
        assert!(check(output, &good, &with(0x3d00_3c00)).is_err());
        assert!(check(output, &good, &with(0x7fc0_3c00)).is_err());
        assert!(check(output, &[good[0]; 100], &[good[0]; 100]).is_err());
    }
}
