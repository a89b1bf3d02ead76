//! The loop forest of a reducible graph (Tarjan, "Testing flow graph reducibility", 1974).

use std::hint::select_unpredictable;

use crate::analysis::{Cfg, Rank};
use crate::arena::{Map, keys};
use crate::error::Result;
use crate::limits;

keys! {
    /// A loop's body, or the function's.
    Region(u32);
}

pub(super) const FUNCTION: Region = Region(0);

#[derive(Clone, Copy)]
pub(super) struct Loop {
    pub header: Rank,
    pub parent: Region,
    pub depth: u32,
}

pub(super) struct Loops {
    pub regions: Map<Region, Loop>,
    /// The innermost region of each block. A header is in its own loop.
    pub innermost: Map<Rank, Region>,
}

impl Loops {
    pub fn find(cfg: &Cfg) -> Result<Self> {
        let mut loops =
            Self { regions: Map::default(), innermost: Map::filled(cfg.blocks.len(), FUNCTION) };
        loops.regions.push(Loop { header: Rank(u32::MAX), parent: FUNCTION, depth: 0 });
        // Inner loops are found first, and then stand for their blocks by their header.
        let mut collapsed_into: Map<Rank, Rank> = cfg.blocks.keys().collect();
        let mut stack = Vec::new();
        for header in cfg.blocks.keys().rev() {
            stack.extend(cfg.backward_predecessors(header));
            if stack.is_empty() {
                continue;
            }
            let region = loops.regions.push(Loop { header, parent: FUNCTION, depth: 0 });
            loops.innermost[header] = region;
            while let Some(block) = stack.pop() {
                let member = representative(&mut collapsed_into, block);
                if member != header {
                    match loops.headed_by(member) {
                        Some(inner) => loops.regions[inner].parent = region,
                        None => loops.innermost[member] = region,
                    }
                    collapsed_into[member] = header;
                    stack.extend(cfg.forward_predecessors(member));
                }
            }
        }
        for region in loops.regions.keys().rev().filter(|&region| region != FUNCTION) {
            let depth = loops.regions[loops.regions[region].parent].depth + 1;
            limits::LOOP_DEPTH.check(depth as usize)?;
            loops.regions[region].depth = depth;
        }
        Ok(loops)
    }

    pub fn headed_by(&self, block: Rank) -> Option<Region> {
        Some(self.innermost[block]).filter(|&region| self.regions[region].header == block)
    }

    /// The region in which a block stands. For a header, that is the one around its loop.
    pub fn around(&self, block: Rank) -> Region {
        let region = self.innermost[block];
        let Loop { header, parent, .. } = self.regions[region];
        select_unpredictable(header == block, parent, region)
    }

    /// The region in which an edge ends.
    pub fn destination(&self, from: Rank, to: Rank) -> Region {
        if to <= from { self.innermost[to] } else { self.around(to) }
    }
}

fn representative(collapsed_into: &mut Map<Rank, Rank>, mut block: Rank) -> Rank {
    while collapsed_into[block] != block {
        collapsed_into[block] = collapsed_into[collapsed_into[block]];
        block = collapsed_into[block];
    }
    block
}
