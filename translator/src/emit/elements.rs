//! Loads and stores of signature elements.

use super::interface::Signature;
use super::ports::{Cell, Port};
use super::{Call, Emitter};
use crate::Stage;
use crate::dxil::{DxOp, Element, SystemValue};
use crate::error::{Result, ensure, invalid, unsupported};
use crate::spirv::{BuiltIn, Index, Ty, Val};

impl<'a> Emitter<'a> {
    /// The first three operands are an element's id, a row and a column, the last two within it.
    pub fn locate(
        &mut self,
        signature: Signature,
        call: Call,
    ) -> Result<(&'a Element<'a>, Port, Cell)> {
        let row = self.get_index(call.arguments[1]);
        self.locate_row(signature, call, row)
    }

    fn element(&self, signature: Signature, call: Call) -> Result<(usize, &'a Element<'a>)> {
        let id = self.program.immediate(call.arguments[0]) as usize;
        let element = self.elements(signature).get(id);
        Ok((id, element.ok_or_else(|| invalid!("{:?} names no element", call.op))?))
    }

    fn locate_row(
        &mut self,
        signature: Signature,
        call: Call,
        row: Index,
    ) -> Result<(&'a Element<'a>, Port, Cell)> {
        let (id, element) = self.element(signature, call)?;
        let cell =
            Cell { row, column: self.program.immediate(call.arguments[2]), ..Cell::default() };
        let is_inside = cell.column < element.columns
            && cell.row.as_constant().is_none_or(|row| row < element.rows());
        ensure!(is_inside, "{:?} reaches outside {:?}", call.op, element.semantic);
        if !self.is_scattered(signature, element) {
            return Ok((element, self.port(signature, id)?, cell));
        }
        let row = row.as_constant().ok_or_else(|| {
            unsupported!(
                "interpolating a varying row of {:?}, whose rows lie apart,",
                element.semantic
            )
        })?;
        Ok((element, self.row_port(id, row)?, Cell { row: 0.into(), ..cell }))
    }

    pub fn load_element(&mut self, call: Call) -> Result<Val> {
        let stage = self.shader.entry.stage;
        let signature = match (call.op, stage) {
            (DxOp::LoadPatchConstant, _) => Signature::PatchConstant,
            (DxOp::LoadOutputControlPoint, Stage::Hull) => Signature::Output,
            _ => Signature::Input,
        };
        let ((_, element), row) =
            (self.element(signature, call)?, self.get_index(call.arguments[1]));
        // NVIDIA reads distances wrongly at an index that is not constant.
        let is_distance =
            matches!(element.system_value, SystemValue::ClipDistance | SystemValue::CullDistance);
        let Some(wanted) =
            row.variable.filter(|_| is_distance || self.is_scattered(signature, element))
        else {
            return self.load_row(signature, call, row);
        };
        (1..element.rows()).try_fold(self.load_row(signature, call, 0.into())?, |others, row| {
            let value = self.load_row(signature, call, row.into())?;
            let is_wanted = self.b.equal(wanted, u64::from(row));
            Ok(self.b.select(is_wanted, value, others))
        })
    }

    fn load_row(&mut self, signature: Signature, call: Call, row: Index) -> Result<Val> {
        let stage = self.shader.entry.stage;
        let (element, port, mut cell) = self.locate_row(signature, call, row)?;
        // A pixel shader's plain load of a per-vertex input reads the provoking vertex, which is the first.
        if let (Some(count), true) =
            (port.vertices, stage != Stage::Pixel || call.op == DxOp::AttributeAtVertex)
        {
            cell.vertex = self.get_index(call.arguments[3]);
            ensure!(
                cell.vertex.as_constant().is_none_or(|vertex| vertex < count),
                "{:?} reads a vertex that is not there",
                call.op
            );
        }
        let component = if (element.system_value, stage)
            == (SystemValue::Barycentrics, Stage::Pixel)
            && cell.column < 3
        {
            // NVIDIA gives the wrong component of these at a sample, unless all are read.
            let weights = self.b.load(Ty::F32.times(3), port.variable);
            self.b.lane(weights, cell.column as usize)
        } else {
            self.read_port(port, cell)
        };
        let component = match (element.system_value, stage) {
            // Direct3D's ids do not include the draw's first vertex or instance.
            (SystemValue::VertexID, Stage::Vertex) => {
                self.subtract_built_in(component, BuiltIn::BaseVertex)
            }
            (SystemValue::InstanceID, Stage::Vertex) => {
                self.subtract_built_in(component, BuiltIn::BaseInstance)
            }
            (SystemValue::Position, Stage::Pixel) => {
                self.pixel_position(element, cell.column, component)
            }
            _ => component,
        };
        Ok(self.component_to_value(component, call.ty))
    }

    fn subtract_built_in(&mut self, value: Val, built_in: BuiltIn) -> Val {
        let base = self.read_built_in(built_in);
        self.b.sub(value, base)
    }

    pub fn store_element(&mut self, call: Call) -> Result<Val> {
        let signature =
            if call.op == DxOp::StoreOutput { Signature::Output } else { Signature::PatchConstant };
        ensure!(self.shader.entry.mesh.is_none(), "{:?} is not allowed in a mesh shader", call.op);
        let (element, port, mut cell) = self.locate(signature, call)?;
        let component = self.value_to_component(call.arguments[3], port.component);
        if port.vertices.is_some() {
            cell.vertex = self.read_built_in(BuiltIn::InvocationId).into();
        }
        match (element.system_value, signature) {
            // Direct3D clamps any depth. Vulkan leaves one outside 0 to 1 undefined.
            (
                SystemValue::Depth | SystemValue::DepthLessEqual | SystemValue::DepthGreaterEqual,
                _,
            ) if component.ty == Ty::F32 => {
                let depth = self.b.clamp_from_zero(component, 1.0);
                self.write_port(port, cell, depth)
            }
            (SystemValue::Target, _) => self.write_render_target(element, port, cell, component),
            (SystemValue::TessFactor | SystemValue::InsideTessFactor, Signature::PatchConstant) => {
                // The domain shader reads the factor as it was written, not as it was capped.
                self.write_port(port, cell, component);
                self.write_tessellation_level(element, cell, component)?;
            }
            _ => self.write_port(port, cell, component),
        }
        Ok(Val::NONE)
    }
}
