//! SPIR-V cannot copy a hit object, so each lives in the one place of the call that made it. That is
//! right only while no value outlives the next run of its call.

use super::{Cfg, Liveness};
use crate::error::{Result, unsupported};
use crate::ir::{Op, Program, Type};

pub(super) fn check_lifetimes(program: &Program, cfg: &Cfg, live: &Liveness) -> Result<()> {
    for rank in cfg.blocks.keys() {
        let is_header = cfg.predecessors[rank].iter().any(|source| source.0 >= rank.0);
        // Any real pointer has its variable by now.
        let objects = (program.blocks[cfg.blocks[rank]].values())
            .filter(|&value| live[value] && program.ty(value) == Type::POINTER);
        for object in objects {
            match program.op(object) {
                Op::Load => return Err(unsupported!("a HitObject in an array or other memory")),
                Op::Phi(_) if is_header => {
                    return Err(unsupported!(
                        "a HitObject that is kept from one round of a loop to the next"
                    ));
                }
                _ => {}
            }
        }
    }
    Ok(())
}
