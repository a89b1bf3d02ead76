//! The order of instructions, which is apart from their ids, and the replacing of values.
//!
//! All blocks lie in one ring, each from its label to its terminator. A branch names labels and a
//! phi names terminators, so a block is split by inserting a terminator and a label, at no cost.

use super::{Instruction, Op, Program, Value};
use crate::arena::Key;

/// How far to look for the label of a phi's block.
const MAX_PHIS: usize = 256;

impl Instruction {
    #[inline]
    pub fn next(&self) -> Value {
        self.next
    }

    #[inline]
    pub fn previous(&self) -> Value {
        self.previous
    }
}

impl Program {
    /// Places an instruction before another. Before [`Value::NONE`] is the end of the program.
    #[inline(always)]
    pub fn insert(&mut self, value: Value, before: Value) {
        self.insert_run(value, value, before);
    }

    /// Adds an instruction, before another.
    #[inline(always)]
    pub(super) fn link(&mut self, instruction: Instruction, before: Value) -> Value {
        let (value, values) = (self.values.next_key(), self.values.values_mut());
        let previous = std::mem::replace(&mut values[before.index()].previous, value);
        values[previous.index()].next = value;
        self.values.push(Instruction { previous, next: before, ..instruction })
    }

    /// Places instructions that are linked from `first` to `last`.
    #[inline(always)]
    pub fn insert_run(&mut self, first: Value, last: Value, before: Value) {
        let values = self.values.values_mut();
        let previous = std::mem::replace(&mut values[before.index()].previous, last);
        values[previous.index()].next = first;
        values[first.index()].previous = previous;
        values[last.index()].next = before;
    }

    /// Takes the instructions from `first` to `last` out of their place. They stay linked.
    #[inline]
    pub fn detach_run(&mut self, first: Value, last: Value) {
        let (previous, next) = (self.values[first].previous, self.values[last].next);
        self.values[previous].next = next;
        self.values[next].previous = previous;
    }

    /// Makes a ring of just this value: for a function's label, or to lay the program out anew.
    pub fn start_ring(&mut self, value: Value) {
        (self.values[value].previous, self.values[value].next) = (value, value);
    }

    /// Deletes a value that nothing uses.
    #[inline]
    pub fn remove(&mut self, value: Value) {
        self.retire(value, Op::Removed);
    }

    /// Deletes a value. Its uses now mean another.
    #[inline]
    pub fn replace(&mut self, value: Value, replacement: Value) {
        self.has_aliases = true;
        self.retire(value, Op::Alias(replacement));
    }

    #[inline]
    fn retire(&mut self, value: Value, op: Op) {
        if std::mem::replace(&mut self.values[value].op, op).is_placed() {
            self.detach_run(value, value);
        }
    }

    /// The value that has taken the place of this one, if any has.
    #[inline(always)]
    pub fn resolve(&self, value: Value) -> Value {
        match self.op(value) {
            Op::Alias(replacement) => self.resolve_chain(replacement),
            _ => value,
        }
    }

    #[cold]
    #[inline(never)]
    fn resolve_chain(&self, mut value: Value) -> Value {
        while let Op::Alias(replacement) = self.op(value) {
            value = replacement;
        }
        value
    }

    #[inline]
    pub fn resolve_operands(&mut self, value: Value) {
        let values = self.values.values();
        for operand in &mut self.operands[self.values[value].operands.range()] {
            while let Op::Alias(replacement) = values[operand.0 as usize].op {
                *operand = replacement;
            }
        }
    }

    /// Leaves no operand that names a replaced value.
    pub fn resolve_aliases(&mut self) {
        if std::mem::take(&mut self.has_aliases) {
            for slot in 0..self.operands.len() {
                self.operands[slot] = self.resolve(self.operands[slot]);
            }
        }
    }

    /// For a pass that has resolved the operands of every instruction by itself.
    pub fn forget_aliases(&mut self) {
        self.has_aliases = false;
    }

    /// After the last instruction comes [`Value::NONE`].
    #[inline]
    pub fn next(&self, value: Value) -> Value {
        self.values[value].next
    }

    #[inline]
    pub fn previous(&self, value: Value) -> Value {
        self.values[value].previous
    }

