//! Writing signature elements.

use super::declare::{Interface, Named};
use super::layout::Layout;
use super::variable::{Cell, IoVariable};
use crate::Stage;
use crate::driver::Behavior;
use crate::error::Result;
use crate::ir::{Arg, Builder, BuiltIn, Call, Index, Op, Spv, Type, Value};
use crate::passes::lower::built_ins;
use crate::shader::{Element, Signature, SystemValue};

const MAX_TESSELLATION: f32 = 64.0;

pub(super) fn store(b: &mut Builder, interface: &mut Interface, call: Call) -> Result<Value> {
    let (named, row) = (interface.named(b, call)?, b.index(call[Arg::Row]));
    let Some(wanted) = row.variable.filter(|_| interface.is_split(named)) else {
        return store_row(b, interface, named, call, row);
    };
    let merge = b.new_label();
    let cases: Vec<_> = (0..named.element.rows()).map(|row| [b.u32(row), b.new_label()]).collect();
    b.push(Op::Switch, Type::VOID, &[&[wanted, merge], cases.as_flattened()].concat());
    for (&[_, label], row) in cases.iter().zip(0..) {
        b.place(label);
        store_row(b, interface, named, call, Index::from(row))?;
        b.jump(merge);
    }
    b.place(merge);
    Ok(Value::NONE)
}

fn store_row(
    b: &mut Builder,
    interface: &mut Interface,
    named: Named,
    call: Call,
    row: Index,
) -> Result<Value> {
    use SystemValue::*;
    let column = b.immediate(call[Arg::Column])?;
    let (variable, mut cell) = interface.locate(b, named, row, column)?;
    let (Named { signature, element, .. }, layout) = (named, &mut interface.layout);
    let (stage, source) = (layout.entry.stage, call[Arg::Source]);
    if variable.vertices.is_some() {
        cell.vertex = match call.optional(Arg::Vertex) {
            Some(vertex) => b.index(vertex),
            None => built_ins::read(b, stage, BuiltIn::InvocationId).into(),
        };
    }
    if variable.component == Type::BOOL && layout.facts.driver(Behavior::CrashesOnVariableCulling) {
        store_flag(b, variable, cell, source);
        return Ok(Value::NONE);
    }
    let component = b.value_to_component(source, variable.component);
    match (element.system_value, signature, stage) {
        (Position, Signature::Output, Stage::Mesh) if cell.column == 1 && layout.options.flip_y => {
            let flipped = b.unary(Spv::FNegate, Type::F32, component);
            variable.write(b, cell, flipped);
        }
        // Direct3D clamps any depth. Vulkan leaves one outside 0 to 1 undefined.
        (Depth | DepthLessEqual | DepthGreaterEqual, _, Stage::Pixel) => {
            let depth = b.clamp_from_zero(component, 1.0);
            variable.write(b, cell, depth);
        }
        (Target, _, Stage::Pixel) => {
            for (source, column) in layout.swizzle(element).into_iter().zip(0..) {
                if u32::from(source) == cell.column {
                    variable.write(b, Cell { column, ..cell }, component);
                }
            }
        }
        (TessFactor | InsideTessFactor, Signature::PatchConstant, Stage::Hull) => {
            // The domain shader reads the factor as it was written, not as it was capped.
            variable.write(b, cell, component);
            store_tessellation_level(b, layout, element, Cell { row, ..cell }, component);
        }
        _ => variable.write(b, cell, component),
    }
    Ok(Value::NONE)
}

/// Stores nothing but constants.
fn store_flag(b: &mut Builder, variable: IoVariable, cell: Cell, source: Value) {
    let known = b.as_constant(source);
    let first = b.bool(known.is_some_and(|bits| bits != 0));
    variable.write(b, cell, first);
    if known.is_none() {
        let (is_set, yes) = (b.value_to_component(source, Type::BOOL), b.bool(true));
        let open = b.begin_if(is_set);
        variable.write(b, cell, yes);
        b.end_if(open);
    }
}

/// Both APIs order the edges alike. A NaN culls the patch, as does the 0 that the cap makes of it.
fn store_tessellation_level(
    b: &mut Builder,
    layout: &Layout,
    element: &Element,
    cell: Cell,
    mut factor: Value,
) {
    let declared = layout.entry.hull.map_or(MAX_TESSELLATION, |hull| hull.max_factor);
    let cap = layout.options.max_tessellation_factor;
    let cap = cap.map_or(declared, |cap| declared.min(cap as f32)).max(1.0);
    if cap < MAX_TESSELLATION {
        factor = b.clamp_from_zero(factor, cap.into());
    }
    let built_in = match element.system_value {
        SystemValue::TessFactor => BuiltIn::TessLevelOuter,
        _ => BuiltIn::TessLevelInner,
    };
    // dxilconv may give each factor an element of its own.
    let cell = Cell { row: cell.row.plus(element.indices[0]), ..cell };
    IoVariable::built_in_output(b, Stage::Hull, built_in).write(b, cell, factor);
}
