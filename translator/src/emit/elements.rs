//! Loads and stores of signature elements.

use super::interface::Signature;
use super::ports::{Cell, Port};
use super::{Call, Emitter};
use crate::Stage;
use crate::dxil::{DxOp, Element, SystemValue};
use crate::error::{Result, ensure, invalid};
use crate::spirv::{BuiltIn, Val};

impl<'a> Emitter<'a> {
    /// The first three operands are an element's id, a row and a column, the last two within it.
    pub fn locate(
        &mut self,
        signature: Signature,
        call: Call,
    ) -> Result<(&'a Element<'a>, Port, Cell)> {
        let id = self.program.immediate(call.arguments[0]) as usize;
        let element = self
            .elements(signature)
            .get(id)
            .ok_or_else(|| invalid!("{:?} names no element", call.op))?;
        let cell = Cell {
            row: self.get_index(call.arguments[1]),
            column: self.program.immediate(call.arguments[2]),
            ..Cell::default()
        };
        let is_inside = cell.column < element.columns
            && cell.row.as_constant().is_none_or(|row| row < element.rows());
        ensure!(is_inside, "{:?} reaches outside {:?}", call.op, element.semantic);
        Ok((element, self.port(signature, id)?, cell))
    }

    pub fn load_element(&mut self, call: Call) -> Result<Val> {
        let stage = self.shader.entry.stage;
        let signature = match (call.op, stage) {
            (DxOp::LoadPatchConstant, _) => Signature::PatchConstant,
            (DxOp::LoadOutputControlPoint, Stage::Hull) => Signature::Output,
            _ => Signature::Input,
        };
        let (element, port, mut cell) = self.locate(signature, call)?;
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
        let component = self.read_port(port, cell);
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
