//! Operations on bits and packed bytes. Vulkan's take 32 bits only, so others are widened or split.

use super::{Call, Emitter};
use crate::dxil::DxOp;
use crate::ir::Value;
use crate::spirv::{Builder, Capability, Glsl, Index, Spv, Ty, Val};

impl Emitter<'_> {
    /// The low word of an integer, and the high word if it has one.
    fn words(&mut self, value: Value, is_signed: bool) -> (Val, Option<Val>) {
        let (value, b) = (self.extended(value, is_signed), &mut self.b);
        if value.ty.bits() < 64 {
            return (
                if is_signed { b.resize_signed(value, Ty::U32) } else { b.resize(value, Ty::U32) },
                None,
            );
        }
        let words = b.bitcast(value, Ty::U32.times(2));
        (b.lane(words, 0), Some(b.lane(words, 1)))
    }

    pub fn reverse_bits(&mut self, call: Call) -> Val {
        let ((low, high), b) = (self.words(call.arguments[0], false), &mut self.b);
        let low = b.unary(Spv::BitReverse, Ty::U32, low);
        if let Some(high) = high {
            let high = b.unary(Spv::BitReverse, Ty::U32, high);
            let swapped = b.vector(&[high, low]);
            return b.bitcast(swapped, Ty::U64);
        }
        let reversed = if call.ty.bits() == 16 { b.shr(low, 16) } else { low };
        self.as_integer(reversed, call.ty)
    }

    pub fn count_bits(&mut self, call: Call) -> Val {
        let ((low, high), b) = (self.words(call.arguments[0], false), &mut self.b);
        let low = b.unary(Spv::BitCount, Ty::U32, low);
        let high = high.map(|high| b.unary(Spv::BitCount, Ty::U32, high));
        high.map_or(low, |high| b.add(low, high))
    }

    /// "None" is all ones, which survives `| 32` and loses every unsigned minimum.
    pub fn first_bit_low(&mut self, call: Call) -> Val {
        let ((low, high), b) = (self.words(call.arguments[0], false), &mut self.b);
        let low = b.glsl(Glsl::FindILsb, [low]);
        let Some(high) = high else { return low };
        let high = b.glsl(Glsl::FindILsb, [high]);
        let high = b.or(high, 32);
        b.umin(low, high)
    }

    /// DXIL counts from the top bit, Vulkan from the bottom.
    pub fn first_bit_high(&mut self, call: Call) -> Val {
        let (is_signed, width) =
            (call.op == DxOp::FirstbitSHi, self.program.ty(call.arguments[0]).bits());
        let ((low, high), b) = (self.words(call.arguments[0], is_signed), &mut self.b);
        let position = match high {
            None => b.glsl(if is_signed { Glsl::FindSMsb } else { Glsl::FindUMsb }, [low]),
            Some(high) => {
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

    /// Both counts are taken mod 32. Vulkan leaves a field past bit 31 undefined; Direct3D cuts it.
    fn bit_field(&mut self, width: Value, offset: Value) -> (Val, Val) {
        let (width, offset, b) = (self.get_index(width), self.get_index(offset), &mut self.b);
        let (width, offset) = (width.remainder(b, 32), offset.remainder(b, 32));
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

    pub fn extract_bits(&mut self, call: Call) -> Val {
        let ((width, offset), value) =
            (self.bit_field(call.arguments[0], call.arguments[1]), self.get(call.arguments[2]));
        let op = if call.op == DxOp::Ibfe { Spv::BitFieldSExtract } else { Spv::BitFieldUExtract };
        self.b.value(op, Ty::U32, &[value.id, offset.id, width.id])
    }

    pub fn insert_bits(&mut self, call: Call) -> Val {
        let (width, offset) = self.bit_field(call.arguments[0], call.arguments[1]);
        let [inserted, base] = self.get_all(&call.arguments[2..]);
        self.b.value(Spv::BitFieldInsert, Ty::U32, &[base.id, inserted.id, offset.id, width.id])
    }

    /// Bytes whose reference is zero do not count.
    pub fn masked_sum_of_differences(&mut self, call: Call) -> Val {
        let ([reference, source, accumulator], b) = (self.get_all(call.arguments), &mut self.b);
        (0..4).fold(accumulator, |sum, index| {
            let (reference, source) =
                (byte(b, reference, index, false), byte(b, source, index, false));
            let (difference, counts) = (b.sub(reference, source), b.differ(reference, 0));
            let distance = b.glsl(Glsl::SAbs, [difference]);
            let term = b.select(counts, distance, 0);
            b.add(sum, term)
        })
    }

    pub fn packed_dot(&mut self, call: Call) -> Val {
        const FOUR_BYTES: u32 = 0;
        let ([accumulator, left, right], b) = (self.get_all(call.arguments), &mut self.b);
        b.capability(Capability::DotProduct);
        b.capability(Capability::DotProductInput4x8BitPacked);
        let op = if call.op == DxOp::Dot4AddI8Packed { Spv::SDot } else { Spv::UDot };
        let dot = b.value(op, Ty::U32, &[left.id, right.id, FOUR_BYTES]);
        b.add(accumulator, dot)
    }

    /// Both clamping modes take signed inputs.
    pub fn pack_bytes(&mut self, call: Call) -> Val {
        let range = match self.program.immediate(call.arguments[0]) {
            1 => Some([0, 255]),
            2 => Some([-128, 127]),
            _ => None,
        };
        let bytes = [1, 2, 3, 4].map(|index| {
            let ((value, _), b) = (self.words(call.arguments[index], true), &mut self.b);
            let range = range.map(|range| range.map(|bound: i32| b.u32(bound as u32)));
            range.map_or(value, |[least, most]| b.glsl(Glsl::SClamp, [value, least, most]))
        });
        (1..4).fold(bytes[0], |packed, index| {
            let (offset, width) = (self.b.u32(8 * index), self.b.u32(8));
            self.b.value(
                Spv::BitFieldInsert,
                Ty::U32,
                &[packed.id, bytes[index as usize].id, offset.id, width.id],
            )
        })
    }

    pub fn unpack_bytes(&mut self, call: Call) -> Val {
        let (is_signed, packed) =
            (self.program.immediate(call.arguments[0]) == 1, self.get(call.arguments[1]));
        self.set_results(call, 4, |emitter, index, ty| {
            let byte = byte(&mut emitter.b, packed, index as u32, is_signed);
            emitter.as_integer(byte, ty)
        })
    }
}

fn byte(b: &mut Builder, word: Val, index: u32, is_signed: bool) -> Val {
    let (offset, width) = (b.u32(8 * index), b.u32(8));
    b.value(
        if is_signed { Spv::BitFieldSExtract } else { Spv::BitFieldUExtract },
        Ty::U32,
        &[word.id, offset.id, width.id],
    )
}
