//! Inline ray tracing. A query's handle is an integer that holds its index and its template's flags,
//! so it can pass through phis and arrays.

use super::{descriptors, rays};
use crate::error::Result;
use crate::facts::Facts;
use crate::ir::{
    Arg, Builder, Call, Capability, Composite, DxOp, Family, Program, Spv, StorageClass, Type,
    Value,
};

/// Which intersection is asked about. The numbers are SPIR-V's.
#[derive(Clone, Copy)]
pub(super) enum Intersection {
    Candidate = 0,
    Committed = 1,
}

pub(crate) fn run(program: &mut Program, facts: &mut Facts) -> Result<()> {
    if !program.has_family(Family::RayQuery) {
        return Ok(());
    }
    let mut queries = Queries::new(program);
    program.rewrite(Family::RayQuery, |b, call| {
        let query = queries.pointer(b, call[Arg::Query]);
        match call.op {
            DxOp::RayQuery_Object => return Ok(query),
            DxOp::RayQuery_TraceRayInline => trace(b, facts, query, call),
            DxOp::RayQuery_Abort => b.statement(Spv::RayQueryTerminateKHR, &[query]),
            DxOp::RayQuery_CommitNonOpaqueTriangleHit => {
                b.statement(Spv::RayQueryConfirmIntersectionKHR, &[query])
            }
            DxOp::RayQuery_CommitProceduralPrimitiveHit => {
                b.statement(Spv::RayQueryGenerateIntersectionKHR, &[query, call[Arg::Distance]])
            }
            DxOp::RayQuery_CandidateProceduralPrimitiveNonOpaque => {
                let op = Spv::RayQueryGetIntersectionCandidateAABBOpaqueKHR;
                let is_opaque = b.value(op, Type::BOOL, &[query]);
                return Ok(b.not(is_opaque));
            }
            _ => return Ok(ask(b, query, call)),
        }
        Ok(Value::NONE)
    })
}

/// The SPIR-V query of a handle, for an earlier pass.
pub(super) fn object(b: &mut Builder, handle: Value) -> Value {
    let ty = b.composite_type(Composite::RayQuery).pointer_in(StorageClass::Function);
    b.dx(DxOp::RayQuery_Object, ty, &[handle])
}

/// Queries form an array only if one is chosen at run time, as drivers keep that in memory.
enum Queries {
    Separate(Vec<Option<Value>>),
    Array(Value),
}

impl Queries {
    fn new(program: &mut Program) -> Self {
        program.capability(Capability::RayQueryKHR);
        let is_known =
            |call: Call| program.as_constant(program.resolve(call[Arg::Query])).is_some();
        if program.calls(Family::RayQuery).all(is_known) {
            return Self::Separate(vec![None; program.ray_query_count as usize]);
        }
        let query = program.composite_type(Composite::RayQuery);
        let array = program.array_type(query, program.ray_query_count);
        Self::Array(program.global(StorageClass::Function, array, None))
    }

    fn pointer(&mut self, b: &mut Builder, handle: Value) -> Value {
        let ty = b.composite_type(Composite::RayQuery);
        let index = b.index(handle).remainder(b, 1 << Program::RAY_FLAGS_SHIFT);
        match self {
            Self::Separate(queries) => *queries[index.constant as usize]
                .get_or_insert_with(|| b.global(StorageClass::Function, ty, None)),
            Self::Array(array) => {
                let index = index.value(b);
                b.access(ty, *array, &[index])
            }
        }
    }
}

fn trace(b: &mut Builder, facts: &mut Facts, query: Value, call: Call) {
    let template = b.index(call[Arg::Query]).divide(b, 1 << Program::RAY_FLAGS_SHIFT);
    let known = template.as_constant().zip(b.as_constant(call[Arg::RayFlags]));
    let known = known.map(|(template, flags)| u64::from(template) | flags);
    // The rayQuery feature allows this capability.
    if known.is_none_or(|flags| flags & rays::SKIP_FLAGS != 0) {
        b.capability(Capability::RayTraversalPrimitiveCullingKHR);
    }
    let flags = match known {
        Some(flags) => b.constant(Type::I32, flags),
        None => {
            let template = template.value(b);
            b.or(template, call[Arg::RayFlags])
        }
    };
    let flags = rays::allow_micromap_flag(b, facts, flags);
    let scene = descriptors::scene(b, call[Arg::Handle]);
    let operands = [[query, scene, flags, call[Arg::Mask]], rays::ray(b, call)];
    b.statement(Spv::RayQueryInitializeKHR, operands.as_flattened());
}

fn ask(b: &mut Builder, query: Value, call: Call) -> Value {
    let Some((op, intersection)) = getter(call.op) else { return call.value };
    let ty = match op {
        Spv::RayQueryGetIntersectionBarycentricsKHR => Type::F32.times(2),
        _ if call.optional(Arg::Axis).is_some() => Type::F32.times(3),
        _ if call.optional(Arg::Column).is_some() => b.transform_type(),
        _ => call.ty,
    };
    let whole = match intersection.map(|it| b.u32(it as u32)) {
        Some(intersection) => b.value(op, ty, &[query, intersection]),
        None => b.value(op, ty, &[query]),
    };
    rays::component(b, whole, call)
}

