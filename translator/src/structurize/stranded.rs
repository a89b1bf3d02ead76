//! Finds the uses that their definition no longer dominates.

use super::Slot;
use super::assemble::Graph;
use crate::analysis::Subtree;
use crate::arena::Map;
use crate::hint::usually;
use crate::ir::{Op, Program, Value};
use crate::reused::{Reused, reused};

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct StrandedUse {
    pub value: Value,
    pub defined_in: Slot,
    pub used_in: Slot,
    /// An index into the program's operands.
    pub position: usize,
}

struct Search<'a> {
    program: &'a mut Program,
    subtrees: Map<Slot, Subtree>,
    /// What has no place counts as defined in the first block.
    homes: Reused<Map<Value, Slot>>,
    found: Vec<StrandedUse>,
}

pub(super) fn find(program: &mut Program, graph: &Graph) -> Vec<StrandedUse> {
    let mut homes = reused!(Map<Value, Slot>, [Slot(0); program.values.len()]);
    for slot in graph.blocks.keys() {
        graph.blocks[slot].code(program).for_each(|value| homes[value] = slot);
    }
    let mut search =
        Search { program, subtrees: graph.dominators.subtrees(), homes, found: Vec::new() };
    for slot in graph.blocks.keys() {
        let mut user = graph.blocks[slot].label;
        while user != graph.blocks[slot].terminator {
            user = search.program.next(user);
            let positions = search.program.values[user].operands.range();
            if search.program.op(user) == Op::Phi {
                let edges = positions.step_by(2).zip(&graph.predecessors[slot]);
                edges.for_each(|(position, &source)| search.visit(user, position, source));
            } else {
                positions.for_each(|position| search.visit(user, position, slot));
            }
        }
    }
    search.found
}

impl Search<'_> {
    #[inline(always)]
    fn visit(&mut self, user: Value, position: usize, used_in: Slot) {
        let value = self.program.operands[position];
        let defined_in = self.homes[value];
        if usually(self.subtrees[defined_in].holds(self.subtrees[used_in])) {
        } else if self.program.can_merge(self.program.ty(value)) {
            self.found.push(StrandedUse { value, defined_in, used_in, position });
        } else {
            self.rematerialize(user, position, used_in);
        }
    }

    /// A pointer or a descriptor cannot pass through a phi, so it is made again for its user.
    #[cold]
    fn rematerialize(&mut self, user: Value, position: usize, used_in: Slot) {
        let program = &mut *self.program;
        let (original, start) =
            (program.values[program.operands[position]], program.operands.len());
        program.operands.extend_from_within(original.operands.range());
        let copy = program.create_from(original.op, original.ty, start, user);
        program.add_flags(copy, original.flags);
        program.operands[position] = copy;
        (start..program.operands.len()).for_each(|position| self.visit(copy, position, used_in));
    }
}
