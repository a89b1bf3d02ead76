//! The branches and loops that some operations expand to. The structurizer later treats them like
//! the shader's own.

use super::{Builder, Operand};
use crate::ir::{Op, Type, Value};

#[must_use]
pub(crate) struct OpenIf {
    branch: Value,
    merge: Value,
}

#[must_use]
pub(crate) struct OpenRounds {
    header: Value,
    round: Value,
}

impl Builder<'_> {
    /// Ends the block.
    pub fn jump(&mut self, label: Value) -> Value {
        self.push(Op::Jump, Type::VOID, &[label])
    }

    pub fn branch(&mut self, condition: Value, if_true: Value, if_false: Value) -> Value {
        self.push(Op::Branch, Type::VOID, &[condition, if_true, if_false])
    }

    /// Opens `if (condition)`. It lasts until [`end_if`](Self::end_if).
    pub fn begin_if(&mut self, condition: Value) -> OpenIf {
        let (then, merge) = (self.new_label(), self.new_label());
        let branch = self.branch(condition, then, merge);
        self.place(then);
        OpenIf { branch, merge }
    }

    pub fn end_if(&mut self, open: OpenIf) {
        self.jump(open.merge);
        self.place(open.merge);
    }

    /// Gives `value` if the condition held, and else zero.
    pub fn end_if_with(&mut self, open: OpenIf, value: Value) -> Value {
        let (ty, jump) = (self.ty(value), self.jump(open.merge));
        let zero = self.constant(ty, 0);
        self.place(open.merge);
        self.push(Op::Phi, ty, &[value, jump, zero, open.branch])
    }

    /// `arm` is told which arm to build. Both give a value, or both [`Value::NONE`].
    pub fn if_else(
        &mut self,
        condition: Value,
        mut arm: impl FnMut(&mut Self, bool) -> Value,
    ) -> Value {
        let [then, otherwise, merge] = [(); 3].map(|()| self.new_label());
        self.branch(condition, then, otherwise);
        let incoming = [then, otherwise].map(|label| {
            self.place(label);
            [arm(self, label == then), self.jump(merge)]
        });
        self.place(merge);
        match incoming[0][0] {
            Value::NONE => Value::NONE,
            first => self.push(Op::Phi, self.ty(first), incoming.as_flattened()),
        }
    }

    /// Ends the shader where the condition does not hold.
    pub fn return_unless(&mut self, condition: Value) {
        let (rest, exit) = (self.new_label(), self.new_label());
        self.branch(condition, rest, exit);
        self.place(exit);
        self.push(Op::Return, Type::VOID, &[]);
        self.place(rest);
    }

    /// Opens a loop that runs at least once, and gives the number of its round, from 0.
    pub fn begin_rounds(&mut self) -> (OpenRounds, Value) {
        let (header, zero) = (self.new_label(), self.u32(0));
        let entry = self.jump(header);
        self.place(header);
        let round = self.push(Op::Phi, Type::I32, &[zero, entry, zero, entry]);
        (OpenRounds { header, round }, round)
    }

    /// Closes it after `count` rounds.
    pub fn end_rounds(&mut self, open: OpenRounds, count: impl Operand) {
        let next = self.add(open.round, 1);
        let goes_on = self.below(next, count);
        self.close_rounds(open, next, |header, after| [goes_on, header, after]);
    }

    /// Closes it at the first round in which the condition holds.
    pub fn end_rounds_when(&mut self, open: OpenRounds, is_done: Value) {
        let next = self.add(open.round, 1);
        self.close_rounds(open, next, |header, after| [is_done, after, header]);
    }

    fn close_rounds(
        &mut self,
        OpenRounds { header, round }: OpenRounds,
        next: Value,
        operands: impl FnOnce(Value, Value) -> [Value; 3],
    ) {
        let after = self.new_label();
        let latch = self.push(Op::Branch, Type::VOID, &operands(header, after));
        self.set_operand(round, 2, next);
        self.set_operand(round, 3, latch);
        self.place(after);
    }

    /// Each lane runs `body` until it gives true, and keeps the value from that round.
    pub fn repeat_until(&mut self, body: impl FnOnce(&mut Self) -> (Value, Value)) -> Value {
        let (rounds, _) = self.begin_rounds();
        let (is_done, value) = body(self);
        self.end_rounds_when(rounds, is_done);
        value
    }
}

#[cfg(test)]
mod tests {
    use crate::ir::{Spv, Type};
    use crate::passes::testing::assert_edit;

    const CODE: &str = "%condition: bool = OpUndef \n return";

    #[test]
    fn an_if_gives_zero_where_it_is_skipped() {
        assert_edit(
            CODE,
            |program, code| {
                let b = &mut program.before(code[1]);
                let open = b.begin_if(code[0]);
                let value = b.value(Spv::Undef, Type::F32, &[]);
                b.end_if_with(open, value);
            },
            "^entry:
               %condition: bool = OpUndef
               branch %condition, ^then, ^merge
             ^then:
               %value: f32 = OpUndef
               jump ^merge
             ^merge:
               %result: f32 = phi [%value, ^then], [0.0, ^entry]
               return",
        );
    }

    #[test]
    fn a_phi_names_the_last_block_of_an_arm_that_branches() {
        assert_edit(
            CODE,
            |program, code| {
                program.before(code[1]).if_else(code[0], |b, holds| {
                    if holds {
                        b.return_unless(code[0]);
                    }
                    b.u32(holds.into())
                });
            },
            "^entry:
               %condition: bool = OpUndef
               branch %condition, ^then, ^else
             ^then:
               branch %condition, ^rest, ^exit
             ^exit:
               return
             ^rest:
               jump ^merge
             ^else:
               jump ^merge
             ^merge:
               %result: i32 = phi [1, ^rest], [0, ^else]
               return",
        );
    }

    #[test]
    fn rounds_count_from_zero() {
        assert_edit(
            "return",
            |program, code| {
                let b = &mut program.before(code[0]);
                let (open, round) = b.begin_rounds();
                b.mul(round, 3);
                b.end_rounds(open, 4);
            },
            "^entry:
               jump ^loop
             ^loop:
               %round: i32 = phi [0, ^entry], [%next, ^loop]
               %body: i32 = OpIMul %round, 3
               %next: i32 = OpIAdd %round, 1
               %goes_on: bool = OpULessThan %next, 4
               branch %goes_on, ^loop, ^after
             ^after:
               return",
        );
    }
}
