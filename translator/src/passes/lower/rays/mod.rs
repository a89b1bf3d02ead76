//! The stages of a ray-tracing pipeline. The front end has given payloads and attributes their variables.

#[cfg(test)]
mod interface_tests;

use super::{built_ins, descriptors, variables};
use crate::error::Result;
use crate::facts::Facts;
use crate::ir::{
    Arg, Builder, BuiltIn, Call, Capability, DxOp, Family, Program, Spv, Storage, StorageClass,
    Type, Value,
};
use crate::shader::EntryPoint;
use crate::{Feature, Stage};

/// The ray flags that skip all triangles or all procedural primitives.
pub(super) const SKIP_FLAGS: u64 = 0x300;
/// `RAY_FLAG_FORCE_OMM_2_STATE`
const TWO_STATE_MICROMAPS: u64 = 0x400;

pub(crate) fn run(program: &mut Program, entry: &EntryPoint, facts: &mut Facts) -> Result<()> {
    if !entry.stage.is_ray_tracing() {
        return Ok(());
    }
    declare_incoming_payload(program);
    let mut system_values = SystemValues { stage: entry.stage, read: Vec::new(), extent: None };
    program.rewrite(Family::Ray, |b, call| {
        use DxOp::*;
        let built_in = match call.op {
            TraceRay => {
                let operands = trace_operands(b, facts, call);
                b.statement(Spv::TraceRayKHR, &operands);
                return Ok(Value::NONE);
            }
            CallShader => {
                let data = variables::whole_variable(b, call[Arg::Payload]);
                b.statement(Spv::ExecuteCallableKHR, &[call[Arg::Index], data]);
                return Ok(Value::NONE);
            }
            ReportHit => return Ok(system_values.report_hit(b, call)),
            IgnoreHit => return Ok(b.end_shader_with(Spv::IgnoreIntersectionKHR, &[])),
            AcceptHitAndEndSearch => return Ok(b.end_shader_with(Spv::TerminateRayKHR, &[])),
            RayTCurrent if entry.stage == Stage::Intersection => {
                let extent = system_values.extent(b);
                return Ok(b.load(extent));
            }
            RayTCurrent => BuiltIn::RayTmaxKHR,
            RayTMin => BuiltIn::RayTminKHR,
            RayFlags => BuiltIn::IncomingRayFlagsKHR,
            InstanceID => BuiltIn::InstanceCustomIndexKHR,
            InstanceIndex => BuiltIn::InstanceId,
            PrimitiveIndex => BuiltIn::PrimitiveId,
            GeometryIndex => BuiltIn::RayGeometryIndexKHR,
            HitKind => BuiltIn::HitKindKHR,
            DispatchRaysIndex => BuiltIn::LaunchIdKHR,
            DispatchRaysDimensions => BuiltIn::LaunchSizeKHR,
            WorldRayOrigin => BuiltIn::WorldRayOriginKHR,
            WorldRayDirection => BuiltIn::WorldRayDirectionKHR,
            ObjectRayOrigin => BuiltIn::ObjectRayOriginKHR,
            ObjectRayDirection => BuiltIn::ObjectRayDirectionKHR,
            ObjectToWorld => BuiltIn::ObjectToWorldKHR,
            WorldToObject => BuiltIn::WorldToObjectKHR,
            _ => return Ok(call.value),
        };
        let whole = system_values.read(b, built_in);
        Ok(component(b, whole, call))
    })
}

/// Vulkan wants a shader to match its caller's payload, even if it never touches it.
fn declare_incoming_payload(program: &mut Program) {
    for id in program.variables.keys() {
        if let Storage::IncomingRayPayload | Storage::IncomingCallableData =
            program.variables[id].storage
        {
            let pointer = program.constant(Type::pointer(id), 0);
            variables::whole_variable(program, pointer);
        }
    }
}

struct SystemValues {
    stage: Stage,
    read: Vec<(BuiltIn, Value)>,
    extent: Option<Value>,
}

impl SystemValues {
    /// At the entry: after a nested trace, lavapipe would give the values of the inner ray.
    fn read(&mut self, program: &mut Program, built_in: BuiltIn) -> Value {
        if let Some(&(_, value)) = self.read.iter().find(|&&(it, _)| it == built_in) {
            return value;
        }
        let value = built_ins::read(&mut program.at_entry(), self.stage, built_in);
        self.read.push((built_in, value));
        value
    }

