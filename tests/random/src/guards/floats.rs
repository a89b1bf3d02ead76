//! Operations on floats and halves. The sign of a zero and the payload of a NaN are never shown.

use super::syntax::Kind::{Bool, Float, Half, Int};
use super::syntax::Role::{Approximate, Guarded, Plain};
use super::syntax::{Evaluate, Operation, operation};

const LEAST_NORMAL_HALF: f32 = 1.0 / 16384.0;
const GREATEST_HALF: f32 = 65504.0;

fn f(bits: u32) -> f32 {
    f32::from_bits(bits)
}

/// A driver may flush a denormal, or keep it. So no value is one, nor a signalling NaN.
pub fn float(value: f32) -> Option<u32> {
    let is_signalling = value.is_nan() && value.to_bits() >> 22 & 1 == 0;
    (!value.is_subnormal() && !is_signalling).then_some(value.to_bits())
}

/// The same for the nearest half.
pub fn half(value: f32) -> Option<u32> {
    let rounded = round_to_half(value, f32::round_ties_even);
    let rounded = if rounded.abs() > GREATEST_HALF { rounded * f32::INFINITY } else { rounded };
    float(rounded).filter(|_| value == 0.0 || value.is_nan() || value.abs() >= LEAST_NORMAL_HALF)
}

fn round_to_half(value: f32, round: fn(f32) -> f32) -> f32 {
    let step = f(value.to_bits() & 0x7f80_0000).max(LEAST_NORMAL_HALF) / 1024.0;
    if value.is_finite() { round(value / step) * step } else { value }
}

/// Rounds toward zero.
pub fn half_bits(value: f32) -> u32 {
    let magnitude = match round_to_half(value.abs(), f32::trunc) {
        it if it.is_nan() => 0x7e00,
        f32::INFINITY => 0x7c00,
        it if it < LEAST_NORMAL_HALF => (it / LEAST_NORMAL_HALF * 1024.0) as u32,
        it => (it.min(GREATEST_HALF).to_bits() >> 13) - ((127 - 15) << 10),
    };
    value.to_bits() >> 31 << 15 | magnitude
}

fn from_half_bits(bits: u32) -> f32 {
    let magnitude = match bits & 0x7fff {
        it @ ..0x400 => it as f32 * LEAST_NORMAL_HALF / 1024.0,
        it @ ..0x7c00 => f((it + ((127 - 15) << 10)) << 13),
        it => f(0x7f80_0000 | it << 13),
    };
    f(magnitude.to_bits() | (bits >> 15 & 1) << 31)
}

fn saturate(value: f32) -> f32 {
    if value.is_nan() { 0.0 } else { value.clamp(0.0, 1.0) }
}

const fn unary(text: &'static str, evaluate: Evaluate) -> Operation {
    operation(Plain, &[Float], Float, text, evaluate)
}

const fn binary(text: &'static str, evaluate: Evaluate) -> Operation {
    operation(Plain, &[Float, Float], Float, text, evaluate)
}

const fn approximate(text: &'static str, evaluate: Evaluate) -> Operation {
    operation(Approximate, &[Float], Float, text, evaluate)
}

const fn conversion(text: &'static str, evaluate: Evaluate) -> Operation {
    operation(Guarded, &[Float], Int, text, evaluate)
}

macro_rules! comparison {
    ($kind:ident, $text:literal, $($order:pat_param)|+) => {
        operation(Plain, &[$kind, $kind], Bool, concat!("$r = fcmp fast ", $text, " $a, $b"), |[a, b, _], _| {
            use std::cmp::Ordering::*;
            Some(matches!(f(a).partial_cmp(&f(b)), $($order)|+).into())
        })
    };
}

#[rustfmt::skip]
pub const COMPARISONS: &[Operation] = &[
    comparison!(Float, "oeq float", Some(Equal)),
    comparison!(Float, "olt float", Some(Less)),
    comparison!(Float, "ole float", Some(Less | Equal)),
    comparison!(Float, "ogt float", Some(Greater)),
    comparison!(Float, "oge float", Some(Greater | Equal)),
    comparison!(Float, "une float", None | Some(Less | Greater)),
    comparison!(Float, "ult float", None | Some(Less)),
    comparison!(Float, "uge float", None | Some(Greater | Equal)),
    comparison!(Half, "olt half", Some(Less)),
    comparison!(Half, "oge half", Some(Greater | Equal)),
    comparison!(Half, "ugt half", None | Some(Greater)),
    operation(Plain, &[Float], Bool, "$r = call i1 @dx.op.isSpecialFloat.f32(i32 8, float $a)", |[a, ..], _| Some(f(a).is_nan().into())),
    operation(Plain, &[Float], Bool, "$r = call i1 @dx.op.isSpecialFloat.f32(i32 10, float $a)", |[a, ..], _| Some(f(a).is_finite().into())),
];

