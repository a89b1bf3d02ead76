//! Range analysis of floats, for conversions to integers that cannot leave their type.

use super::Ranges;
use super::conditions::{Scope, is_tracked};
use crate::Stage;
use crate::ir::{DxOp, Op, Program, Spv, Type, Value};
use crate::shader::SystemValue;

const MAX_DEPTH: u32 = 6;
/// No device has a framebuffer this wide.
const MAX_PIXEL: f64 = (1 << 20) as f64;
/// How far a driver's arithmetic may stray, as a share of its larger operand. It may reorder it.
const SLACK: f64 = 1.0 / 4096.0;

#[derive(Clone, Copy)]
pub(crate) struct Floats {
    min: f64,
    max: f64,
    may_be_nan: bool,
}

impl Floats {
    const ANY: Self = Self { min: f64::NEG_INFINITY, max: f64::INFINITY, may_be_nan: true };

    fn between(min: f64, max: f64) -> Self {
        if min <= max { Self { min, max, may_be_nan: false } } else { Self::ANY }
    }

    pub fn is_smaller_than(self, magnitude: f64) -> bool {
        -magnitude < self.min && self.max < magnitude
    }

    /// Whether each of them truncates to an integer of this type.
    pub fn fits(self, bits: u32, is_signed: bool) -> bool {
        let end = (1_u128 << (bits - u32::from(is_signed))) as f64;
        !self.may_be_nan && self.max < end && self.min > if is_signed { -end } else { -1.0 }
    }

    /// The ends of what Direct3D's conversion to 32 bits gives. Rust's saturates alike.
    pub(super) fn truncated(self, is_signed: bool) -> [i64; 2] {
        let convert = |it: f64| if is_signed { i64::from(it as i32) } else { i64::from(it as u32) };
        let [min, max] = [self.min, self.max].map(convert);
        if self.may_be_nan { [min.min(0), max.max(0)] } else { [min, max] }
    }

    fn size(self) -> f64 {
        self.min.abs().max(self.max.abs())
    }

    /// For a sum or a product, whose ends are at the corners.
    fn combine(self, other: Self, operate: fn(f64, f64) -> f64) -> Self {
        let [[a, b], [c, d]] =
            [self.min, self.max].map(|x| [other.min, other.max].map(|y| operate(x, y)));
        let exact = Self::between(a.min(b).min(c).min(d), a.max(b).max(c).max(d));
        let size = exact.size().max(self.size()).max(other.size());
        if self.may_be_nan || other.may_be_nan || size > 1e30 {
            return Self::ANY;
        }
        let slack = SLACK * operate(self.size(), other.size());
        let floor = if self.min >= 0.0 && other.min >= 0.0 { 0.0 } else { f64::MIN };
        Self::between((exact.min - slack).max(floor), exact.max + slack)
    }

    fn negate(self) -> Self {
        Self { min: -self.max, max: -self.min, ..self }
    }

    fn union(self, other: Self) -> Self {
        let may_be_nan = self.may_be_nan || other.may_be_nan;
        Self { min: self.min.min(other.min), max: self.max.max(other.max), may_be_nan }
    }

    /// A number beats NaN.
    fn greater(self, other: Self) -> Self {
        let floor = |it: Self| if it.may_be_nan { self.min.min(other.min) } else { it.min };
        let may_be_nan = self.may_be_nan && other.may_be_nan;
        Self { min: floor(self).max(floor(other)), max: self.max.max(other.max), may_be_nan }
    }
}

impl Ranges<'_> {
    /// What holds of a float wherever it is used.
    pub fn of_float(&mut self, program: &Program, value: Value) -> Floats {
        self.begin_question();
        self.float(program, value)
    }

    pub(super) fn float(&mut self, program: &Program, value: Value) -> Floats {
        self.float_within(program, value, MAX_DEPTH)
    }

    fn float_within(&mut self, program: &Program, value: Value, depth: u32) -> Floats {
        use DxOp::*;
        if program.ty(value) != Type::F32 || depth == 0 {
            return Floats::ANY;
        }
        if let Some(bits) = program.as_constant(value) {
            let number = f32::from_bits(bits as u32).into();
            return Floats::between(number, number);
        }
        let (entry, operand) = (self.entry, |index: usize| program.operand(value, index));
        let mut of = |index: usize| self.float_within(program, operand(index), depth - 1);
        match program.op(value) {
            Op::Spirv(Spv::FAdd) => of(0).combine(of(1), |x, y| x + y),
            Op::Spirv(Spv::FSub) => of(0).combine(of(1).negate(), |x, y| x + y),
            Op::Spirv(Spv::FMul) => of(0).combine(of(1), |x, y| x * y),
            Op::Dx(FMad) => of(0).combine(of(1), |x, y| x * y).combine(of(2), |x, y| x + y),
            Op::Spirv(Spv::Select) => of(1).union(of(2)),
            Op::Dx(FMax) => of(0).greater(of(1)),
            Op::Dx(FMin) => of(0).negate().greater(of(1).negate()).negate(),
            Op::Dx(Saturate) => Floats::between(0.0, 1.0),
            Op::Dx(Round_ne | Round_ni | Round_pi | Round_z) => {
                let source = of(0);
                Floats { min: source.min.floor(), max: source.max.ceil(), ..source }
            }
            Op::Dx(FAbs) => {
                let source = of(0);
                Floats { min: 0.0, max: source.size(), ..source }
            }
            Op::Spirv(op @ (Spv::ConvertUToF | Spv::ConvertSToF))
                if is_tracked(program.ty(operand(0))) =>
            {
                let [min, max] = self
                    .look_up(program, operand(0), Scope::ANYWHERE)
                    .bounds(op == Spv::ConvertSToF);
                // Large integers are rounded.
                Floats::between(min as f64, max as f64)
                    .combine(Floats::between(1.0, 1.0), |x, y| x * y)
            }
            Op::Dx(LoadInput) if entry.stage == Stage::Pixel => {
                let element =
                    program.as_constant(operand(0)).and_then(|id| entry.inputs.get(id as usize));
                let is_position =
                    element.is_some_and(|it| it.system_value == SystemValue::Position);
                let is_pixel =
                    is_position && program.as_constant(operand(2)).is_some_and(|column| column < 2);
                if is_pixel { Floats::between(0.0, MAX_PIXEL) } else { Floats::ANY }
            }
            _ => Floats::ANY,
        }
    }
}
