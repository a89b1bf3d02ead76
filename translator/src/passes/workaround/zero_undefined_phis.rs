//! Games read a variable in the first round of a loop before they have set it.

use super::{Definition, Phase};
use crate::error::Result;
use crate::ir::{Family, Program};

pub(super) const WORKAROUND: Definition = Definition {
    name: "zero-undefined-phis",
    description: "A variable that a loop or a branch leaves unset is zero. That is Ferry's \
        default, so this changes no result.",
    phase: Phase::Source,
    run: |u| run(&mut u.program),
};

fn run(program: &mut Program) -> Result<()> {
    program.rewrite_instructions(Family::Phi, |b, phi| {
        for (position, &operand) in phi.operands.iter().enumerate() {
            if phi.ty.is_number() && b.is_undef(operand) {
                let zero = b.constant(phi.ty, 0);
                b.set_operand(phi.value, position, zero);
            }
        }
        Ok(phi.value)
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_loop_starts_from_zero() {
        let text = |first| {
            format!(
                "^entry: \n jump ^loop
                 ^loop:
                   %sum: f32 = phi [{first}, ^entry], [%next, ^loop]
                   %next: f32 = OpFAdd %sum, 1.0
                   jump ^loop"
            )
        };
        super::WORKAROUND.test("workarounds").check(&text("undef:f32"), &text("0.0"));
    }
}
