//! Gives a hull shader the shape of a tessellation control shader: one function, which runs for
//! each control point.

use crate::error::Result;
use crate::ir::{Builder, DxOp, Family, Program, Type, Value};
use crate::shader::{ComponentType, EntryPoint};

/// With `is_spread`, each control point's invocation writes a share of the patch constants, so each
/// must work them out.
pub(crate) fn run(program: &mut Program, entry: &EntryPoint, is_spread: bool) -> Result<()> {
    program.rewrite(Family::Hull, |b, _| {
        let point = b.dx(DxOp::OutputControlPointID, Type::I32, &[]);
        if entry.hull.is_some_and(|hull| hull.passes_through) {
            pass_through(b, entry, point);
        }
        // The patch constant phase can read every control point, so it waits for them all.
        b.dx(DxOp::PatchBarrier, Type::VOID, &[]);
        if !is_spread {
            let is_first = b.equal(point, 0);
            b.return_unless(is_first);
        }
        Ok(Value::NONE)
    })
}

fn pass_through(b: &mut Builder, entry: &EntryPoint, point: Value) {
    for (element, id) in entry.outputs.iter().zip(0..) {
        let ty = if element.component == ComponentType::Float { Type::F32 } else { Type::I32 };
        for cell in 0..element.rows() * element.columns {
            let (id, row) = (b.u32(id), b.u32(cell / element.columns));
            let column = b.constant(Type::I8, (cell % element.columns).into());
            let value = b.dx(DxOp::LoadInput, ty, &[id, row, column, point]);
            b.dx(DxOp::StoreOutput, Type::VOID, &[id, row, column, value]);
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::passes::testing::check;

    #[test]
    fn control_points_pass_through_and_the_first_goes_on_alone() {
        check(
            "hull",
            r#"entry Hull "main" 6.0
             hull {passes_through output_control_points=3 partitioning=Integer output=Triangle}
             input 0 {semantic="A" columns=1 first_row=0}
             output 0 {semantic="A" columns=1 first_row=0}
             dx.PatchConstantPhase
             return"#,
            "^entry:
             %point: i32 = dx.OutputControlPointID
             %a: f32 = dx.LoadInput element=0 row=0 column=0 vertex=%point
             dx.StoreOutput element=0 row=0 column=0 source=%a
             dx.PatchBarrier
             %is_first: bool = OpIEqual %point, 0
             branch %is_first, ^patch, ^exit
             ^exit:
             return
             ^patch:
             return",
        );
    }
}
