//! Holds each number that Vulkan lacks, or that is of minimum precision, in a wider one.
//!
//! A half becomes a float. An integer lies in the low bits, and the bits above are unspecified until
//! an operation cares: a `min16int` can then pass through arithmetic with all 32 bits that memory
//! gave it.
//!
//! By the option `min-precision`, a half's arithmetic is instead marked as relaxed, or stays in 16
//! bits. Integers never do: DXIL does not say whether one that is stored has a sign to extend.

use crate::driver::Behavior;
use crate::error::Result;
use crate::facts::Facts;
use crate::ir::{Builder, Family, Flags, Glsl, Op, Program, Spv, Type, Value};
use crate::{Feature, MinPrecision};

#[derive(Clone, Copy)]
enum Fill {
    Zeros,
    Sign,
}

pub(crate) fn run(program: &mut Program, precision: MinPrecision, facts: &mut Facts) -> Result<()> {
    if !program.has_narrow_types {
        return Ok(());
    }
    program.resolve_aliases();
    let precision = match precision {
        _ if program.native_16_bit => MinPrecision::Full,
        MinPrecision::Native if !facts.has(Feature::Float16) => MinPrecision::Relaxed,
        other => other,
    };
    let precision = match precision {
        MinPrecision::Relaxed if facts.driver(Behavior::FailsOnRelaxedCalls) => MinPrecision::Full,
        other => other,
    };
    let stays = |ty: Type| precision == MinPrecision::Native && ty.is_float();
    let mut value = program.next(Program::ENTRY);
    while value != Value::NONE {
        let first_new = program.values.next_key();
        match precision {
            MinPrecision::Native if has_half(program, value) => keep_halves(program, value),
            MinPrecision::Relaxed => relax(program, value),
            _ => {}
        }
        let keeps_type = stays(program.ty(value));
        extend_operands(&mut program.before(value), value, keeps_type);
        program.inherit_line(value, first_new);
        value = program.next(value);
    }
    for value in program.values.keys() {
        let (ty, native_16_bit) = (program.ty(value), program.native_16_bit);
        match program.as_constant(value) {
            _ if !ty.is_narrow(native_16_bit) || stays(ty) => {}
            Some(bits) => {
                let wide =
                    program.constant(program.widened(ty), ty.widened_bits(bits, native_16_bit));
                program.replace(value, wide);
            }
            None => program.values[value].ty = program.widened(ty),
        }
    }
    if precision == MinPrecision::Native {
        for id in program.variables.keys() {
            program.variables[id].cell = program.widened(program.variables[id].cell);
        }
        program.native_16_bit = true;
    }
    crate::limits::check_lowered_values(program.values.len())
}

fn is_half(program: &Program, value: Value) -> bool {
    program.ty(value).is_float() && program.ty(value).bits() == 16
}

/// As its result or its first operand.
fn has_half(program: &Program, value: Value) -> bool {
    program.operands(value).iter().take(1).chain([&value]).any(|&it| is_half(program, it))
}

/// A half no longer has the form of the float that holds it in memory.
fn keep_halves(program: &mut Program, value: Value) {
    match program.op(value) {
        Op::Copy if program.ty(value) != program.ty(program.operand(value, 0)) => {
            program.set_op(value, Op::Spirv(Spv::FConvert))
        }
        op if op.family() == Some(Family::Subgroup) => {
            program.require(Feature::SubgroupExtendedTypes)
        }
        _ => {}
    }
}

fn relax(program: &mut Program, value: Value) {
    if is_half(program, value) && !program.has_flags(value, Flags::PRECISE) {
        program.add_flags(value, Flags::RELAXED);
    }
}

/// `keeps_type` says that the result is not widened.
fn extend_operands(b: &mut Builder, value: Value, keeps_type: bool) {
    let (op, ty) = (b.op(value), b.ty(value));
    let mut is_truncation = false;
    if let Op::Spirv(Spv::UConvert | Spv::SConvert | Spv::FConvert) = op {
        let from = b.ty(b.operands(value)[0]);
        is_truncation = from.bits() > ty.bits();
        if b.widened(from) == b.widened(ty) && !keeps_type {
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
            UConvert
            | ConvertUToF
            | UDiv
            | UMod
            | ShiftRightLogical
            | IEqual
            | INotEqual
            | ULessThan
            | ULessThanEqual
            | UGreaterThan
            | UGreaterThanEqual
            | GroupNonUniformUMin
            | GroupNonUniformUMax
            | GroupNonUniformPartitionEXT,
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

    const SQUARE: &str = "%x: f32 = OpUndef
             %half: f16 = copy %x
             %square: f16 = OpFMul %half, %half
             %stored: f32 = copy %square
             return";

    fn with(precision: &str) -> PassTest<'static> {
        PassTest::new("narrow-types value-numbering")
            .options(|it| it.set("min-precision", precision).unwrap())
    }

    #[test]
    fn a_relaxed_half_is_a_marked_float_and_so_is_a_native_one_that_the_device_lacks() {
        for precision in ["relaxed", "native"] {
            with(precision).check(
                SQUARE,
                "%x: f32 = OpUndef
                 %square: f32 = OpFMul %x, %x {relaxed}
                 return",
            );
        }
    }

    #[test]
    fn nothing_is_relaxed_for_nvidia() {
        let test = with("relaxed").target(|it| it.driver = crate::Driver::Nvidia);
        assert!(!test.output(SQUARE).contains("relaxed"));
    }

    #[test]
    fn a_native_half_is_converted_from_and_to_memory() {
        with("native").target(|it| it.features.insert(crate::Feature::Float16)).check_lines(
            SQUARE,
            "%",
            "%x: f32 = OpUndef
             %half: f16 = OpFConvert %x
             %square: f16 = OpFMul %half, %half
             %stored: f32 = OpFConvert %square",
        );
    }
}
