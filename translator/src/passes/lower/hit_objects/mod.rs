//! Hit objects and reordering.
//!
//! SPIR-V cannot copy a hit object, so its value is the number of a [place](places), which indexes
//! its [fields] and the [device's objects](native).
//!
//! Without `rayTracingInvocationReorder`, reordering does nothing, and a trace that is
//! [invoked next](early_invoke) is a plain trace. Any other way to the shader table needs the feature.

mod early_invoke;
mod fields;
mod native;
mod places;

use super::ray_queries::{self, Intersection};
use super::rays;
use crate::Feature;
use crate::analysis::Cfg;
use crate::error::Result;
use crate::facts::Facts;
use crate::ir::DxOp::{self, *};
use crate::ir::{Arg, Builder, Call, Family, Program, Spv, StorageClass, Type, Value};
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
    let left_out = left_out.filter(|_| !facts.has(Feature::InvocationReorder));
    let mut native = left_out.is_none().then(|| NativeObjects::new(program));
    let places = Places::new(program, holders, native.as_ref().is_some_and(|it| it.are_shared()));
    let fields = Fields::new(program, &places);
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
            b.statement(Spv::HitObjectTraceRayEXT, &operands);
            fields.set_miss(b, place, call);
            native.copy_hit(b, fields, place, object);
        }
        (HitObject_MakeMiss, native) => {
            fields.set_miss(b, place, call);
            if let Some((object, _)) = native {
                let flags = rays::ray_flags(b, facts, call[Arg::RayFlags]);
                let index = b.and(call[Arg::MissIndex], fields::MISS_INDEX_MASK);
                let operands = [&[object, flags, index][..], &rays::ray(b, call)].concat();
                b.statement(Spv::HitObjectRecordMissEXT, &operands);
            }
        }
        (_, native) => {
            if let Some((object, _)) = native {
                b.statement(Spv::HitObjectRecordEmptyEXT, &[object]);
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
