//! The formats of values, and the way from YAML's numbers to bits and back.

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;

#[derive(Deserialize, Clone, Copy, Debug, PartialEq)]
pub enum Format {
    Hex8,
    Hex16,
    Hex32,
    Hex64,
    UInt16,
    UInt32,
    UInt64,
    Int16,
    Int32,
    Int64,
    Float16,
    Float32,
    Float64,
    Depth32,
    Bool,
    // Ferry's own:
    UInt8,
    Int8,
}

/// An item of `Data`, as YAML reads it. Hexadecimal floats, `nan` and `inf` are text to YAML.
#[derive(Deserialize, Debug)]
#[serde(untagged)]
pub enum Value {
    Unsigned(u64),
    Signed(i64),
    Float(f64),
    Text(String),
    List(Vec<Value>),
}

impl Format {
    pub fn size(self) -> usize {
        use Format::*;
        match self {
            Hex8 | UInt8 | Int8 => 1,
            Hex16 | UInt16 | Int16 | Float16 => 2,
            Hex32 | UInt32 | Int32 | Float32 | Depth32 | Bool => 4,
            Hex64 | UInt64 | Int64 | Float64 => 8,
        }
    }

    pub fn is_float(self) -> bool {
        matches!(self, Format::Float16 | Format::Float32 | Format::Float64 | Format::Depth32)
    }

    pub fn is_signed_integer(self) -> bool {
        matches!(self, Format::Int8 | Format::Int16 | Format::Int32 | Format::Int64)
    }

    pub(super) fn encode(self, values: &[Value]) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        for value in values {
            let bits = self.bits_of(value).with_context(|| format!("{value:?} is no {self:?}"))?;
            bytes.extend(&bits.to_le_bytes()[..self.size()]);
        }
        Ok(bytes)
    }

    fn bits_of(self, value: &Value) -> Result<u64> {
        let is_integer = matches!(value, Value::Unsigned(_) | Value::Signed(_));
        match self {
            Format::Float32 | Format::Depth32 => Ok((value.float()? as f32).to_bits().into()),
            Format::Float64 => Ok(value.float()?.to_bits()),
            Format::Float16 if !is_integer => Ok(nearest_half(value.float()?).into()),
            _ => {
                let count = 1i128 << (8 * self.size());
                let least = if self.is_signed_integer() { -count / 2 } else { 0 };
                let integer = value.integer()?;
                ensure!((least..least + count).contains(&integer), "out of range");
                Ok(integer as u64)
            }
        }
    }

    /// The bits of each value in `bytes`.
    pub fn decode(self, bytes: &[u8]) -> impl Iterator<Item = u64> {
        let join = |value: &[u8]| value.iter().rfold(0, |bits, &byte| bits << 8 | u64::from(byte));
        bytes.chunks(self.size()).map(join)
    }

    /// What `bits` mean in a floating-point format.
    pub fn float(self, bits: u64) -> f64 {
        match self.size() {
            2 => half_value(bits as u16),
            4 => f32::from_bits(bits as u32).into(),
            _ => f64::from_bits(bits),
        }
    }
}

impl Value {
    fn float(&self) -> Result<f64> {
        Ok(match self {
            Value::Unsigned(value) => *value as f64,
            Value::Signed(value) => *value as f64,
            Value::Float(value) => *value,
            Value::Text(text) => {
                text.parse().ok().or_else(|| hex_float(text)).context("no number")?
            }
            Value::List(_) => bail!("a list of lists needs ArraySize"),
        })
    }

    fn integer(&self) -> Result<i128> {
        Ok(match self {
            Value::Unsigned(value) => (*value).into(),
            Value::Signed(value) => (*value).into(),
            Value::Float(value) if *value == 0.0 => 0,
            Value::Text(text) => match text.strip_prefix("0X") {
                Some(digits) => i128::from_str_radix(digits, 16)?,
                None => text.parse()?,
            },
            _ => bail!("no integer"),
        })
    }
}

/// Reads C's `-0x1.8p-3`.
fn hex_float(text: &str) -> Option<f64> {
    let (sign, text) = text.strip_prefix('-').map_or((1.0, text), |rest| (-1.0, rest));
    let (digits, exponent) = text.strip_prefix("0x")?.split_once('p')?;
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let mantissa = u64::from_str_radix(&format!("{whole}{fraction}"), 16).ok()? as f64;
    let exponent = exponent.parse::<i32>().ok()? - 4 * fraction.len() as i32;
    // In two steps, as one power can be too small for a double.
    Some(sign * mantissa * 2f64.powi(exponent / 2) * 2f64.powi(exponent - exponent / 2))
}

const HALF_INFINITY: u16 = 0x7c00;

fn half_value(bits: u16) -> f64 {
    let (exponent, fraction) = (i32::from(bits >> 10 & 31), f64::from(bits & 1023));
    let magnitude = match exponent {
        0 => fraction * 2f64.powi(-24),
        31 if fraction == 0.0 => f64::INFINITY,
        31 => f64::NAN,
        _ => (1024.0 + fraction) * 2f64.powi(exponent - 25),
    };
    if bits >> 15 == 0 { magnitude } else { -magnitude }
}

fn nearest_half(value: f64) -> u16 {
    let exponent = ((value.abs().to_bits() >> 52) as i32 - 1023).clamp(-14, 16);
    // A mantissa that rounds up to 2048 carries into the exponent by itself.
    let mantissa = (value.abs() * 2f64.powi(10 - exponent)).round_ties_even();
    let magnitude = (f64::from((exponent + 14) << 10) + mantissa).min(HALF_INFINITY.into()) as u16;
    let quiet = if value.is_nan() { 0x200 } else { 0 };
    u16::from(value.is_sign_negative()) << 15 | magnitude | quiet
}

#[cfg(test)]
mod tests {
    use super::*;

    fn bits(format: Format, yaml: &str) -> Option<Vec<u64>> {
        let bytes = format.encode(&serde_norway::from_str::<Vec<Value>>(yaml).unwrap()).ok()?;
        Some(format.decode(&bytes).collect())
    }

    #[test]
    fn every_half_survives_the_round_trip() {
        for bits in (0..=HALF_INFINITY).flat_map(|bits| [bits, bits | 0x8000]) {
            assert_eq!(nearest_half(half_value(bits)), bits);
        }
    }

    #[test]
    fn numbers_are_read_in_every_notation() {
        let floats = bits(Format::Float32, "[1, -0.0, 0x1.8p1, -inf, 0x1p-149]");
        assert_eq!(floats.unwrap(), [0x3f800000, 0x80000000, 0x40400000, 0xff800000, 1]);
        let halves = bits(Format::Float16, "[0x3c01, 1.0, 0.1, 65520.0, nan]");
        assert_eq!(halves.unwrap(), [0x3c01, 0x3c00, 0x2e66, 0x7c00, 0x7e00]);
        assert_eq!(bits(Format::Int16, "[-2, 0X1f]").unwrap(), [0xfffe, 0x1f]);
    }

    #[test]
    fn a_value_must_fit_its_format() {
        assert_eq!(bits(Format::UInt16, "[65536]"), None);
        assert_eq!(bits(Format::UInt32, "[-1]"), None);
        assert_eq!(bits(Format::Int32, "[1.5]"), None);
    }
}
