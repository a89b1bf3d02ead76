//! Direct3D's conversions, whose edges SPIR-V leaves undefined or lets drivers round as they like.

use crate::error::Result;
use crate::ir::{Arg, Builder, Call, DxOp, Family, Flags, Glsl, Op, Program, Spv, Type, Value};

pub(crate) fn run(program: &mut Program) -> Result<()> {
    let is_resize = |program: &mut Program, it: Value| program.op(it) == Op::Dx(DxOp::FloatToFloat);
    program.rewrite_some(Family::Conversion, is_resize, |b, call| Ok(keep_rounding(b, call)))?;
    program.rewrite(Family::Conversion, |b, call| Ok(lower(b, call)))
}

fn lower(b: &mut Builder, call: Call) -> Value {
    use DxOp::*;
    let source = call.operands[0];
    let (needs_no_fix_up, precise) =
        (b.has_flags(call.value, Flags::IN_BOUNDS), Flags::PRECISE.when(b.precise));
    let may_flush = b.has_flags(call.value, Flags::MAY_FLUSH);
    match call.op {
        FloatToUnsigned | FloatToSigned if needs_no_fix_up => {
            let op = if call.op == FloatToSigned { Spv::ConvertFToS } else { Spv::ConvertFToU };
            let float = b.resize_float(source, Type::F32);
            let integer = b.unary(op, b.widened(call.ty), float);
            b.add_flags(integer, precise);
            b.resize(integer, call.ty)
        }
        LegacyF32ToF16 if needs_no_fix_up => {
            let bits = pack_half(b, source);
            b.flagged(bits, precise)
        }
        PackHalves => {
            let floats = b.vector(call.operands);
            if !needs_no_fix_up {
                return b.call("f32tof16x2", floats, halves_toward_zero);
            }
            let bits = b.glsl_as(Glsl::PackHalf2x16, Type::I32, &[floats]);
            b.flagged(bits, precise)
        }
        FloatToUnsigned | LegacyDoubleToUInt32 => float_to_integer(b, source, call.ty, false),
        FloatToSigned | LegacyDoubleToSInt32 => float_to_integer(b, source, call.ty, true),
        FloatToFloat | LegacyDoubleToFloat => b.resize_float(source, call.ty),
        // A half of minimum precision is a float, and has its bits only by a conversion.
        LegacyF32ToF16 | BitcastF16toI16 if b.widened(call.ty) == Type::I32 => {
            let float = b.widen(source);
            let bits = match may_flush {
                true => b.call("f32tof16 of a constant", float, |b, it| {
                    half_bits_toward_zero(b, it, true)
                }),
                false => b.call("f32tof16", float, |b, it| half_bits_toward_zero(b, it, false)),
            };
            b.retype(bits, call.ty)
        }
        LegacyF16ToF32 | BitcastI16toF16 if b.widened(call.ty) == Type::F32 => {
            let bits = b.widen(source);
            let float = unpack_half(b, bits, may_flush);
            b.retype(float, call.ty)
        }
        MakeDouble => {
            let words = b.vector(call.list(Arg::Values));
            b.glsl_as(Glsl::PackDouble2x32, Type::F64, &[words])
        }
        SplitDouble => {
            let words = b.glsl_as(Glsl::UnpackDouble2x32, Type::I32.times(2), &[source]);
            b.set_results(call, 2, |b, index, _| b.lane(words, index))
        }
        _ => b.bitcast(source, call.ty),
    }
}

/// Lowers the widening of a float that has just been narrowed.
fn keep_rounding(b: &mut Builder, call: Call) -> Value {
    let source = call.operands[0];
    let ty = b.widened(b.ty(source));
    let was_converted =
        matches!(b.op(source), Op::Dx(DxOp::FloatToFloat | DxOp::LegacyDoubleToFloat));
    if !was_converted || ty.bits() >= b.widened(call.ty).bits() {
        return call.value;
    }
    let mut value = b.widen(source);
    if ty == Type::F16 {
        let zero = b.constant(Type::F16, 0);
        value = b.vector(&[value, zero]);
    }
    let bits = b.bitcast(value, Type::I32);
    let rounded = widen_rounded(b, bits, ty, b.has_flags(call.value, Flags::MAY_FLUSH));
    b.resize_float(rounded, call.ty)
}