#[rustfmt::skip]
fn getter(op: DxOp) -> Option<(Spv, Option<Intersection>)> {
    use {DxOp::*, Spv::*};
    let (candidate, committed) = (Some(Intersection::Candidate), Some(Intersection::Committed));
    Some(match op {
        RayQuery_Proceed => (RayQueryProceedKHR, None),
        RayQuery_RayFlags => (RayQueryGetRayFlagsKHR, None),
        RayQuery_RayTMin => (RayQueryGetRayTMinKHR, None),
        RayQuery_WorldRayOrigin => (RayQueryGetWorldRayOriginKHR, None),
        RayQuery_WorldRayDirection => (RayQueryGetWorldRayDirectionKHR, None),
        RayQuery_CandidateType => (RayQueryGetIntersectionTypeKHR, candidate),
        RayQuery_CommittedStatus => (RayQueryGetIntersectionTypeKHR, committed),
        RayQuery_CandidateTriangleRayT => (RayQueryGetIntersectionTKHR, candidate),
        RayQuery_CommittedRayT => (RayQueryGetIntersectionTKHR, committed),
        RayQuery_CandidateObjectToWorld3x4 => (RayQueryGetIntersectionObjectToWorldKHR, candidate),
        RayQuery_CommittedObjectToWorld3x4 => (RayQueryGetIntersectionObjectToWorldKHR, committed),
        RayQuery_CandidateWorldToObject3x4 => (RayQueryGetIntersectionWorldToObjectKHR, candidate),
        RayQuery_CommittedWorldToObject3x4 => (RayQueryGetIntersectionWorldToObjectKHR, committed),
        RayQuery_CandidateTriangleFrontFace => (RayQueryGetIntersectionFrontFaceKHR, candidate),
        RayQuery_CommittedTriangleFrontFace => (RayQueryGetIntersectionFrontFaceKHR, committed),
        RayQuery_CandidateTriangleBarycentrics => (RayQueryGetIntersectionBarycentricsKHR, candidate),
        RayQuery_CommittedTriangleBarycentrics => (RayQueryGetIntersectionBarycentricsKHR, committed),
        RayQuery_CandidateInstanceIndex => (RayQueryGetIntersectionInstanceIdKHR, candidate),
        RayQuery_CommittedInstanceIndex => (RayQueryGetIntersectionInstanceIdKHR, committed),
        RayQuery_CandidateInstanceID => (RayQueryGetIntersectionInstanceCustomIndexKHR, candidate),
        RayQuery_CommittedInstanceID => (RayQueryGetIntersectionInstanceCustomIndexKHR, committed),
        RayQuery_CandidateGeometryIndex => (RayQueryGetIntersectionGeometryIndexKHR, candidate),
        RayQuery_CommittedGeometryIndex => (RayQueryGetIntersectionGeometryIndexKHR, committed),
        RayQuery_CandidatePrimitiveIndex => (RayQueryGetIntersectionPrimitiveIndexKHR, candidate),
        RayQuery_CommittedPrimitiveIndex => (RayQueryGetIntersectionPrimitiveIndexKHR, committed),
        RayQuery_CandidateObjectRayOrigin => (RayQueryGetIntersectionObjectRayOriginKHR, candidate),
        RayQuery_CommittedObjectRayOrigin => (RayQueryGetIntersectionObjectRayOriginKHR, committed),
        RayQuery_CandidateObjectRayDirection => (RayQueryGetIntersectionObjectRayDirectionKHR, candidate),
        RayQuery_CommittedObjectRayDirection => (RayQueryGetIntersectionObjectRayDirectionKHR, committed),
        RayQuery_CandidateInstanceContributionToHitGroupIndex => (RayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetKHR, candidate),
        RayQuery_CommittedInstanceContributionToHitGroupIndex => (RayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetKHR, committed),
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use crate::passes::testing::{PassTest, check};

    /// The template has `RAY_FLAG_SKIP_TRIANGLES`.
    #[test]
    fn a_trace_adds_the_flags_of_its_template() {
        check(
            "ray-queries",
            "resource r0 t0 AccelerationStructure
             ray_queries 1
             dx.RayQuery_TraceRayInline query=0x1000000 handle=r0[0] ray_flags=1 mask=255 ray=(0.0, 0.0, 0.0, 0.5, 0.0, 0.0, 1.0, 9.0)
             %v: f32 = dx.RayQuery_CommittedTriangleBarycentrics query=0x1000000 axis=1
             %is_clear: bool = dx.RayQuery_CandidateProceduralPrimitiveNonOpaque query=0x1000000
             return",
            "capability RayQueryKHR
             capability RayTraversalPrimitiveCullingKHR
             global @0: ptr<Function, ray_query>
             %0: acceleration_structure = dx.Scene handle=r0[0]
             %1: f32x3 = OpCompositeConstruct 0.0, 0.0, 0.0
             %2: f32x3 = OpCompositeConstruct 0.0, 0.0, 1.0
             OpRayQueryInitializeKHR @0, %0, 257, 255, %1, 0.5, %2, 9.0
             %3: f32x2 = OpRayQueryGetIntersectionBarycentricsKHR @0, 1
             %4: f32 = OpCompositeExtract %3, #1
             %5: bool = OpRayQueryGetIntersectionCandidateAABBOpaqueKHR @0
             %6: bool = OpLogicalNot %5
             return",
        );
    }

    #[test]
    fn queries_form_an_array_if_one_is_chosen() {
        check(
            "ray-queries",
            "ray_queries 2
             %handle: i32 = OpUndef
             dx.RayQuery_Abort query=%handle
             dx.RayQuery_Abort query=1
             return",
            "capability RayQueryKHR
             global @0: ptr<Function, array<ray_query, 2>>
             %0: i32 = OpUndef
             %1: i32 = OpBitwiseAnd %0, 0xffff
             %2: ptr<Function, ray_query> = OpAccessChain @0, %1
             OpRayQueryTerminateKHR %2
             %3: ptr<Function, ray_query> = OpAccessChain @0, 1
             OpRayQueryTerminateKHR %3
             return",
        );
    }

    #[test]
    fn a_query_must_have_been_allocated() {
        PassTest::new("front").check_error(
            "ray_queries 1
             dx.RayQuery_Abort query=1
             return",
            "never allocated",
        );
    }
}