#[rustfmt::skip]
pub const OPERATIONS: &[Operation] = &[
    binary("$r = fadd float $a, $b", |[a, b, _], _| float(f(a) + f(b))),
    binary("$r = fsub float $a, $b", |[a, b, _], _| float(f(a) - f(b))),
    binary("$r = fmul float $a, $b", |[a, b, _], _| float(f(a) * f(b))),
    binary("$r = call float @dx.op.binary.f32(i32 35, float $a, float $b)", |[a, b, _], _| float(f(a).max(f(b)))),
    binary("$r = call float @dx.op.binary.f32(i32 36, float $a, float $b)", |[a, b, _], _| float(f(a).min(f(b)))),
    unary("$r = fsub float -0.0, $a", |[a, ..], _| float(-f(a))),
    unary("$r = call float @dx.op.unary.f32(i32 6, float $a)", |[a, ..], _| float(f(a).abs())),
    unary("$r = call float @dx.op.unary.f32(i32 7, float $a)", |[a, ..], _| float(saturate(f(a)))),
    unary("$r = call float @dx.op.unary.f32(i32 26, float $a)", |[a, ..], _| float(f(a).round_ties_even())),
    unary("$r = call float @dx.op.unary.f32(i32 27, float $a)", |[a, ..], _| float(f(a).floor())),
    unary("$r = call float @dx.op.unary.f32(i32 28, float $a)", |[a, ..], _| float(f(a).ceil())),
    unary("$r = call float @dx.op.unary.f32(i32 29, float $a)", |[a, ..], _| float(f(a).trunc())),
    // Arithmetic that is not precise stands between operations that it cannot be fused with.
    unary(
        "$r.s = call float @dx.op.unary.f32(i32 7, float $a); $r = fmul fast float $r.s, $L.0",
        |[a, ..], lane| float(saturate(f(a)) * lane.length as f32),
    ),
    operation(Plain, &[Int], Float,
        "$r.n = and i32 $a, 255; $r.f = uitofp i32 $r.n to float; $r.p = fmul fast float $r.f, 0.25; $r = fadd fast float $r.p, -1.5",
        |[a, ..], _| float((a & 255) as f32 * 0.25 - 1.5),
    ),
    operation(Plain, &[Float, Float, Bool], Float, "$r = select i1 $c, float $a, float $b", |[a, b, c], _| Some(if c != 0 { a } else { b })),
    operation(Plain, &[Int], Float, "$r = uitofp i32 $a to float", |[a, ..], _| float(a as f32)),
    operation(Plain, &[Int], Float, "$r = sitofp i32 $a to float", |[a, ..], _| float(a as i32 as f32)),
    operation(Plain, &[Int], Float, "$r.n = shl i32 $a, 23; $r = bitcast i32 $r.n to float", |[a, ..], _| float(f(a << 23))),
    operation(Plain, &[Int], Float, "$r = call float @dx.op.legacyF16ToF32(i32 131, i32 $a)", |[a, ..], _| float(from_half_bits(a))),
    operation(Plain, &[Float], Int,
        "$r.b = bitcast float $a to i32; $r.m = and i32 $r.b, 2147483647; $r.n = add i32 $r.m, -8388608; \
         $r.c = icmp ule i32 $r.n, 2130706432; $r.e = lshr i32 $r.m, 30; $r = select i1 $r.c, i32 $r.b, i32 $r.e",
        |[a, ..], _| Some(if f(a).is_nan() { 1 } else if f(a) == 0.0 { 0 } else { a }),
    ),

    approximate("$r = call float @dx.op.unary.f32(i32 13, float $a)", |[a, ..], _| float(f(a).sin())),
    approximate("$r = call float @dx.op.unary.f32(i32 21, float $a)", |[a, ..], _| float(f(a).exp2())),
    approximate("$r = call float @dx.op.unary.f32(i32 22, float $a)", |[a, ..], _| float(f(a) - f(a).floor())),
    approximate("$r = call float @dx.op.unary.f32(i32 23, float $a)", |[a, ..], _| float(f(a).log2())),
    approximate("$r = call float @dx.op.unary.f32(i32 24, float $a)", |[a, ..], _| float(f(a).sqrt())),
    operation(Approximate, &[Float, Float], Float,
        "$r.m = call float @dx.op.unary.f32(i32 6, float $a); $r = fdiv float $b, $r.m",
        |[a, b, _], _| float(f(b) / f(a).abs()),
    ),

    conversion("$r = fptoui float $a to i32", |[a, ..], _| Some(f(a) as u32)),
    conversion("$r = fptosi float $a to i32", |[a, ..], _| Some(f(a) as i32 as u32)),
    conversion("$r.n = fptoui float $a to i16; $r = zext i16 $r.n to i32", |[a, ..], _| Some((f(a) as u16).into())),
    conversion("$r.n = fptosi float $a to i16; $r = sext i16 $r.n to i32", |[a, ..], _| Some(f(a) as i16 as u32)),
    conversion("$r.n = fptosi float $a to i64; $r.h = ashr i64 $r.n, 16; $r = trunc i64 $r.h to i32", |[a, ..], _| Some((f(a) as i64 >> 16) as u32)),
    // Without the product, Mesa converts an integer straight to a double, and skips the rounding.
    conversion("$r.h = fmul float $a, 0.5; $r.d = fpext float $r.h to double; $r = fptoui double $r.d to i32", |[a, ..], _| Some((f(a) / 2.0) as u32)),
    conversion(
        "$r.h = call i32 @dx.op.legacyF32ToF16(i32 130, float $a); $r.m = and i32 $r.h, -32769; \
         $r = call i32 @dx.op.binary.i32(i32 40, i32 $r.m, i32 31745)",
        |[a, ..], _| Some(half_bits(f(a).abs()).min(0x7c01)),
    ),
    operation(Guarded, &[Float], Float,
        "$r.h = call i32 @dx.op.legacyF32ToF16(i32 130, float $a); $r = call float @dx.op.legacyF16ToF32(i32 131, i32 $r.h)",
        |[a, ..], _| float(from_half_bits(half_bits(f(a)))),
    ),

    // Drivers round `fptrunc` either way, so a half comes from bits or from a small integer.
    operation(Plain, &[Float], Half,
        "$r.h = call i32 @dx.op.legacyF32ToF16(i32 130, float $a); $r.n = trunc i32 $r.h to i16; $r = bitcast i16 $r.n to half",
        |[a, ..], _| half(from_half_bits(half_bits(f(a)))),
    ),
    operation(Plain, &[Int], Half, "$r.n = shl i32 $a, 9; $r.t = trunc i32 $r.n to i16; $r = bitcast i16 $r.t to half", |[a, ..], _| half(from_half_bits(a << 9))),
    operation(Plain, &[Int], Half, "$r.n = srem i32 $a, 2048; $r = sitofp i32 $r.n to half", |[a, ..], _| half((a as i32 % 2048) as f32)),
    operation(Plain, &[Half, Half], Half, "$r = fadd half $a, $b", |[a, b, _], _| half(f(a) + f(b))),
    operation(Plain, &[Half, Half], Half, "$r = fmul half $a, $b", |[a, b, _], _| half(f(a) * f(b))),
    operation(Plain, &[Half, Half], Half, "$r = call half @dx.op.binary.f16(i32 35, half $a, half $b)", |[a, b, _], _| half(f(a).max(f(b)))),
    operation(Plain, &[Half, Half], Half, "$r = call half @dx.op.binary.f16(i32 36, half $a, half $b)", |[a, b, _], _| half(f(a).min(f(b)))),
    operation(Plain, &[Half], Half, "$r = call half @dx.op.unary.f16(i32 7, half $a)", |[a, ..], _| half(saturate(f(a)))),
    operation(Plain, &[Half], Half, "$r = call half @dx.op.unary.f16(i32 27, half $a)", |[a, ..], _| half(f(a).floor())),
    operation(Guarded, &[Half], Float, "$r = fpext half $a to float", |[a, ..], _| Some(a)),
    operation(Guarded, &[Half], Int, "$r = fptoui half $a to i32", |[a, ..], _| Some(f(a) as u32)),
    operation(Guarded, &[Half], Int, "$r = fptosi half $a to i32", |[a, ..], _| Some(f(a) as i32 as u32)),
    operation(Guarded, &[Half], Int, "$r.n = fptosi half $a to i16; $r = sext i16 $r.n to i32", |[a, ..], _| Some(f(a) as i16 as u32)),
];
