//! Operations on integers and conditions.

use super::syntax::Kind::{Bool, Int};
use super::syntax::Role::{Guarded, Plain};
use super::syntax::{Evaluate, Operation, operation};

const fn binary(text: &'static str, evaluate: Evaluate) -> Operation {
    operation(Plain, &[Int, Int], Int, text, evaluate)
}

const fn unary(text: &'static str, evaluate: Evaluate) -> Operation {
    operation(Plain, &[Int], Int, text, evaluate)
}

const fn division(text: &'static str, evaluate: Evaluate) -> Operation {
    operation(Guarded, &[Int, Int], Int, text, evaluate)
}

macro_rules! comparison {
    ($name:literal, $ty:ty, $operator:tt) => {
        operation(Plain, &[Int, Int], Bool, concat!("$r = icmp ", $name, " i32 $a, $b"), |[a, b, _], _| {
            Some(((a as $ty) $operator (b as $ty)).into())
        })
    };
}

/// The statements that loops are made of.
pub const ADD: &Operation = &binary("$r = add i32 $a, $b", |[a, b, _], _| Some(a.wrapping_add(b)));
pub const AND: &Operation = &binary("$r = and i32 $a, $b", |[a, b, _], _| Some(a & b));

pub const COMPARISONS: &[Operation] = &[
    comparison!("eq", u32, ==),
    comparison!("ne", u32, !=),
    comparison!("ult", u32, <),
    comparison!("ule", u32, <=),
    comparison!("ugt", u32, >),
    comparison!("uge", u32, >=),
    comparison!("slt", i32, <),
    comparison!("sle", i32, <=),
    comparison!("sgt", i32, >),
    comparison!("sge", i32, >=),
];

pub const LOGIC: &[Operation] = &[
    operation(Plain, &[Bool, Bool], Bool, "$r = and i1 $a, $b", |[a, b, _], _| Some(a & b)),
    operation(Plain, &[Bool, Bool], Bool, "$r = or i1 $a, $b", |[a, b, _], _| Some(a | b)),
    operation(Plain, &[Bool], Bool, "$r = xor i1 $a, true", |[a, ..], _| Some(a ^ 1)),
];

