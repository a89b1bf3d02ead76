//! Direct3D defines the derivative of a pixel shader's input even where only some of the quad
//! reaches it (section 16.8.2 of its specification). Vulkan does not, so it is taken at the start.

use rustc_hash::FxHashSet;

use crate::Stage;
use crate::error::Result;
use crate::ir::{Arg, Builder, DxOp, Family, Op, Program, Spv, Value};

pub(crate) fn run(program: &mut Program, stage: Stage) -> Result<()> {
    use DxOp::{DerivCoarseX, DerivCoarseY, DerivFineX, DerivFineY};
    if stage != Stage::Pixel {
        return Ok(());
    }
    let mut first_block = None;
    let mut late = Vec::new();
    for call in program.calls(Family::Quad) {
        let is_derivative =
            matches!(call.op, DerivCoarseX | DerivCoarseY | DerivFineX | DerivFineY);
        if is_derivative && is_input(program, call[Arg::Source], MODIFIERS) {
            let first_block: &FxHashSet<_> = first_block.get_or_insert_with(|| {
                program.instructions().take_while(|&it| !program.op(it).is_terminator()).collect()
            });
            late.extend(Some(call.value).filter(|it| !first_block.contains(it)));
        }
    }
    for derivative in late {
        let first_new = program.values.next_key();
        let early = repeat(&mut program.at_entry(), derivative);
        program.inherit_line(derivative, first_new);
        program.replace(derivative, early);
    }
    Ok(())
}

/// An operand of DXBC can be negated and made absolute.
const MODIFIERS: u32 = 2;

fn is_input(program: &Program, value: Value, modifiers: u32) -> bool {
    let value = program.resolve(value);
    let is_fixed = |&it: &Value| program.op(program.resolve(it)).is_everywhere();
    match program.op(value) {
        Op::Dx(DxOp::LoadInput) => program.operands(value).iter().all(is_fixed),
        Op::Dx(DxOp::FAbs) | Op::Spirv(Spv::FNegate) if modifiers > 0 => {
            is_input(program, program.operand(value, 0), modifiers - 1)
        }
        _ => false,
    }
}

/// Computes a value again, from constants.
fn repeat(b: &mut Builder, value: Value) -> Value {
    let value = b.resolve(value);
    if b.op(value).is_everywhere() {
        return value;
    }
    let (old, mut operands) = (b.values[value], b.operands(value).to_vec());
    operands.iter_mut().for_each(|it| *it = repeat(b, *it));
    let new = b.push(old.op, old.ty, &operands);
    b.flagged(new, old.flags)
}

#[cfg(test)]
mod tests {
    use crate::passes::testing::PassTest;

    #[test]
    fn only_the_derivative_of_an_input_leaves_its_branch() {
        let output = PassTest::new("input-derivatives").output(
            r#"entry Pixel "main" 6.0
             input 0 {semantic="A" columns=1 first_row=0}
             ^entry:
               %a: f32 = dx.LoadInput element=0 row=0 column=0 vertex=undef
               %is_high: bool = OpFOrdLessThan 0.5, %a
               branch %is_high, ^then, ^after
             ^then:
               %minus: f32 = OpFNegate %a
               %square: f32 = OpFMul %a, %a
               %x: f32 = dx.DerivFineX source=%minus
               %y: f32 = dx.DerivFineY source=%square
               jump ^after
             ^after:
               return"#,
        );
        let (before, after) = output.split_once("branch").unwrap();
        assert!(before.contains("DerivFineX") && !after.contains("DerivFineX"), "{output}");
        assert!(after.contains("DerivFineY") && !before.contains("DerivFineY"), "{output}");
    }
}