    /// An intersection shader keeps its own `RayTCurrent`, as lavapipe's misses accepted hits.
    fn extent(&mut self, program: &mut Program) -> Value {
        *self.extent.get_or_insert_with(|| {
            let b = &mut program.at_entry();
            let first = built_ins::read(b, self.stage, BuiltIn::RayTmaxKHR);
            let extent = b.global(StorageClass::Private, Type::F32, None);
            b.store(extent, first);
            extent
        })
    }

    fn report_hit(&mut self, b: &mut Builder, call: Call) -> Value {
        let (distance, extent) = (call[Arg::Distance], self.extent(b));
        let is_accepted =
            b.value(Spv::ReportIntersectionKHR, Type::BOOL, &[distance, call[Arg::Kind]]);
        let old = b.load(extent);
        let new = b.select(is_accepted, distance, old);
        b.store(extent, new);
        is_accepted
    }
}

/// The origin, the least t, the direction and the greatest t.
pub(super) fn ray(b: &mut Builder, call: Call) -> [Value; 4] {
    let floats = call.list(Arg::Ray);
    [&floats[..3], &floats[3..4], &floats[4..7], &floats[7..]].map(|part| b.vector(part))
}

/// Both APIs use only the low bits of the mask, the offset, the stride and the miss index.
pub(super) fn trace_operands(b: &mut Builder, facts: &mut Facts, call: Call) -> Vec<Value> {
    let mut operands =
        vec![descriptors::scene(b, call[Arg::Handle]), ray_flags(b, facts, call[Arg::RayFlags])];
    operands.extend([Arg::Mask, Arg::HitOffset, Arg::HitStride, Arg::MissIndex].map(|it| call[it]));
    operands.extend(ray(b, call));
    operands.push(variables::whole_variable(b, call[Arg::Payload]));
    operands
}

pub(super) fn ray_flags(b: &mut Builder, facts: &mut Facts, flags: Value) -> Value {
    let may_skip = match b.as_constant(flags) {
        Some(flags) => flags & SKIP_FLAGS != 0,
        None => facts.has(Feature::RayTraversalPrimitiveCulling),
    };
    if may_skip {
        b.capability(Capability::RayTraversalPrimitiveCullingKHR);
        b.require(Feature::RayTraversalPrimitiveCulling);
    }
    allow_micromap_flag(b, facts, flags)
}

/// Without the feature no scene has micromaps, so their flag is dropped.
pub(super) fn allow_micromap_flag(b: &mut Builder, facts: &mut Facts, flags: Value) -> Value {
    if b.as_constant(flags).is_some_and(|flags| flags & TWO_STATE_MICROMAPS == 0)
        || b.has_capability(Capability::RayTracingOpacityMicromapEXT)
    {
        flags
    } else if facts.has(Feature::Micromap) {
        b.capability(Capability::RayTracingOpacityMicromapEXT);
        b.extension("SPV_EXT_opacity_micromap");
        b.require(Feature::Micromap);
        flags
    } else {
        b.and(flags, !TWO_STATE_MICROMAPS)
    }
}

/// What the call picks: all of a scalar, an axis of a vector, or a row and a column of a transform.
pub(super) fn component(b: &mut Builder, whole: Value, call: Call) -> Value {
    let (vector, lane) = match (call.optional(Arg::Axis), call.optional(Arg::Column)) {
        (Some(axis), _) => (whole, axis),
        (_, Some(column)) => {
            let column = b.index(column).constant;
            (b.member(whole, Type::F32.times(3), column), call[Arg::Row])
        }
        _ => return whole,
    };
    match b.as_constant(lane).filter(|&lane| lane < b.ty(vector).lanes() as u64) {
        Some(lane) => b.lane(vector, lane as usize),
        None => b.value(Spv::VectorExtractDynamic, call.ty, &[vector, lane]),
    }
}

#[cfg(test)]
mod tests {
    use crate::Feature;
    use crate::passes::testing::{PassTest, check};

