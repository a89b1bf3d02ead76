//! Carries the shader's hints from its branches to SPIR-V's merge instructions.

use rspirv::spirv::{LoopControl, SelectionControl};

use super::layout::Layout;
use super::{Condition, Exit, Merge, PlannedBlock};
use crate::analysis::Cfg;
use crate::ir::{Flags, Program};

pub(crate) fn drop_hints(program: &mut Program, cfg: &Cfg) {
    let hints = Flags::FLATTEN | Flags::DONT_FLATTEN | Flags::UNROLL | Flags::DONT_UNROLL;
    for block in cfg.blocks.values() {
        let flags = &mut program.values[block.terminator].flags;
        *flags = flags.without(hints);
    }
}

/// The control mask of a block's merge instruction. A loop's hint is on its latch.
pub(super) fn control(program: &Program, cfg: &Cfg, layout: &Layout, block: PlannedBlock) -> u32 {
    let has = |rank, hint| program.has_flags(cfg.blocks[rank].terminator, hint);
    match (block.merge, block.exit) {
        (Merge::Loop { .. }, Exit::Jump(body)) => {
            let latches =
                layout.blocks[body].code.map_or(&[][..], |it| cfg.backward_predecessors(it));
            let any = |hint| latches.iter().any(|&latch| has(latch, hint));
            match (any(Flags::DONT_UNROLL), any(Flags::UNROLL)) {
                (true, _) => LoopControl::DONT_UNROLL.bits(),
                (_, true) => LoopControl::UNROLL.bits(),
                _ => 0,
            }
        }
        (Merge::Selection(_), Exit::If { condition: Condition::Branch(rank), .. }) => {
            match (has(rank, Flags::DONT_FLATTEN), has(rank, Flags::FLATTEN)) {
                (true, _) => SelectionControl::DONT_FLATTEN.bits(),
                (_, true) => SelectionControl::FLATTEN.bits(),
                _ => 0,
            }
        }
        _ => 0,
    }
}