/// The 32-bit float for the bits of a half or a float that has just been narrowed.
///
/// Drivers cancel a narrowing against the widening that follows it, even across bit casts. They
/// cannot across this minimum, which only turns one NaN into another.
fn widen_rounded(b: &mut Builder, bits: Value, ty: Type, may_flush: bool) -> Value {
    let bits = b.umin(bits, (1_u64 << ty.bits()) - 2);
    if ty == Type::F16 { unpack_half(b, bits, may_flush) } else { b.bitcast(bits, ty) }
}

fn unpack_half(b: &mut Builder, bits: Value, may_flush: bool) -> Value {
    if may_flush { unpack_half_exactly(b, bits) } else { b.unpack_half(bits) }
}

/// A denormal half is its mantissa times 2^-24.
fn unpack_half_exactly(b: &mut Builder, bits: Value) -> Value {
    let (magnitude, sign) = (b.and(bits, 0x7fff), b.and(bits, 0x8000));
    let (mantissa, sign) = (b.unary(Spv::ConvertUToF, Type::F32, magnitude), b.shl(sign, 16));
    let small = b.fmul(mantissa, 1.0 / f64::from(1 << 24));
    let small = b.bitcast(small, Type::I32);
    let small = b.or(small, sign);
    let (small, other) = (b.bitcast(small, Type::F32), b.unpack_half(bits));
    let is_small = b.below(magnitude, 0x400);
    b.select(is_small, small, other)
}

fn pack_half(b: &mut Builder, value: Value) -> Value {
    let zero = b.constant(Type::F32, 0);
    let pair = b.vector(&[value, zero]);
    b.glsl_as(Glsl::PackHalf2x16, Type::I32, &[pair])
}

/// Nothing finite becomes infinite. Vulkan may round either way, so a result that is too large
/// steps back by one.
fn half_bits_toward_zero(b: &mut Builder, value: Value, may_flush: bool) -> Value {
    let bits = pack_half(b, value);
    let rounded = widen_rounded(b, bits, Type::F16, may_flush);
    step_back(b, bits, 1, [rounded, value])
}

fn halves_toward_zero(b: &mut Builder, floats: Value) -> Value {
    let bits = b.glsl_as(Glsl::PackHalf2x16, Type::I32, &[floats]);
    // As in `widen_rounded`.
    let opaque = b.umin(bits, u64::from(u32::MAX - 1));
    let rounded = b.glsl_as(Glsl::UnpackHalf2x16, b.ty(floats), &[opaque]);
    (0..2).fold(bits, |bits, lane| {
        let pair = [rounded, floats].map(|vector| b.lane(vector, lane));
        step_back(b, bits, 1 << (16 * lane), pair)
    })
}

/// Takes `step` from the bits of a half if it was rounded away from zero.
fn step_back(b: &mut Builder, bits: Value, step: u64, floats: [Value; 2]) -> Value {
    let [rounded, exact] = floats.map(|float| b.glsl(Glsl::FAbs, [float]));
    let went_up = b.compare(Spv::FOrdGreaterThan, rounded, exact);
    let smaller = b.sub(bits, step);
    b.select(went_up, smaller, bits)
}

fn float_to_integer(b: &mut Builder, value: Value, to: Type, is_signed: bool) -> Value {
    let (value, held) = (b.widen(value), if to == Type::BOOL { Type::I32 } else { b.widened(to) });
    let result = match (to, is_signed) {
        (Type::I32, true) => {
            b.call("ftoi", value, |b, value| saturating_integer(b, value, Type::I32, 32, true))
        }
        (Type::I32, false) => {
            b.call("ftou", value, |b, value| saturating_integer(b, value, Type::I32, 32, false))
        }
        _ => saturating_integer(b, value, held, to.bits(), is_signed),
    };
    b.resize(result, to)
}

