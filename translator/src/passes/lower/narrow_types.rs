//! Holds each number that Vulkan lacks, or that is of minimum precision, in a wider one.
//!
//! A half becomes a float. An integer lies in the low bits, and the bits above are unspecified until
//! an operation cares: a `min16int` can then pass through arithmetic with all 32 bits that memory
//! gave it.

use crate::error::Result;
use crate::ir::{Builder, Glsl, Op, Program, Spv, Value};

#[derive(Clone, Copy)]
enum Fill {
    Zeros,
    Sign,
}

pub(crate) fn run(program: &mut Program) -> Result<()> {
    if !program.has_narrow_types {
        return Ok(());
    }
    program.resolve_aliases();
    let mut value = program.next(Program::ENTRY);
    while value != Value::NONE {
        let first_new = program.values.next_key();
        extend_operands(&mut program.before(value), value);
        program.inherit_line(value, first_new);
        value = program.next(value);
    }
    for value in program.values.keys() {
        let (ty, native_16_bit) = (program.ty(value), program.native_16_bit);
        match program.as_constant(value) {
            _ if !ty.is_narrow(native_16_bit) => {}
            Some(bits) => {
                let wide =
                    program.constant(program.widened(ty), ty.widened_bits(bits, native_16_bit));
                program.replace(value, wide);
            }
            None => program.values[value].ty = program.widened(ty),
        }
    }
    crate::limits::check_lowered_values(program.values.len())
}

fn extend_operands(b: &mut Builder, value: Value) {
    let (op, ty) = (b.op(value), b.ty(value));
    let mut is_truncation = false;
    if let Op::Spirv(Spv::UConvert | Spv::SConvert | Spv::FConvert) = op {
        let from = b.ty(b.operands(value)[0]);
        is_truncation = from.bits() > ty.bits();
        if b.widened(from) == b.widened(ty) {
            b.set_op(value, Op::Copy);
        }
    }
    for index in 0..b.operands(value).len() {
        let operand = b.operands(value)[index];
        if b.ty(operand).is_narrow(b.native_16_bit)
            && let Some(fill) = fill_for(op, index).filter(|_| !is_truncation)
        {
            let extended = extend(b, operand, fill);
            b.set_operand(value, index, extended);
        }
    }
}

/// What an operation needs above the bits of an operand, if it cares.
fn fill_for(op: Op, index: usize) -> Option<Fill> {
    use Spv::*;
    Some(match op {
        Op::Spirv(ShiftLeftLogical | ShiftRightArithmetic) if index == 1 => Fill::Zeros,
        Op::Spirv(
            UConvert | ConvertUToF | UDiv | UMod | ShiftRightLogical | IEqual | INotEqual
            | ULessThan | ULessThanEqual | UGreaterThan | UGreaterThanEqual | GroupNonUniformUMin
            | GroupNonUniformUMax,
        )
        | Op::Glsl(Glsl::UMin | Glsl::UMax | Glsl::UClamp)
        | Op::Switch => Fill::Zeros,
        Op::Spirv(
            SConvert | ConvertSToF | SDiv | ShiftRightArithmetic | SLessThan | SLessThanEqual
            | SGreaterThan | SGreaterThanEqual | GroupNonUniformSMin | GroupNonUniformSMax,
        )
        | Op::Glsl(Glsl::SMin | Glsl::SMax | Glsl::SClamp | Glsl::SAbs) => Fill::Sign,
        _ => return None,
    })
}

fn extend(b: &mut Builder, value: Value, fill: Fill) -> Value {
    let (ty, wide) = (b.ty(value), b.widened(b.ty(value)));
    match (b.as_constant(value), fill) {
        (Some(bits), Fill::Zeros) => b.constant(wide, bits),
        (Some(bits), Fill::Sign) => b.constant(wide, ty.sign_extend(bits) as u64),
        (None, Fill::Zeros) => {
            let value = b.widen(value);
            b.and(value, ty.mask())
        }
        (None, Fill::Sign) => {
            let (value, spare) = (b.widen(value), u64::from(wide.bits() - ty.bits()));
            let at_top = b.shl(value, spare);
            b.sar(at_top, spare)
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::passes::testing::{PassTest, check};

    #[test]
    fn upper_bits_are_filled_only_where_an_operation_cares() {
        check(
            "narrow-types value-numbering",
            "%x: i16 = OpUndef
             %sum: i16 = OpIAdd %x, -1:i16
             %below: bool = OpULessThan %sum, -1:i16
             %less: bool = OpSLessThan %sum, -1:i16
             return",
            "%x: i32 = OpUndef
             %sum: i32 = OpIAdd %x, 0xffffffff
             %unsigned: i32 = OpBitwiseAnd %sum, 0xffff
             %below: bool = OpULessThan %unsigned, 0xffff
             %at_top: i32 = OpShiftLeftLogical %sum, 16
             %signed: i32 = OpShiftRightArithmetic %at_top, 16
             %less: bool = OpSLessThan %signed, 0xffffffff
             return",
        );
    }

    #[test]
    fn a_half_of_minimum_precision_is_a_float() {
        check(
            "narrow-types value-numbering",
            "%x: f32 = OpUndef
             %half: f16 = OpFConvert %x
             %product: f16 = OpFMul %half, 0.5:f16
             return",
            "%x: f32 = OpUndef
             %product: f32 = OpFMul %x, 0.5
             return",
        );
    }

    #[test]
    fn native_16_bit_types_stay() {
        PassTest::new("narrow-types").check_unchanged(
            "native_16_bit
             %x: i16 = OpUndef
             %below: bool = OpULessThan %x, 9:i16
             return",
        );
    }

    #[test]
    fn a_constant_can_be_the_only_narrow_value() {
        check(
            "variables narrow-types value-numbering",
            "variable v0 Static f16[1]
             store v0[0], 1.5:f16
             return",
            "variable v0 Static f16[1] global=@cells
             global @cells: ptr<Private, array<f32, 1>>
             %cell: ptr<Private, f32> = OpAccessChain @cells, 0
             OpStore %cell, 1.5
             return",
        );
    }
}