    #[test]
    fn a_system_value_is_read_before_any_call() {
        check(
            "rays",
            r#"entry ClosestHit "main" 6.3
             variable v0 CallableData i32[1]
             dx.CallShader index=2 payload=v0[0]
             %y: f32 = dx.WorldRayOrigin axis=1
             %row: i32 = OpUndef
             %cell: f32 = dx.ObjectToWorld row=%row column=3
             return"#,
            "variable v0 CallableData i32[1] global=@0
             capability Matrix
             global @0: ptr<CallableDataKHR, array<i32, 1>>
             global @1: ptr<Input, f32x3> {BuiltIn=WorldRayOriginKHR}
             global @2: ptr<Input, transform> {BuiltIn=ObjectToWorldKHR}
             %0: transform = OpLoad @2
             %1: f32x3 = OpLoad @1
             OpExecuteCallableKHR 2, @0
             %2: f32 = OpCompositeExtract %1, #1
             %3: i32 = OpUndef
             %4: f32x3 = OpCompositeExtract %0, #3
             %5: f32 = OpVectorExtractDynamic %4, %3
             return",
        );
    }

    #[test]
    fn an_accepted_hit_shortens_the_ray() {
        check(
            "rays",
            r#"entry Intersection "main" 6.3
             variable v0 HitAttributes f32[2]
             %accepted: bool = dx.ReportHit distance=2.0 kind=7 payload=v0[0]
             %t: f32 = dx.RayTCurrent
             return"#,
            "global @0: ptr<Input, f32> {BuiltIn=RayTmaxKHR, Volatile}
             global @1: ptr<Private, f32>
             %0: f32 = OpLoad @0
             OpStore @1, %0
             %1: bool = OpReportIntersectionKHR 2.0, 7
             %2: f32 = OpLoad @1
             %3: f32 = OpSelect %1, 2.0, %2
             OpStore @1, %3
             %4: f32 = OpLoad @1
             return",
        );
    }

    #[test]
    fn ignoring_a_hit_ends_a_shader_that_still_declares_its_payload() {
        check(
            "rays",
            r#"entry AnyHit "main" 6.3
             variable v0 IncomingRayPayload i32[3]
             dx.IgnoreHit
             return"#,
            "variable v0 IncomingRayPayload i32[3] global=@0
             global @0: ptr<IncomingRayPayloadKHR, array<i32, 3>>
             OpIgnoreIntersectionKHR",
        );
    }

    #[test]
    fn without_micromaps_their_flag_is_dropped() {
        check(
            "rays value-numbering",
            r#"entry RayGeneration "main" 6.9
             resource r0 t0 AccelerationStructure
             variable v0 RayPayload i32[1]
             dx.TraceRay handle=r0[0] ray_flags=0x401 mask=255 hit_offset=1 hit_stride=2 miss_index=3 ray=(0.0, 0.0, 0.0, 0.5, 0.0, 0.0, 1.0, 9.0) payload=v0[0]
             return"#,
            "variable v0 RayPayload i32[1] global=@0
             global @0: ptr<RayPayloadKHR, array<i32, 1>>
             %0: acceleration_structure = dx.Scene handle=r0[0]
             %1: f32x3 = OpCompositeConstruct 0.0, 0.0, 0.0
             %2: f32x3 = OpCompositeConstruct 0.0, 0.0, 1.0
             OpTraceRayKHR %0, 1, 255, 1, 2, 3, %1, 0.5, %2, 9.0, @0
             return",
        );
    }

    #[test]
    fn with_micromaps_it_stays() {
        PassTest::new("rays").target(|it| it.features.insert(Feature::Micromap)).check_lines(
            r#"entry RayGeneration "main" 6.9
             resource r0 t0 AccelerationStructure
             variable v0 RayPayload i32[1]
             dx.TraceRay handle=r0[0] ray_flags=0x401 mask=255 hit_offset=1 hit_stride=2 miss_index=3 ray=(0.0, 0.0, 0.0, 0.5, 0.0, 0.0, 1.0, 9.0) payload=v0[0]
             return"#,
            "icromap OpTraceRay",
            "capability RayTracingOpacityMicromapEXT
             extension SPV_EXT_opacity_micromap
             feature micromap
             OpTraceRayKHR %0, 1025, 255, 1, 2, 3, %1, 0.5, %2, 9.0, @0",
        );
    }

    #[test]
    fn only_a_scene_can_be_traced() {
        PassTest::new("front").check_error(
            r#"entry RayGeneration "main" 6.9
             resource r0 t0 RawBuffer
             variable v0 RayPayload i32[1]
             dx.TraceRay handle=r0[0] ray_flags=0 mask=255 hit_offset=1 hit_stride=2 miss_index=3 ray=(0.0, 0.0, 0.0, 0.5, 0.0, 0.0, 1.0, 9.0) payload=v0[0]
             return"#,
            "a ray is traced through a RawBuffer",
        );
    }
}
