//! Hit objects and reordering.
//!
//! SPIR-V cannot copy a hit object, so its value is the number of a [place](places), which indexes
//! its [fields] and the [device's objects](native).
//!
//! Without either [extension], reordering does nothing, and a trace that is
//! [invoked next](early_invoke) is a plain trace. Any other way to the shader table needs the feature.

mod early_invoke;
mod extension;
mod fields;
mod native;
mod places;

use super::ray_queries::{self, Intersection};
use super::rays;
use crate::analysis::Cfg;
use crate::error::Result;
use crate::facts::Facts;
use crate::ir::DxOp::{self, *};
use crate::ir::{Arg, Builder, Call, Family, Program, Spv, StorageClass, Type, Value};
use extension::Extension;
pub(super) use extension::{NO_CLUSTER, may_have_clusters};
use fields::Fields;
use native::NativeObjects;
use places::{Holders, Places};

pub(crate) fn run(program: &mut Program, facts: &mut Facts) -> Result<()> {
    if !program.has_family(Family::HitObject) {
        return Ok(());
    }
    program.resolve_aliases();
    let cfg = Cfg::new(program);
    let holders = Holders::find(program, &cfg)?;
    let left_out = early_invoke::find_left_out(program, &cfg);
    let extension = Extension::needed(program, facts).or_else(|| Extension::enabled(facts));
    let left_out = left_out.filter(|_| extension.is_none());
    let extension = extension.unwrap_or(Extension::Ext);
    let mut native = left_out.is_none().then(|| NativeObjects::new(program, extension));
    let places = Places::new(program, holders, native.as_ref().is_some_and(|it| it.are_shared()));
    let fields = Fields::new(
        program,
        &places,
        native.as_ref().map_or(Vec::new(), NativeObjects::needed_fields),
    );
    for value in left_out.into_iter().flatten() {
        leave_out(program, value);
    }

    program.rewrite(Family::HitObject, |b, call| {
        if makes_object(call.op) {
            let place = places.new_place(b, call.value);
            make(b, facts, &fields, native.as_mut(), place, call);
            places.hold_new(b, call.value, place);
            return Ok(b.retype(place, call.ty));
        }
        let place = b.index(call[Arg::Object]).value(b);
        Ok(match &mut native {
            _ if !needs_native_object(call.op) => fields.read(b, place, call),
            Some(native) => native.use_object(b, &fields, place, call),
            None => Value::NONE,
        })
    })
}

fn makes_object(op: DxOp) -> bool {
    op.description().results == b"p"
}

fn needs_native_object(op: DxOp) -> bool {
    matches!(op, MaybeReorderThread | HitObject_Invoke | HitObject_LoadLocalRootTableConstant)
}

/// Only hints for reordering depend on the value, so zero will do.
fn leave_out(program: &mut Program, value: Value) {
    match program.ty(value) {
        Type::VOID => program.remove(value),
        ty => {
            let zero = program.constant(ty, 0);
            program.replace(value, zero);
        }
    }
}

fn make(
    b: &mut Builder,
    facts: &mut Facts,
    fields: &Fields,
    native: Option<&mut NativeObjects>,
    place: Value,
    call: Call,
) {
    if call.op == HitObject_SetShaderTableIndex {
        return fields.copy_with_index(b, place, call);
    }
    fields.clear(b, place);
    let native = native.map(|native| (native.object(b, fields, place, call), native));
    match (call.op, native) {
        (HitObject_TraceRay, None) => _ = b.dx(TraceRay, Type::VOID, call.operands),
        (HitObject_TraceRay, Some((object, native))) => {
            let operands = [&[object][..], &rays::trace_operands(b, facts, call)].concat();
            b.statement(native.extension.op(Spv::HitObjectTraceRayEXT), &operands);
            fields.set_miss(b, place, call);
            native.copy_hit(b, fields, place, object);
        }
        (HitObject_MakeMiss, native) => {
            fields.set_miss(b, place, call);
            if let Some((object, native)) = native {
                native.record_miss(b, facts, object, call);
            }
        }
        (HitObject_MakeHit | HitObject_MakeHitWithIndex, Some((object, native))) => {
            native.record_hit(b, object, call);
            fields.set_miss(b, place, call);
            native.copy_hit(b, fields, place, object);
        }
        (_, native) => {
            if let Some((object, native)) = &native {
                b.statement(native.extension.op(Spv::HitObjectRecordEmptyEXT), &[*object]);
            }
            if call.op != HitObject_MakeNop {
                record_query(b, fields, native, place, call);
            }
        }
    }
}

