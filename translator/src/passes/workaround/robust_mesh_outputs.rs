//! Direct3D leaves a mesh output past its count undefined, but games rely on it being harmless.

use super::{Definition, Phase};
use crate::error::Result;
use crate::ir::{
    Arg, BarrierFlags, Builder, Call, DxOp, Family, Op, Program, Storage, Type, Value, Variable,
};
use crate::shader::{EntryPoint, Mesh, Primitive};

pub(super) const WORKAROUND: Definition = Definition {
    name: "robust-mesh-outputs",
    description: "A mesh shader's counts are capped at what it declares, writes past them \
        vanish, and a primitive with an index past them is not drawn.",
    phase: Phase::Source,
    run: |u| run(&mut u.program, &u.entry),
};

pub(crate) fn run(program: &mut Program, entry: &EntryPoint) -> Result<()> {
    let Some(mesh) = entry.mesh else { return Ok(()) };
    // They are zero until they are set.
    let mut count = || {
        let zero = Some(Vec::new());
        program.add_variable(Variable { initializer: zero, ..Variable::words(Storage::Static, 1) })
    };
    let [vertices, primitives] = [count()?, count()?];
    program.rewrite(Family::Mesh, |b, call| {
        if call.op == DxOp::SetMeshOutputCounts {
            keep_counts(b, mesh, call, [vertices, primitives])?;
        } else {
            collapse_stray_primitive(b, mesh, call, vertices);
            guard(b, call, Arg::Primitive, primitives);
        }
        Ok(call.value)
    })?;
    program.rewrite(Family::Io, |b, call| {
        match call.op {
            DxOp::StoreVertexOutput => guard(b, call, Arg::Vertex, vertices),
            DxOp::StorePrimitiveOutput => guard(b, call, Arg::Vertex, primitives),
            _ => {}
        }
        Ok(call.value)
    })
}

fn keep_counts(b: &mut Builder, mesh: Mesh, call: Call, kept: [Value; 2]) -> Result<()> {
    let mut counts = call.array(Arg::Counts);
    if counts.iter().any(|&count| b.as_constant(count).is_none()) {
        counts = of_first_thread(b, counts)?;
    }
    for (index, declared) in [mesh.max_vertices, mesh.max_primitives].into_iter().enumerate() {
        let count = b.index(counts[index]).at_most(b, declared).value(b);
        b.set_operand(call.value, index, count);
        b.push(Op::Store, Type::VOID, &[kept[index], count]);
    }
    Ok(())
}

/// Only the first thread's counts matter, and the whole group reaches the call together.
fn of_first_thread(b: &mut Builder, counts: [Value; 2]) -> Result<[Value; 2]> {
    let mut word = || b.add_variable(Variable::words(Storage::Groupshared, 1));
    let shared = [word()?, word()?];
    let thread = b.dx(DxOp::FlattenedThreadIdInGroup, Type::I32, &[]);
    let is_first = b.equal(thread, 0);
    let open = b.begin_if(is_first);
    for (pointer, count) in shared.into_iter().zip(counts) {
        b.push(Op::Store, Type::VOID, &[pointer, count]);
    }
    b.end_if(open);
    let mode = b.u32(BarrierFlags::GROUP);
    b.dx(DxOp::Barrier, Type::VOID, &[mode]);
    Ok(shared.map(|pointer| b.push(Op::Load, Type::I32, &[pointer])))
}

/// With every index 0, it covers nothing.
fn collapse_stray_primitive(b: &mut Builder, mesh: Mesh, call: Call, vertices: Value) {
    let corners = if mesh.output == Primitive::Line { 2 } else { 3 };
    let (indices, count) =
        (&call.list(Arg::Values)[..corners], b.push(Op::Load, Type::I32, &[vertices]));
    let first = b.below(indices[0], count);
    let are_inside = indices[1..].iter().fold(first, |others, &index| {
        let is_inside = b.below(index, count);
        b.both(others, is_inside)
    });
    for (position, &index) in call.op.positions_of(Arg::Values, call.operands.len()).zip(indices) {
        let index = b.select(are_inside, index, 0);
        b.set_operand(call.value, position, index);
    }
}

fn guard(b: &mut Builder, call: Call, index: Arg, count: Value) {
    let count = b.push(Op::Load, Type::I32, &[count]);
    let is_inside = b.below(call[index], count);
    let open = b.begin_if(is_inside);
    b.after(call.value).end_if(open);
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_store_is_guarded_by_its_count() {
        super::WORKAROUND.test("workarounds").check(
            r#"entry Mesh "main" 6.5
             threads [4, 1, 1]
             mesh {output=Line max_vertices=4 max_primitives=2}
             output 0 {semantic="A" columns=1 first_row=0}
             dx.SetMeshOutputCounts counts=(2, 1)
             dx.StoreVertexOutput element=0 row=0 column=0 source=1.0 vertex=3
             return"#,
            "variable v0 Static i32[1] initializer=[]
             variable v1 Static i32[1] initializer=[]
             ^entry:
             store v0[0], 2
             store v1[0], 1
             dx.SetMeshOutputCounts counts=(2, 1)
             %count: i32 = load v0[0]
             %is_inside: bool = OpULessThan 3, %count
             branch %is_inside, ^write, ^after
             ^write:
             dx.StoreVertexOutput element=0 row=0 column=0 source=1.0 vertex=3
             jump ^after
             ^after:
             return",
        );
    }
}
