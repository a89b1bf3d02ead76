//! Whether a driver might compute a value while it compiles, as after unrolling a loop, or
//! under a test that [pins](super::pins) it.
//!
//! It then uses the host's arithmetic, whose edges are not those of its own hardware.

use rustc_hash::{FxHashMap, FxHashSet};

use super::pins::find_pinned;
use crate::ir::{DxOp, Family, Op, Program, Spv, Value, VariableId};

/// How many values one question may look at, and how far back they may lie.
const MAX_STEPS: u32 = 128;
const MAX_DEPTH: usize = 32;

#[derive(Default)]
pub(crate) struct Constancy {
    /// What is stored in each variable. It is filled at the first load.
    stored: Option<FxHashMap<VariableId, Vec<Value>>>,
    pinned: FxHashSet<Value>,
    steps: u32,
    /// The phis and variables that are being looked into.
    path: Vec<(Result<Value, VariableId>, bool)>,
}

impl Constancy {
    /// `reasons` is as for [`find_pinned`].
    pub fn new(program: &Program, reasons: bool) -> Self {
        Self { pinned: find_pinned(program, reasons), ..Self::default() }
    }

    /// Whether a value is sure to be zero, or to depend on what is known only at run time.
    pub fn is_run_time_or_zero(&mut self, program: &Program, value: Value) -> bool {
        self.steps = MAX_STEPS;
        self.depends(program, value, true, 0)
    }

    fn depends(&mut self, program: &Program, value: Value, or_zero: bool, depth: usize) -> bool {
        let value = program.resolve(value);
        let (op, operands, depth) = (program.op(value), program.operands(value), depth + 1);
        if !op.is_everywhere() && self.pinned.contains(&value) {
            return false;
        } else if !op.is_placed() || depth > MAX_DEPTH || self.steps == 0 {
            return op == Op::Result
                || or_zero && (op == Op::Undef || program.as_constant(value) == Some(0));
        }
        self.steps -= 1;
        match op {
            Op::Phi => {
                let sources = program.incoming(value).iter().map(|&[source, _]| source);
                self.all(program, Ok(value), sources, or_zero, depth)
            }
            Op::Spirv(Spv::Select) => {
                self.all(program, Ok(value), operands[1..].iter().copied(), or_zero, depth)
            }
            Op::Load => self.load(program, program.operand(value, 0), or_zero, depth),
            Op::Spirv(Spv::Undef) | Op::Atomic(_) => true,
            // The driver knows their bounds, and often needs no more.
            Op::Dx(
                DxOp::ThreadIdInGroup
                | DxOp::FlattenedThreadIdInGroup
                | DxOp::WaveGetLaneIndex
                | DxOp::WaveGetLaneCount,
            ) => false,
            Op::Dx(op) if !is_arithmetic(op) => true,
            _ if has_constant_case(program, value) => false,
            // No count moves all ones or zero.
            Op::Spirv(
                Spv::ShiftLeftLogical | Spv::ShiftRightLogical | Spv::ShiftRightArithmetic,
            ) => self.depends(program, operands[0], false, depth),
            // Zero stays zero, whatever it is multiplied by or converted to.
            Op::Spirv(Spv::FMul | Spv::FNegate) | Op::Dx(DxOp::FloatToFloat) => {
                operands.iter().any(|&it| self.depends(program, it, or_zero, depth))
            }
            _ => operands.iter().any(|&it| self.depends(program, it, false, depth)),
        }
    }

    /// Round a loop, the other sources decide. A zero there would be added to, and not stay zero.
    fn all(
        &mut self,
        program: &Program,
        place: Result<Value, VariableId>,
        mut sources: impl Iterator<Item = Value>,
        or_zero: bool,
        depth: usize,
    ) -> bool {
        if let Some(&(_, may_be_zero)) = self.path.iter().find(|it| it.0 == place) {
            return or_zero || !may_be_zero;
        }
        self.path.push((place, or_zero));
        let holds = sources.all(|it| self.depends(program, it, or_zero, depth));
        self.path.pop();
        holds
    }

    fn load(&mut self, program: &Program, pointer: Value, or_zero: bool, depth: usize) -> bool {
        let Some(id) = program.ty(pointer).variable() else { return false };
        let variable = &program.variables[id];
        if variable.storage.is_shared() {
            return true;
        } else if variable.initializer.as_ref().is_some_and(|cells| !or_zero || !cells.is_empty()) {
            return false;
        }
        let stored = self.stored.get_or_insert_with(|| stored_values(program)).get(&id);
        let Some(stored) = stored.filter(|it| it.len() <= self.steps as usize).cloned() else {
            return false;
        };
        self.all(program, Err(id), stored.into_iter(), or_zero, depth)
    }
}

/// Whether lowering makes it a choice of which one side is all ones, as for a division by zero.
fn has_constant_case(program: &Program, value: Value) -> bool {
    use DxOp::*;
    match program.op(value) {
        Op::Dx(DivideUnsigned | DivideSigned | RemainderUnsigned | RemainderSigned) => {
            program.as_constant(program.operand(value, 1)).is_none_or(|divisor| divisor == 0)
        }
        op => matches!(op, Op::Dx(FirstbitLo | FirstbitHi | FirstbitSHi)),
    }
}

fn stored_values(program: &Program) -> FxHashMap<VariableId, Vec<Value>> {
    let mut stored = FxHashMap::<_, Vec<_>>::default();
    for store in program.family(Family::Memory).filter(|&it| program.op(it) == Op::Store) {
        if let Some(id) = program.ty(program.operand(store, 0)).variable() {
            stored.entry(id).or_default().push(program.operand(store, 1));
        }
    }
    stored
}

pub(super) fn is_arithmetic(op: DxOp) -> bool {
    use Family::*;
    matches!(op.description().family, Float | Integer | Bits | Conversion | Wave | Quad)
}
