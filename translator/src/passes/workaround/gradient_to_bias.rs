//! Games bias the level of detail by scaling a coordinate's own derivatives. Explicit gradients are
//! slow, and some drivers hang on them.

use super::{Definition, Phase};
use crate::analysis::Usage;
use crate::error::Result;
use crate::ir::{Arg, Call, DxOp, Family, Op, Program, Spv, Type, Value};

pub(super) const EQUAL_SCALES: Definition = Definition {
    name: "gradient-to-bias",
    description: "`SampleGrad(s, uv, ddx(uv) * k, ddy(uv) * k)` becomes `SampleBias` by \
        `log2(abs(k))`, where `k` is a scalar. The whole quad must reach it.",
    phase: Phase::Source,
    run: |u| run(&mut u.program, &mut u.usage, false),
};

pub(super) const ANY_SCALES: Definition = Definition {
    name: "gradient-to-bias-any-scale",
    description: "`gradient-to-bias` also where `k` is a vector. Its least component counts.",
    phase: Phase::Source,
    run: |u| run(&mut u.program, &mut u.usage, true),
};

fn run(program: &mut Program, usage: &mut Usage, takes_any_scales: bool) -> Result<()> {
    program.rewrite(Family::Texture, |b, call| {
        let scales = (call.op == DxOp::SampleGrad).then(|| find_scales(b, call)).flatten();
        let Some(mut scales) = scales else { return Ok(call.value) };
        scales.dedup();
        if scales.len() > 1 && !takes_any_scales {
            return Ok(call.value);
        }
        let sizes: Vec<_> = scales.iter().map(|&it| b.dx(DxOp::FAbs, Type::F32, &[it])).collect();
        let least = sizes[1..]
            .iter()
            .fold(sizes[0], |least, &it| b.dx(DxOp::FMin, Type::F32, &[least, it]));
        let bias = b.dx(DxOp::Log, Type::F32, &[least]);
        let kept = call.op.positions_of(Arg::GradientX, call.operands.len()).start;
        b.set_op(call.value, Op::Dx(DxOp::SampleBias));
        b.set_operands(call.value, &[&call.operands[..kept], &[bias, call[Arg::Clamp]]].concat());
        usage.insert(DxOp::SampleBias);
        Ok(call.value)
    })
}

/// For each axis, the factor from the coordinate's derivatives to both of its gradients.
fn find_scales(program: &Program, call: Call) -> Option<Vec<Value>> {
    use crate::ResourceKind::*;
    use DxOp::{DerivCoarseX, DerivCoarseY, DerivFineX, DerivFineY};
    let axes = match program.resource_of(call[Arg::Handle])?.shape?.kind {
        Texture1D | Texture1DArray => 1,
        Texture2D | Texture2DArray => 2,
        _ => 3,
    };
    let scale = |name: Arg, axis: usize, derivatives: [DxOp; 2]| {
        let (gradient, coordinate) = (call.list(name)[axis], call.list(Arg::Coordinates)[axis]);
        let is_derivative = |value: Value| {
            derivatives.map(Op::Dx).contains(&program.op(value))
                && program.operand(value, 0) == coordinate
        };
        let is_product = program.op(gradient) == Op::Spirv(Spv::FMul);
        let at = (0..2).find(|&at| is_product && is_derivative(program.operand(gradient, at)))?;
        Some(program.operand(gradient, 1 - at))
    };
    (0..axes)
        .map(|axis| {
            let across = scale(Arg::GradientX, axis, [DerivCoarseX, DerivFineX])?;
            (Some(across) == scale(Arg::GradientY, axis, [DerivCoarseY, DerivFineY]))
                .then_some(across)
        })
        .collect()
}

#[cfg(test)]
mod tests {
    /// The scales of `ddx(u)`, `ddx(v)`, `ddy(u)` and `ddy(v)`.
    fn text([ux, vx, uy, vy]: [&str; 4]) -> String {
        format!(
            r#"entry Pixel "main" 6.0
             resource r0 t0 Texture2D component=Float
             resource r1 s0 Sampler
             %u: f32 = OpUndef
             %v: f32 = OpUndef
             %dux: f32 = dx.DerivCoarseX source=%u
             %dvx: f32 = dx.DerivCoarseX source=%v
             %duy: f32 = dx.DerivCoarseY source=%u
             %dvy: f32 = dx.DerivCoarseY source=%v
             %ux: f32 = OpFMul %dux, {ux}
             %vx: f32 = OpFMul {vx}, %dvx
             %uy: f32 = OpFMul %duy, {uy}
             %vy: f32 = OpFMul %dvy, {vy}
             (%r, _, _, _: f32, _: i32) = dx.SampleGrad handle=r0[0] sampler=r1[0] coordinates=(%u, %v, undef, undef) offsets=(0, 0, undef) gradient_x=(%ux, %vx, undef) gradient_y=(%uy, %vy, undef) clamp=undef
             return"#
        )
    }

    #[test]
    fn only_a_scale_that_both_gradients_share_becomes_a_bias() {
        for (scales, expected) in [
            (["2.0", "2.0", "2.0", "2.0"], [true, true]),
            (["2.0", "4.0", "2.0", "4.0"], [false, true]),
            (["2.0", "2.0", "4.0", "4.0"], [false, false]),
        ] {
            let has_bias = [super::EQUAL_SCALES, super::ANY_SCALES]
                .map(|it| it.test("workarounds").output(&text(scales)).contains("dx.SampleBias"));
            assert_eq!(has_bias, expected, "{scales:?}");
        }
    }
}
