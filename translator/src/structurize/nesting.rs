//! Decides where each block goes.
//!
//! A region is a DAG once its inner loops are collapsed. A block with one predecessor goes inside
//! that branch's arm; joins and loop exits follow their immediate dominator's construct.

use super::loops::{Loops, Region};
use crate::analysis::{Cfg, Rank};
use crate::arena::{Key, Lists, Map};
use crate::ir::{Op, Program};

/// A longer exit block is better run once after its loop than once for each lane that leaves.
const MAX_INSTRUCTIONS_PULLED_IN: usize = 40;

/// What blocks can follow: a block with its branch, or a whole loop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Construct {
    Block(Rank),
    Loop(Rank),
}

impl Key for Construct {
    fn new(index: usize) -> Self {
        [Self::Block, Self::Loop][index % 2](Rank::new(index / 2))
    }

    fn index(self) -> usize {
        match self {
            Self::Block(rank) => 2 * rank.index(),
            Self::Loop(header) => 2 * header.index() + 1,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Place {
    /// In the arm of its only predecessor.
    Arm,
    /// After its parent construct.
    Follower,
    /// Nowhere: it does nothing but return, and so can each branch to it.
    Return,
}

pub(super) struct Nesting {
    pub loops: Loops,
    pub places: Map<Rank, Place>,
    /// The blocks of the same region that a construct immediately dominates, in topological order.
    pub children: Lists<Construct, Rank>,
}

impl Nesting {
    pub fn decide(program: &Program, cfg: &Cfg, mut loops: Loops) -> Self {
        let only_returns =
            |rank: Rank| program.op(program.next(cfg.blocks[rank].label)) == Op::Return;
        let mut places: Map<Rank, Place> = cfg
            .blocks
            .keys()
            .map(|rank| if only_returns(rank) { Place::Return } else { Place::Follower })
            .collect();

        if loops.regions.len() > 1 {
            let mut is_leaf = Map::filled(cfg.blocks.len(), true);
            for rank in cfg.blocks.keys().skip(1) {
                is_leaf[cfg.dominators.parent(rank)] &= places[rank] == Place::Return;
            }
            pull_in_exits(program, cfg, &mut loops, &places, |rank| {
                let is_short =
                    || cfg.blocks[rank].code(program).nth(MAX_INSTRUCTIONS_PULLED_IN).is_none();
                is_leaf[rank] && is_short() && !is_convergent(program, cfg, rank)
            });
        }

        let mut children = Vec::with_capacity(cfg.blocks.len());
        for rank in cfg.blocks.keys().skip(1) {
            if places[rank] == Place::Return {
                continue;
            }
            let parent = construct_in(&loops, loops.around(rank), cfg.dominators.parent(rank));
            if matches!(parent, Construct::Block(_)) && cfg.forward_predecessors(rank).len() == 1 {
                places[rank] = Place::Arm;
            }
            children.push((parent, rank));
        }
        let mut converges_below = None;
        for rank in
            cfg.blocks.keys().filter(|&it| program.op(cfg.blocks[it].terminator) == Op::Switch)
        {
            let converges_below =
                converges_below.get_or_insert_with(|| find_convergent_subtrees(program, cfg));
            for case in cases_of_several_values(program, cfg, rank) {
                // Drivers split a wave by selector value, and join it only at the merge block.
                if converges_below[case] && places[case] == Place::Arm {
                    places[case] = Place::Follower;
                }
            }
        }
        Self { loops, places, children: Lists::group(2 * cfg.blocks.len(), &children) }
    }

    /// The construct that a block stands for in the region around it.
    pub fn construct(&self, block: Rank) -> Construct {
        if self.loops.headed_by(block).is_some() {
            Construct::Loop(block)
        } else {
            Construct::Block(block)
        }
    }
}

fn is_convergent(program: &Program, cfg: &Cfg, rank: Rank) -> bool {
    let block = cfg.blocks[rank];
    block.code(program).chain([block.terminator]).any(|value| program.op(value).is_convergent())
}

/// Whether each block is convergent, or dominates one that is.
fn find_convergent_subtrees(program: &Program, cfg: &Cfg) -> Map<Rank, bool> {
    let mut found: Map<Rank, bool> =
        cfg.blocks.keys().map(|it| is_convergent(program, cfg, it)).collect();
    cfg.blocks.keys().skip(1).rev().for_each(|it| found[cfg.dominators.parent(it)] |= found[it]);
    found
}

/// The construct of `region` that holds `block`.
fn construct_in(loops: &Loops, region: Region, block: Rank) -> Construct {
    let (mut inner, mut construct) = (loops.innermost[block], Construct::Block(block));
    while loops.regions[inner].depth > loops.regions[region].depth {
        (inner, construct) =
            (loops.regions[inner].parent, Construct::Loop(loops.regions[inner].header));
    }
    construct
}

/// Makes `if (c) { …; break; }` part of its loop, which then has fewer exits to tell apart.
fn pull_in_exits(
    program: &Program,
    cfg: &Cfg,
    loops: &mut Loops,
    places: &Map<Rank, Place>,
    can_move: impl Fn(Rank) -> bool,
) {
    let mut exits = Vec::new();
    let mut first_target = Map::filled(loops.regions.len(), None);
    let mut has_several = Map::filled(loops.regions.len(), false);
    for from in cfg.blocks.keys() {
        let region = loops.innermost[from];
        for to in cfg.successors(program, from) {
            if loops.destination(from, to) != region && places[to] != Place::Return {
                has_several[region] |= *first_target[region].get_or_insert(to) != to;
                exits.push((region, to));
            }
        }
    }
    for (region, to) in exits {
        let is_plain =
            cfg.predecessors[to].len() == 1 && cfg.successors(program, to).nth(1).is_none();
        if has_several[region] && is_plain && can_move(to) {
            loops.innermost[to] = region;
        }
    }
}

/// The default, and each target that has more than one case.
fn cases_of_several_values(program: &Program, cfg: &Cfg, switch: Rank) -> Vec<Rank> {
    let mut targets: Vec<Rank> = cfg.successors(program, switch).collect();
    targets.push(targets[0]);
    targets.sort_unstable();
    targets.windows(2).filter(|pair| pair[0] == pair[1]).map(|pair| pair[0]).collect()
}
