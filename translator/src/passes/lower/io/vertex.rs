//! What a stage before the rasterizer does when a vertex is finished.

use super::declare::{Interface, Named};
use super::layout::Layout;
use super::stream_output;
use super::variable::{Cell, IoVariable, Mirror};
use super::varyings::decorate_stream;
use crate::error::Result;
use crate::facts::Question;
use crate::ir::{
    Arg, Builder, BuiltIn, Call, Capability, DxOp, Family, Program, Spv, StorageClass, Type, Value,
};
use crate::shader::{ComponentType::Float, Element, Primitive, Signature};
use crate::{Feature, Stage};

pub(super) struct VertexEnd {
    mirrors: Vec<Mirror>,
    /// The output that gives the size of a point.
    point_size: Option<(IoVariable, Cell)>,
}

impl VertexEnd {
    /// A later stage can read the layer, viewport and shading rate only as varyings; the rasterizer
    /// only as built-ins.
    pub fn new(program: &mut Program, interface: &mut Interface) -> Result<Self> {
        use BuiltIn::{Layer, PrimitiveShadingRateKHR, ViewportIndex};
        let (entry, mut mirrors) = (interface.layout.entry, Vec::new());
        let ends_at_return = matches!(entry.stage, Stage::Vertex | Stage::Domain);
        for (id, element) in entry.outputs.iter().enumerate().filter(|_| ends_at_return) {
            let built_in = element.system_value.built_in(Signature::Output, Stage::Geometry);
            if let Some(built_in @ (Layer | ViewportIndex | PrimitiveShadingRateKHR)) = built_in
                && interface.layout.feeds_rasterizer()
            {
                let named = Named { signature: Signature::Output, id, element };
                let (from, first) = interface.locate(program, named, 0.into(), 0)?;
                let to = IoVariable::built_in_output(program, entry.stage, built_in);
                mirrors.push(Mirror { from, first, to, stream: 0 });
            }
        }
        stream_output::declare(program, interface, &mut mirrors)?;
        Ok(Self { mirrors, point_size: point_size(program, interface)? })
    }

    pub fn finish_at_returns(&self, program: &mut Program, layout: &mut Layout) -> Result<()> {
        if !matches!(layout.entry.stage, Stage::Vertex | Stage::Domain) {
            return Ok(());
        }
        program.rewrite_instructions(Family::Return, |b, call| {
            self.finish(b, layout, 0);
            Ok(call.value)
        })
    }

    pub fn emit_or_cut(&self, b: &mut Builder, layout: &mut Layout, call: Call) -> Result<Value> {
        let stream = b.immediate(call[Arg::Stream])?;
        let (emits, cuts) = (call.op != DxOp::CutStream, call.op != DxOp::EmitStream);
        if emits {
            self.finish(b, layout, stream);
        }
        let (ops, operand) = if stream != 0 || layout.has_streams() {
            b.capability(Capability::GeometryStreams);
            ([Spv::EmitStreamVertex, Spv::EndStreamPrimitive], Some(b.u32(stream)))
        } else {
            ([Spv::EmitVertex, Spv::EndPrimitive], None)
        };
        for (op, _) in ops.into_iter().zip([emits, cuts]).filter(|&(_, applies)| applies) {
            b.statement(op, operand.as_slice());
        }
        Ok(Value::NONE)
    }

    fn finish(&self, b: &mut Builder, layout: &mut Layout, stream: u32) {
        self.mirrors.iter().filter(|it| it.stream == stream).for_each(|it| it.copy(b));
        if !layout.is_rasterized(stream) {
            return;
        }
        let stage = layout.entry.stage;
        if layout.options.flip_y
            && b.declared_built_in(BuiltIn::Position, StorageClass::Output).is_some()
            && layout.feeds_rasterizer()
        {
            let position = IoVariable::built_in_output(b, stage, BuiltIn::Position);
            let y = position.read(b, Cell::at(0, 1));
            let flipped = b.unary(Spv::FNegate, Type::F32, y);
            position.write(b, Cell::at(0, 1), flipped);
        }
        if must_write_point_size(layout) {
            let is_new = b.declared_built_in(BuiltIn::PointSize, StorageClass::Output).is_none();
            let size = IoVariable::built_in_output(b, stage, BuiltIn::PointSize);
            let value = match self.point_size {
                Some((output, cell)) => output.read(b, cell),
                None => b.float(Type::F32, 1.0),
            };
            size.write(b, Cell::default(), value);
            if is_new {
                decorate_stream(b, layout, size, stream);
            }
        }
    }
}

/// `PSIZE` is an output like any other in Direct3D 12, but HLSL for Vulkan marks it as the built-in.
fn point_size(
    program: &mut Program,
    interface: &mut Interface,
) -> Result<Option<(IoVariable, Cell)>> {
    let entry = interface.layout.entry;
    let is_size = |it: &Element| it.row_of("PSIZE", 0) == Some(0) && it.component == Float;
    let found = entry.outputs.iter().position(is_size).filter(|_| {
        matches!(entry.stage, Stage::Vertex | Stage::Domain | Stage::Geometry)
            && must_write_point_size(&mut interface.layout)
    });
    let Some(id) = found else { return Ok(None) };
    if !interface.layout.options.point_size {
        program.warn(
            "points are one pixel wide, as in Direct3D 12; to take their size from PSIZE, set \
             the option point-size",
        );
        return Ok(None);
    }
    let named = Named { signature: Signature::Output, id, element: &entry.outputs[id] };
    interface.locate(program, named, 0.into(), 0).map(Some)
}

/// Direct3D's points are one pixel wide. Vulkan assumes that only of a tessellation or geometry
/// stage, and only without the feature that lets those write a size.
fn must_write_point_size(layout: &mut Layout) -> bool {
    let entry = layout.entry;
    let may_draw_points = match entry.geometry {
        Some(geometry) if geometry.output == Primitive::Point => true,
        // Only the hull shader knows whether the tessellator makes points.
        _ => entry.stage == Stage::Domain || layout.facts.check(Question::DrawsPoints, 0),
    };
    may_draw_points
        && layout.feeds_rasterizer()
        && (entry.stage == Stage::Vertex
            || layout.facts.has(Feature::TessellationAndGeometryPointSize))
}