    /// Every instruction in order, labels too.
    #[inline]
    pub fn instructions(&self) -> impl Iterator<Item = Value> {
        self.between(Value::NONE, Value::NONE)
    }

    /// The instructions that follow `after` and precede `before`.
    #[inline]
    pub fn between(&self, after: Value, before: Value) -> impl Iterator<Item = Value> {
        let mut at = after;
        std::iter::from_fn(move || {
            at = self.next(at);
            (at != before).then_some(at)
        })
    }

    pub fn phis(&self, label: Value) -> impl Iterator<Item = Value> {
        self.between(label, Value::NONE).take_while(|&value| self.op(value) == Op::Phi)
    }

    /// The label of a phi's block, unless very many phis lie between.
    pub fn label_of(&self, phi: Value) -> Option<Value> {
        let before = std::iter::successors(Some(phi), |&it| Some(self.previous(it)));
        before.take(MAX_PHIS).find(|&it| self.op(it) != Op::Phi)
    }

    /// Each value of a phi, with the terminator whose edge brings it.
    pub fn incoming(&self, phi: Value) -> &[[Value; 2]] {
        self.operands(phi).as_chunks().0
    }

    /// The labels that a terminator names. That of a switch's default comes first.
    #[inline(always)]
    pub fn targets(&self, terminator: Value) -> impl DoubleEndedIterator<Item = Value> + Clone {
        let (first, step) = self.op(terminator).target_positions();
        let rest = self.operands(terminator).get(first..).unwrap_or_default();
        // `step_by` would divide.
        let count = if step == 1 { rest.len() } else { rest.len().div_ceil(2) };
        (0..count).map(move |index| rest[index * step])
    }
}

#[cfg(test)]
mod tests {
    use crate::ir::{Family, Op, Type};
    use crate::passes::testing::assert_edit;

    const CODE: &str = "%a: i32 = OpNot 1
             %b: i32 = OpNot 2
             %c: i32 = OpIAdd %a, %b
             return";

    #[test]
    fn an_instruction_keeps_its_uses_when_it_moves() {
        assert_edit(
            CODE,
            |program, code| {
                program.detach_run(code[1], code[1]);
                program.insert(code[1], code[0]);
            },
            "%b: i32 = OpNot 2
             %a: i32 = OpNot 1
             %c: i32 = OpIAdd %a, %b
             return",
        );
    }

    #[test]
    fn uses_follow_a_chain_of_replacements() {
        assert_edit(
            CODE,
            |program, code| {
                let seven = program.u32(7);
                program.replace(code[1], code[0]);
                program.replace(code[0], seven);
                assert_eq!(program.operand(code[2], 1), seven);
                assert_eq!(program.operands(code[2]), [code[0], code[1]]);
                program.resolve_aliases();
                assert_eq!(program.operands(code[2]), [seven; 2]);
            },
            "%c: i32 = OpIAdd 7, 7 \n return",
        );
    }

    #[test]
    fn a_block_is_split_without_touching_the_phis_after_it() {
        assert_edit(
            "^entry:
               jump ^exit
             ^exit:
               %x: i32 = phi [1, ^entry]
               return",
            |program, code| {
                let (label, mut b) = (program.new_label(), program.before(code[0]));
                b.jump(label);
                b.place(label);
            },
            "^entry:
               jump ^rest
             ^rest:
               jump ^exit
             ^exit:
               %x: i32 = phi [1, ^rest]
               return",
        );
    }

    #[test]
    fn a_worklist_skips_what_is_gone_and_reaches_what_is_added() {
        assert_edit(
            "variable v0 Local i32[2] \n store v0[0], 1 \n store v0[1], 2 \n return",
            |program, code| {
                let mut position = Family::Memory.start();
                assert_eq!(position.next(program), Some(code[0]));
                program.remove(code[1]);
                let pointer = program.operand(code[0], 0);
                let added = program.at_entry().push(Op::Load, Type::I32, &[pointer]);
                assert_eq!([position.next(program), position.next(program)], [Some(added), None]);
            },
            "%x: i32 = load v0[0] \n store v0[0], 1 \n return",
        );
    }
}
