//! How often each value is used. A pass that walks all code anyway counts as it goes, and so spares
//! [dead-code removal](crate::passes::optimize::dead_code) a walk of its own.

use crate::arena::{Key, Map};
use crate::ir::{Flags, Instruction, Op, Program, Value};

/// In a count: the value goes if nothing uses it.
const REMOVABLE: u32 = 1 << 31;

/// They hold until the program next changes.
pub(crate) struct UseCounts {
    counts: Map<Value, u32>,
    /// A phi and what a back edge brings it. A dead cycle is found only if it has one of these.
    pub carried: Vec<[Value; 2]>,
}

impl UseCounts {
    /// With room for a few constants more.
    pub fn new(program: &Program) -> Self {
        Self { counts: Map::filled(program.values.len() + 16, 0), carried: Vec::new() }
    }

    /// Makes room for new values.
    #[inline(always)]
    pub fn grow(&mut self, program: &Program) {
        if self.counts.len() < program.values.len() {
            self.counts.resize(program.values.len(), 0);
        }
    }

    /// For each instruction that stays. Its operands are [added](Self::add) apart.
    #[inline(always)]
    pub fn define(&mut self, program: &Program, value: Value, instruction: &Instruction) {
        self.define_plain(value, instruction);
        if instruction.result_count != 0 {
            self.define_results(program, value);
        }
    }

    /// For one that has at most one result.
    #[inline(always)]
    pub fn define_plain(&mut self, value: Value, instruction: &Instruction) {
        self.counts[value] |= if instruction.flags.contains(Flags::EFFECT) { 0 } else { REMOVABLE };
    }

    #[inline(never)]
    fn define_results(&mut self, program: &Program, call: Value) {
        for result in program.results(call).filter(|&it| program.op(it) == Op::Result) {
            self.counts[result] |= REMOVABLE;
            self.add(call);
        }
    }

    #[inline(always)]
    pub fn add(&mut self, operand: Value) {
        self.counts[operand] += 1;
    }

    pub fn is_used_once(&self, value: Value) -> bool {
        self.counts[value] == REMOVABLE | 1
    }

    /// Says whether that leaves it unused.
    #[inline]
    pub fn subtract(&mut self, operand: Value) -> bool {
        self.counts[operand] -= 1;
        self.counts[operand] == REMOVABLE
    }

    /// The last unused value before this one.
    #[inline]
    pub fn unused_before(&self, end: Value) -> Option<Value> {
        // Most runs have none, which vector instructions tell at once.
        let mut counts = &self.counts.values()[..end.index()];
        while let Some((earlier, run)) = counts.split_last_chunk::<16>()
            && !run.iter().fold(false, |any, &it| any | (it == REMOVABLE))
        {
            counts = earlier;
        }
        counts.iter().rposition(|&it| it == REMOVABLE).map(Value::new)
    }
}
