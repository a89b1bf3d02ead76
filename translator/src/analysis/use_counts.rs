//! How often each value is used. A pass that walks all code anyway counts as it goes, and so spares
//! [dead-code removal](crate::passes::optimize::dead_code) a walk of its own.

use crate::arena::{Key, Map};
use crate::hint::rarely;
use crate::ir::{Flags, Instruction, Op, Program, Value};
use crate::reused::{Reused, reused};

/// In a count: the value goes if nothing uses it.
const REMOVABLE: u32 = 1 << 31;

/// They hold until the program next changes.
pub(crate) struct UseCounts {
    counts: Reused<Map<Value, u32>>,
    /// A phi and what a back edge brings it. A dead cycle is found only if it has one of these.
    pub carried: Vec<[Value; 2]>,
}

/// The counts as a plain slice, which a walk keeps in registers.
pub(crate) struct Tally<'a>(&'a mut [u32]);

impl Tally<'_> {
    /// For each instruction that stays. Its operands are [added](Self::add) apart.
    #[inline(always)]
    pub fn define(&mut self, values: &[Instruction], value: Value) {
        let instruction = &values[value.index()];
        self.define_plain(value, instruction);
        if rarely(instruction.result_count != 0) {
            for result in (value.index() + 1..).take(instruction.result_count.into()) {
                let is_left = matches!(values[result].op, Op::Result);
                self.0[result] |= if is_left { REMOVABLE } else { 0 };
                self.0[value.index()] += u32::from(is_left);
            }
        }
    }

    /// For one that has at most one result.
    #[inline(always)]
    pub fn define_plain(&mut self, value: Value, instruction: &Instruction) {
        self.0[value.index()] |=
            if instruction.flags.contains(Flags::EFFECT) { 0 } else { REMOVABLE };
    }

    #[inline(always)]
    pub fn add(&mut self, operand: Value) {
        self.0[operand.index()] += 1;
    }
}

impl UseCounts {
    /// With room for a few constants more.
    pub fn new(program: &Program) -> Self {
        let counts = reused!(Map<Value, u32>, [0; program.values.len() + 16]);
        Self { counts, carried: Vec::new() }
    }

    /// Also makes room for new values.
    #[inline(always)]
    pub fn tally(&mut self, value_count: usize) -> Tally<'_> {
        if rarely(self.counts.len() < value_count) {
            self.counts.resize(value_count, 0);
        }
        Tally(&mut self.counts.values_mut()[..value_count])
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
