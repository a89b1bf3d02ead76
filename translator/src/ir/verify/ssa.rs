//! Definitions dominate their uses, and phis match the edges.

use super::layout::Place;
use super::{Checked, Progress, require};
use crate::analysis::{Block, Cfg, Subtree};
use crate::arena::{Lists, Map};
use crate::ir::{BlockId, Op, Program, Spv, Value};

struct Uses<'a> {
    program: &'a Program,
    places: &'a Map<Value, Place>,
    /// `None` for a block that is unreachable, or a function's.
    subtrees: Map<BlockId, Option<Subtree>>,
    progress: Progress,
}

pub(super) fn check(program: &Program, places: &Map<Value, Place>, progress: Progress) -> Checked {
    let cfg = Cfg::new(program);
    if let Some(block) = cfg.unreachable.first() {
        require!(progress.is_structured, block.label, "a block is unreachable");
    }
    let subtrees = Map::filled(program.labels.len(), None);
    let mut uses = Uses { program, places, subtrees, progress };
    for (block, subtree) in cfg.blocks.values().iter().zip(cfg.dominators.subtrees().values()) {
        let id = uses.block_id(block.label);
        uses.subtrees[id] = Some(*subtree);
    }

    for function in program.functions.values() {
        let code = program.between(function.label, function.label);
        code.into_iter().try_for_each(|value| uses.check_operands(value))?;
        let end = Place { label: function.label, position: u32::MAX };
        uses.check_use(function.label, program.resolve(function.result), end)?;
    }
    let mut code = program.instructions().filter(|&value| program.op(value) != Op::Phi);
    code.try_for_each(|value| uses.check_operands(value))?;
    uses.check_phis(&[cfg.blocks.values(), &cfg.unreachable].concat())
}

impl Uses<'_> {
    fn block_id(&self, label: Value) -> BlockId {
        if let Op::Label(id) = self.program.op(label) { id } else { BlockId(0) }
    }

    fn check_operands(&self, user: Value) -> Checked {
        let place = self.places[user];
        for &operand in self.program.operands(user) {
            self.check_use(user, operand, place)?;
        }
        Ok(())
    }

    #[inline]
    fn check_use(&self, user: Value, stored: Value, at: Place) -> Checked {
        let (program, value) = (self.program, self.program.resolve(stored));
        require!(value == stored || program.has_aliases, user, "a replaced value was forgotten");
        let (op, definition) = (program.op(value), self.places[value]);
        if op.is_everywhere() {
            return Ok(());
        }
        require!(op != Op::Removed, user, "a removed value is used");
        require!(definition.label != Value::NONE, user, "a value that is in no block is used");
        if definition.label == value {
            return Ok(());
        }
        let is_earlier = definition.position < at.position;
        if definition.label == at.label {
            require!(is_earlier, user, "a value is used before its definition");
            return Ok(());
        }
        let dominates = match [definition, at].map(|it| self.subtrees[self.block_id(it.label)]) {
            [Some(definition), Some(at)] => definition.holds(at),
            [_, None] => program.functions.values().iter().all(|it| it.label != at.label),
            [None, Some(_)] => false,
        };
        require!(dominates, user, "a definition does not dominate its use");
        require!(
            is_earlier || !self.progress.is_structured,
            user,
            "a block precedes one that dominates it"
        );
        require!(op != Op::Spirv(Spv::SampledImage), user, "a sampled image leaves its block");
        Ok(())
    }

    /// An edge from an unreachable block counts too.
    fn check_phis(&self, blocks: &[Block]) -> Checked {
        let program = self.program;
        let (mut edges, mut latest) = (Vec::new(), Map::filled(self.subtrees.len(), Value::NONE));
        for &Block { terminator, .. } in blocks {
            for target in program.targets(terminator).map(|label| self.block_id(label)) {
                if std::mem::replace(&mut latest[target], terminator) != terminator {
                    edges.push((target, terminator));
                }
            }
        }
        let sources = Lists::group(latest.len(), &edges);
        // For each terminator, the phi that still lacks its value.
        let mut awaited = Map::filled(program.values.len(), Value::NONE);
        for block in blocks {
            let sources = &sources[self.block_id(block.label)];
            for phi in program.phis(block.label) {
                let rule = "a phi does not have one value for each predecessor";
                require!(program.operands(phi).len() == 2 * sources.len(), phi, "{rule}");
                sources.iter().for_each(|&source| awaited[source] = phi);
                for &[value, edge] in program.incoming(phi) {
                    let edge = program.resolve(edge);
                    require!(std::mem::take(&mut awaited[edge]) == phi, phi, "{rule}");
                    self.check_use(phi, value, self.places[edge])?;
                }
            }
        }
        Ok(())
    }
}
