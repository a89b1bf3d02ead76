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
