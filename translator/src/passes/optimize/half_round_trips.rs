//! Shaders reach the bits of a half through a float: `f32tof16(float(h))`, `half(f16tof32(u))`.
//! Every half is a float, so nothing rounds on the way, and the float can go.

use crate::Feature;
use crate::error::Result;
use crate::facts::Facts;
use crate::ir::{Builder, Call, DxOp, Family, Op, Program, Type, Value};

pub(crate) fn run(program: &mut Program, facts: &mut Facts) -> Result<()> {
    let narrows = |program: &mut Program, it: Value| {
        matches!(program.op(it), Op::Dx(DxOp::FloatToFloat | DxOp::LegacyF32ToF16))
    };
    program.rewrite_some(Family::Conversion, narrows, |b, call| {
        Ok(shorten(b, facts, call).unwrap_or(call.value))
    })
}

fn shorten(b: &mut Builder, facts: &mut Facts, call: Call) -> Option<Value> {
    use DxOp::{FloatToFloat, LegacyF16ToF32, LegacyF32ToF16};
    let float = call.operands[0];
    let Op::Dx(widening @ (FloatToFloat | LegacyF16ToF32)) = b.op(float) else { return None };
    let source = b.operand(float, 0);
    // A half of minimum precision may be held in 32 bits.
    let mut can_cast = |ty: Type| ty == Type::F16 && b.native_16_bit && facts.has(Feature::Int16);
    Some(match (widening, call.op) {
        (LegacyF16ToF32, LegacyF32ToF16) => b.and(source, 0xffff),
        (LegacyF16ToF32, FloatToFloat) if can_cast(call.ty) => {
            let bits = b.resize(source, Type::I16);
            b.bitcast(bits, Type::F16)
        }
        (FloatToFloat, LegacyF32ToF16) if can_cast(b.ty(source)) => {
            let bits = b.bitcast(source, Type::I16);
            b.resize(bits, Type::I32)
        }
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use crate::passes::testing::PassTest;

    const THERE_AND_BACK: &str = "%word: i32 = OpUndef
         %float: f32 = dx.LegacyF16ToF32 source=%word
         %half: f16 = dx.FloatToFloat source=%float
         %square: f16 = OpFMul %half, %half
         %wide: f32 = dx.FloatToFloat source=%square
         %bits: i32 = dx.LegacyF32ToF16 source=%wide
         return";

    #[test]
    fn only_a_native_half_is_cast() {
        let casts = |code: &str| {
            PassTest::new("half-round-trips")
                .target(|it| it.features.insert(crate::Feature::Int16))
                .output(code)
                .matches("OpBitcast")
                .count()
        };
        assert_eq!(casts(&format!("native_16_bit \n {THERE_AND_BACK}")), 2);
        assert_eq!(casts(THERE_AND_BACK), 0);
    }

    #[test]
    fn a_float_that_is_rounded_on_the_way_stays() {
        PassTest::new("half-round-trips").check_unchanged(
            "%float: f32 = OpUndef
             %bits: i32 = dx.LegacyF32ToF16 source=%float
             %rounded: f32 = dx.LegacyF16ToF32 source=%bits
             return",
        );
    }
}
