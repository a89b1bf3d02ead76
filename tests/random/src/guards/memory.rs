//! Accesses at any index. Past the end, a load gives zero and a store vanishes.
//!
//! What lanes share is either only read, or written in ways whose order does not matter.

use super::evaluate::{Lane, Write};
use super::syntax::Kind::Int;
use super::syntax::Role::Guarded;
use super::syntax::{Evaluate, Operation, operation};

/// In the structured buffer.
pub const ELEMENT_WORDS: u32 = 3;
/// In the constant buffer.
pub const ROWS: u32 = 16;
/// In each lane's own array.
pub const LOCAL_CELLS: u32 = 4;

/// What every buffer holds at the start.
pub fn buffer_word(index: u32) -> u32 {
    (index + 1).wrapping_mul(0x9e37_79b1)
}

/// What the groupshared arrays hold at the start.
pub fn first_cell(index: u32) -> u32 {
    index + 100
}

fn shared(index: u32, lane: &Lane) -> u32 {
    if index < lane.length { first_cell(index) } else { 0 }
}

/// The sum of these words from a byte offset. Direct3D does not say whether a vector wraps at 4 GiB.
fn raw(offset: u32, words: &[u32], lane: &Lane) -> Option<u32> {
    let words = words.iter().map(|word| offset / 4 + word).filter(|&it| it < lane.length);
    offset.checked_add(16).map(|_| words.map(buffer_word).fold(0, u32::wrapping_add))
}

const fn access(text: &'static str, evaluate: Evaluate) -> Operation {
    operation(Guarded, &[Int], Int, text, evaluate)
}

macro_rules! cell {
    ($pointer:literal, $array:literal, $index:literal) => {
        concat!(
            $pointer,
            " = getelementptr [$L x i32], [$L x i32] addrspace(3)* @$P.",
            $array,
            ", i32 0, i32 ",
            $index,
            "; "
        )
    };
}

macro_rules! load {
    ($buffer:literal, $index:literal, $offset:literal, $mask:literal) => {
        concat!("$r.v = call %dx.types.ResRet.i32 @dx.op.rawBufferLoad.i32(i32 139, %dx.types.Handle ", $buffer, ", i32 ", $index, ", i32 ", $offset, ", i8 ", $mask, ", i32 4); \
            $r.x = extractvalue %dx.types.ResRet.i32 $r.v, 0; $r.y = extractvalue %dx.types.ResRet.i32 $r.v, 1; \
            $r.z = extractvalue %dx.types.ResRet.i32 $r.v, 2; $r.w = extractvalue %dx.types.ResRet.i32 $r.v, 3; ")
    };
}

