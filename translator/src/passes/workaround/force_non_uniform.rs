//! Games omit `NonUniformResourceIndex`, and some drivers for Direct3D forgive that.

use crate::error::Result;
use crate::ir::Program;
use crate::shader::EntryPoint;

pub(super) const NAME: &str = "force-non-uniform";
pub(super) const DESCRIPTION: &str =
    "Treats every resource index that is not constant as `NonUniformResourceIndex`.";

pub(super) fn run(program: &mut Program, _: &EntryPoint) -> Result<()> {
    program.resources.values_mut().iter_mut().for_each(|resource| resource.non_uniform = true);
    Ok(())
}

#[cfg(test)]
mod tests {
    use crate::Workaround;
    use crate::passes::testing::PassTest;

    fn with_workaround() -> PassTest<'static> {
        let workaround = Workaround::from_name(super::NAME).unwrap();
        PassTest::new("workarounds resolve-bindings constant-buffers")
            .options(|it| it.workarounds.insert(workaround))
    }

    #[test]
    fn only_an_index_that_is_not_constant_becomes_non_uniform() {
        with_workaround().check("resource r0 b0 count=4 CBuffer size=16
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
