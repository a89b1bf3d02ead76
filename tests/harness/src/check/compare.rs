//! The rules of `Results`.

use super::print::show;
use crate::spec::{Buffer, Comparison, DenormMode, Format, Rule};
use anyhow::{Result, ensure};

const SHOWN_DIFFERENCES: usize = 12;

pub fn compare(comparison: &Comparison, actual: &Buffer, expected: &Buffer) -> Result<()> {
    let format = expected.format;
    let (name, actual_name) = (&comparison.name, &actual.name);
    let size = |buffer: &Buffer| (buffer.elements.len(), buffer.bytes().len());
    ensure!(size(actual) == size(expected), "{actual_name} and {} differ in size", expected.name);
    ensure!(
        comparison.rule == Rule::Exact || format.is_float() && actual.format == format,
        "{actual_name} and {} need the same floating-point format",
        expected.name
    );
    let (actual, expected) = (actual.elements.concat(), expected.elements.concat());
    let differences: Vec<_> = (format.decode(&actual).zip(format.decode(&expected)).enumerate())
        .filter(|&(_, (actual, expected))| !agree(comparison, format, actual, expected))
        .map(|(index, (actual, expected))| {
            let [actual, expected] = [actual, expected].map(|bits| describe(format, bits));
            format!("\n  [{index}] is {actual}, not {expected}")
        })
        .collect();
    ensure!(
        differences.is_empty(),
        "wrong values\n{name} {actual_name}: {} differ{}",
        differences.len(),
        differences[..differences.len().min(SHOWN_DIFFERENCES)].concat()
    );
    Ok(())
}

fn describe(format: Format, bits: u64) -> String {
    let value =
        if format.is_float() { format!("{:?}", format.float(bits)) } else { show(format, bits) };
    format!("{value} ({bits:#x})")
}

fn agree(comparison: &Comparison, format: Format, actual_bits: u64, expected_bits: u64) -> bool {
    if comparison.rule == Rule::Exact {
        return actual_bits == expected_bits;
    }
    let (actual, expected) = (format.float(actual_bits), format.float(expected_bits));
    if actual.is_nan() || expected.is_nan() {
        return actual.is_nan() && expected.is_nan();
    }
    let is_denormal = match format.size() {
        2 => false,
        4 => (expected as f32).is_subnormal(),
        _ => expected.is_subnormal(),
    };
    let is_flushed = is_denormal && actual.to_bits() == 0f64.copysign(expected).to_bits();
    if actual == expected || is_flushed && comparison.denorm_mode == DenormMode::Any {
        return true;
    }
    let (distance, near_zero) = ((actual - expected).abs(), comparison.zero_tolerance);
    if comparison.rule == Rule::Epsilon {
        distance < comparison.epsilon
    } else if near_zero > 0.0 && actual.abs().min(expected.abs()) <= near_zero {
        distance <= near_zero
    } else {
        rank(format, actual_bits).abs_diff(rank(format, expected_bits)) <= comparison.ulps
    }
}

/// The place of a float among all floats of its format, counted from zero.
fn rank(format: Format, bits: u64) -> i64 {
    let sign = 1 << (8 * format.size() - 1);
    let magnitude = (bits & !sign) as i64;
    if bits & sign == 0 { magnitude } else { -magnitude }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn agrees(rule: &str, actual: f32, expected: f32) -> bool {
        let comparison = serde_norway::from_str(&format!("{{Actual: A, Expected: B, {rule}}}"));
        let [actual, expected] = [actual, expected].map(|value| value.to_bits().into());
        agree(&comparison.unwrap(), Format::Float32, actual, expected)
    }

    #[test]
    fn tolerances_end_where_they_say() {
        let one_ulp = "Rule: BufferFloatULP, ULPT: 1";
        assert!(agrees(one_ulp, 1f32.next_up(), 1.0));
        assert!(!agrees(one_ulp, 1f32.next_up().next_up(), 1.0));
        assert!(!agrees(one_ulp, -1.0, 1.0));
        assert!(agrees("Rule: BufferFloatEpsilon, Epsilon: 0.5", 1.25, 1.0));
        assert!(!agrees("Rule: BufferFloatEpsilon, Epsilon: 0.5", 1.5, 1.0));
    }

    #[test]
    fn special_values_follow_the_rule() {
        assert!(!agrees("Rule: BufferExact", -0.0, 0.0));
        assert!(agrees("Rule: BufferFloatULP", -f32::NAN, f32::NAN));
        assert!(!agrees("Rule: BufferFloatEpsilon, Epsilon: 9", f32::NAN, 1.0));
        assert!(agrees("Rule: BufferFloatULP", 0.0, 1e-40));
        assert!(!agrees("Rule: BufferFloatULP, DenormMode: Preserve", 0.0, 1e-40));
    }
}