fn record_query(
    b: &mut Builder,
    fields: &Fields,
    native: Option<(Value, &mut NativeObjects)>,
    place: Value,
    call: Call,
) {
    const TRIANGLE: u64 = 1;
    let (query, committed) =
        (ray_queries::object(b, call[Arg::Query]), b.u32(Intersection::Committed as u32));
    let status = b.value(Spv::RayQueryGetIntersectionTypeKHR, Type::I32, &[query, committed]);
    let (is_hit, is_triangle) = (b.differ(status, 0), b.equal(status, TRIANGLE));
    let hit = b.begin_if(is_hit);
    fields.set_query_hit(b, place, query, is_triangle, call);
    if let Some((object, native)) = native {
        native.record_query(b, object, query, call);
    }
    b.end_if(hit);
}

/// A variable of the function, with an element for each place or holder.
#[derive(Clone, Copy)]
struct Array {
    variable: Value,
    element: Type,
}

impl Array {
    fn new(program: &mut Program, element: Type, length: u32) -> Self {
        let ty = program.array_type(element, length);
        Self { variable: program.global(StorageClass::Function, ty, None), element }
    }

    fn zeroed(program: &mut Program, element: Type, length: u32) -> Self {
        let ty = program.array_type(element, length);
        let zeros = program.constant(ty, 0);
        Self { variable: program.global(StorageClass::Function, ty, Some(zeros)), element }
    }

    fn pointer(self, b: &mut Builder, index: Value) -> Value {
        b.access(self.element, self.variable, &[index])
    }

    fn read(self, b: &mut Builder, index: Value) -> Value {
        let pointer = self.pointer(b, index);
        b.load(pointer)
    }

    fn write(self, b: &mut Builder, index: Value, value: Value) {
        let pointer = self.pointer(b, index);
        b.store(pointer, value);
    }
}

#[cfg(test)]
mod tests {
    use crate::Feature;
    use crate::passes::testing::PassTest;

    #[test]
    fn a_trace_that_is_invoked_next_needs_no_feature() {
        PassTest::new("hit-objects").check_lines(
            r#"entry RayGeneration "main" 6.9
             resource r0 t0 AccelerationStructure
             variable v0 RayPayload i32[1]
             %hit: pointer = dx.HitObject_TraceRay handle=r0[0] ray_flags=0 mask=255 hit_offset=1 hit_stride=2 miss_index=3 ray=(0.0, 0.0, 0.0, 0.5, 0.0, 0.0, 1.0, 9.0) payload=v0[0]
             %id: i32 = dx.HitObject_InstanceID object=%hit
             dx.MaybeReorderThread object=%hit hint=%id hint_bits=4
             dx.HitObject_Invoke object=%hit payload=v0[0]
             return"#,
            "feature dx. EXT",
            "dx.TraceRay handle=r0[0] ray_flags=0 mask=255 hit_offset=1 hit_stride=2 miss_index=3 ray=(0.0, 0.0, 0.0, 0.5, 0.0, 0.0, 1.0, 9.0) payload=v0[0]",
        );
    }

