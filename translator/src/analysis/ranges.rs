//! Range analysis: an upper bound on an unsigned value, to drop guards that can never act.

use super::loop_counters::bound_counter;
use crate::arena::{Key, Map};
use crate::ir::{DxOp, Op, Program, Spv, Type, Value};
use crate::shader::EntryPoint;

/// How far back one question may look.
const MAX_STEPS: u32 = 24;

pub(crate) struct Ranges {
    threads: [u32; 3],
    /// Each known bound plus one, or zero. It is filled at the first question.
    known: Map<Value, u32>,
}

impl Ranges {
    pub fn new(entry: &EntryPoint) -> Self {
        Self { threads: entry.threads.unwrap_or([1024; 3]), known: Map::default() }
    }

    /// No run of the shader gives the value more than this.
    pub fn upper_bound(&mut self, program: &Program, value: Value) -> u64 {
        self.look_up(program, value, MAX_STEPS)
    }

    fn set(&mut self, program: &Program, value: Value, upper: u64) {
        if self.known.len() <= value.index() {
            self.known.extend(std::iter::repeat_n(0, program.values.len() - self.known.len()));
        }
        self.known[value] = u32::try_from(upper).map_or(u32::MAX, |upper| upper.saturating_add(1));
    }

    #[inline]
    fn look_up(&mut self, program: &Program, value: Value, steps: u32) -> u64 {
        if let Some(constant) = program.as_constant(value) {
            return constant;
        }
        match self.known.get(value).copied().unwrap_or(0) {
            0 if steps > 0 => {
                let upper = self.work_out(program, value, steps - 1);
                self.set(program, value, upper);
                upper
            }
            0 | u32::MAX => program.ty(value).mask(),
            known => u64::from(known - 1),
        }
    }

    fn work_out(&mut self, program: &Program, value: Value, steps: u32) -> u64 {
        let threads = self.threads;
        let (ty, operand) = (program.ty(value), |index: usize| program.operand(value, index));
        let any = ty.mask();
        if program.op(value) == Op::Phi {
            // Its own bound may be asked for on the way round the loop.
            self.set(program, value, any);
            let bound = bound_counter(program, value, &mut |it| self.look_up(program, it, steps));
            return bound.map_or(any, |bound| bound.min(any));
        }
        let mut upper = |index: usize| self.look_up(program, operand(index), steps);
        let constant = |index: usize| program.as_constant(operand(index));
        let least = |index: usize| match program.op(operand(index)) {
            Op::Dx(DxOp::WaveGetLaneCount) => Some(1),
            _ => constant(index),
        };
        let is_positive = |upper: u64| upper <= any / 2;
        let bound = match program.op(value) {
            Op::Spirv(op) => match op {
                Spv::IAdd => Self::both(any, upper, u64::saturating_add),
                Spv::IMul => Self::both(any, upper, u64::saturating_mul),
                Spv::BitwiseAnd => upper(1).min(upper(0)),
                Spv::BitwiseOr | Spv::BitwiseXor => Self::both(any, upper, |left, right| {
                    u64::MAX.checked_shr((left | right).leading_zeros()).unwrap_or(0)
                }),
                Spv::ShiftLeftLogical => {
                    constant(1).filter(|&n| n < 32).map_or(any, |n| upper(0).saturating_mul(1 << n))
                }
                Spv::ShiftRightLogical => {
                    upper(0) >> constant(1).filter(|&n| n < ty.bits().into()).unwrap_or(0)
                }
                Spv::ShiftRightArithmetic if is_positive(upper(0)) => {
                    constant(1).filter(|&n| n < ty.bits().into()).map_or(any, |n| upper(0) >> n)
                }
                Spv::UConvert => upper(0),
                Spv::Select => upper(1).max(upper(2)),
                _ => any,
            },
            Op::Dx(DxOp::DivideSigned | DxOp::RemainderSigned)
                if !is_positive(upper(0) | upper(1)) =>
            {
                any
            }
            // Division by zero gives all ones.
            Op::Dx(DxOp::DivideUnsigned | DxOp::DivideSigned) => {
                least(1).and_then(|divisor| upper(0).checked_div(divisor)).unwrap_or(any)
            }
            Op::Dx(DxOp::RemainderUnsigned | DxOp::RemainderSigned)
                if least(1).is_some_and(|it| it > 0) =>
            {
                upper(0).min(upper(1).saturating_sub(1))
            }
            Op::Copy if program.ty(operand(0)).bits() == ty.bits() => upper(0),
            Op::Offset { stride, .. } if program.ty(operand(1)) == Type::I32 => {
                let step = program.stride_in_granules(ty, stride).map_or(any, u64::from);
                upper(1).saturating_mul(step).saturating_add(upper(0))
            }
            Op::Dx(DxOp::UMin) => upper(0).min(upper(1)),
            Op::Dx(DxOp::UMad | DxOp::IMad) => {
                upper(0).saturating_mul(upper(1)).saturating_add(upper(2))
            }
            Op::Dx(DxOp::FlattenedThreadIdInGroup) => threads.iter().product::<u32>() as u64 - 1,
            Op::Dx(DxOp::ThreadIdInGroup) => constant(0)
                .and_then(|axis| threads.get(axis as usize))
                .map_or(any, |&count| u64::from(count) - 1),
            Op::Dx(DxOp::IMin | DxOp::IMax | DxOp::UMax) => {
                let (left, right) = (upper(0), upper(1));
                let is_least = program.op(value) == Op::Dx(DxOp::IMin) && is_positive(left | right);
                if is_least { left.min(right) } else { left.max(right) }
            }
            Op::Dx(DxOp::WaveGetLaneIndex) => 127,
            Op::Dx(DxOp::WaveGetLaneCount) => 128,
            _ => any,
        };
        // A result that can wrap can be anything.
        bound.min(any)
    }

    /// Gives up at the first operand that can be anything.
    fn both(any: u64, mut upper: impl FnMut(usize) -> u64, join: fn(u64, u64) -> u64) -> u64 {
        Some(upper(1)).filter(|&right| right < any).map_or(any, |right| join(upper(0), right))
    }
}
