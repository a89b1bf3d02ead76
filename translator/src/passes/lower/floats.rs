//! Direct3D's functions of floats.

use crate::Feature;
use crate::driver::Behavior;
use crate::error::Result;
use crate::facts::Facts;
use crate::ir::newer::NewerCapability;
use crate::ir::{Arg, Builder, Call, DxOp, Family, Flags, Glsl, Op, Program, Spv, Type, Value};

pub(crate) fn run(program: &mut Program, facts: &mut Facts) -> Result<()> {
    program.rewrite_some(
        Family::Float,
        |program, it| rename(program, it).is_none(),
        |b, call| Ok(lower(b, facts, call)),
    )
}

/// Lowers one that is a function of GLSL's as it stands.
#[inline(always)]
fn rename(program: &mut Program, value: Value) -> Option<()> {
    use DxOp::*;
    let Op::Dx(op) = program.op(value) else { return None };
    let function = match op {
        FAbs => Glsl::FAbs,
        Frc => Glsl::Fract,
        Sqrt => Glsl::Sqrt,
        Rsqrt => Glsl::InverseSqrt,
        Round_ne => Glsl::RoundEven,
        Round_ni => Glsl::Floor,
        Round_pi => Glsl::Ceil,
        Round_z => Glsl::Trunc,
        // A number beats NaN.
        FMin => Glsl::NMin,
        FMax => Glsl::NMax,
        FMad if !program.has_flags(value, Flags::PRECISE) => Glsl::Fma,
        _ => return None,
    };
    program.set_op(value, Op::Glsl(function));
    Some(())
}

fn lower(b: &mut Builder, facts: &mut Facts, call: Call) -> Value {
    use DxOp::*;
    let function = match call.op {
        // `Fma` is always fused. A precise `FMad` never is.
        FMad => {
            let product = b.fmul(call[Arg::Left], call[Arg::Right]);
            return b.fadd(product, call[Arg::Addend]);
        }
        Fma => {
            b.add_flags(call.value, Flags::PRECISE);
            Glsl::Fma
        }
        Cos => return transcendental(b, Glsl::Cos, call),
        Sin => return transcendental(b, Glsl::Sin, call),
        Tan => return transcendental(b, Glsl::Tan, call),
        Acos => return transcendental(b, Glsl::Acos, call),
        Asin => return transcendental(b, Glsl::Asin, call),
        Atan => return transcendental(b, Glsl::Atan, call),
        Hcos => return transcendental(b, Glsl::Cosh, call),
        Hsin => return transcendental(b, Glsl::Sinh, call),
        Exp | Log if call.ty == Type::F16 && !facts.trusts(Behavior::HasExactHalfPowers) => {
            return transcendental(b, if call.op == Exp { Glsl::Exp2 } else { Glsl::Log2 }, call);
        }
        Exp => {
            let must_stay =
                may_raise_negative(b, call[Arg::Source]) && facts.trusts(Behavior::KeepsNanUnasked);
            b.add_flags(call.value, Flags::PRECISE.when(must_stay));
            Glsl::Exp2
        }
        Log => Glsl::Log2,
        Htan => return hyperbolic_tangent(b, call),
        // NaN gives 0.
        Saturate => return b.clamp_from_zero(call[Arg::Source], 1.0),
        IsNaN => return b.unary(Spv::IsNan, Type::BOOL, call[Arg::Source]),
        IsInf => return b.unary(Spv::IsInf, Type::BOOL, call[Arg::Source]),
        IsFinite | IsNormal => return classify(b, call),
        Dot2AddHalf => return dot2_add_half(b, facts, call),
        _ => return dot(b, call.operands),
    };
    b.set_op(call.value, Op::Glsl(function));
    call.value
}

