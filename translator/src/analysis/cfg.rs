//! The reachable blocks in reverse postorder, with their predecessors and dominators.

use super::{DominatorTree, semidominators};
use crate::arena::{Lists, Map, keys};
use crate::hint::{Push, cold_path, rarely};
use crate::ir::{BlockId, Op, Program, Value};

keys! {
    /// A block's place in reverse postorder. An edge to a rank that is not higher closes a cycle.
    Rank(u32);
}

const UNREACHABLE: Rank = Rank(u32::MAX);

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Block {
    pub label: Value,
    pub terminator: Value,
}

impl Block {
    /// The instructions between its label and its terminator.
    #[inline]
    pub fn code(self, program: &Program) -> impl Iterator<Item = Value> {
        program.between(self.label, self.terminator)
    }
}

/// It holds until a label or a terminator is added or changed.
pub(crate) struct Cfg {
    pub blocks: Map<Rank, Block>,
    ranks: Map<BlockId, Rank>,
    label_count: usize,
    pub unreachable: Vec<Block>,
    /// From each block in turn, to each of its targets.
    edges: Vec<(Rank, Rank)>,
    /// In ascending order, each once however many cases of a switch it stands for.
    pub predecessors: Lists<Rank, Rank>,
    pub dominators: DominatorTree<Rank>,
    is_reducible: bool,
}

impl Cfg {
    pub fn new(program: &Program) -> Self {
        Self::of(program, find_blocks(program))
    }

    /// A shorter way for a program whose terminators were made in their order.
    pub fn of_appended(program: &Program) -> Self {
        let placed =
            program.labels.values().iter().skip(1).map(|&label| (program.previous(label), label));
        let mut ends = Vec::from_iter(placed);
        ends.retain(|&(end, _)| end != Value::NONE);
        ends.sort_unstable();
        let (mut all, mut label) =
            (Map::filled(program.labels.len(), Block::default()), Program::ENTRY);
        for (terminator, next) in
            ends.into_iter().chain([(program.previous(Value::NONE), Value::NONE)])
        {
            all[block_id(program, label)] = Block { label, terminator };
            label = next;
        }
        debug_assert_eq!(all.values(), find_blocks(program).values());
        Self::of(program, all)
    }

    fn of(program: &Program, all: Map<BlockId, Block>) -> Self {
        let mut ranks = Map::filled(all.len(), UNREACHABLE);
        let blocks = reverse_postorder(program, &all, &mut ranks);
        let is_lost = |&id: &BlockId| ranks[id] == UNREACHABLE && all[id].label != Value::NONE;
        let unreachable = all.keys().filter(is_lost).map(|id| all[id]).collect();

        let (count, mut has_cycles) = (blocks.len(), false);
        let mut edges = Vec::with_capacity(2 * (count - 1));
        for from in blocks.keys() {
            for target in program.targets(blocks[from].terminator) {
                let to = ranks[block_id(program, target)];
                has_cycles |= to <= from;
                edges.push_in_room((from, to));
            }
        }
        let predecessors = Lists::sources(count, &edges);
        let mut dominators = DominatorTree::new(count, |rank| &predecessors[rank]);
        let is_forward_or_back =
            |&(from, to): &(Rank, Rank)| to > from || dominators.dominates(to, from);
        let is_reducible = !has_cycles || edges.iter().all(is_forward_or_back);
        if !is_reducible {
            let found = semidominators::find(count, &Lists::group(count, &edges), &predecessors);
            dominators = DominatorTree::new(count, |rank| &found[rank]);
        }
        let label_count = label_count(program);
        Self {
            blocks,
            ranks,
            label_count,
            unreachable,
            edges,
            predecessors,
            dominators,
            is_reducible,
        }
    }

    /// Makes it anew if a branch has changed.
    pub fn refresh(&mut self, program: &Program) -> &mut Self {
        if !self.is_current(program) {
            *self = Self::new(program);
        }
        self
    }

    /// This takes no walk of the code.
    pub fn is_current(&self, program: &Program) -> bool {
        let mut edges = self.edges.iter();
        let mut is_same = |from: Rank| {
            let Block { label, terminator } = self.blocks[from];
            matches!(program.op(label), Op::Label(_))
                && program.op(terminator).is_terminator()
                && self.successors(program, from).all(|to| edges.next() == Some(&(from, to)))
        };
        self.label_count == label_count(program)
            && self.blocks.keys().all(&mut is_same)
            && edges.next().is_none()
    }

    /// The label must be that of a reachable block.
    #[inline]
    pub fn rank(&self, program: &Program, label: Value) -> Rank {
        self.ranks[block_id(program, label)]
    }

