//! Games omit `NonUniformResourceIndex`, and some drivers for Direct3D forgive that.

use super::{Definition, Phase};
use crate::error::Result;
use crate::ir::Program;

pub(super) const WORKAROUND: Definition = Definition {
    name: "force-non-uniform",
    description: "Treats every resource index that is not constant as \
        `NonUniformResourceIndex`.",
    phase: Phase::Source,
    run: |u| run(&mut u.program),
};

fn run(program: &mut Program) -> Result<()> {
    program.resources.values_mut().iter_mut().for_each(|resource| resource.non_uniform = true);
    Ok(())
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_an_index_that_is_not_constant_becomes_non_uniform() {
        super::WORKAROUND.test("workarounds resolve-bindings constant-buffers").check("resource r0 b0 count=4 CBuffer size=16
             %handle: handle<r0> = OpUndef
             (%a, _, _, _: i32) = dx.CBufferLoadLegacy handle=%handle row=0
             (%b, _, _, _: i32) = dx.CBufferLoadLegacy handle=r0[2] row=0
             return", "resource r0 b0 count=4 CBuffer size=16 non_uniform
             %handle: handle<r0> = OpUndef
             %index: i32 = copy %handle
             %any: ptr<Uniform, block<packed<i32x4, 1>>> = dx.Descriptor handle=%handle access=1 {non_uniform}
             %a_at: ptr<Uniform, i32> = OpAccessChain %any, 0, 0, 0 {non_uniform}
             %a: i32 = OpLoad %a_at {invariant}
             %third: ptr<Uniform, block<packed<i32x4, 1>>> = dx.Descriptor handle=r0[2] access=1
             %b_at: ptr<Uniform, i32> = OpAccessChain %third, 0, 0, 0
             %b: i32 = OpLoad %b_at {invariant}
             return");
    }
}
