//! What range analysis has found so far, as a stack, so that all that rests on a guess can be dropped.

use super::conditions::Scope;
use super::interval::Interval;
use crate::arena::Map;
use crate::hint::{Push, rarely};
use crate::ir::Value;
use crate::reused::{Reused, reusable, reused};

/// How many findings that hold only in some scope or case are kept at hand.
const RECENT_BITS: u32 = 9;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Key {
    pub value: Value,
    pub scope: Scope,
    pub case: Case,
}

/// A counter, and the value that it is taken to have.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Case(pub Value, pub u32);

impl Case {
    pub const EVERY: Self = Self(Value::NONE, 0);
}

/// Both tables hold places in the stack, which count only while the key there agrees.
#[derive(Default)]
pub(super) struct Findings {
    stack: Vec<(Key, Interval)>,
    /// For what holds everywhere, which is never forgotten for another.
    general: Map<Value, u32>,
    recent: Vec<u32>,
}

reusable!(Findings { stack, general, recent });

impl Key {
    #[inline(always)]
    fn is_general(self) -> bool {
        self.scope == Scope::ANYWHERE && self.case.0 == Value::NONE
    }

    #[inline(always)]
    fn hash(self) -> usize {
        let sum = self.value.0 ^ self.scope.0 << 16 ^ self.case.1.wrapping_mul(0x0101_0101) << 5;
        (sum.wrapping_mul(0x9e37_79b1) >> (32 - RECENT_BITS)) as usize
    }
}

impl Findings {
    pub fn new(value_count: usize) -> Reused<Self> {
        let mut findings = reused!(Findings);
        findings.general.resize(value_count, 0);
        findings
    }

    #[inline(always)]
    pub fn get(&self, key: Key) -> Option<Interval> {
        let place = match key.is_general() {
            true => self.general.get(key.value),
            false => self.recent.get(key.hash()),
        };
        self.stack.get(*place? as usize).filter(|it| it.0 == key).map(|it| it.1)
    }

    #[inline(always)]
    pub fn insert(&mut self, key: Key, interval: Interval) {
        let place = self.stack.len() as u32;
        self.stack.push_in_room((key, interval));
        if !key.is_general() {
            if rarely(self.recent.is_empty()) {
                self.recent.resize(1 << RECENT_BITS, 0);
            }
            self.recent[key.hash()] = place;
        } else {
            if rarely(self.general.len() <= key.value.0 as usize) {
                self.general.resize(key.value.0 as usize + 1, 0);
            }
            self.general[key.value] = place;
        }
    }

    pub fn len(&self) -> usize {
        self.stack.len()
    }

    pub fn truncate(&mut self, length: usize) {
        self.stack.truncate(length);
    }
}
