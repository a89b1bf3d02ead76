//! What mesh and amplification shaders give besides their signatures: counts, indices and groups.

use super::{built_ins, variables};
use crate::error::Result;
use crate::ir::{Arg, Builder, BuiltIn, Call, DxOp, Family, Program, Spv, StorageClass, Value};
use crate::shader::{EntryPoint, Mesh, Primitive};

pub(crate) fn run(program: &mut Program, entry: &EntryPoint) -> Result<()> {
    program.rewrite(Family::Mesh, |b, call| {
        match (call.op, entry.mesh) {
            // Both APIs take the counts from the first thread.
            (DxOp::SetMeshOutputCounts, _) => b.statement(Spv::SetMeshOutputsEXT, call.operands),
            (DxOp::DispatchMesh, _) => {
                let [x, y, z] = call.array(Arg::Counts);
                let payload = variables::whole_variable(b, call[Arg::Payload]);
                b.end_shader_with(Spv::EmitMeshTasksEXT, &[x, y, z, payload]);
            }
            (_, Some(mesh)) => store_indices(b, entry, mesh, call),
            (_, None) => {}
        }
        Ok(Value::NONE)
    })
}

fn store_indices(b: &mut Builder, entry: &EntryPoint, mesh: Mesh, call: Call) {
    let built_in = match mesh.output {
        Primitive::Line => BuiltIn::PrimitiveLineIndicesEXT,
        _ => BuiltIn::PrimitiveTriangleIndicesEXT,
    };
    let ty = built_ins::type_of(b, built_in);
    let array = b.array_type(ty, mesh.max_primitives);
    let variable = built_ins::declare(b, entry.stage, built_in, StorageClass::Output, array);
    let indices = b.vector(&call.list(Arg::Values)[..ty.lanes()]);
    let pointer = b.access(ty, variable, &[call[Arg::Primitive]]);
    b.store(pointer, indices);
}

#[cfg(test)]
mod tests {
    use crate::passes::testing::check;

    #[test]
    fn a_line_takes_two_indices() {
        check(
            "mesh",
            r#"entry Mesh "main" 6.5
             threads [4, 1, 1]
             mesh {output=Line max_vertices=4 max_primitives=2}
             dx.SetMeshOutputCounts counts=(4, 2)
             dx.EmitIndices primitive=1 values=(2, 3, undef)
             return"#,
            "global @lines: ptr<Output, array<i32x2, 2>> {BuiltIn=PrimitiveLineIndicesEXT}
             OpSetMeshOutputsEXT 4, 2
             %indices: i32x2 = OpCompositeConstruct 2, 3
             %line: ptr<Output, i32x2> = OpAccessChain @lines, 1
             OpStore %line, %indices
             return",
        );
    }
}
