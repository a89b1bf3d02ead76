//! The reachable blocks in reverse postorder, with their predecessors and dominators.

use super::DominatorTree;
use crate::arena::{Lists, Map, keys};
use crate::ir::{BlockId, Op, Program, Value};

keys! {
    /// A block's place in reverse postorder. An edge to a rank that is not higher closes a cycle.
    Rank(u32);
}

const UNREACHABLE: Rank = Rank(u32::MAX);

#[derive(Clone, Copy, Debug, Default)]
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
    pub unreachable: Vec<Block>,
    /// In ascending order, each once however many cases of a switch it stands for.
    pub predecessors: Lists<Rank, Rank>,
    /// In a graph that is not [reducible](Self::is_reducible), it claims too much.
    pub dominators: DominatorTree<Rank>,
}

impl Cfg {
    pub fn new(program: &Program) -> Self {
        let all = find_blocks(program);
        let blocks = reverse_postorder(program, &all);
        let mut ranks = Map::filled(all.len(), UNREACHABLE);
        blocks.keys().for_each(|rank| ranks[block_id(program, blocks[rank].label)] = rank);
        let is_lost = |&id: &BlockId| ranks[id] == UNREACHABLE && all[id].label != Value::NONE;
        let unreachable = all.keys().filter(is_lost).map(|id| all[id]).collect();

        let mut edges = Vec::with_capacity(2 * (blocks.len() - 1));
        let mut latest_source = Map::filled(blocks.len(), UNREACHABLE);
        for from in blocks.keys() {
            for target in program.targets(blocks[from].terminator) {
                let to = ranks[block_id(program, target)];
                if std::mem::replace(&mut latest_source[to], from) != from {
                    edges.push((to, from));
                }
            }
        }
        let predecessors = Lists::group(blocks.len(), &edges);
        let dominators = DominatorTree::new(blocks.len(), |rank| &predecessors[rank]);
        Self { blocks, ranks, unreachable, predecessors, dominators }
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
        !self.blocks.keys().any(|rank| self.is_false_header(rank))
    }

    /// Whether a cycle comes back to this block, and can be entered past it.
    pub fn is_false_header(&self, rank: Rank) -> bool {
        let sources = &self.predecessors[rank];
        sources.iter().any(|&source| source > rank && !self.dominators.dominates(rank, source))
    }

    pub fn forward_predecessors(&self, rank: Rank) -> &[Rank] {
        let all = &self.predecessors[rank];
        &all[..all.partition_point(|&predecessor| predecessor < rank)]
    }

    pub fn backward_predecessors(&self, rank: Rank) -> &[Rank] {
        &self.predecessors[rank][self.forward_predecessors(rank).len()..]
    }
}

#[inline]
fn block_id(program: &Program, label: Value) -> BlockId {
    match program.op(label) {
        Op::Label(id) => id,
        _ => BlockId(0),
    }
}

/// A label that is not placed has an empty entry.
fn find_blocks(program: &Program) -> Map<BlockId, Block> {
    let mut blocks = Map::filled(program.block_count as usize, Block::default());
    let mut terminator = program.previous(Value::NONE);
    let mut at = if program.block_count == 1 { Program::ENTRY } else { terminator };
    while at != Value::NONE {
        let previous = program.previous(at);
        if let Op::Label(id) = program.op(at) {
            blocks[id] = Block { label: at, terminator };
            terminator = previous;
        }
        at = previous;
    }
    blocks
}

fn reverse_postorder(program: &Program, blocks: &Map<BlockId, Block>) -> Map<Rank, Block> {
    let mut postorder = Vec::with_capacity(blocks.len());
    let mut seen = Map::filled(blocks.len(), false);
    let mut stack = Vec::with_capacity(blocks.len());
    let visit = |id: BlockId| (blocks[id], program.targets(blocks[id].terminator));
    stack.push(visit(BlockId(0)));
    while let Some((block, targets)) = stack.last_mut() {
        // The last target is visited first, so the first comes first in the result.
        match targets.next_back().map(|label| block_id(program, label)) {
            Some(target) if std::mem::replace(&mut seen[target], true) => {}
            Some(target) => stack.push(visit(target)),
            None => {
                postorder.push(*block);
                stack.pop();
            }
        }
    }
    postorder.reverse();
    postorder.into_iter().collect()
}
