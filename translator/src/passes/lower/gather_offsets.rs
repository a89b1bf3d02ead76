//! Direct3D's gathers take offsets from -32 to 31, and Vulkan promises only -8 to 7. Where the
//! device has less, the offset moves the coordinates instead.

use crate::ResourceKind;
use crate::analysis::Usage;
use crate::device_limit::Limit;
use crate::error::Result;
use crate::facts::Facts;
use crate::ir::{Arg, Builder, Call, DxOp, Family, Program, Spv, Type};

const GATHERS: [DxOp; 3] = [DxOp::TextureGather, DxOp::TextureGatherCmp, DxOp::TextureGatherRaw];
/// An offset counts only these low bits, as a signed number.
const OFFSET: Type = Type::int(6);

pub(crate) fn run(program: &mut Program, usage: &Usage, facts: &mut Facts) -> Result<()> {
    if !GATHERS.iter().any(|&op| usage.has(op)) {
        return Ok(());
    }
    program.rewrite(Family::Texture, |b, call| {
        if GATHERS.contains(&call.op) && !is_cube(b, call) && !fits(b, call, facts) {
            move_coordinates(b, call);
        }
        Ok(call.value)
    })
}

fn is_cube(b: &Builder, call: Call) -> bool {
    let shape = b.resource_of(call[Arg::Handle]).and_then(|resource| resource.shape);
    shape.is_some_and(|it| {
        matches!(it.kind, ResourceKind::TextureCube | ResourceKind::TextureCubeArray)
    })
}

fn fits(b: &mut Builder, call: Call, facts: &mut Facts) -> bool {
    let is_small = |bits: u32| (-8..8).contains(&OFFSET.sign_extend(bits.into()));
    call.list(Arg::Offsets).iter().all(|&it| b.index(it).as_constant().is_some_and(is_small))
        || facts.fits(Limit::GatherOffsetBelow, 32) && facts.fits(Limit::GatherOffsetAbove, 31)
}

/// A gather reads the view's first level.
fn move_coordinates(b: &mut Builder, call: Call) {
    let (zero, width) = (b.u32(0), b.u32(OFFSET.bits()));
    let sizes = b.dx_with_results(DxOp::GetDimensions, &[Type::I32; 4], &[call[Arg::Handle], zero]);
    let start = |name| call.op.positions_of(name, call.operands.len()).start;
    for (axis, &offset) in call.list(Arg::Offsets).iter().enumerate() {
        let texels = b.value(Spv::BitFieldSExtract, Type::I32, &[offset, zero, width]);
        let (texels, size) = (b.unary(Spv::ConvertSToF, Type::F32, texels), b.result(sizes, axis));
        let size = b.unary(Spv::ConvertUToF, Type::F32, size);
        let step = b.fdiv(texels, size);
        let moved = b.fadd(call.list(Arg::Coordinates)[axis], step);
        b.set_operand(call.value, start(Arg::Coordinates) + axis, moved);
        b.set_operand(call.value, start(Arg::Offsets) + axis, zero);
    }
}

#[cfg(test)]
mod tests {
    use crate::passes::testing::PassTest;

    #[test]
    fn an_offset_past_the_device_moves_the_coordinates() {
        let input = "resource r0 t0 Texture2D component=Float
             resource r1 s0 Sampler
             (%x, _, _, _: f32, _: i32) = dx.TextureGather handle=r0[0] sampler=r1[0] coordinates=(0.5, 0.25, 0.0, 0.0) offsets=(20, 1) channel=0
             return";
        let with_limit =
            |limit| PassTest::new("gather-offsets").limit("maxTexelGatherOffset", limit);
        with_limit(31).check_unchanged(input);
        with_limit(7).check_unchanged(&input.replace("20", "7"));
        with_limit(7).check(
            input,
            "(%width, %height, %depth, %levels: i32) = dx.GetDimensions handle=r0[0] level=0
             %dx: i32 = OpBitFieldSExtract 20, 0, 6
             %x_texels: f32 = OpConvertSToF %dx
             %x_size: f32 = OpConvertUToF %width
             %x_step: f32 = OpFDiv %x_texels, %x_size
             %u: f32 = OpFAdd 0.5, %x_step
             %dy: i32 = OpBitFieldSExtract 1, 0, 6
             %y_texels: f32 = OpConvertSToF %dy
             %y_size: f32 = OpConvertUToF %height
             %y_step: f32 = OpFDiv %y_texels, %y_size
             %v: f32 = OpFAdd 0.25, %y_step
             (%x, _, _, _: f32, _: i32) = dx.TextureGather handle=r0[0] sampler=r1[0] coordinates=(%u, %v, 0.0, 0.0) offsets=(0, 0) channel=0
             return",
        );
    }
}
