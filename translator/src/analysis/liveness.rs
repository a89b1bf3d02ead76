//! Which instructions matter. Nothing is emitted, declared or required for the others.

use super::Cfg;
use crate::arena::Map;
use crate::ir::{Op, Program, Value};

pub(crate) type Liveness = Map<Value, bool>;

pub(crate) fn find_live_values(program: &Program, cfg: &Cfg) -> Liveness {
    let mut live = Map::filled(program.instructions.len(), false);
    let mut behind = Vec::new();
    // Going backwards, uses come before definitions, except around loops.
    for &block in cfg.blocks.values().iter().rev() {
        for value in program.blocks[block].values().rev() {
            let op = program.op(value);
            if !live[value] && !has_effects(op) {
                continue;
            }
            live[value] = true;
            match op {
                Op::Phi(_) => behind.push(value),
                _ => program.arguments(value).iter().for_each(|&argument| live[argument] = true),
            }
            while let Some(user) = behind.pop() {
                let arguments = program.arguments(user).iter();
                behind.extend(
                    arguments.filter(|&&argument| !std::mem::replace(&mut live[argument], true)),
                );
            }
        }
    }
    live
}

#[inline]
fn has_effects(op: Op) -> bool {
    match op {
        Op::Dx(op) => op.has_effects(),
        Op::Store | Op::Atomic(_) | Op::Stage(_) | Op::Branch | Op::Switch => true,
        _ => false,
    }
}
