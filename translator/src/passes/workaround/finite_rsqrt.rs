//! Games normalize a vector of length zero, and the NaN spreads.

use super::{Definition, Phase};
use crate::error::Result;
use crate::ir::{Builder, DxOp, Flags, Op, Program, Spv, Type, Value};

pub(super) const WORKAROUND: Definition = Definition {
    name: "finite-rsqrt",
    description: "`rsqrt`, and a division by `sqrt`, use the largest float in place of infinity \
        or NaN. So `normalize(0)` is 0.",
    phase: Phase::Source,
    run: |u| run(&mut u.program),
};

fn run(program: &mut Program) -> Result<()> {
    for value in program.instructions().collect::<Vec<Value>>() {
        let (op, precise) = (program.op(value), program.has_flags(value, Flags::PRECISE));
        let b = &mut program.before(value);
        b.precise = precise;
        let replacement = match op {
            Op::Dx(DxOp::Rsqrt) => finite_rsqrt(b, b.operand(value, 0)),
            Op::Spirv(Spv::FDiv) if b.op(b.operand(value, 1)) == Op::Dx(DxOp::Sqrt) => {
                let (dividend, square) = (b.operand(value, 0), b.operand(b.operand(value, 1), 0));
                let factor = finite_rsqrt(b, square);
                b.fmul(dividend, factor)
            }
            _ => continue,
        };
        program.replace(value, replacement);
    }
    Ok(())
}

fn finite_rsqrt(b: &mut Builder, square: Value) -> Value {
    let ty = b.ty(square);
    let largest = b.float(ty, if ty == Type::F16 { 65504.0 } else { f32::MAX.into() });
    let rsqrt = b.dx(DxOp::Rsqrt, ty, &[square]);
    b.dx(DxOp::FMin, ty, &[rsqrt, largest])
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_half_stops_at_its_own_largest_value() {
        super::WORKAROUND.test("workarounds").check(
            "native_16_bit \n %x: f16 = dx.Rsqrt source=0.0:f16 \n return",
            "%any: f16 = dx.Rsqrt source=0.0:f16
             %x: f16 = dx.FMin left=%any right=65504.0:f16
             return",
        );
    }
}
