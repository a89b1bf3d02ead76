//! Derivatives in a thread group, on a device that has none there. They become differences across
//! a quad, and a sample takes them as its gradients.

use crate::analysis::Usage;
use crate::error::Result;
use crate::facts::Facts;
use crate::ir::{
    Arg, Builder, Call, Class, DxOp, Family, Op, Program, QuadDirection, Spv, Type, Value,
};
use crate::shader::EntryPoint;
use crate::{Feature, ResourceKind, Stage};

pub(crate) fn run(
    program: &mut Program,
    entry: &EntryPoint,
    usage: &mut Usage,
    facts: &mut Facts,
) -> Result<()> {
    let Some([x, y, _]) = entry.threads.filter(|_| usage.has_class(Class::Derivative)) else {
        return Ok(());
    };
    let is_square = x % 2 == 0 && y % 2 == 0 && entry.model >= (6, 6);
    let has_groups = facts.grants(Feature::ComputeDerivativeGroupLinear)
        || is_square && facts.has(Feature::ComputeDerivativeGroupQuads);
    let is_mesh = matches!(entry.stage, Stage::Mesh | Stage::Amplification);
    if has_groups && (!is_mesh || facts.grants(Feature::MeshAndTaskShaderDerivatives)) {
        return Ok(());
    }
    usage.remove_class(Class::Derivative);
    usage.insert(DxOp::QuadReadLaneAt);
    program.rewrite(Family::Texture, |b, call| {
        Ok(match call.op {
            DxOp::Sample | DxOp::SampleBias => with_gradients(b, usage, call, DxOp::SampleGrad),
            DxOp::SampleCmp | DxOp::SampleCmpBias => {
                with_gradients(b, usage, call, DxOp::SampleCmpGrad)
            }
            DxOp::CalculateLOD => level_of_detail(b, call),
            _ => call.value,
        })
    })?;
    program.rewrite(Family::Quad, |b, call| {
        Ok(match call.op {
            DxOp::DerivCoarseX => coarse(b, call[Arg::Source])[0],
            DxOp::DerivCoarseY => coarse(b, call[Arg::Source])[1],
            DxOp::DerivFineX => fine(b, call[Arg::Source], QuadDirection::AcrossX),
            DxOp::DerivFineY => fine(b, call[Arg::Source], QuadDirection::AcrossY),
            _ => call.value,
        })
    })
}

/// Along the quad's upper row, and down its left column.
fn coarse(b: &mut Builder, value: Value) -> [Value; 2] {
    let [corner, right, below] = [0, 1, 2].map(|lane| {
        let (ty, lane) = (b.ty(value), b.u32(lane));
        b.dx(DxOp::QuadReadLaneAt, ty, &[value, lane])
    });
    [right, below].map(|it| b.float_binary(Spv::FSub, it, corner))
}

fn fine(b: &mut Builder, value: Value, direction: QuadDirection) -> Value {
    let (ty, across) = (b.ty(value), b.constant(Type::I8, direction as u64));
    let other = b.dx(DxOp::QuadOp, ty, &[value, across]);
    let lane = b.dx(DxOp::WaveGetLaneIndex, Type::I32, &[]);
    let side = b.and(lane, direction as u64 + 1);
    let is_first = b.equal(side, 0);
    let [forward, back] =
        [[other, value], [value, other]].map(|[to, from]| b.float_binary(Spv::FSub, to, from));
    b.select(is_first, forward, back)
}

/// The coordinates within a slice, and whether they are a direction into a cube.
fn position(b: &Builder, call: Call) -> (Vec<Value>, bool) {
    use ResourceKind::*;
    let kind = b.resource_of(call[Arg::Handle]).and_then(|it| it.shape).map(|it| it.kind);
    let is_cube = matches!(kind, Some(TextureCube | TextureCubeArray));
    let axes = match kind {
        Some(Texture1D | Texture1DArray) => 1,
        _ if is_cube || kind == Some(Texture3D) => 3,
        _ => 2,
    };
    (call.list(Arg::Coordinates)[..axes].to_vec(), is_cube)
}

