//! Marks the conversions that must unpack a denormal half by arithmetic.
//!
//! NVIDIA's hardware keeps such a half, but its compiler flushes it wherever it knows the operand.

use crate::analysis::Constancy;
use crate::driver::Behavior;
use crate::facts::Facts;
use crate::ir::{DxOp, Family, Flags, Op, Program, Type, Value};

/// Unless it `optimizes`, it marks all.
pub(crate) fn run(program: &mut Program, optimizes: bool, facts: &mut Facts) {
    let (mut conversions, mut constancy) = (Family::Conversion.start(), None);
    while let Some(conversion) = conversions.next(program) {
        if !may_unpack_denormal(program, conversion) {
            continue;
        } else if !facts.driver(Behavior::FlushesFoldedHalves) {
            return;
        }
        let is_run_time = optimizes
            && constancy
                .get_or_insert_with(|| {
                    Constancy::new(program, facts.driver(Behavior::ReasonsFromTests))
                })
                .is_run_time_or_zero(program, program.operand(conversion, 0));
        program.add_flags(conversion, Flags::MAY_FLUSH.when(!is_run_time));
    }
}

/// Whether `conversions` unpacks a half for it, which is not known to be normal or zero.
fn may_unpack_denormal(program: &Program, conversion: Value) -> bool {
    use DxOp::*;
    let (Op::Dx(op), source) = (program.op(conversion), program.operand(conversion, 0)) else {
        return false;
    };
    match op {
        LegacyF32ToF16 => !program.has_flags(conversion, Flags::IN_BOUNDS),
        LegacyF16ToF32 => {
            program.as_constant(source).is_none_or(|bits| (1..0x400).contains(&(bits & 0x7fff)))
        }
        BitcastF16toI16 | BitcastI16toF16 => !program.native_16_bit,
        FloatToFloat => {
            program.widened(program.ty(source)) == Type::F16
                && program.op(source) == Op::Dx(FloatToFloat)
        }
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use crate::Driver;
    use crate::passes::testing::PassTest;

    const CODE: &str = "%any: i32 = OpUndef
         %some: bool = OpUndef
         %either: i32 = OpSelect %some, %any, 4
         %a: f32 = dx.LegacyF16ToF32 source=%any
         %b: f32 = dx.LegacyF16ToF32 source=%either
         %c: f32 = dx.LegacyF16ToF32 source=0x3c00
         %d: f32 = dx.LegacyF16ToF32 source=0x8001
         %e: i32 = dx.LegacyF32ToF16 source=%a
         %f: i32 = dx.LegacyF32ToF16 source=%b
         return";

    fn marked(test: PassTest) -> Vec<bool> {
        let output = test.output(CODE);
        output
            .lines()
            .filter(|it| it.contains("Legacy"))
            .map(|it| it.contains("may_flush"))
            .collect()
    }

    #[test]
    fn only_what_the_driver_may_know_is_marked() {
        let on = |driver| PassTest::new("folded-halves").target(|it| it.driver = driver);
        assert_eq!(marked(on(Driver::Nvidia)), [false, true, false, true, false, true]);
        assert_eq!(marked(on(Driver::Radv)), [false; 6]);
        let plain = on(Driver::Nvidia).options(|it| it.optimize = false);
        assert_eq!(marked(plain), [true, true, false, true, true, true]);
    }
}
