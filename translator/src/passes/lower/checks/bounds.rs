//! An index past an array, groupshared memory, a mesh's outputs or a root constant buffer. Reads
//! there give zero, and writes vanish.

use super::{Bug, Checker, Kind};
use crate::Source;
use crate::binding::BindingTable;
use crate::error::Result;
use crate::facts::Facts;
use crate::ir::{Arg, Builder, DxOp, Family, Flags, Program, Spv, Storage};
use crate::passes::lower::bounds_checks::guard_variables;
use crate::passes::optimize::idle_guards;
use crate::passes::workaround::{robust_mesh_outputs, robust_root_cbvs};
use crate::shader::{EntryPoint, Mesh};

pub(super) fn arrays(
    checker: &mut Checker,
    program: &mut Program,
    entry: &EntryPoint,
    facts: &mut Facts,
) -> Result<()> {
    idle_guards::of_variables(program, entry, |_, _| true);
    program.rewrite_instructions(Family::Memory, |b, call| {
        let pointer = call.operands[0];
        let variable = b.variable_of(pointer).filter(|it| it.storage != Storage::Records);
        let Some(variable) = variable.filter(|_| !b.has_flags(call.value, Flags::IN_BOUNDS)) else {
            return Ok(call.value);
        };
        let count = variable.cell_count * (variable.cell.size(b.native_16_bit) / variable.granule);
        let (kind, what) = match variable.storage {
            Storage::Local => (Kind::LocalArray, "a local array"),
            Storage::Static => (Kind::StaticArray, "a static or constant array"),
            Storage::Groupshared => (Kind::SharedArray, "a groupshared array"),
            _ => (Kind::LocalArray, "a payload"),
        };
        if b.as_constant(pointer).is_none_or(|offset| offset >= count.into()) {
            let text = format!("scalar {{0}} is past the end of {what} of {count} scalars");
            let index = b.index(pointer).value(b);
            report_from(
                checker,
                b,
                count,
                Bug { kind, at: call.value, text: &text, values: &[index] },
            )?;
        }
        Ok(call.value)
    })?;
    guard_variables(program, facts, |_, _| true)?;
    entry.mesh.map_or(Ok(()), |mesh| mesh_outputs(checker, program, mesh))?;
    robust_mesh_outputs::run(program, entry)
}

/// Reports where the first value is `end` or more.
fn report_from(checker: &mut Checker, b: &mut Builder, end: u32, bug: Bug) -> Result<()> {
    if b.as_constant(bug.values[0]).is_some_and(|it| it < end.into()) {
        return Ok(());
    }
    let is_outside = b.compare(Spv::UGreaterThanEqual, bug.values[0], u64::from(end));
    checker.report_if(b, is_outside, bug)
}

fn mesh_outputs(checker: &mut Checker, program: &mut Program, mesh: Mesh) -> Result<()> {
    let [vertices, primitives] = [
        (Kind::MeshVertex, "vertices", mesh.max_vertices),
        (Kind::MeshPrimitive, "primitives", mesh.max_primitives),
    ];
    [Family::Mesh, Family::Io].into_iter().try_for_each(|family| {
        program.rewrite(family, |b, call| {
            let at = call.value;
            let (index, (kind, name, count)) = match call.op {
                DxOp::StoreVertexOutput => (call[Arg::Vertex], vertices),
                DxOp::StorePrimitiveOutput => (call[Arg::Vertex], primitives),
                DxOp::EmitIndices => (call[Arg::Primitive], primitives),
                DxOp::SetMeshOutputCounts => {
                    let counts = call.list(Arg::Counts).iter().zip([vertices, primitives]);
                    for (&given, (kind, name, most)) in counts {
                        let text =
                            format!("a count of {{0}} is more than the mesh's {most} {name}");
                        report_from(
                            checker,
                            b,
                            most + 1,
                            Bug { kind, at, text: &text, values: &[given] },
                        )?;
                    }
                    return Ok(at);
                }
                _ => return Ok(at),
            };
            let text = format!("index {{0}} is past the mesh's {count} {name}");
            report_from(checker, b, count, Bug { kind, at, text: &text, values: &[index] })?;
            Ok(at)
        })
    })
}

/// A root descriptor has no size, so it ends where its declaration does.
pub(super) fn root_buffers(
    checker: &mut Checker,
    program: &mut Program,
    table: &BindingTable,
) -> Result<()> {
    program.rewrite(Family::ConstantBuffer, |b, call| {
        let row = table.row(b, call[Arg::Handle]);
        let (bytes, what) = match row.source {
            Source::Constants { words, .. } => (words.saturating_mul(4), "root constants"),
            Source::Address(_) => (row.shape.size.next_multiple_of(16), "a root descriptor"),
            _ => return Ok(call.value),
        };
        let byte = match call.optional(Arg::Row) {
            Some(row) => {
                let count = b.results(call.value).len();
                let last = (0..count).rfind(|&it| b.used_result(call.value, it).is_some());
                let row = b.index(row).at_most(b, u32::MAX / 16);
                row.times(b, 16).plus((last.unwrap_or(0) * 16 / count) as u32)
            }
            None => b.index(call[Arg::Offset]),
        };
        let name = checker.places.resource(b, call[Arg::Handle]);
        let text = format!("byte {{0}} is past the {bytes} bytes of {name}, which is {what}");
        let byte = byte.value(b);
        report_from(
            checker,
            b,
            bytes,
            Bug { kind: Kind::RootBuffer, at: call.value, text: &text, values: &[byte] },
        )?;
        Ok(call.value)
    })?;
    robust_root_cbvs::run(program, table)
}