/// Out of range saturates and NaN gives zero, where SPIR-V leaves both undefined.
fn saturating_integer(
    b: &mut Builder,
    value: Value,
    ty: Type,
    bits: u32,
    is_signed: bool,
) -> Value {
    // A half cannot hold the bounds.
    let value = if b.ty(value) == Type::F16 { b.resize_float(value, Type::F32) } else { value };
    let limit = 1_u128 << (bits - u32::from(is_signed));
    // NVIDIA would join a floor of 0 to the shader's `min(x, 1)`, and lose the 1 that NaN gives there.
    let floored = b.fmax(value, if is_signed { -(limit as f64) } else { -0.5 });
    let converted =
        b.unary(if is_signed { Spv::ConvertFToS } else { Spv::ConvertFToU }, ty, floored);
    // Or Mesa cancels it against a conversion to float, which may have rounded.
    b.add_flags(converted, Flags::PRECISE);
    let is_too_large = b.compare(Spv::FOrdGreaterThanEqual, value, limit as f64);
    let result = b.replace_if(is_too_large, converted, (limit - 1) as u64);
    if !is_signed {
        return result;
    }
    let is_nan = b.unary(Spv::IsNan, Type::BOOL, value);
    b.replace_if(is_nan, result, 0)
}

#[cfg(test)]
mod tests {
    use crate::passes::testing::check;

    /// 2147483600 is the shortest decimal for the float 2^31.
    #[test]
    fn a_float_saturates_to_an_integer_in_one_shared_function() {
        check(
            "conversions",
            "%a: i32 = dx.FloatToSigned source=1.5
             %b: i32 = dx.FloatToSigned source=2.5
             return",
            r#"function f0 "ftoi" %x: f32
               %floored: f32 = glsl.NMax %x, -2147483600.0
               %converted: i32 = OpConvertFToS %floored {precise}
               %is_too_large: bool = OpFOrdGreaterThanEqual %x, 2147483600.0
               %clamped: i32 = OpSelect %is_too_large, 0x7fffffff, %converted
               %is_nan: bool = OpIsNan %x
               %result: i32 = OpSelect %is_nan, 0, %clamped
               yield %result

               %a: i32 = call f0 1.5
               %b: i32 = call f0 2.5
               return"#,
        );
    }

    #[test]
    fn half_bits_round_toward_zero() {
        check(
            "conversions",
            "%bits: i32 = dx.LegacyF32ToF16 source=0.1
             return",
            r#"function f0 "f32tof16" %x: f32
               %pair: f32x2 = OpCompositeConstruct %x, 0.0
               %near: i32 = glsl.PackHalf2x16 %pair
               %opaque: i32 = glsl.UMin %near, 0xfffe
               %halves: f32x2 = glsl.UnpackHalf2x16 %opaque
               %rounded: f32 = OpCompositeExtract %halves, #0
               %rounded_size: f32 = glsl.FAbs %rounded
               %size: f32 = glsl.FAbs %x
               %went_up: bool = OpFOrdGreaterThan %rounded_size, %size
               %smaller: i32 = OpISub %near, 1
               %result: i32 = OpSelect %went_up, %smaller, %near
               yield %result

               %bits: i32 = call f0 0.1
               return"#,
        );
    }

    #[test]
    fn a_driver_cannot_cancel_a_narrowing_against_a_widening() {
        check(
            "conversions",
            "%narrow: f32 = dx.FloatToFloat source=0.1:f64
             %wide: f64 = dx.FloatToFloat source=%narrow
             return",
            "%narrow: f32 = OpFConvert 0.1:f64
             %bits: i32 = OpBitcast %narrow
             %opaque: i32 = glsl.UMin %bits, 0xfffffffe
             %same: f32 = OpBitcast %opaque
             %wide: f64 = OpFConvert %same
             return",
        );
    }
}