    pub fn successors<'a>(
        &'a self,
        program: &'a Program,
        rank: Rank,
    ) -> impl Iterator<Item = Rank> + 'a {
        program.targets(self.blocks[rank].terminator).map(|label| self.rank(program, label))
    }

    /// Whether each cycle has one entry.
    pub fn is_reducible(&self) -> bool {
        self.is_reducible
    }

    /// Whether a cycle comes back to this block, and can be entered past it.
    pub fn is_false_header(&self, rank: Rank) -> bool {
        let is_outside = |&source: &Rank| !self.dominators.dominates(rank, source);
        rarely(!self.is_reducible) && self.backward_predecessors(rank).iter().any(is_outside)
    }

    #[inline]
    pub fn forward_predecessors(&self, rank: Rank) -> &[Rank] {
        self.split_predecessors(rank).0
    }

    #[inline]
    pub fn backward_predecessors(&self, rank: Rank) -> &[Rank] {
        self.split_predecessors(rank).1
    }

    #[inline(always)]
    fn split_predecessors(&self, rank: Rank) -> (&[Rank], &[Rank]) {
        let all = &self.predecessors[rank];
        match rarely(all.last().is_some_and(|&last| last >= rank)) {
            true => all.split_at(all.partition_point(|&predecessor| predecessor < rank)),
            false => (all, &[]),
        }
    }
}

/// A function's label is no part of the graph.
fn label_count(program: &Program) -> usize {
    program.labels.len() - program.functions.len()
}

#[inline(always)]
fn block_id(program: &Program, label: Value) -> BlockId {
    let Op::Label(id) = program.op(label) else {
        cold_path();
        return BlockId(0);
    };
    id
}

/// A label that is not placed has an empty entry.
///
/// Each step of a walk waits for the one before, so this walks from both ends at once.
fn find_blocks(program: &Program) -> Map<BlockId, Block> {
    let mut blocks = Map::filled(program.labels.len(), Block::default());
    // The front is in the block `open`, and the back in the one that `terminator` ends.
    let (mut open, mut terminator) = (BlockId(0), program.previous(Value::NONE));
    let (mut front, mut back) = (Program::ENTRY, terminator);
    blocks[open].label = front;
    while front != back && program.labels.len() > 1 {
        let (behind, previous) = (program.op(back), program.previous(back));
        if let Op::Label(id) = behind {
            cold_path();
            blocks[id] = Block { label: back, terminator };
            terminator = previous;
        }
        back = previous;
        if front == back {
            break;
        }
        let next = program.next(front);
        if let Op::Label(id) = program.op(next) {
            cold_path();
            (blocks[open].terminator, blocks[id].label, open) = (front, next, id);
        }
        front = next;
    }
    blocks[open].terminator = terminator;
    blocks
}

/// Also ranks each block that it reaches.
fn reverse_postorder(
    program: &Program,
    blocks: &Map<BlockId, Block>,
    ranks: &mut Map<BlockId, Rank>,
) -> Map<Rank, Block> {
    let mut postorder = Vec::with_capacity(blocks.len());
    let mut stack = Vec::with_capacity(blocks.len());
    let visit = |id: BlockId| (blocks[id], program.targets(blocks[id].terminator));
    stack.push(visit(BlockId(0)));
    while let Some((block, targets)) = stack.last_mut() {
        // The last target is visited first, so the first comes first in the result.
        match targets.next_back().map(|label| block_id(program, label)) {
            Some(target) if std::mem::take(&mut ranks[target]) != UNREACHABLE => {}
            Some(target) => stack.push_in_room(visit(target)),
            None => {
                postorder.push_in_room(*block);
                stack.pop();
            }
        }
    }
    postorder.reverse();
    for (block, rank) in postorder.iter().zip(0..) {
        ranks[block_id(program, block.label)] = Rank(rank);
    }
    postorder.into_iter().collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ir::parse;

    /// Whether the entry reaches `block` without passing `avoided`.
    fn reaches(program: &Program, cfg: &Cfg, block: Rank, avoided: Rank) -> bool {
        let (mut seen, mut pending) = (Map::filled(cfg.blocks.len(), false), vec![Rank(0)]);
        while let Some(rank) = pending.pop() {
            if rank != avoided && !std::mem::replace(&mut seen[rank], true) {
                pending.extend(cfg.successors(program, rank));
            }
        }
        seen[block]
    }

    #[test]
    fn dominators_are_exact_in_any_graph() {
        let (mut state, mut irreducible) = (1_u64, 0);
        for count in (2..14).cycle().take(400) {
            let mut target = || {
                state = state.wrapping_mul(6364136223846793005).wrapping_add(1);
                1 + (state >> 40) % (count - 1)
            };
            let block = |it| format!("^b{it}:\nbranch true, ^b{}, ^b{}\n", target(), target());
            let (program, _) = parse(&(0..count).map(block).collect::<String>());
            let cfg = Cfg::new(&program);
            irreducible += usize::from(!cfg.is_reducible());
            for above in cfg.blocks.keys() {
                for below in cfg.blocks.keys() {
                    let dominates = !reaches(&program, &cfg, below, above);
                    assert_eq!(cfg.dominators.dominates(above, below), dominates);
                }
            }
        }
        assert!(irreducible > 100);
    }

    #[test]
    fn a_refresh_sees_a_new_block_and_a_new_target() {
        let (mut program, _) = parse("^a:\nbranch true, ^b, ^c\n^b:\njump ^c\n^c:\nreturn");
        let mut cfg = Cfg::new(&program);
        let [entry, _, last] = cfg.blocks.values()[..] else { panic!() };
        program.set_operand(entry.terminator, 1, last.label);
        assert_eq!(cfg.refresh(&program).blocks.len(), 2);
        let (label, mut b) = (program.new_label(), program.before(last.terminator));
        b.jump(label);
        b.place(label);
        assert_eq!(cfg.refresh(&program).blocks.len(), 3);
    }
}
