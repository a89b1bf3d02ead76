//! Shipped shaders read undefined values, loop-entry phis above all, and expect zero.

use crate::error::Result;
use crate::ir::Program;

pub(crate) fn run(program: &mut Program) -> Result<()> {
    for value in program.take_undefined_values() {
        if program.is_undef(value) {
            let zero = program.constant(program.ty(value), 0);
            program.replace(value, zero);
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use crate::passes::testing::check;

    #[test]
    fn what_is_undefined_is_zero() {
        check(
            "undefined-values",
            "%sum: f32 = OpFAdd undef:f32, 1.0
             %choice: i32x2 = OpSelect undef:bool, undef:i32x2, undef:i32x2
             return",
            "%sum: f32 = OpFAdd 0.0, 1.0
             %choice: i32x2 = OpSelect false, zero:i32x2, zero:i32x2
             return",
        );
    }
}
