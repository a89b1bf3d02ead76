//! Games mark a position `precise` in one pass and not in another, and need equal depths.

use super::{Definition, Phase};
use crate::error::Result;
use crate::ir::{DxOp, Family, Glsl, Op, Program};

pub(super) const WORKAROUND: Definition = Definition {
    name: "fuse-precise-mad",
    description: "A `precise` `mad` is one fused operation, as any other is, and not a \
        multiplication and an addition.",
    phase: Phase::Source,
    run: |u| run(&mut u.program),
};

/// It takes every `mad`, since `force-precise` marks them later.
fn run(program: &mut Program) -> Result<()> {
    program.rewrite(Family::Float, |b, call| {
        if call.op == DxOp::FMad {
            b.set_op(call.value, Op::Glsl(Glsl::Fma));
        }
        Ok(call.value)
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_precise_mad_is_fused() {
        super::WORKAROUND.test("workarounds floats").check(
            "%x: f32 = dx.FMad left=1.0 right=2.0 addend=3.0 {precise} \n return",
            "%x: f32 = glsl.Fma 1.0, 2.0, 3.0 {precise} \n return",
        );
    }
}
