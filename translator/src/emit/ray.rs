//! The stages of a ray-tracing pipeline. Loading has given payloads and attributes their variables.

use super::descriptors::{Use, View};
use super::ports::Cell;
use super::{Call, Emitter};
use crate::dxil::{DxOp, ResourceKind};
use crate::error::{Result, ensure};
use crate::ir::Value;
use crate::spirv::{BuiltIn, Capability, Id, Spv, StorageClass, Ty, Val};
use crate::{Feature, Heaps, Source};

/// The ray flags that skip all triangles or all procedural primitives.
pub(super) const SKIP_FLAGS: u64 = 0x300;

impl Emitter<'_> {
    pub fn acceleration_structure(&mut self, handle: Value) -> Result<Id> {
        let handle = self.handle(handle)?;
        let kind = handle.shape.kind;
        ensure!(kind == ResourceKind::AccelerationStructure, "a ray is traced through a {kind:?}");
        let address = match (handle.source, self.custom_heaps(handle)) {
            (Source::Address(data), _) => self.root_address(data)?,
            (_, Some(heaps @ Heaps { acceleration_structures_by_address: true, .. })) => {
                let name = "the table of acceleration structures";
                self.heap_entry(handle, name, heaps.acceleration_structures)?
            }
            _ => {
                let descriptor = self.descriptor(handle, View::AccelerationStructure, Use::Read)?;
                return Ok(self.load_descriptor(descriptor));
            }
        };
        let ty = self.b.shared_type(Spv::TypeAccelerationStructureKHR, &[]);
        Ok(self.b.opaque(Spv::ConvertUToAccelerationStructureKHR, ty, &[address.id]))
    }

    /// From eight floats: the origin, the least t, the direction and the greatest t.
    pub fn ray(&mut self, floats: &[Value]) -> [Id; 4] {
        [&floats[..3], &floats[3..4], &floats[4..7], &floats[7..8]]
            .map(|part| self.get_vector(part).id)
    }

    /// Both APIs use only the low bits of the mask, the offset, the stride and the miss index.
    pub fn trace_ray(&mut self, call: Call) -> Result<Val> {
        let may_skip = match self.program.constant(call.arguments[1]) {
            Some(flags) => flags & SKIP_FLAGS != 0,
            None => self.facts.has(Feature::RayTraversalPrimitiveCulling),
        };
        if may_skip {
            self.b.capability(Capability::RayTraversalPrimitiveCullingKHR);
            self.b.require(Feature::RayTraversalPrimitiveCulling);
        }
        let mut operands = vec![self.acceleration_structure(call.arguments[0])?];
        operands.extend(self.get_all::<5>(&call.arguments[1..]).map(|number| number.id));
        operands.extend(self.ray(&call.arguments[6..]));
        operands.push(self.whole_variable(call.arguments[14])?);
        self.b.statement(Spv::TraceRayKHR, &operands);
        Ok(Val::NONE)
    }

    pub fn call_shader(&mut self, call: Call) -> Result<Val> {
        let operands = [self.get(call.arguments[0]).id, self.whole_variable(call.arguments[1])?];
        self.b.statement(Spv::ExecuteCallableKHR, &operands);
        Ok(Val::NONE)
    }

    pub fn report_hit(&mut self, call: Call) -> Val {
        let operands = self.get_all::<2>(call.arguments).map(|operand| operand.id);
        self.b.value(Spv::ReportIntersectionKHR, Ty::BOOL, &operands)
    }

    /// A scalar, an axis of a vector, or a row and a column of a transform.
    pub fn ray_system_value(&mut self, built_in: BuiltIn, call: Call) -> Result<Val> {
        let port = self.built_in(built_in, StorageClass::Input);
        let mut cell =
            Cell::at(0, call.arguments.last().map_or(0, |&last| self.program.immediate(last)));
        if matches!(call.op, DxOp::ObjectToWorld | DxOp::WorldToObject) {
            cell.row = self.get_index(call.arguments[0]);
        }
        let is_inside = cell.column < port.form.columns() && cell.row.constant < 3;
        ensure!(is_inside, "{:?} reads a component that is not there", call.op);
        Ok(self.read_port(port, cell))
    }
}
