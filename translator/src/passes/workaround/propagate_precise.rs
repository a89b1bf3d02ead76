//! Some compilers mark only the last step of a `precise` expression.

use super::{Definition, Phase};
use crate::error::Result;
use crate::ir::{Flags, Op, Program, Value};

pub(super) const WORKAROUND: Definition = Definition {
    name: "propagate-precise",
    description: "All arithmetic that a `precise` result depends on is `precise` too.",
    phase: Phase::Source,
    run: |u| run(&mut u.program),
};

fn run(program: &mut Program) -> Result<()> {
    let mut pending: Vec<Value> =
        program.instructions().filter(|&it| program.has_flags(it, Flags::PRECISE)).collect();
    while let Some(user) = pending.pop() {
        for index in 0..program.operands(user).len() {
            let operand = program.operand(user, index);
            let op = program.op(operand);
            if program.ty(operand).is_float()
                && op.is_placed()
                && op != Op::Load
                && !program.has_flags(operand, Flags::PRECISE)
            {
                program.add_flags(operand, Flags::PRECISE);
                pending.push(operand);
            }
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_mark_reaches_operands_and_nothing_else() {
        let code = "%product: f32 = OpFMul 2.0, 3.0 $
             %other: f32 = OpFMul %product, 3.0
             %root: f32 = dx.Sqrt source=%product $
             %sum: f32 = OpFAdd %root, 1.0 {precise}
             return";
        let test = super::WORKAROUND.test("workarounds");
        test.check(&code.replace('$', ""), &code.replace('$', "{precise}"));
    }
}
