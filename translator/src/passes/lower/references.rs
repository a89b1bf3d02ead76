//! Turns Direct3D's pointers and handles into the integers that they are at run time, once no
//! access needs to know what they refer to.

use crate::error::Result;
use crate::ir::{Family, Index, Op, Program, Type, Value};

pub(crate) fn run(program: &mut Program) -> Result<()> {
    let is_offset = |program: &mut Program, it: Value| matches!(program.op(it), Op::Offset { .. });
    program.rewrite_some_instructions(Family::Reference, is_offset, |b, call| {
        let Op::Offset { stride } = call.op else { return Ok(call.value) };
        let (base, stride) = (b.index(call.operands[0]), b.stride_in_granules(call.ty, stride)?);
        let steps: Index = match call.operands[1] {
            steps if b.ty(steps) == Type::I32 => b.index(steps),
            steps => b.resize_signed(steps, Type::I32).into(),
        };
        Ok(steps.times(b, stride).add(b, base).value(b))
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

#[cfg(test)]
mod tests {
    use crate::passes::testing::check;

    #[test]
    fn a_pointer_counts_granules_and_a_handle_registers() {
        check(
            "references value-numbering",
            "resource r0 t4 count=8 RawBuffer
             variable v0 Static i32[64]
             %index: i32 = OpUndef
             %pointer: pointer<v0> = offset stride=16 v0[2], %index
             %handle: handle<r0> = offset stride=1 r0[4], %index
             %either: handle<r0> = OpSelect undef:bool, %handle, r0[5]
             return",
            "%index: i32 = OpUndef
             %cells: i32 = OpIMul %index, 4
             %pointer: i32 = OpIAdd %cells, 2
             %handle: i32 = OpIAdd %index, 4
             %either: i32 = OpSelect undef:bool, %handle, 5
             return",
        );
    }

    #[test]
    fn a_wide_index_is_cut_to_a_word() {
        check(
            "references value-numbering",
            "variable v0 Static i32[64]
             %index: i64 = OpUndef
             %pointer: pointer<v0> = offset stride=4 v0[0], %index
             return",
            "%index: i64 = OpUndef
             %pointer: i32 = OpSConvert %index
             return",
        );
    }
}
