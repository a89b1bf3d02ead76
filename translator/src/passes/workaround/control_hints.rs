//! Some drivers miscompile a shader, or take too long over it, when they reshape its control flow.

use super::{Definition, Phase};
use crate::error::Result;
use crate::ir::{Op, Program, Spv, Value};
use rspirv::spirv::{LoopControl, SelectionControl};

pub(super) const UNROLL: Definition = Definition {
    name: "force-unroll",
    description: "Asks the driver to unroll every loop.",
    phase: Phase::Final,
    run: |u| run(&mut u.program, Spv::LoopMerge, LoopControl::UNROLL.bits()),
};

pub(super) const LOOP: Definition = Definition {
    name: "force-loop",
    description: "Asks the driver to unroll no loop. It overrules `force-unroll`.",
    phase: Phase::Final,
    run: |u| run(&mut u.program, Spv::LoopMerge, LoopControl::DONT_UNROLL.bits()),
};

pub(super) const FLATTEN: Definition = Definition {
    name: "force-flatten",
    description: "Asks the driver to flatten every branch.",
    phase: Phase::Final,
    run: |u| run(&mut u.program, Spv::SelectionMerge, SelectionControl::FLATTEN.bits()),
};

pub(super) const BRANCH: Definition = Definition {
    name: "force-branch",
    description: "Asks the driver to flatten no branch. It overrules `force-flatten`.",
    phase: Phase::Final,
    run: |u| run(&mut u.program, Spv::SelectionMerge, SelectionControl::DONT_FLATTEN.bits()),
};

fn run(program: &mut Program, merge: Spv, control: u32) -> Result<()> {
    let merges: Vec<Value> =
        program.instructions().filter(|&it| program.op(it) == Op::Spirv(merge)).collect();
    let control = program.literal(control);
    for merge in merges {
        program.set_operand(merge, program.operands(merge).len() - 1, control);
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    /// In both masks, 1 asks for the change and 2 forbids it.
    #[test]
    fn each_name_sets_one_kind_of_hint() {
        let input = "^entry:
               %some: bool = OpUndef
               branch %some, ^loop, ^exit
             ^loop:
               branch %some, ^loop, ^exit
             ^exit:
               return";
        for (workaround, expected) in [
            (super::UNROLL, ["#1", "#0"]),
            (super::LOOP, ["#2", "#0"]),
            (super::FLATTEN, ["#0", "#1"]),
            (super::BRANCH, ["#0", "#2"]),
        ] {
            let output = workaround.test("structurize final-workarounds").output(input);
            let hint = |merge| output.lines().find(|it| it.contains(merge))?.rsplit(' ').next();
            assert_eq!(["OpLoopMerge", "OpSelectionMerge"].map(hint), expected.map(Some));
        }
    }
}
