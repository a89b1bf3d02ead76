//! Reading signature elements, and interpolating them on demand.

use super::declare::{Interface, Named};
use super::position::PixelPosition;
use crate::Stage;
use crate::error::{Result, unsupported};
use crate::ir::{Arg, Builder, BuiltIn, Call, Capability, DxOp, Glsl, Index, Spv, Type, Value};
use crate::passes::lower::built_ins;
use crate::shader::{Element, Interpolation, SystemValue};

pub(super) fn load(
    b: &mut Builder,
    interface: &mut Interface,
    position: PixelPosition,
    call: Call,
) -> Result<Value> {
    use SystemValue::{Barycentrics, ClipDistance, CullDistance, Position};
    let named = interface.named(b, call)?;
    let Element { system_value, semantic, .. } = *named.element;
    // Any other system value is the same at all three vertices.
    if call.op == DxOp::AttributeAtVertex
        && matches!(system_value, Position | ClipDistance | CullDistance | Barycentrics)
    {
        return Err(unsupported!(
            "GetAttributeAtVertex of {semantic:?}, which Vulkan gives a pixel shader only \
             interpolated (pass a copy under a semantic of your own),"
        ));
    }
    // NVIDIA reads distances wrongly at an index that is not constant.
    let is_split = matches!(system_value, ClipDistance | CullDistance) || interface.is_split(named);
    choose_row(b, named, call, is_split, |b, row| {
        load_row(b, interface, position, named, call, row)
    })
}

/// With `is_split`, `read` gets only constant rows.
#[inline]
fn choose_row(
    b: &mut Builder,
    named: Named,
    call: Call,
    is_split: bool,
    mut read: impl FnMut(&mut Builder, Index) -> Result<Value>,
) -> Result<Value> {
    let row = b.index(call[Arg::Row]);
    let Some(wanted) = row.variable.filter(|_| is_split) else { return read(b, row) };
    (1..named.element.rows()).try_fold(read(b, 0.into())?, |others, row| {
        let (value, is_wanted) = (read(b, row.into())?, b.equal(wanted, u64::from(row)));
        Ok(b.select(is_wanted, value, others))
    })
}

fn load_row(
    b: &mut Builder,
    interface: &mut Interface,
    position: PixelPosition,
    named: Named,
    call: Call,
    row: Index,
) -> Result<Value> {
    let stage = interface.layout.entry.stage;
    let column = b.immediate(call[Arg::Column])?;
    let (variable, mut cell) = interface.locate(b, named, row, column)?;
    // A pixel shader's plain load of a per-vertex input reads the provoking vertex, the first.
    if variable.vertices.is_some() && (stage != Stage::Pixel || call.op == DxOp::AttributeAtVertex)
    {
        cell.vertex = vertex_index(b, call[Arg::Vertex]);
    }
    let component = match (named.element.system_value, stage) {
        // NVIDIA gives the wrong component of these at a sample, unless all are read.
        (SystemValue::Barycentrics, Stage::Pixel) if cell.column < 3 => {
            let weights = b.load_invariant(variable.pointer);
            b.lane(weights, cell.column as usize)
        }
        (SystemValue::Position, Stage::Pixel) => position.read(b, named.element, variable, cell),
        // Direct3D's ids do not include the draw's first vertex or instance.
        (id @ (SystemValue::VertexID | SystemValue::InstanceID), Stage::Vertex)
            if !interface.layout.options.absolute_ids =>
        {
            let is_vertex = id == SystemValue::VertexID;
            let base = if is_vertex { BuiltIn::BaseVertex } else { BuiltIn::BaseInstance };
            let (index, base) = (variable.read(b, cell), built_ins::read(b, stage, base));
            b.sub(index, base)
        }
        _ => variable.read(b, cell),
    };
    Ok(b.component_to_value(component, call.ty))
}

/// `AttributeAtVertex` takes a byte.
fn vertex_index(b: &mut Builder, vertex: Value) -> Index {
    match b.op(vertex).is_everywhere() {
        true => b.index(vertex),
        false => b.resize(vertex, Type::I32).into(),
    }
}

pub(super) fn evaluate(b: &mut Builder, interface: &mut Interface, call: Call) -> Result<Value> {
    let named = interface.named(b, call)?;
    let is_split = interface.is_split(named);
    choose_row(b, named, call, is_split, |b, row| evaluate_row(b, interface, named, call, row))
}

fn evaluate_row(
    b: &mut Builder,
    interface: &mut Interface,
    named: Named,
    call: Call,
    row: Index,
) -> Result<Value> {
    let column = b.immediate(call[Arg::Column])?;
    let (variable, cell) = interface.locate(b, named, row, column)?;
    let is_constant = named.element.interpolation == Interpolation::Flat
        || variable.component != Type::F32
        || variable.vertices.is_some();
    if is_constant || cell.column >= variable.form.columns() {
        let component = variable.read(b, cell);
        return Ok(b.component_to_value(component, call.ty));
    }
    b.capability(Capability::InterpolationFunction);
    let (pointer, lane) = variable.row_pointer(b, cell);
    let ty = b.ty(pointer).pointee();
    let row = match call.op {
        DxOp::EvalCentroid => b.glsl_as(Glsl::InterpolateAtCentroid, ty, &[pointer]),
        DxOp::EvalSampleIndex => {
            b.glsl_as(Glsl::InterpolateAtSample, ty, &[pointer, call[Arg::Sample]])
        }
        _ => {
            let offset = call.array::<2>(Arg::Offsets).map(|axis| snapped_offset(b, axis));
            let offset = b.vector(&offset);
            b.glsl_as(Glsl::InterpolateAtOffset, ty, &[pointer, offset])
        }
    };
    let component = b.lane(row, lane);
    Ok(b.component_to_value(component, call.ty))
}

/// The low four bits are a signed count of sixteenths of a pixel.
fn snapped_offset(b: &mut Builder, offset: Value) -> Value {
    if let Some(bits) = b.index(offset).as_constant() {
        return b.float(Type::F32, Type::int(4).sign_extend(bits.into()) as f64 / 16.0);
    }
    let operands = [offset, b.u32(0), b.u32(4)];
    let sixteenths = b.value(Spv::BitFieldSExtract, Type::I32, &operands);
    let sixteenths = b.unary(Spv::ConvertSToF, Type::F32, sixteenths);
    b.fmul(sixteenths, 1.0 / 16.0)
}
