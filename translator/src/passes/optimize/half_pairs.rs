//! `f32tof16(a) | f32tof16(b) << 16` is one conversion of two floats, which share its fix-up.

use crate::ir::{DxOp, Family, Flags, Op, Program, Spv, Type, Value};

/// How far a use may lie past its operand. DXC keeps the lanes of a vector together.
const MAX_DISTANCE: usize = 16;

pub(crate) fn run(program: &mut Program) {
    let mut conversions = Family::Conversion.start();
    while let Some(high) = conversions.next(program) {
        if let Some((word, low)) = find_pair(program, high) {
            let floats = [low, high].map(|half| program.operand(half, 0));
            let flags = program.values[low].flags | program.values[high].flags;
            let mut b = program.before(word);
            let pair = b.dx(DxOp::PackHalves, Type::I32, &floats);
            b.add_flags(pair, flags.only(Flags::IN_BOUNDS | Flags::PRECISE));
            b.replace(word, pair);
        }
    }
}

/// The word whose upper half is this conversion, and the one that gives its lower half.
fn find_pair(program: &Program, high: Value) -> Option<(Value, Value)> {
    let is_half = |value: Value| {
        program.op(value) == Op::Dx(DxOp::LegacyF32ToF16)
            && !program.has_flags(value, Flags::MAY_FLUSH)
    };
    let needs_no_fix_up = |value: Value| program.has_flags(value, Flags::IN_BOUNDS);
    let is_partner = |low: Value| is_half(low) && needs_no_fix_up(low) == needs_no_fix_up(high);
    let after = |value: Value| program.between(value, Value::NONE).take(MAX_DISTANCE);
    let operands = |value: Value| [0, 1].map(|index| program.operand(value, index));
    let shifted = after(Some(high).filter(|&it| is_half(it))?).find(|&it| {
        program.op(it) == Op::Spirv(Spv::ShiftLeftLogical)
            && operands(it)[0] == high
            && program.as_constant(operands(it)[1]) == Some(16)
    })?;
    let is_join = |&it: &Value| matches!(program.op(it), Op::Spirv(Spv::BitwiseOr | Spv::IAdd));
    after(shifted).filter(is_join).find_map(|word| match operands(word) {
        [other, low] | [low, other] if other == shifted && is_partner(low) => Some((word, low)),
        _ => None,
    })
}

#[cfg(test)]
mod tests {
    use crate::passes::testing::{PassTest, check};

    fn code(high_flags: &str, shift: u32) -> String {
        format!(
            "%x: f32 = OpUndef
             %y: f32 = OpUndef
             %low: i32 = dx.LegacyF32ToF16 source=%x
             %high: i32 = dx.LegacyF32ToF16 source=%y {high_flags}
             %shifted: i32 = OpShiftLeftLogical %high, {shift}
             %word: i32 = OpBitwiseOr %shifted, %low
             dx.BufferStore handle=r0[0] coordinates=(0, undef) values=(%word, undef, undef, undef) mask=1
             return"
        )
        .replacen("%x", "resource r0 u0 RawBuffer \n %x", 1)
    }

    #[test]
    fn two_halves_of_a_word_are_one_conversion() {
        check(
            "half-pairs dead-code",
            &code("", 16),
            "%x: f32 = OpUndef
             %y: f32 = OpUndef
             %word: i32 = dx.PackHalves values=(%x, %y)
             dx.BufferStore handle=r0[0] coordinates=(0, undef) values=(%word, undef, undef, undef) mask=1
             return",
        );
    }

    #[test]
    fn another_shift_or_a_half_that_needs_no_fix_up_stays_apart() {
        PassTest::new("half-pairs").check_unchanged(&code("", 15));
        PassTest::new("half-pairs").check_unchanged(&code("{in_bounds}", 16));
    }
}