/// A bias of one level doubles the gradients.
fn with_gradients(b: &mut Builder, usage: &mut Usage, call: Call, op: DxOp) -> Value {
    let scale = call.optional(Arg::Bias).map(|bias| b.dx(DxOp::Exp, Type::F32, &[bias]));
    let mut gradients = [[b.constant(Type::F32, 0); 3]; 2];
    for (axis, coordinate) in position(b, call).0.into_iter().enumerate() {
        for (gradient, step) in gradients.iter_mut().zip(coarse(b, coordinate)) {
            gradient[axis] = scale.map_or(step, |scale| b.fmul(step, scale));
        }
    }
    let kept = [Arg::Handle, Arg::Sampler, Arg::Coordinates, Arg::Offsets, Arg::Reference];
    let mut operands = kept.map(|name| call.list(name)).concat();
    operands.extend(gradients.as_flattened().iter().chain(call.list(Arg::Clamp)));
    usage.insert(op);
    b.set_op(call.value, Op::Dx(op));
    b.set_operands(call.value, &operands);
    call.value
}

/// The logarithm of the longer gradient, in texels.
fn level_of_detail(b: &mut Builder, call: Call) -> Value {
    b.warn("without derivatives in thread groups, CalculateLevelOfDetail ignores the sampler's bias, clamps and anisotropy");
    let ((mut position, is_cube), first) = (position(b, call), b.u32(0));
    let query =
        b.dx_with_results(DxOp::GetDimensions, &[Type::I32; 4], &[call[Arg::Handle], first]);
    let float = |b: &mut Builder, index: usize| {
        let size = b.result(query, index);
        b.unary(Spv::ConvertUToF, Type::F32, size)
    };
    let most = |b: &mut Builder, x: Value, y: Value| b.dx(DxOp::FMax, Type::F32, &[x, y]);
    if is_cube {
        // A face spans from -1 to 1.
        let [x, y, z] = [0, 1, 2].map(|axis| b.dx(DxOp::FAbs, Type::F32, &[position[axis]]));
        let major = [y, z].into_iter().fold(x, |so_far, it| most(b, so_far, it));
        let span = b.fmul(major, 2.0);
        position.iter_mut().for_each(|it| *it = b.fdiv(*it, span));
    }
    let mut squares = [b.constant(Type::F32, 0); 2];
    for (axis, coordinate) in position.into_iter().enumerate() {
        let size = float(b, if is_cube { 0 } else { axis });
        for (sum, step) in squares.iter_mut().zip(coarse(b, coordinate)) {
            let texels = b.fmul(step, size);
            *sum = b.dx(DxOp::FMad, Type::F32, &[texels, texels, *sum]);
        }
    }
    let longest = most(b, squares[0], squares[1]);
    let (twice, levels) = (b.dx(DxOp::Log, Type::F32, &[longest]), float(b, 3));
    let (level, last, zero) = (b.fmul(twice, 0.5), b.fadd(levels, -1.0), b.constant(Type::F32, 0));
    let below_last = b.dx(DxOp::FMin, Type::F32, &[level, last]);
    let clamped = most(b, below_last, zero);
    b.select(call[Arg::IsClamped], clamped, level)
}

#[cfg(test)]
mod tests {
    use crate::Target;
    use crate::passes::testing::PassTest;

    #[test]
    fn a_coarse_derivative_is_a_difference_from_the_quads_first_lane() {
        let input = "threads [4, 1, 1]
             %x: f32 = OpUndef
             %step: f32 = dx.DerivCoarseY source=%x
             %use: f32 = OpCopyObject %step {effect}
             return";
        PassTest::new("compute-derivatives").check_unchanged(input);
        let test = PassTest::new("compute-derivatives dead-code");
        test.target(|it| *it = Target::new(Default::default())).check(
            input,
            "%x: f32 = OpUndef
             %corner: f32 = dx.QuadReadLaneAt source=%x lane=0
             %below: f32 = dx.QuadReadLaneAt source=%x lane=2
             %step: f32 = OpFSub %below, %corner
             %use: f32 = OpCopyObject %step {effect}
             return",
        );
    }
}
