//! An unrolled loop with a `break` is a *ladder*: each step either leaves for the same block, or goes
//! on to the next. As selections it would nest once for each step, with phis at every level, and
//! validators and drivers take quadratic time on that. So it goes into a loop that runs once, which
//! each step breaks out of.

use super::loops::{FUNCTION, Loop, Loops, Region};
use crate::analysis::{Cfg, Rank};
use crate::arena::Map;
use crate::ir::{Op, Program};
use crate::limits;

/// A shorter one is left as selections, which drivers flatten more readily.
const MIN_STEPS: usize = 32;
/// With these, the deepest loops and selections still stay under SPIR-V's limit.
const MAX_NESTED: u32 = 8;

/// Adds a region for each ladder: the blocks of one loop that its second step dominates.
pub(super) fn add_regions(program: &Program, cfg: &Cfg, loops: &mut Loops) {
    // All steps will branch to one merge block.
    if !(MIN_STEPS..limits::JOIN_EDGES.max / 2).contains(&cfg.blocks.len()) {
        return;
    }
    let mut heads =
        Vec::from_iter(cfg.blocks.keys().filter_map(|it| head(program, cfg, loops, it)));
    if heads.is_empty() {
        return;
    }
    heads.sort_unstable();
    // For each region, the true loop that it is or lies in, and how many ladders it is in.
    let mut owners: Map<Region, (Region, u32)> = loops.regions.keys().map(|it| (it, 0)).collect();
    for block in cfg.blocks.keys().skip(1) {
        let (own_loop, owner) = (loops.headed_by(block), loops.around(block));
        let mut region = loops.innermost[cfg.dominators.parent(block)];
        while owners[region].0 != owner && region != FUNCTION {
            region = loops.regions[region].parent;
        }
        let ladders = owners[region].1;
        let inner = Loop { header: block, parent: region, depth: loops.regions[region].depth + 1 };
        if let Some(own) = own_loop {
            (loops.regions[own], owners[own].1) = (inner, ladders);
        } else if ladders < MAX_NESTED && heads.binary_search(&block).is_ok() {
            loops.innermost[block] = loops.regions.push(inner);
            owners.push((owner, ladders + 1));
        } else {
            loops.innermost[block] = region;
        }
    }
}

/// Where the region begins, if a ladder leaves for this block.
fn head(program: &Program, cfg: &Cfg, loops: &Loops, exit: Rank) -> Option<Rank> {
    if cfg.predecessors[exit].len() < MIN_STEPS {
        return None;
    }
    let sources = Some(cfg.forward_predecessors(exit)).filter(|it| it.len() >= MIN_STEPS)?;
    let first_op = |rank: Rank| program.op(program.next(cfg.blocks[rank].label));
    let (top, tree) = (cfg.dominators.parent(exit), &cfg.dominators);
    let middle = sources[sources.len() / 2];
    // The cases of a switch meet too, but lie side by side. A return needs no merge block.
    if tree.depth(middle) < tree.depth(top) + MIN_STEPS as u32 / 4 || first_op(exit) == Op::Return {
        return None;
    }
    let mut steps = (1..MIN_STEPS as u32 / 4)
        .map(|down| tree.climb(middle, |above| tree.depth(above) >= tree.depth(top) + down));
    steps.find(|&step| {
        loops.innermost[step] == loops.around(exit)
            && loops.headed_by(step).is_none()
            && first_op(step) != Op::Phi
    })
}
