//! Signatures fit their stage, and each access lies inside its element.

use crate::Stage;
use crate::error::{Result, ensure, invalid};
use crate::ir::{Arg, BuiltIn, Call, DxOp, Program};
use crate::shader::{ComponentType, Element, EntryPoint, Signature, SystemValue};

const RENDER_TARGETS: u32 = 8;
const MAX_DISTANCES: u32 = 8;

/// An input is checked only where it is read, since some writers list values that never are.
pub(super) fn check_signatures(entry: &EntryPoint) -> Result<()> {
    let (allowed, written): (&[_], &[_]) = {
        use Signature::{Input, Output, PatchConstant};
        match entry.stage {
            Stage::Hull => (&[Input, Output, PatchConstant], &[Output, PatchConstant]),
            Stage::Domain => (&[Input, Output, PatchConstant], &[Output]),
            Stage::Vertex | Stage::Geometry | Stage::Pixel => (&[Input, Output], &[Output]),
            Stage::Mesh => (&[Output, PatchConstant], &[Output, PatchConstant]),
            _ => (&[], &[]),
        }
    };
    for signature in [Signature::Input, Signature::Output, Signature::PatchConstant] {
        let elements = entry.elements(signature);
        ensure!(
            elements.is_empty() || allowed.contains(&signature),
            "a {} shader has a signature that it cannot have",
            entry.stage
        );
        if written.contains(&signature) {
            elements.iter().try_for_each(|element| check_element(entry, signature, element))?;
        }
    }
    match entry.hull {
        Some(hull) if hull.passes_through => check_pass_through(entry),
        _ => Ok(()),
    }
}

fn check_pass_through(entry: &EntryPoint) -> Result<()> {
    ensure!(
        entry.inputs.len() >= entry.outputs.len(),
        "a pass-through hull shader has more outputs than inputs"
    );
    entry.inputs.iter().zip(&entry.outputs).try_for_each(|(input, output)| {
        ensure!(
            output.rows() <= input.rows() && output.columns <= input.columns,
            "a pass-through hull shader's {:?} is larger than its input",
            output.semantic
        );
        check_element(entry, Signature::Input, input)
    })
}

fn check_element(entry: &EntryPoint, signature: Signature, element: &Element) -> Result<()> {
    let Element { semantic, system_value, .. } = *element;
    match (system_value.built_in(signature, entry.stage), signature, entry.stage) {
        (Some(BuiltIn::ClipDistance | BuiltIn::CullDistance), ..) => {
            let alike = (entry.elements(signature).iter()).filter(|other| {
                (other.system_value, other.stream) == (system_value, element.stream)
            });
            let count: u32 = alike.map(|other| other.rows() * other.columns).sum();
            ensure!(count <= MAX_DISTANCES, "a signature has {count} clip or cull distances");
        }
        (Some(_), ..) => {
            ensure!(element.rows() == 1, "the system value {semantic:?} has several rows")
        }
        (None, Signature::Input, Stage::Vertex) => {}
        (None, Signature::Output, Stage::Pixel) => ensure!(
            system_value == SystemValue::Target
                && (element.first_row, element.first_column) == (Some(element.indices[0]), 0)
                && element.end_row() <= RENDER_TARGETS,
            "{semantic:?} is not a render target"
        ),
        _ => ensure!(element.first_row.is_some(), "{semantic:?} has no place in its signature"),
    }
    Ok(())
}

pub(super) fn check(program: &Program, entry: &EntryPoint, call: Call) -> Result<()> {
    use DxOp::*;
    match call.op {
        EmitStream | CutStream | EmitThenCutStream => {
            let stream = program.immediate(call[Arg::Stream])?;
            ensure!(stream < 4, "a geometry shader has no stream {stream}");
        }
        DomainLocation => {
            let axis = program.immediate(call[Arg::Axis])?;
            ensure!(axis < 3, "a domain location has no axis {axis}");
        }
        SetMeshOutputCounts => {
            let declared = entry.mesh.map_or([0; 2], |it| [it.max_vertices, it.max_primitives]);
            for (&count, declared) in call.list(Arg::Counts).iter().zip(declared) {
                let count = program.as_constant(count).unwrap_or(0);
                ensure!(
                    count <= declared.into(),
                    "a mesh shader sets {count} outputs, but declares {declared}"
                );
            }
        }
        DispatchMesh => ensure!(
            program.variable_of(call[Arg::Payload]).is_some(),
            "a pointer points to no variable"
        ),
        _ if call.optional(Arg::Element).is_some() => check_access(program, entry, call)?,
        _ => {}
    }
    Ok(())
}

fn check_access(program: &Program, entry: &EntryPoint, call: Call) -> Result<()> {
    use DxOp::*;
    let (op, signature) = (call.op, call.op.signature(entry.stage));
    ensure!(op != StoreOutput || entry.mesh.is_none(), "{op:?} is not allowed in a mesh shader");
    let element = entry.elements(signature).get(program.immediate(call[Arg::Element])? as usize);
    let element = element.ok_or_else(|| invalid!("{op:?} names no element"))?;
    let is_below = |name: Arg, count: u32| {
        program.as_constant(call[name]).is_none_or(|index| index < count.into())
    };
    ensure!(
        program.immediate(call[Arg::Column])? < element.columns
            && is_below(Arg::Row, element.rows()),
        "{op:?} reaches outside {:?}",
        element.semantic
    );
    if !op.has_effects() {
        check_element(entry, signature, element)?;
    }
    let vertices = match (op, signature) {
        (AttributeAtVertex, _) => Some(3),
        (LoadInput | LoadOutputControlPoint, Signature::Input) => entry.input_vertices,
        (LoadOutputControlPoint, _) => entry.hull.map(|hull| hull.output_control_points),
        _ => None,
    };
    ensure!(
        vertices.is_none_or(|count| is_below(Arg::Vertex, count)),
        "{op:?} reads a vertex that is not there"
    );
    match (op, element.system_value) {
        (EvalCentroid | EvalSnapped | EvalSampleIndex, SystemValue::Position) => {
            Err(invalid!("SV_Position is evaluated"))
        }
        (StorePatchConstant, SystemValue::TessFactor) => check_factors(element, 4),
        (StorePatchConstant, SystemValue::InsideTessFactor) => check_factors(element, 2),
        _ => Ok(()),
    }
}

/// dxilconv may give each factor an element of its own.
fn check_factors(element: &Element, count: u32) -> Result<()> {
    ensure!(
        element.component == ComponentType::Float
            && element.rows().saturating_add(element.indices[0]) <= count,
        "{:?} has the wrong type",
        element.semantic
    );
    Ok(())
}
