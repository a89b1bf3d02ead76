//! The stages before the rasterizer: finishing a vertex, geometry streams and tessellation.

use super::interface::{Signature, built_in_of};
use super::ports::{Cell, Port};
use super::{Call, Emitter};
use crate::dxil::{DxOp, Element, Primitive, SystemValue};
use crate::error::{Result, ensure};
use crate::facts::Question;
use crate::spirv::{BuiltIn, Capability, Decoration, Spv, StorageClass, Ty, Val};
use crate::{Feature, Stage};

const MOST_TESSELLATION: f32 = 64.0;

/// Part of an output that a second variable must also hold when the vertex is finished.
#[derive(Clone, Copy)]
pub(super) struct Mirror {
    pub from: Port,
    pub first: Cell,
    pub to: Port,
    pub stream: u32,
}

impl Emitter<'_> {
    pub fn feeds_rasterizer(&mut self) -> bool {
        match self.shader.entry.stage {
            Stage::Vertex | Stage::Domain => self.facts.check(Question::FeedsRasterizer, 0),
            stage => stage == Stage::Geometry,
        }
    }

    pub fn has_streams(&self) -> bool {
        self.shader.entry.geometry.is_some()
            && self.shader.entry.outputs.iter().any(|element| element.stream != 0)
    }

    pub fn decorate_stream(&mut self, port: Port, stream: u32) {
        if self.has_streams() && port.class == StorageClass::Output {
            self.b.capability(Capability::GeometryStreams);
            self.b.decorate(port.variable, Decoration::Stream, &[stream]);
        }
    }

    /// A later stage can read the layer, viewport and shading rate only as varyings; the rasterizer
    /// only as built-ins.
    pub fn declare_mirrors(&mut self) -> Result<()> {
        let entry = self.shader.entry;
        for (id, element) in entry
            .outputs
            .iter()
            .enumerate()
            .filter(|_| matches!(entry.stage, Stage::Vertex | Stage::Domain))
        {
            let built_in = built_in_of(element.system_value, Signature::Output, Stage::Geometry);
            if let Some(
                built_in @ (BuiltIn::Layer
                | BuiltIn::ViewportIndex
                | BuiltIn::PrimitiveShadingRateKHR),
            ) = built_in
                && self.feeds_rasterizer()
            {
                let (from, to) = (
                    self.port(Signature::Output, id)?,
                    self.built_in(built_in, StorageClass::Output),
                );
                self.interface.mirrors.push(Mirror { from, first: Cell::default(), to, stream: 0 });
            }
        }
        if !self.shader.options.stream_output.is_empty() && self.feeds_rasterizer() {
            self.declare_stream_output()?;
        }
        Ok(())
    }

    pub fn before_return(&mut self) -> Val {
        if matches!(self.shader.entry.stage, Stage::Vertex | Stage::Domain) {
            self.finish_vertex(0);
        }
        Val::NONE
    }

    fn finish_vertex(&mut self, stream: u32) {
        for index in 0..self.interface.mirrors.len() {
            let Mirror { from, first, to, stream: own } = self.interface.mirrors[index];
            for column in (0..to.form.columns()).filter(|_| own == stream) {
                let value = self.read_port(from, Cell { column: first.column + column, ..first });
                let value = self.b.bitcast(value, to.component);
                self.write_port(to, Cell::at(0, column), value);
            }
        }
        if self.has_streams() && stream != self.facts.ask(Question::RasterizedStream, 0) {
            return;
        }
        if let Some(position) = self.declared_built_in(BuiltIn::Position, StorageClass::Output)
            && self.shader.options.flip_y
            && self.feeds_rasterizer()
        {
            let y = self.read_port(position, Cell::at(0, 1));
            let flipped = self.b.unary(Spv::FNegate, Ty::F32, y);
            self.write_port(position, Cell::at(0, 1), flipped);
        }
        if self.must_write_point_size() {
            let is_new = self.declared_built_in(BuiltIn::PointSize, StorageClass::Output).is_none();
            let (size, one) = (
                self.built_in(BuiltIn::PointSize, StorageClass::Output),
                self.b.float(Ty::F32, 1.0),
            );
            self.write_port(size, Cell::default(), one);
            if is_new {
                self.decorate_stream(size, stream);
            }
        }
    }

    /// Direct3D's points are one pixel wide. Vulkan assumes that only of a tessellation or geometry
    /// stage, and only without the feature that lets those write a size.
    fn must_write_point_size(&mut self) -> bool {
        let entry = self.shader.entry;
        let may_draw_points = match entry.geometry {
            Some(geometry) if geometry.output == Primitive::Point => true,
            // Only the hull shader knows whether the tessellator makes points.
            _ => entry.stage == Stage::Domain || self.facts.check(Question::DrawsPoints, 0),
        };
        may_draw_points
            && self.feeds_rasterizer()
            && (entry.stage == Stage::Vertex
                || self.facts.has(Feature::TessellationAndGeometryPointSize))
    }

    pub fn emit_or_cut(&mut self, call: Call) -> Result<Val> {
        let stream = self.program.immediate(call.arguments[0]);
        ensure!(stream < 4, "a geometry shader has no stream {stream}");
        let (emits, cuts) = (call.op != DxOp::CutStream, call.op != DxOp::EmitStream);
        if emits {
            self.finish_vertex(stream);
        }
        let (ops, operand) = if stream != 0 || self.has_streams() {
            self.b.capability(Capability::GeometryStreams);
            ([Spv::EmitStreamVertex, Spv::EndStreamPrimitive], Some(self.b.u32(stream).id))
        } else {
            ([Spv::EmitVertex, Spv::EndPrimitive], None)
        };
        for (op, _) in ops.into_iter().zip([emits, cuts]).filter(|&(_, applies)| applies) {
            self.b.statement(op, operand.as_slice());
        }
        Ok(Val::NONE)
    }

    pub fn domain_location(&mut self, call: Call) -> Result<Val> {
        let axis = self.program.immediate(call.arguments[0]) as usize;
        ensure!(axis < 3, "a domain location has no axis {axis}");
        let location = self.read_built_in(BuiltIn::TessCoord);
        Ok(self.b.lane(location, axis))
    }

    /// Both APIs order the edges alike. A NaN culls the patch, as does the 0 that the cap makes of it.
    pub fn write_tessellation_level(
        &mut self,
        element: &Element,
        cell: Cell,
        mut factor: Val,
    ) -> Result<()> {
        let (built_in, count) = match element.system_value {
            SystemValue::TessFactor => (BuiltIn::TessLevelOuter, 4),
            _ => (BuiltIn::TessLevelInner, 2),
        };
        // dxilconv may give each factor an element of its own.
        let first = element.indices[0];
        ensure!(
            factor.ty == Ty::F32 && element.rows().saturating_add(first) <= count,
            "{:?} has the wrong type",
            element.semantic
        );
        let declared = self.shader.entry.hull.map_or(MOST_TESSELLATION, |hull| hull.max_factor);
        let cap = self
            .shader
            .options
            .max_tessellation_factor
            .map_or(declared, |cap| declared.min(cap as f32))
            .max(1.0);
        if cap < MOST_TESSELLATION {
            factor = self.b.clamp_from_zero(factor, cap.into());
        }
        let levels = self.built_in(built_in, StorageClass::Output);
        self.write_port(levels, Cell { row: cell.row.plus(first), ..cell }, factor);
        Ok(())
    }
}
