//! Inline ray tracing. A query's handle is an integer that holds its index and its template's flags,
//! so it can pass through phis and arrays.

use super::ray::SKIP_FLAGS;
use super::{Call, Emitter};
use crate::error::{Result, ensure};
use crate::ir::{Program, Value};
use crate::spirv::{Capability, Id, Spv, StorageClass, Ty, Val};

/// Which intersection is asked about. The numbers are SPIR-V's.
#[derive(Clone, Copy)]
pub(super) enum Hit {
    Candidate = 0,
    Committed = 1,
}

impl Emitter<'_> {
    /// Queries form an array only if one is chosen at run time, as drivers keep that in memory.
    pub fn ray_query(&mut self, handle: Value) -> Result<Id> {
        let (count, class) = (self.program.ray_query_count, StorageClass::Function);
        let index = self.get_index(handle).remainder(&mut self.b, 1 << Program::RAY_FLAGS_SHIFT);
        ensure!(index.constant < count, "a ray query is used but never allocated");
        let b = &mut self.b;
        b.capability(Capability::RayQueryKHR);
        let ty = b.shared_type(Spv::TypeRayQueryKHR, &[]);
        self.ray_queries.resize(count as usize, 0);
        if !self.shader.usage.chooses_ray_queries {
            let variable = &mut self.ray_queries[index.constant as usize];
            if *variable == 0 {
                *variable = b.variable(class, ty, None);
            }
            return Ok(*variable);
        }
        if self.ray_queries[0] == 0 {
            let array = b.array_type(ty, count);
            self.ray_queries[0] = b.variable(class, array, None);
        }
        let (pointer_type, index) = (b.pointer_type(class, ty), index.value(b));
        Ok(b.opaque(Spv::AccessChain, pointer_type, &[self.ray_queries[0], index.id]))
    }

    pub fn trace_inline(&mut self, call: Call) -> Result<Val> {
        let &[handle, structure, flags, mask, ref ray @ ..] = call.arguments else {
            return Ok(Val::NONE);
        };
        let template = self.get_index(handle).divide(&mut self.b, 1 << Program::RAY_FLAGS_SHIFT);
        let known = template.as_constant().zip(self.program.constant(flags));
        let known = known.map(|(template, flags)| u64::from(template) | flags);
        // The rayQuery feature allows this capability.
        if known.is_none_or(|flags| flags & SKIP_FLAGS != 0) {
            self.b.capability(Capability::RayTraversalPrimitiveCullingKHR);
        }
        let flags = match known {
            Some(flags) => self.b.constant(Ty::U32, flags),
            None => {
                let (template, flags) = (template.value(&mut self.b), self.get(flags));
                self.b.or(template, flags)
            }
        };
        let flags = self.allow_micromap_flag(flags, known);
        let (query, structure) = (self.ray_query(handle)?, self.acceleration_structure(structure)?);
        let operands = [[query, structure, flags.id, self.get(mask).id], self.ray(ray)];
        self.b.statement(Spv::RayQueryInitializeKHR, operands.as_flattened());
        Ok(Val::NONE)
    }

    /// Aborts or commits.
    pub fn steer_query(&mut self, op: Spv, call: Call) -> Result<Val> {
        let mut operands = vec![self.ray_query(call.arguments[0])?];
        operands.extend(call.arguments.get(1).map(|&t| self.get(t).id));
        self.b.statement(op, &operands);
        Ok(Val::NONE)
    }

    /// The call's operands after the handle pick a component: an axis, or a row and a column.
    pub fn ask_query(&mut self, op: Spv, hit: impl Into<Option<Hit>>, call: Call) -> Result<Val> {
        let mut operands = vec![self.ray_query(call.arguments[0])?];
        operands.extend(hit.into().map(|hit| self.b.u32(hit as u32).id));
        let lanes = if op == Spv::RayQueryGetIntersectionBarycentricsKHR { 2 } else { 3 };
        let picks = &call.arguments[1..];
        let ty = match picks.len() {
            0 => self.b.ty(self.ty(call.ty)),
            1 => self.b.ty(Ty::F32.times(lanes)),
            _ => self.b.transform_type(),
        };
        let whole = self.b.opaque(op, ty, &operands);
        self.component(whole, lanes, call, picks)
    }

    pub fn is_candidate_non_opaque(&mut self, call: Call) -> Result<Val> {
        let op = Spv::RayQueryGetIntersectionCandidateAABBOpaqueKHR;
        self.ask_query(op, None, call).map(|is_opaque| self.b.not(is_opaque))
    }
}