/// `pow(x, 2)` arrives as `exp2(log2(x) * 2)`. For a negative `x` that is NaN, and not `x * x`.
fn may_raise_negative(program: &Program, exponent: Value) -> bool {
    let is_log = |&it: &Value| matches!(program.op(it), Op::Glsl(Glsl::Log2) | Op::Dx(DxOp::Log));
    let factors = match program.op(exponent) {
        Op::Spirv(Spv::FMul) => [0, 1].map(|index| program.operand(exponent, index)),
        _ => [exponent; 2],
    };
    factors
        .into_iter()
        .find(is_log)
        .is_some_and(|log| !is_never_negative(program, program.operand(log, 0), 4))
}

fn is_never_negative(program: &Program, value: Value, depth: u32) -> bool {
    let holds = |index: usize| {
        depth > 0 && is_never_negative(program, program.operand(value, index), depth - 1)
    };
    match program.op(value) {
        Op::Glsl(Glsl::FAbs | Glsl::Exp2 | Glsl::Sqrt | Glsl::InverseSqrt) => true,
        Op::Glsl(Glsl::NClamp) => holds(1),
        Op::Glsl(Glsl::NMax) => holds(0) || holds(1),
        Op::Glsl(Glsl::NMin) | Op::Spirv(Spv::FAdd | Spv::FMul | Spv::FDiv) => holds(0) && holds(1),
        _ => program.as_constant(value).is_some_and(|bits| bits <= program.ty(value).mask() / 2),
    }
}

/// Those of halves are computed in 32 bits, as Vulkan asks less of the 16-bit ones than Direct3D.
/// Lavapipe also crashes on them.
fn transcendental(b: &mut Builder, function: Glsl, call: Call) -> Value {
    let argument = b.resize_float(call[Arg::Source], Type::F32);
    let result = b.glsl(function, [argument]);
    b.resize_float(result, call.ty)
}

/// Vulkan allows `sinh / cosh`, which is NaN once both overflow. By ±10 the result is ±1.
fn hyperbolic_tangent(b: &mut Builder, call: Call) -> Value {
    let value = call[Arg::Source];
    let (tangent, magnitude) = (transcendental(b, Glsl::Tanh, call), b.glsl(Glsl::FAbs, [value]));
    let (is_flat, sign) =
        (b.compare(Spv::FOrdGreaterThan, magnitude, 10.0), b.glsl(Glsl::FSign, [value]));
    b.select(is_flat, sign, tangent)
}

/// `OpIsFinite` and `OpIsNormal` are for kernels only, so these read the exponent.
fn classify(b: &mut Builder, call: Call) -> Value {
    let value = b.widen(call[Arg::Source]);
    let ty = b.ty(value);
    let all_ones = if ty == Type::F16 { 0x7c00 } else { 0x7f80_0000 };
    let bits = b.bitcast(value, ty.as_integer());
    let exponent = b.and(bits, all_ones);
    let is_finite = b.differ(exponent, all_ones);
    if call.op == DxOp::IsFinite {
        return is_finite;
    }
    let is_large_enough = b.differ(exponent, 0);
    b.both(is_finite, is_large_enough)
}

/// Of the lanes of one vector, and then those of the other.
fn dot(b: &mut Builder, lanes: &[Value]) -> Value {
    let (left, right) = lanes.split_at(lanes.len() / 2);
    if !b.precise && (2..=4).contains(&left.len()) {
        let vectors = [b.vector(left), b.vector(right)];
        return b.value(Spv::Dot, b.ty(left[0]), &vectors);
    }
    let first = b.fmul(left[0], right[0]);
    left.iter().zip(right).skip(1).fold(first, |sum, (&x, &y)| {
        let product = b.fmul(x, y);
        b.fadd(sum, product)
    })
}

/// The products are summed at full precision.
fn dot2_add_half(b: &mut Builder, facts: &mut Facts, call: Call) -> Value {
    // The device's own instruction rounds as it likes.
    if b.native_16_bit && !b.precise && facts.has(Feature::MixedFloatDotProduct) {
        b.newer_capability(NewerCapability::MixedDot);
        b.extension("SPV_VALVE_mixed_float_dot_product");
        b.require(Feature::MixedFloatDotProduct);
        let [left, right] = [Arg::Left, Arg::Right].map(|side| b.vector(call.list(side)));
        return b.push(Op::MixedDot, Type::F32, &[left, right, call[Arg::Addend]]);
    }
    let [[ax, ay], [bx, by]] = [Arg::Left, Arg::Right]
        .map(|side| call.array(side).map(|half| b.resize_float(half, Type::F32)));
    let (x, y) = (b.fmul(ax, bx), b.fmul(ay, by));
    let dot = b.fadd(x, y);
    b.fadd(call[Arg::Addend], dot)
}