#[rustfmt::skip]
pub const OPERATIONS: &[Operation] = &[
    access(concat!(cell!("$r.p", "table", "$a"), "$r = load i32, i32 addrspace(3)* $r.p, align 4"), |[a, ..], lane| Some(shared(a, lane))),
    // As DXC writes an array of vectors.
    access(
        concat!(
            "$r.i = shl i32 $a, 1; $r.j = or i32 $r.i, 1; ", cell!("$r.p", "table", "$r.i"), cell!("$r.q", "table", "$r.j"),
            "$r.x = load i32, i32 addrspace(3)* $r.p, align 4; $r.y = load i32, i32 addrspace(3)* $r.q, align 4; $r = add i32 $r.x, $r.y"
        ),
        |[a, ..], lane| Some(shared(a << 1, lane) + shared(a << 1 | 1, lane)),
    ),
    access(concat!(cell!("$r.p", "marks", "$a"), "$r = xor i32 $a, -1; store i32 $r, i32 addrspace(3)* $r.p, align 4"), |[a, ..], lane| {
        lane.writes.push(Write::Mark(a));
        Some(!a)
    }),
    access(
        concat!(
            "$r.i = mul i32 $a, 2; $r.j = add i32 $r.i, 1; ", cell!("$r.p", "marks", "$r.i"), cell!("$r.q", "marks", "$r.j"),
            "$r.x = xor i32 $r.i, -1; $r = xor i32 $r.j, -1; \
             store i32 $r.x, i32 addrspace(3)* $r.p, align 4; store i32 $r, i32 addrspace(3)* $r.q, align 4"
        ),
        |[a, ..], lane| {
            lane.writes.extend([a << 1, a << 1 | 1].map(Write::Mark));
            Some(!(a << 1 | 1))
        },
    ),
    access(concat!(cell!("$r.p", "sums", "$a"), "$r.o = atomicrmw add i32 addrspace(3)* $r.p, i32 1 seq_cst; $r = add i32 $a, 0"), |[a, ..], lane| {
        lane.writes.push(Write::Count(a));
        Some(a)
    }),

    access("$r.p = getelementptr [4 x i32], [4 x i32]* %local, i32 0, i32 $a; $r = load i32, i32* $r.p, align 4", |[a, ..], lane| {
        Some(lane.local.get(a as usize).copied().unwrap_or(0))
    }),
    access("$r.p = getelementptr [4 x i32], [4 x i32]* %local, i32 0, i32 $a; $r = add i32 $a, 7; store i32 $r, i32* $r.p, align 4", |[a, ..], lane| {
        lane.local.get_mut(a as usize).into_iter().for_each(|cell| *cell = a + 7);
        Some(a.wrapping_add(7))
    }),

    access(concat!("$r.o = shl i32 $a, 2; ", load!("%raw", "$r.o", "undef", "3"), "$r = add i32 $r.x, $r.y"), |[a, ..], lane| raw(a << 2, &[0, 1], lane)),
    access(concat!("$r.o = shl i32 $a, 3; ", load!("%raw", "$r.o", "undef", "3"), "$r = add i32 $r.x, $r.y"), |[a, ..], lane| raw(a << 3, &[0, 1], lane)),
    access(concat!("$r.o = mul i32 $a, 12; ", load!("%raw", "$r.o", "undef", "7"), "$r.s = add i32 $r.x, $r.y; $r = add i32 $r.s, $r.z"), |[a, ..], lane| {
        raw(a.wrapping_mul(12), &[0, 1, 2], lane)
    }),
    access(concat!("$r.o = shl i32 $a, 4; ", load!("%raw", "$r.o", "undef", "15"), "$r.s = add i32 $r.x, $r.y; $r.t = add i32 $r.z, $r.w; $r = add i32 $r.s, $r.t"), |[a, ..], lane| {
        raw(a << 4, &[0, 1, 2, 3], lane)
    }),
    access(concat!("$r.n = shl i32 $a, 4; $r.o = add i32 $r.n, -8; ", load!("%raw", "$r.o", "undef", "15"), "$r = add i32 $r.x, $r.w"), |[a, ..], lane| {
        raw((a << 4).wrapping_sub(8), &[0, 3], lane)
    }),
    access(concat!(load!("%structured", "$a", "4", "3"), "$r = add i32 $r.x, $r.y"), |[a, ..], lane| {
        let word = |index| if a < lane.length { buffer_word(ELEMENT_WORDS * a + index) } else { 0 };
        Some(word(1).wrapping_add(word(2)))
    }),
    access(
        "$r.v = call %dx.types.CBufRet.i32 @dx.op.cbufferLoadLegacy.i32(i32 59, %dx.types.Handle %constants, i32 $a); \
         $r = extractvalue %dx.types.CBufRet.i32 $r.v, 2",
        |[a, ..], _| Some(if a < ROWS { buffer_word(4 * a + 2) } else { 0 }),
    ),
    access(
        "$r.o = shl i32 $a, 3; $r.x = xor i32 $r.o, -1; $r = add i32 $r.x, -4; \
         call void @dx.op.rawBufferStore.i32(i32 140, %dx.types.Handle %scratch, i32 $r.o, i32 undef, i32 $r.x, i32 $r, i32 undef, i32 undef, i8 3, i32 4)",
        |[a, ..], lane| {
            lane.writes.extend([a << 3, a << 3 | 4].map(Write::Scratch));
            Some(!(a << 3 | 4))
        },
    ),
];