    #[test]
    fn a_device_that_can_reorder_does() {
        PassTest::new("hit-objects").target(|it| it.features.insert(Feature::InvocationReorder)).check_lines(
            r#"entry RayGeneration "main" 6.9
             resource r0 t0 AccelerationStructure
             variable v0 RayPayload i32[1]
             %hit: pointer = dx.HitObject_TraceRay handle=r0[0] ray_flags=0 mask=255 hit_offset=1 hit_stride=2 miss_index=3 ray=(0.0, 0.0, 0.0, 0.5, 0.0, 0.0, 1.0, 9.0) payload=v0[0]
             %id: i32 = dx.HitObject_InstanceID object=%hit
             dx.MaybeReorderThread object=%hit hint=%id hint_bits=4
             dx.HitObject_Invoke object=%hit payload=v0[0]
             return"#,
            "feature EXT",
            "capability ShaderInvocationReorderEXT
             OpHitObjectTraceRayEXT @0, %0, 0, 255, 1, 2, 3, %1, 0.5, %2, 9.0, @1
             %3: bool = OpHitObjectIsHitEXT @0
             %4: i32 = OpHitObjectGetInstanceCustomIndexEXT @0
             %5: i32 = OpHitObjectGetShaderBindingTableRecordIndexEXT @0
             OpReorderThreadWithHitObjectEXT @0, %6, 4
             OpHitObjectExecuteShaderEXT @0, @1",
        );
    }

    #[test]
    fn a_change_to_the_payload_in_between_needs_the_feature() {
        PassTest::new("hit-objects").check_lines(
            r#"entry RayGeneration "main" 6.9
             resource r0 t0 AccelerationStructure
             variable v0 RayPayload i32[1]
             %hit: pointer = dx.HitObject_TraceRay handle=r0[0] ray_flags=0 mask=255 hit_offset=1 hit_stride=2 miss_index=3 ray=(0.0, 0.0, 0.0, 0.5, 0.0, 0.0, 1.0, 9.0) payload=v0[0]
             store v0[0], 1
             dx.HitObject_Invoke object=%hit payload=v0[0]
             return"#,
            "Reorder",
            "capability ShaderInvocationReorderEXT",
        );
    }

    /// It starts as a NOP. Only the low 16 bits of a miss index count.
    #[test]
    fn a_miss_is_held_in_plain_variables() {
        PassTest::new("hit-objects value-numbering dead-code").check_lines(
            r#"entry RayGeneration "main" 6.9
             %miss: pointer = dx.HitObject_MakeMiss ray_flags=0 miss_index=0x10003 ray=(0.0, 0.0, 0.0, 0.5, 0.0, 0.0, 1.0, 9.0)
             %index: i32 = dx.HitObject_ShaderTableIndex object=%miss
             %t: f32 = dx.HitObject_RayTCurrent object=%miss
             return"#,
            "feature OpStore",
            "OpStore %0, false
             OpStore %1, false
             OpStore %2, 0.0
             OpStore %3, 0
             OpStore %4, false
             OpStore %5, 0
             OpStore %3, 3
             OpStore %2, 9.0
             OpStore %0, true
             OpStore %1, false
             OpStore %4, true",
        );
    }

    /// Two calls and a phi hold places, so there are four.
    #[test]
    fn an_object_that_a_loop_keeps_has_a_place_of_its_own() {
        PassTest::new("hit-objects").check_lines(
            r#"entry RayGeneration "main" 6.9
             ^entry:
             %first: pointer = dx.HitObject_MakeNop
             jump ^loop
             ^loop:
             %kept: pointer = phi [%first, ^entry], [%new, ^loop]
             %new: pointer = dx.HitObject_MakeNop
             %is_hit: bool = dx.HitObject_IsHit object=%kept
             branch %is_hit, ^loop, ^end
             ^end:
             return"#,
            "global",
            "global @0: ptr<Function, array<i32, 3>> = zero:array<i32, 3>
             global @1: ptr<Function, array<bool, 4>>
             global @2: ptr<Function, array<i32, 4>> = zero:array<i32, 4>
             global @3: ptr<Function, array<bool, 4>>
             global @4: ptr<Function, array<bool, 4>>
             global @5: ptr<Function, array<bool, 4>>
             global @6: ptr<Function, array<i32, 4>>",
        );
    }
}
