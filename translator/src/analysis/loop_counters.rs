//! Loops that count to a constant, which is how LLVM leaves most: `next != limit`.

use super::interval::Interval;
use super::{Cfg, split_constant};
use crate::ir::{Op, Program, Spv, Type, Value};

const MAX_DEPTH: u32 = 5;

/// A phi that starts as a constant, and has one other edge.
#[derive(Clone, Copy)]
pub(crate) struct Counter {
    pub phi: Value,
    pub start: u64,
    pub next: Value,
    pub latch: Value,
}

impl Counter {
    pub fn of(program: &Program, phi: Value) -> Option<Self> {
        let (Op::Phi, Type::I32) = (program.op(phi), program.ty(phi)) else { return None };
        let &[first, second] = program.incoming(phi) else { return None };
        [(first, second), (second, first)].into_iter().find_map(|([start, _], [next, latch])| {
            let start = program.as_constant(program.resolve(start))?;
            Some(Self { phi, start, next: program.resolve(next), latch })
        })
    }

    /// One that an index is worked out from.
    pub fn behind(program: &Program, index: Value) -> Option<Self> {
        fn search(program: &Program, value: Value, depth: u32) -> Option<Counter> {
            match program.op(value) {
                Op::Spirv(_) | Op::Offset { .. } if depth > 0 => program
                    .operands(value)
                    .iter()
                    .find_map(|&it| search(program, program.resolve(it), depth - 1)),
                _ => Counter::of(program, value),
            }
        }
        search(program, index, MAX_DEPTH)
    }

    pub fn step(self, program: &Program) -> Option<i64> {
        let (rest, step) = split_constant(program, self.next);
        (rest == self.phi && step != 0).then_some((step as i32).into())
    }

    /// Its values, if it moves in equal steps while it or another counter of its loop does so
    /// toward a limit.
    pub(super) fn interval(self, program: &Program, cfg: &Cfg, header: Value) -> Option<Interval> {
        let (start, step) = (i64::from(self.start as i32), self.step(program)?);
        let repeats = Interval::between(32, 0, self.repeats(program, cfg, header)?);
        let [start, step] = [start, step].map(|it| Interval::constant(32, it as u64));
        Some(repeats.mul(step).add(start))
    }

    /// How often the loop goes back to its header at most.
    fn repeats(self, program: &Program, cfg: &Cfg, header: Value) -> Option<i64> {
        let (test, onward) = last_test(program, cfg, self.latch, header)?;
        let (Op::Branch, &[condition, taken, otherwise]) =
            (program.op(test), program.operands(test))
        else {
            return None;
        };
        let condition = program.resolve(condition);
        let (Op::Spirv(op), true) = (program.op(condition), taken != otherwise) else {
            return None;
        };
        let is_exact = match (op, taken == onward) {
            (Spv::INotEqual, true) | (Spv::IEqual, false) => true,
            (Spv::ULessThan | Spv::SLessThan, true) => false,
            _ => return None,
        };
        let limit = program.as_constant(program.operand(condition, 1))? as i32;
        let (phi, ahead) = split_constant(program, program.operand(condition, 0));
        let tested = Self::of(program, phi).filter(|it| it.latch == self.latch)?;
        (program.label_of(phi)? == header).then_some(())?;
        let (first, step) =
            ((tested.start as u32).wrapping_add(ahead) as i32, tested.step(program)?);
        let distance = i64::from(limit) - i64::from(first);
        if is_exact {
            return Some(distance / step).filter(|&it| it >= 0 && distance % step == 0);
        }
        let cannot_wrap =
            first >= 0 && distance >= 0 && step > 0 && i64::from(limit) + step < 1 << 31;
        cannot_wrap.then(|| (distance + step - 1) / step)
    }
}

/// The terminator that decides whether a loop goes on, and its target if so. LLVM often leaves a
/// block between that and the header, for the next round's loads. `latch` is the back edge's.
pub(crate) fn last_test(
    program: &Program,
    cfg: &Cfg,
    latch: Value,
    header: Value,
) -> Option<(Value, Value)> {
    if program.op(latch) != Op::Jump {
        return Some((latch, header));
    }
    let latches = cfg.backward_predecessors(cfg.rank(program, header));
    let &latch = latches.iter().find(|&&it| cfg.blocks[it].terminator == latch)?;
    let &[only] = &cfg.predecessors[latch] else { return None };
    Some((cfg.blocks[only].terminator, cfg.blocks[latch].label))
}
