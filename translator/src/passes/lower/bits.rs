//! Operations on bits and packed bytes. Vulkan's take 32 bits only, so others are widened or split.

use crate::Feature;
use crate::error::Result;
use crate::facts::Facts;
use crate::ir::{
    Arg, Builder, Call, Capability, DxOp, Family, Glsl, Index, PackMode, Program, Spv, Type, Value,
};

pub(crate) fn run(program: &mut Program, facts: &mut Facts) -> Result<()> {
    use DxOp::*;
    program.rewrite(Family::Bits, |b, call| {
        Ok(match call.op {
            Bfrev => reverse(b, call),
            Countbits => count(b, call),
            FirstbitLo => first_bit_low(b, call),
            FirstbitHi | FirstbitSHi => first_bit_high(b, call),
            Ibfe | Ubfe => {
                let (width, offset) = field(b, call);
                b.value(extraction(call.op == Ibfe), Type::I32, &[call[Arg::Source], offset, width])
            }
            Bfi => {
                let (width, offset) = field(b, call);
                b.value(
                    Spv::BitFieldInsert,
                    Type::I32,
                    &[call[Arg::Base], call[Arg::Source], offset, width],
                )
            }
            Msad => masked_sum_of_differences(b, call),
            Pack4x8 => pack_bytes(b, call)?,
            Unpack4x8 => {
                let is_signed = b.immediate(call[Arg::Mode])? == 1;
                b.set_results(call, 4, |b, index, ty| {
                    let byte = byte(b, call[Arg::Source], index as u32, is_signed);
                    b.resize(byte, ty)
                })
            }
            _ => packed_dot(b, facts, call),
        })
    })
}

/// The low word of an integer, and the high word if it has one.
fn words(b: &mut Builder, value: Value, is_signed: bool) -> (Value, Option<Value>) {
    if b.ty(value) != Type::I64 {
        return (b.extend(value, Type::I32, is_signed), None);
    }
    let words = b.bitcast(value, Type::I32.times(2));
    (b.lane(words, 0), Some(b.lane(words, 1)))
}

fn reverse(b: &mut Builder, call: Call) -> Value {
    let (low, high) = words(b, call[Arg::Source], false);
    let low = b.unary(Spv::BitReverse, Type::I32, low);
    if let Some(high) = high {
        let high = b.unary(Spv::BitReverse, Type::I32, high);
        let swapped = b.vector(&[high, low]);
        return b.bitcast(swapped, Type::I64);
    }
    let reversed = if call.ty == Type::I16 { b.shr(low, 16) } else { low };
    b.resize(reversed, call.ty)
}

fn count(b: &mut Builder, call: Call) -> Value {
    let (low, high) = words(b, call[Arg::Source], false);
    let low = b.unary(Spv::BitCount, Type::I32, low);
    let high = high.map(|high| b.unary(Spv::BitCount, Type::I32, high));
    high.map_or(low, |high| b.add(low, high))
}

/// "None" is all ones, which survives `| 32` and loses every unsigned minimum.
fn first_bit_low(b: &mut Builder, call: Call) -> Value {
    let (low, high) = words(b, call[Arg::Source], false);
    let low = b.glsl(Glsl::FindILsb, [low]);
    let Some(high) = high else { return low };
    let high = b.glsl(Glsl::FindILsb, [high]);
    let high = b.or(high, 32);
    b.umin(low, high)
}

/// Direct3D counts from the top bit, Vulkan from the bottom.
fn first_bit_high(b: &mut Builder, call: Call) -> Value {
    let (is_signed, width) = (call.op == DxOp::FirstbitSHi, b.ty(call[Arg::Source]).bits());
    let position = match words(b, call[Arg::Source], is_signed) {
        (low, None) => b.glsl(if is_signed { Glsl::FindSMsb } else { Glsl::FindUMsb }, [low]),
        (low, Some(high)) => {
            let sign = is_signed.then(|| b.sar(high, 31));
            let [low, high] = [low, high].map(|word| {
                let magnitude = sign.map_or(word, |sign| b.xor(word, sign));
                b.glsl(Glsl::FindUMsb, [magnitude])
            });
            let high = b.or(high, 32);
            b.glsl(Glsl::SMax, [low, high])
        }
    };
    let (top, is_none) = (b.u32(width - 1), b.equal(position, u64::MAX));
    let from_top = b.sub(top, position);
    b.select(is_none, position, from_top)
}

/// The width and the offset, each mod 32. Vulkan leaves a field past bit 31 undefined; Direct3D cuts it.
fn field(b: &mut Builder, call: Call) -> (Value, Value) {
    let [width, offset] =
        [Arg::Width, Arg::Offset].map(|name| b.index(call[name]).remainder(b, 32));
    let width = match offset.as_constant() {
        Some(offset) => width.at_most(b, 32 - offset),
        None => {
            let (all, offset, width) = (b.u32(32), offset.value(b), width.value(b));
            let room = b.sub(all, offset);
            Index::from(b.umin(width, room))
        }
    };
    (width.value(b), offset.value(b))
}

/// Bytes whose reference is zero do not count.
fn masked_sum_of_differences(b: &mut Builder, call: Call) -> Value {
    (0..4).fold(call[Arg::Addend], |sum, index| {
        let [reference, source] =
            [Arg::Reference, Arg::Source].map(|name| byte(b, call[name], index, false));
        let (difference, counts) = (b.sub(reference, source), b.differ(reference, 0));
        let distance = b.glsl(Glsl::SAbs, [difference]);
        let term = b.select(counts, distance, 0);
        b.add(sum, term)
    })
}

