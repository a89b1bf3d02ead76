//! The stages of a ray-tracing pipeline. Loading has given payloads and attributes their variables.

use super::built_ins::built_in_port;
use super::descriptors::{Use, View};
use super::{Call, Emitter};
use crate::dxil::{DxOp, ResourceKind};
use crate::error::{Result, ensure};
use crate::ir::Value;
use crate::spirv::{BuiltIn, Capability, Id, Spv, StorageClass, Ty, Val};
use crate::{Feature, Heaps, Source, Stage};

/// The ray flags that skip all triangles or all procedural primitives.
pub(super) const SKIP_FLAGS: u64 = 0x300;
/// `RAY_FLAG_FORCE_OMM_2_STATE`
const TWO_STATE_MICROMAPS: u64 = 0x400;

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

    pub fn ray_flags(&mut self, flags: Value) -> Val {
        let known = self.program.constant(flags);
        let may_skip = match known {
            Some(flags) => flags & SKIP_FLAGS != 0,
            None => self.facts.has(Feature::RayTraversalPrimitiveCulling),
        };
        if may_skip {
            self.b.capability(Capability::RayTraversalPrimitiveCullingKHR);
            self.b.require(Feature::RayTraversalPrimitiveCulling);
        }
        let flags = self.get(flags);
        self.allow_micromap_flag(flags, known)
    }

    /// Without the feature no scene has micromaps, so their flag is dropped.
    pub fn allow_micromap_flag(&mut self, flags: Val, known: Option<u64>) -> Val {
        if known.is_some_and(|flags| flags & TWO_STATE_MICROMAPS == 0) {
            return flags;
        } else if self.facts.has(Feature::Micromap) {
            self.b.capability(Capability::RayTracingOpacityMicromapEXT);
            self.b.extension("SPV_EXT_opacity_micromap");
            self.b.require(Feature::Micromap);
            return flags;
        }
        match known {
            Some(flags) => self.b.constant(Ty::U32, flags & !TWO_STATE_MICROMAPS),
            None => self.b.and(flags, !TWO_STATE_MICROMAPS),
        }
    }

    /// Both APIs use only the low bits of the mask, the offset, the stride and the miss index.
    pub fn trace_operands(&mut self, call: Call) -> Result<Vec<Id>> {
        let mut operands = vec![
            self.acceleration_structure(call.arguments[0])?,
            self.ray_flags(call.arguments[1]).id,
        ];
        operands.extend(self.get_all::<4>(&call.arguments[2..]).map(|number| number.id));
        operands.extend(self.ray(&call.arguments[6..]));
        operands.push(self.whole_variable(call.arguments[14])?);
        Ok(operands)
    }

    pub fn trace_ray(&mut self, call: Call) -> Result<Val> {
        let operands = self.trace_operands(call)?;
        self.b.statement(Spv::TraceRayKHR, &operands);
        Ok(Val::NONE)
    }

    pub fn call_shader(&mut self, call: Call) -> Result<Val> {
        let operands = [self.get(call.arguments[0]).id, self.whole_variable(call.arguments[1])?];
        self.b.statement(Spv::ExecuteCallableKHR, &operands);
        Ok(Val::NONE)
    }

    pub fn report_hit(&mut self, call: Call) -> Val {
        let ([t, kind], extent) = (self.get_all(call.arguments), self.ray_extent());
        let b = &mut self.b;
        let is_accepted = b.value(Spv::ReportIntersectionKHR, Ty::BOOL, &[t.id, kind.id]);
        let old = b.load(Ty::F32, extent);
        let new = b.select(is_accepted, t, old);
        b.store(extent, new);
        is_accepted
    }

    /// An intersection shader keeps its own `RayTCurrent`, as lavapipe's misses accepted hits.
    fn ray_extent(&mut self) -> Id {
        if let Some(known) = self.declared_built_in(BuiltIn::RayTmaxKHR, StorageClass::Private) {
            return known.variable;
        }
        let first = self.read_at_entry(BuiltIn::RayTmaxKHR);
        let port = self.declare_port(built_in_port(BuiltIn::RayTmaxKHR, StorageClass::Private));
        self.b.at_entry(|b| b.statement(Spv::Store, &[port.variable, first]));
        self.interface.built_ins.push((BuiltIn::RayTmaxKHR, port));
        port.variable
    }

    /// After a nested trace, lavapipe would give the values of the inner ray.
    fn read_at_entry(&mut self, built_in: BuiltIn) -> Id {
        let port = self.built_in(built_in, StorageClass::Input);
        let ty = self.port_type(port);
        self.b.at_entry(|b| b.opaque(Spv::Load, ty, &[port.variable]))
    }

    pub fn ray_system_value(&mut self, built_in: BuiltIn, call: Call) -> Result<Val> {
        if call.op == DxOp::RayTCurrent && self.shader.entry.stage == Stage::Intersection {
            let extent = self.ray_extent();
            return Ok(self.b.load(Ty::F32, extent));
        }
        let whole = self.read_at_entry(built_in);
        self.component(whole, 3, call, call.arguments)
    }

    /// Picks nothing from a scalar, an axis from a vector, or a row and a column from a transform.
    pub fn component(
        &mut self,
        whole: Id,
        lanes: usize,
        call: Call,
        picks: &[Value],
    ) -> Result<Val> {
        let ty = self.ty(call.ty);
        let (vector, axis) = match *picks {
            [] => return Ok(Val { id: whole, ty }),
            [axis] => (Val { id: whole, ty: ty.times(lanes) }, axis),
            [row, column, ..] => {
                let column = self.program.immediate(column);
                ensure!(column < 4, "{:?} reads a column that is not there", call.op);
                (self.b.value(Spv::CompositeExtract, ty.times(3), &[whole, column]), row)
            }
        };
        let Some(axis) = self.program.constant(axis) else {
            let axis = self.get(axis);
            return Ok(self.b.value(Spv::VectorExtractDynamic, ty, &[vector.id, axis.id]));
        };
        ensure!(axis < lanes as u64, "{:?} reads a component that is not there", call.op);
        Ok(self.b.lane(vector, axis as usize))
    }
}