#[rustfmt::skip]
pub const OPERATIONS: &[Operation] = &[
    binary(ADD.text, ADD.evaluate),
    binary(AND.text, AND.evaluate),
    binary("$r = sub i32 $a, $b", |[a, b, _], _| Some(a.wrapping_sub(b))),
    binary("$r = mul i32 $a, $b", |[a, b, _], _| Some(a.wrapping_mul(b))),
    binary("$r = or i32 $a, $b", |[a, b, _], _| Some(a | b)),
    binary("$r = xor i32 $a, $b", |[a, b, _], _| Some(a ^ b)),
    binary("$r.n = and i32 $b, 31; $r = shl i32 $a, $r.n", |[a, b, _], _| Some(a.wrapping_shl(b))),
    binary("$r.n = and i32 $b, 31; $r = lshr i32 $a, $r.n", |[a, b, _], _| Some(a.wrapping_shr(b))),
    binary("$r.n = and i32 $b, 31; $r = ashr i32 $a, $r.n", |[a, b, _], _| Some((a as i32).wrapping_shr(b) as u32)),
    binary("$r = call i32 @dx.op.binary.i32(i32 37, i32 $a, i32 $b)", |[a, b, _], _| Some((a as i32).max(b as i32) as u32)),
    binary("$r = call i32 @dx.op.binary.i32(i32 38, i32 $a, i32 $b)", |[a, b, _], _| Some((a as i32).min(b as i32) as u32)),
    binary("$r = call i32 @dx.op.binary.i32(i32 39, i32 $a, i32 $b)", |[a, b, _], _| Some(a.max(b))),
    binary("$r = call i32 @dx.op.binary.i32(i32 40, i32 $a, i32 $b)", |[a, b, _], _| Some(a.min(b))),
    binary(
        "$r.x = trunc i32 $a to i16; $r.y = trunc i32 $b to i16; $r.s = add i16 $r.x, $r.y; $r = zext i16 $r.s to i32",
        |[a, b, _], _| Some(a.wrapping_add(b) & 0xffff),
    ),
    binary(
        "$r.x = zext i32 $a to i64; $r.y = sext i32 $b to i64; $r.p = mul i64 $r.x, $r.y; $r.h = lshr i64 $r.p, 32; $r = trunc i64 $r.h to i32",
        |[a, b, _], _| Some((i64::from(a).wrapping_mul((b as i32).into()) >> 32) as u32),
    ),
    unary("$r = add i32 $a, 1", |[a, ..], _| Some(a.wrapping_add(1))),
    unary("$r = add i32 $a, -1", |[a, ..], _| Some(a.wrapping_sub(1))),
    unary("$r = shl i32 $a, 1", |[a, ..], _| Some(a << 1)),
    unary("$r = lshr i32 $a, 1", |[a, ..], _| Some(a >> 1)),
    unary("$r = lshr i32 $a, 27", |[a, ..], _| Some(a >> 27)),
    unary("$r = ashr i32 $a, 28", |[a, ..], _| Some((a as i32 >> 28) as u32)),
    unary("$r = urem i32 $a, $L", |[a, ..], lane| Some(a % lane.length)),
    unary("$r = srem i32 $a, $L", |[a, ..], lane| Some((a as i32 % lane.length as i32) as u32)),
    unary("$r = call i32 @dx.op.binary.i32(i32 40, i32 $a, i32 $L)", |[a, ..], lane| Some(a.min(lane.length))),
    unary("$r.x = trunc i32 $a to i16; $r = sext i16 $r.x to i32", |[a, ..], _| Some(a as i16 as u32)),
    unary("$r = call i32 @dx.op.unaryBits.i32(i32 31, i32 $a)", |[a, ..], _| Some(a.count_ones())),
    unary("$r = call i32 @dx.op.unaryBits.i32(i32 32, i32 $a)", |[a, ..], _| Some(if a == 0 { !0 } else { a.trailing_zeros() })),
    unary("$r = call i32 @dx.op.unaryBits.i32(i32 33, i32 $a)", |[a, ..], _| Some(if a == 0 { !0 } else { a.leading_zeros() })),
    operation(Plain, &[Int, Int, Int], Int, "$r = call i32 @dx.op.tertiary.i32(i32 49, i32 $a, i32 $b, i32 $c)", |[a, b, c], _| {
        Some(a.wrapping_mul(b).wrapping_add(c))
    }),
    operation(Plain, &[Int, Int, Int], Int, "$r = call i32 @dx.op.tertiary.i32(i32 52, i32 $b, i32 $c, i32 $a)", |[a, width, offset], _| {
        Some(a.wrapping_shr(offset) & !u32::MAX.wrapping_shl(width))
    }),
    operation(Plain, &[Int, Int, Bool], Int, "$r = select i1 $c, i32 $a, i32 $b", |[a, b, c], _| Some(if c != 0 { a } else { b })),
    operation(Plain, &[Int, Bool], Int, "$r.x = sext i1 $b to i32; $r = add i32 $a, $r.x", |[a, b, _], _| Some(a.wrapping_sub(b))),

    // The value that is being led along comes first, and here it is mostly the divisor.
    division("$r = udiv i32 $b, $a", |[a, b, _], _| Some(b.checked_div(a).unwrap_or(!0))),
    division("$r = urem i32 $b, $a", |[a, b, _], _| Some(b.checked_rem(a).unwrap_or(!0))),
    division("$r = udiv i32 $a, $b", |[a, b, _], _| Some(a.checked_div(b).unwrap_or(!0))),
    division("$r = sdiv i32 $b, $a", |[a, b, _], _| if a == 0 { Some(!0) } else { (b as i32).checked_div(a as i32).map(|it| it as u32) }),
    division("$r = srem i32 $b, $a", |[a, b, _], _| if a == 0 { Some(!0) } else { (b as i32).checked_rem(a as i32).map(|it| it as u32) }),
    division(
        "$r.x = trunc i32 $a to i16; $r.y = trunc i32 $b to i16; $r.q = udiv i16 $r.y, $r.x; $r = zext i16 $r.q to i32",
        |[a, b, _], _| Some((b as u16).checked_div(a as u16).unwrap_or(!0).into()),
    ),
];
