//! Direct3D's conversions, whose edges SPIR-V leaves undefined or lets drivers round as they like.

use crate::error::Result;
use crate::ir::{Arg, Builder, Call, DxOp, Family, Glsl, Op, Program, Spv, Type, Value};

pub(crate) fn run(program: &mut Program) -> Result<()> {
    program.rewrite(Family::Conversion, |b, call| Ok(keep_rounding(b, call)))?;
    program.rewrite(Family::Conversion, |b, call| Ok(lower(b, call)))
}

fn lower(b: &mut Builder, call: Call) -> Value {
    use DxOp::*;
    let source = call.operands[0];
    match call.op {
        FloatToUnsigned | LegacyDoubleToUInt32 => float_to_integer(b, source, call.ty, false),
        FloatToSigned | LegacyDoubleToSInt32 => float_to_integer(b, source, call.ty, true),
        FloatToFloat | LegacyDoubleToFloat => b.resize_float(source, call.ty),
        // A half of minimum precision is a float, and has its bits only by a conversion.
        LegacyF32ToF16 | BitcastF16toI16 if b.widened(call.ty) == Type::I32 => {
            let float = b.widen(source);
            let bits = b.call("f32tof16", float, half_bits_toward_zero);
            b.retype(bits, call.ty)
        }
        LegacyF16ToF32 | BitcastI16toF16 if b.widened(call.ty) == Type::F32 => {
            let bits = b.widen(source);
            let float = b.unpack_half(bits);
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
    if call.op != DxOp::FloatToFloat || !was_converted || ty.bits() >= b.widened(call.ty).bits() {
        return call.value;
    }
    let mut value = b.widen(source);
    if ty == Type::F16 {
        let zero = b.constant(Type::F16, 0);
        value = b.vector(&[value, zero]);
    }
    let bits = b.bitcast(value, Type::I32);
    let rounded = widen_rounded(b, bits, ty);
    b.resize_float(rounded, call.ty)
}

/// The 32-bit float for the bits of a half or a float that has just been narrowed.
///
/// Drivers cancel a narrowing against the widening that follows it, even across bit casts. They
/// cannot across this minimum, which only turns one NaN into another.
fn widen_rounded(b: &mut Builder, bits: Value, ty: Type) -> Value {
    let bits = b.umin(bits, (1_u64 << ty.bits()) - 2);
    if ty == Type::F16 { b.unpack_half(bits) } else { b.bitcast(bits, ty) }
}

/// Nothing finite becomes infinite. Vulkan may round either way, so a result that is too large
/// steps back by one.
fn half_bits_toward_zero(b: &mut Builder, value: Value) -> Value {
    let zero = b.constant(Type::F32, 0);
    let pair = b.vector(&[value, zero]);
    let bits = b.glsl_as(Glsl::PackHalf2x16, Type::I32, &[pair]);
    let rounded = widen_rounded(b, bits, Type::F16);
    let [rounded, exact] = [rounded, value].map(|float| b.glsl(Glsl::FAbs, [float]));
    let (went_up, smaller) = (b.compare(Spv::FOrdGreaterThan, rounded, exact), b.sub(bits, 1));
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
    let floored = b.fmax(value, if is_signed { -(limit as f64) } else { 0.0 });
    let converted =
        b.unary(if is_signed { Spv::ConvertFToS } else { Spv::ConvertFToU }, ty, floored);
    let is_too_large = b.compare(Spv::FOrdGreaterThanEqual, value, limit as f64);
    let result = b.replace_if(is_too_large, converted, (limit - 1) as u64);
    if !is_signed {
        return result;
    }
    let is_nan = b.unary(Spv::IsNan, Type::BOOL, value);
    b.replace_if(is_nan, result, 0)
}
