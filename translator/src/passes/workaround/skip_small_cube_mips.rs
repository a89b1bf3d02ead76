//! Games filter a cube map whose smallest mips they have never written.

use super::{Definition, Phase};
use crate::ResourceKind;
use crate::error::Result;
use crate::ir::{Arg, DxOp, Family, Glsl, Program, Spv, Type};

pub(super) const WORKAROUND: Definition = Definition {
    name: "skip-small-cube-mips",
    description: "`SampleLevel` on a cube map reads no mip that is smaller than 8 by 8, unless \
        the first is.",
    phase: Phase::Source,
    run: |u| run(&mut u.program),
};

fn run(program: &mut Program) -> Result<()> {
    use ResourceKind::{TextureCube, TextureCubeArray};
    program.rewrite(Family::Texture, |b, call| {
        let shape = call.optional(Arg::Handle).and_then(|it| b.resource_of(it)?.shape);
        let is_cube = shape.is_some_and(|it| matches!(it.kind, TextureCube | TextureCubeArray));
        if call.op == DxOp::SampleLevel && is_cube {
            let operands = [call[Arg::Handle], b.u32(0)];
            let sizes = b.dx_with_results(DxOp::GetDimensions, &[Type::I32; 4], &operands);
            let width = b.result(sizes, 0);
            let width = b.glsl_binary(Glsl::UMax, width, 8);
            let halvings = b.glsl(Glsl::FindUMsb, [width]);
            let last = b.sub(halvings, 3);
            let last = b.unary(Spv::ConvertUToF, Type::F32, last);
            let level = b.glsl(Glsl::FMin, [call[Arg::Level], last]);
            b.set_named_operand(call, Arg::Level, level);
        }
        Ok(call.value)
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn other_textures_are_left_alone() {
        super::WORKAROUND.test("workarounds").check_unchanged(
            "resource r0 t0 Texture3D component=Float
             resource r1 s0 Sampler
             (%r, _, _, _: f32, _: i32) = dx.SampleLevel handle=r0[0] sampler=r1[0] coordinates=(0.0, 0.0, 0.0, undef) offsets=(0, 0, 0) level=9.0
             return",
        );
    }
}