#[cfg(test)]
mod tests {
    use crate::passes::testing::check;

    #[test]
    fn a_number_beats_nan() {
        check(
            "floats",
            "%x: f32 = OpUndef
             %least: f32 = dx.FMin left=%x right=2.0
             %saturated: f32 = dx.Saturate source=%least
             return",
            "%x: f32 = OpUndef
             %least: f32 = glsl.NMin %x, 2.0
             %saturated: f32 = glsl.NClamp %least, 0.0, 1.0
             return",
        );
    }

    #[test]
    fn a_precise_mad_is_never_fused_and_fma_always_is() {
        check(
            "floats",
            "%free: f32 = dx.FMad left=1.0 right=2.0 addend=3.0
             %exact: f32 = dx.FMad left=1.0 right=2.0 addend=3.0 {precise}
             %fused: f64 = dx.Fma left=1.0 right=2.0 addend=3.0
             return",
            "%free: f32 = glsl.Fma 1.0, 2.0, 3.0
             %product: f32 = OpFMul 1.0, 2.0 {precise}
             %exact: f32 = OpFAdd %product, 3.0 {precise}
             %fused: f64 = glsl.Fma 1.0:f64, 2.0:f64, 3.0:f64 {precise}
             return",
        );
    }

    #[test]
    fn a_precise_dot_product_is_spelt_out() {
        check(
            "floats",
            "%free: f32 = dx.Dot2 left=(1.0, 2.0) right=(3.0, 4.0)
             %exact: f32 = dx.Dot2 left=(1.0, 2.0) right=(3.0, 4.0) {precise}
             return",
            "%left: f32x2 = OpCompositeConstruct 1.0, 2.0
             %right: f32x2 = OpCompositeConstruct 3.0, 4.0
             %free: f32 = OpDot %left, %right
             %x: f32 = OpFMul 1.0, 3.0 {precise}
             %y: f32 = OpFMul 2.0, 4.0 {precise}
             %exact: f32 = OpFAdd %x, %y {precise}
             return",
        );
    }

    #[test]
    fn the_exponential_of_a_half_is_base_two_in_32_bits() {
        check(
            "floats",
            "native_16_bit
             %power: f16 = dx.Exp source=3.0:f16
             return",
            "%wide: f32 = OpFConvert 3.0:f16
             %wide_power: f32 = glsl.Exp2 %wide
             %power: f16 = OpFConvert %wide_power
             return",
        );
    }

    #[test]
    fn a_normal_number_has_an_exponent_of_neither_all_ones_nor_zero() {
        check(
            "floats",
            "%is_normal: bool = dx.IsNormal source=1.0
             return",
            "%bits: i32 = OpBitcast 1.0
             %exponent: i32 = OpBitwiseAnd %bits, 0x7f800000
             %is_finite: bool = OpINotEqual %exponent, 0x7f800000
             %is_large: bool = OpINotEqual %exponent, 0
             %is_normal: bool = OpLogicalAnd %is_finite, %is_large
             return",
        );
    }

    #[test]
    fn a_mixed_dot_product_is_one_instruction_unless_it_is_precise() {
        let test = crate::passes::testing::PassTest::new("floats")
            .target(|it| it.features.insert(crate::Feature::MixedFloatDotProduct));
        let is_mixed = |flags| {
            let dot = "%sum: f32 = dx.Dot2AddHalf addend=1.0 left=(2.0, 3.0) right=(4.0, 5.0)";
            test.output(&format!("native_16_bit \n {dot} {flags} \n return")).contains("mixeddot")
        };
        assert_eq!(["", "{precise}"].map(is_mixed), [true, false]);
    }
}
