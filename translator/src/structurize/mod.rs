//! The structurizer: turns any control-flow graph into SPIR-V's nested selections and loops.
//!
//! It is total, takes near-linear time and never copies a block. Lanes meet at a convergent block
//! exactly when they reach it with the same loop iteration counts.
//!
//! - [`irreducible`] gives each cycle a single entry.
//! - [`loops`] finds the loops, and [`ladders`] makes one that runs once of what would nest too deeply.
//! - [`nesting`] decides which construct each block goes in or after.
//! - [`layout`] plans the constructs. A branch that SPIR-V cannot express records its target in a
//!   variable, `next`, and falls through merge blocks to a test of it.
//! - [`assemble`] puts the program in that order, with its merge instructions.
//! - [`repair`] puts `next`, the phis and the [`stranded`] values back in SSA form.

mod assemble;
mod hints;
mod irreducible;
mod ladders;
mod layout;
mod loops;
mod nesting;
mod repair;
mod stranded;
#[cfg(test)]
mod tests;

pub(crate) use hints::drop_hints;

use crate::analysis::{Cfg, Rank};
use crate::arena::{Span, keys};
use crate::error::Result;
use crate::ir::{Program, Spv};

keys! {
    /// A block of the result. They are numbered in its order.
    Slot(u32);
}

#[derive(Clone, Copy, Debug)]
struct PlannedBlock {
    /// The block whose instructions run here, without its terminator.
    code: Option<Rank>,
    merge: Merge,
    exit: Exit,
}

#[derive(Clone, Copy, Debug)]
enum Merge {
    None,
    Selection(Slot),
    Loop { merge: Slot, latch: Slot },
}

#[derive(Clone, Copy, Debug)]
enum Exit {
    Jump(Slot),
    If {
        condition: Condition,
        then: Slot,
        otherwise: Slot,
    },
    /// The span is of the layout's cases, and runs beside the targets of the block.
    Switch {
        block: Rank,
        cases: Span,
    },
    /// The terminator of this block, which ends the shader.
    End(Rank),
    Return,
    Unreachable,
}

/// The number that `next` takes.
#[derive(Clone, Copy, Debug)]
enum Next {
    Always(u32),
    /// One for each side of the block's branch, which then needs no selection.
    ByBranch(Rank, [u32; 2]),
}

#[derive(Clone, Copy, Debug)]
enum Condition {
    /// The operand of the block's terminator.
    Branch(Rank),
    /// Compares `next` with a number.
    Next { comparison: Spv, number: u32 },
}

/// Every block must be reachable. Afterwards a merge block may not be.
pub(crate) fn run(program: &mut Program, cfg: &mut Cfg) -> Result<()> {
    if cfg.blocks.len() == 1 {
        return Ok(());
    }
    let has_dispatchers = irreducible::make_reducible(program, cfg)?;
    let mut loops = loops::Loops::find(cfg)?;
    ladders::add_regions(program, cfg, &mut loops);
    let nesting = nesting::Nesting::decide(program, cfg, loops);
    let layout = layout::lay_out(program, cfg, nesting);
    let graph = assemble::assemble(program, cfg, &layout)?;
    repair::repair(program, cfg, &layout, &graph, has_dispatchers)
}

impl Exit {
    /// Calls `visit` with each target, perhaps more than once.
    fn for_each_target(self, cases: &[Slot], mut visit: impl FnMut(Slot)) {
        match self {
            Self::Jump(target) => visit(target),
            Self::If { then, otherwise, .. } => [then, otherwise].into_iter().for_each(visit),
            Self::Switch { cases: span, .. } => span.of(cases).iter().copied().for_each(visit),
            Self::End(_) | Self::Return | Self::Unreachable => {}
        }
    }
}
