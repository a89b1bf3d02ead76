//! Gives a hull shader the shape of a tessellation control shader: one function, which runs for
//! each control point.

use crate::error::Result;
use crate::ir::{Builder, DxOp, Family, Program, Type, Value};
use crate::shader::{ComponentType, EntryPoint};

pub(crate) fn run(program: &mut Program, entry: &EntryPoint) -> Result<()> {
    program.rewrite(Family::Hull, |b, _| {
        let point = b.dx(DxOp::OutputControlPointID, Type::I32, &[]);
        if entry.hull.is_some_and(|hull| hull.passes_through) {
            pass_through(b, entry, point);
        }
        // The patch constant phase can read every control point, so it waits for them all.
        b.dx(DxOp::PatchBarrier, Type::VOID, &[]);
        let is_first = b.equal(point, 0);
        b.return_unless(is_first);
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
