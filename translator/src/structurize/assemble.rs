//! Puts the blocks in the order of their layout, and gives each its merge instruction and terminator.

use super::layout::Layout;
use super::{Condition, Exit, Merge, Next, PlannedBlock, Slot};
use crate::analysis::{Block, Cfg, DominatorTree, Rank};
use crate::arena::{Lists, Map};
use crate::error::Result;
use crate::hint::Push;
use crate::ir::{Builder, Op, Program, Spv, Type, Value};
use crate::limits;

/// The control flow of the result. Its phis still name the old terminators.
pub(super) struct Graph {
    pub blocks: Map<Slot, Block>,
    pub predecessors: Lists<Slot, Slot>,
    pub dominators: DominatorTree<Slot>,
    /// The comparisons of `next`, whose first operand is yet to be found.
    pub tests: Vec<(Slot, Value)>,
    /// The value of each [`Next::ByBranch`].
    pub choices: Vec<Value>,
}

pub(super) fn assemble(program: &mut Program, cfg: &Cfg, layout: &Layout) -> Result<Graph> {
    let predecessors = find_predecessors(layout)?;
    let dominators = DominatorTree::new(layout.blocks.len(), |slot| &predecessors[slot]);
    let label = |planned: &PlannedBlock| Block {
        label: planned.code.map_or_else(|| program.new_label(), |rank| cfg.blocks[rank].label),
        terminator: Value::NONE,
    };
    let blocks = layout.blocks.values().iter().map(label).collect();
    let mut graph =
        Graph { blocks, predecessors, dominators, tests: Vec::new(), choices: Vec::new() };

    // Growing by doubling would copy a large program several times.
    program.values.reserve(4 * layout.blocks.len());
    program.operands.reserve(8 * layout.blocks.len());
    // A terminator's link to the instruction before it outlasts the old order.
    program.start_ring(Value::NONE);
    let mut writes = layout.next_writes.iter().peekable();
    for slot in layout.blocks.keys() {
        let (planned, label) = (layout.blocks[slot], graph.blocks[slot].label);
        let last = planned.code.map_or(label, |rank| program.previous(cfg.blocks[rank].terminator));
        program.insert_run(label, last, Value::NONE);
        while let Some(&(_, next)) = writes.next_if(|&&(at, _)| at == slot) {
            if let Next::ByBranch(block, numbers) = next {
                let [if_true, if_false] = numbers.map(|number| program.u32(number));
                let condition = program.operands(cfg.blocks[block].terminator)[0];
                graph.choices.push(program.at_end().select(condition, if_true, if_false));
            }
        }
        graph.blocks[slot].terminator = graph.close(&mut program.at_end(), cfg, layout, slot);
    }
    Ok(graph)
}

impl Graph {
    /// Nothing may stand between a merge instruction and its branch, so operands come first.
    fn close(&mut self, b: &mut Builder, cfg: &Cfg, layout: &Layout, slot: Slot) -> Value {
        let PlannedBlock { merge, exit, .. } = layout.blocks[slot];
        let (label, old) =
            (|slot: Slot| self.blocks[slot].label, |rank: Rank| cfg.blocks[rank].terminator);
        let condition = match exit {
            Exit::If { condition: Condition::Branch(block), .. } => b.operands(old(block))[0],
            Exit::If { condition: Condition::Next { comparison, number }, .. } => {
                let number = b.u32(number);
                let test = b.compare(comparison, number, number);
                self.tests.push((slot, test));
                test
            }
            _ => Value::NONE,
        };
        let control = super::hints::control(b, cfg, layout, layout.blocks[slot]);
        let control = b.literal(control);
        match merge {
            Merge::None => {}
            Merge::Selection(merge) => b.statement(Spv::SelectionMerge, &[label(merge), control]),
            Merge::Loop { merge, latch } => {
                b.statement(Spv::LoopMerge, &[label(merge), label(latch), control])
            }
        }
        match exit {
            Exit::Jump(target) => b.jump(label(target)),
            Exit::If { then, otherwise, .. } => b.branch(condition, label(then), label(otherwise)),
            Exit::Switch { block, cases } => {
                let mut operands = b.operands(old(block)).to_vec();
                let targets = operands[1..].iter_mut().step_by(2);
                targets
                    .zip(cases.of(&layout.cases))
                    .for_each(|(target, &case)| *target = label(case));
                b.push(Op::Switch, Type::VOID, &operands)
            }
            Exit::End(block) => b.place(old(block)),
            Exit::Return => b.push(Op::Return, Type::VOID, &[]),
            Exit::Unreachable => b.push(Op::Unreachable, Type::VOID, &[]),
        }
    }
}

fn find_predecessors(Layout { blocks, cases, .. }: &Layout) -> Result<Lists<Slot, Slot>> {
    let mut edges = Vec::with_capacity(2 * blocks.len());
    for from in blocks.keys() {
        blocks[from].exit.for_each_target(cases, |to| edges.push_in_room((from, to)));
    }
    let predecessors = Lists::sources(blocks.len(), &edges);
    blocks.keys().try_for_each(|slot| limits::JOIN_EDGES.check(predecessors[slot].len()))?;
    Ok(predecessors)
}