fn packed_dot(b: &mut Builder, facts: &mut Facts, call: Call) -> Value {
    if !facts.grants(Feature::IntegerDotProduct) {
        let is_signed = call.op == DxOp::Dot4AddI8Packed;
        let op = if is_signed { Spv::BitFieldSExtract } else { Spv::BitFieldUExtract };
        return (0..4).fold(call[Arg::Addend], |sum, byte| {
            let (start, width) = (b.u32(8 * byte), b.u32(8));
            let [left, right] =
                [Arg::Left, Arg::Right].map(|it| b.value(op, Type::I32, &[call[it], start, width]));
            let product = b.mul(left, right);
            b.add(sum, product)
        });
    }
    let four_bytes = b.literal(rspirv::spirv::PackedVectorFormat::PackedVectorFormat4x8Bit as u32);
    b.capability(Capability::DotProduct);
    b.capability(Capability::DotProductInput4x8BitPacked);
    let op = if call.op == DxOp::Dot4AddI8Packed { Spv::SDot } else { Spv::UDot };
    let dot = b.value(op, Type::I32, &[call[Arg::Left], call[Arg::Right], four_bytes]);
    b.add(call[Arg::Addend], dot)
}

fn pack_bytes(b: &mut Builder, call: Call) -> Result<Value> {
    let range = match PackMode::decode(b.immediate(call[Arg::Mode])?) {
        PackMode::Truncate => None,
        PackMode::ClampUnsigned => Some([0, 255]),
        PackMode::ClampSigned => Some([-128, 127]),
    };
    let range = range.map(|range| range.map(|bound: i32| b.u32(bound as u32)));
    let bytes = call.array::<4>(Arg::Values).map(|value| {
        let value = b.resize_signed(value, Type::I32);
        range.map_or(value, |[least, most]| b.glsl(Glsl::SClamp, [value, least, most]))
    });
    Ok((1..4).fold(bytes[0], |packed, index| {
        let (offset, width) = (b.u32(8 * index), b.u32(8));
        b.value(Spv::BitFieldInsert, Type::I32, &[packed, bytes[index as usize], offset, width])
    }))
}

fn extraction(is_signed: bool) -> Spv {
    if is_signed { Spv::BitFieldSExtract } else { Spv::BitFieldUExtract }
}

fn byte(b: &mut Builder, word: Value, index: u32, is_signed: bool) -> Value {
    let (offset, width) = (b.u32(8 * index), b.u32(8));
    b.value(extraction(is_signed), Type::I32, &[word, offset, width])
}

#[cfg(test)]
mod tests {
    use crate::passes::testing::check;

    #[test]
    fn the_highest_bit_is_counted_from_the_top() {
        check(
            "bits",
            "%x: i32 = OpUndef
             %position: i32 = dx.FirstbitHi source=%x
             return",
            "%x: i32 = OpUndef
             %from_bottom: i32 = glsl.FindUMsb %x
             %is_none: bool = OpIEqual %from_bottom, 0xffffffff
             %from_top: i32 = OpISub 31, %from_bottom
             %position: i32 = OpSelect %is_none, %from_bottom, %from_top
             return",
        );
    }

    #[test]
    fn a_field_wraps_its_counts_and_ends_at_bit_31() {
        check(
            "bits",
            "%x: i32 = OpUndef
             %wrapped: i32 = dx.Ubfe width=36 offset=33 source=%x
             %cut: i32 = dx.Ibfe width=8 offset=28 source=%x
             %inserted: i32 = dx.Bfi width=8 offset=%x source=5 base=6
             return",
            "%x: i32 = OpUndef
             %wrapped: i32 = OpBitFieldUExtract %x, 1, 4
             %cut: i32 = OpBitFieldSExtract %x, 28, 4
             %offset: i32 = OpBitwiseAnd %x, 31
             %room: i32 = OpISub 32, %offset
             %width: i32 = glsl.UMin 8, %room
             %inserted: i32 = OpBitFieldInsert 6, 5, %offset, %width
             return",
        );
    }

    #[test]
    fn sixty_four_bits_are_counted_as_two_words() {
        check(
            "bits",
            "%count: i32 = dx.Countbits source=7:i64
             return",
            "%words: i32x2 = OpBitcast 7:i64
             %low: i32 = OpCompositeExtract %words, #0
             %high: i32 = OpCompositeExtract %words, #1
             %low_count: i32 = OpBitCount %low
             %high_count: i32 = OpBitCount %high
             %count: i32 = OpIAdd %low_count, %high_count
             return",
        );
    }

    #[test]
    fn the_unsigned_pack_clamps_signed_values() {
        check(
            "bits",
            "%packed: i32 = dx.Pack4x8 mode=1 values=(1, 2, 3, 4)
             return",
            "%x: i32 = glsl.SClamp 1, 0, 255
             %y: i32 = glsl.SClamp 2, 0, 255
             %z: i32 = glsl.SClamp 3, 0, 255
             %w: i32 = glsl.SClamp 4, 0, 255
             %xy: i32 = OpBitFieldInsert %x, %y, 8, 8
             %xyz: i32 = OpBitFieldInsert %xy, %z, 16, 8
             %packed: i32 = OpBitFieldInsert %xyz, %w, 24, 8
             return",
        );
    }
}
