//! Turns Direct3D's pointers and handles into the integers that they are at run time, once no
//! access needs to know what they refer to.

use crate::error::Result;
use crate::ir::{Family, Index, Op, Program, Type};

pub(crate) fn run(program: &mut Program) -> Result<()> {
    program.rewrite_instructions(Family::Reference, |b, call| {
        let Op::Offset { stride } = call.op else { return Ok(call.value) };
        let (base, stride) = (b.index(call.operands[0]), b.stride_in_granules(call.ty, stride)?);
        let steps: Index = match call.operands[1] {
            steps if b.ty(steps) == Type::I32 => b.index(steps),
            steps => b.resize_signed(steps, Type::I32).into(),
        };
        let offset = steps.times(b, stride).add(b, base).value(b);
        Ok(b.retype(offset, call.ty))
    })?;
    let mut references = Family::Reference.start();
    while let Some(value) = references.next(program) {
        match program.as_constant(value).map(|bits| program.u32(bits as u32)) {
            Some(number) => program.replace(value, number),
            None => program.values[value].ty = Type::I32,
        }
    }
    Ok(())
}
