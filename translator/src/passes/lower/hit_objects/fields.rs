//! What a hit object knows, held in plain variables.
//!
//! The call that makes an object writes each field that the shader reads anywhere, at the object's
//! place, so reading one needs nothing of the device.

use std::collections::BTreeMap;

use super::places::Places;
use super::{Array, makes_object, needs_native_object};
use crate::ir::DxOp::{self, *};
use crate::ir::{Arg, Builder, Call, Family, Program, Spv, Type, Value};
use crate::passes::lower::ray_queries::Intersection;
use crate::passes::lower::rays;

pub(super) const MISS_INDEX_MASK: u64 = 0xffff;
const HIT_INDEX_MASK: u64 = 0x0fff_ffff;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Field {
    /// What this operation reads.
    Of(DxOp),
    /// The hit belongs to a record of the shader table.
    HasRecord,
    /// The place of the device's own object.
    Maker,
    Attribute(usize),
}

/// What a hit adds to its ray: the field, and how to get it from a native object and from a query.
#[rustfmt::skip]
pub(super) const HIT_FIELDS: [(DxOp, Spv, Spv); 9] = [
    (HitObject_RayTCurrent, Spv::HitObjectGetRayTMaxEXT, Spv::RayQueryGetIntersectionTKHR),
    (HitObject_ObjectRayOrigin, Spv::HitObjectGetObjectRayOriginEXT, Spv::RayQueryGetIntersectionObjectRayOriginKHR),
    (HitObject_ObjectRayDirection, Spv::HitObjectGetObjectRayDirectionEXT, Spv::RayQueryGetIntersectionObjectRayDirectionKHR),
    (HitObject_ObjectToWorld3x4, Spv::HitObjectGetObjectToWorldEXT, Spv::RayQueryGetIntersectionObjectToWorldKHR),
    (HitObject_WorldToObject3x4, Spv::HitObjectGetWorldToObjectEXT, Spv::RayQueryGetIntersectionWorldToObjectKHR),
    (HitObject_GeometryIndex, Spv::HitObjectGetGeometryIndexEXT, Spv::RayQueryGetIntersectionGeometryIndexKHR),
    (HitObject_InstanceIndex, Spv::HitObjectGetInstanceIdEXT, Spv::RayQueryGetIntersectionInstanceIdKHR),
    (HitObject_InstanceID, Spv::HitObjectGetInstanceCustomIndexEXT, Spv::RayQueryGetIntersectionInstanceCustomIndexKHR),
    (HitObject_PrimitiveIndex, Spv::HitObjectGetPrimitiveIndexEXT, Spv::RayQueryGetIntersectionPrimitiveIndexKHR),
];

impl Field {
    fn ty(self, program: &mut Program) -> Type {
        match self {
            Self::HasRecord | Self::Of(HitObject_IsHit | HitObject_IsMiss | HitObject_IsNop) => {
                Type::BOOL
            }
            Self::Of(HitObject_RayTMin | HitObject_RayTCurrent) => Type::F32,
            Self::Of(HitObject_WorldRayOrigin | HitObject_WorldRayDirection) => Type::F32.times(3),
            Self::Of(HitObject_ObjectRayOrigin | HitObject_ObjectRayDirection) => {
                Type::F32.times(3)
            }
            Self::Of(HitObject_ObjectToWorld3x4 | HitObject_WorldToObject3x4) => {
                program.transform_type()
            }
            _ => Type::I32,
        }
    }
}

/// An array of each field that is kept, with an element for each place.
pub(super) struct Fields {
    arrays: BTreeMap<Field, Array>,
    pub place_count: u32,
}

impl Fields {
    /// `kept` has the fields that are needed although the shader may not read them.
    pub fn new(program: &mut Program, places: &Places, mut kept: Vec<Field>) -> Self {
        kept.push(Field::HasRecord);
        kept.extend([HitObject_IsHit, HitObject_IsMiss, HitObject_ShaderTableIndex].map(Field::Of));
        for call in program.calls(Family::HitObject) {
            if call.op == HitObject_AttributeWords {
                kept.extend((0..program.results(call.value).len()).map(Field::Attribute));
            } else if !makes_object(call.op) && !needs_native_object(call.op) {
                kept.push(Field::Of(call.op));
            }
        }
        let mut arrays = BTreeMap::from([(Field::Maker, places.makers)]);
        for field in kept {
            let ty = field.ty(program);
            arrays.entry(field).or_insert_with(|| Array::new(program, ty, places.count));
        }
        Self { arrays, place_count: places.count }
    }

    pub fn keeps(&self, field: Field) -> bool {
        self.arrays.contains_key(&field)
    }

    /// The field must be kept.
    pub fn get(&self, b: &mut Builder, place: Value, field: Field) -> Value {
        self.arrays[&field].read(b, place)
    }

    /// `make` gets the field's type, and runs only if the field is kept.
    pub fn fill(
        &self,
        b: &mut Builder,
        place: Value,
        field: Field,
        make: impl FnOnce(&mut Builder, Type) -> Value,
    ) {
        if let Some(array) = self.arrays.get(&field) {
            let value = make(b, array.element);
            array.write(b, place, value);
        }
    }

    fn set(&self, b: &mut Builder, place: Value, field: Field, value: Value) {
        self.fill(b, place, field, |_, _| value);
    }

    /// What one of the operations that only read an object gives.
    pub fn read(&self, b: &mut Builder, place: Value, call: Call) -> Value {
        if call.op == HitObject_AttributeWords {
            let count = b.results(call.value).len();
            return b.set_results(call, count, |b, at, _| self.get(b, place, Field::Attribute(at)));
        }
        let whole = self.get(b, place, Field::Of(call.op));
        rays::component(b, whole, call)
    }

    /// Makes it a NOP: all is zero, and transforms are the identity.
    pub fn clear(&self, b: &mut Builder, place: Value) {
        for (&field, array) in &self.arrays {
            let value = match field {
                Field::Maker => place,
                Field::Of(HitObject_IsNop) => b.bool(true),
                Field::Of(HitObject_ClusterID) => b.u32(super::NO_CLUSTER),
                _ if array.element.is_number() => b.constant(array.element, 0),
                _ => identity(b),
            };
            array.write(b, place, value);
        }
    }

    /// Turns a NOP into a miss of the call's ray.
    pub fn set_miss(&self, b: &mut Builder, place: Value, call: Call) {
        let [origin, t_min, direction, t_max] = rays::ray(b, call);
        let [flags, index] =
            [Arg::RayFlags, Arg::MissIndex].map(|it| call.optional(it).unwrap_or(b.u32(0)));
        let values = [
            (HitObject_RayFlags, flags),
            (HitObject_ShaderTableIndex, b.and(index, MISS_INDEX_MASK)),
            (HitObject_RayTMin, t_min),
            (HitObject_RayTCurrent, t_max),
            (HitObject_WorldRayOrigin, origin),
            (HitObject_ObjectRayOrigin, origin),
            (HitObject_WorldRayDirection, direction),
            (HitObject_ObjectRayDirection, direction),
        ];
        values.into_iter().for_each(|(op, value)| self.set(b, place, Field::Of(op), value));
        self.set_kind(b, place, HitObject_IsMiss);
        self.fill(b, place, Field::HasRecord, |b, _| b.bool(true));
    }

    pub fn set_kind(&self, b: &mut Builder, place: Value, kind: DxOp) {
        for op in [HitObject_IsNop, HitObject_IsMiss, HitObject_IsHit] {
            self.fill(b, place, Field::Of(op), |b, _| b.bool(op == kind));
        }
    }

    /// Turns a NOP into a query's committed hit. The call may have a procedural hit's kind and attributes.
    pub fn set_query_hit(
        &self,
        b: &mut Builder,
        place: Value,
        query: Value,
        is_triangle: Value,
        call: Call,
    ) {
        const FRONT_FACE: u64 = 0xfe;
        const BACK_FACE: u32 = 0xff;
        let hit = [query, b.u32(Intersection::Committed as u32)];
        let of_ray = [
            (HitObject_RayFlags, Spv::RayQueryGetRayFlagsKHR),
            (HitObject_RayTMin, Spv::RayQueryGetRayTMinKHR),
            (HitObject_WorldRayOrigin, Spv::RayQueryGetWorldRayOriginKHR),
            (HitObject_WorldRayDirection, Spv::RayQueryGetWorldRayDirectionKHR),
        ];
        for (op, getter) in of_ray {
            self.fill(b, place, Field::Of(op), |b, ty| b.value(getter, ty, &[query]));
        }
        for (op, _, getter) in HIT_FIELDS {
            self.fill(b, place, Field::Of(op), |b, ty| b.value(getter, ty, &hit));
        }
        self.set_kind(b, place, HitObject_IsHit);

        b.if_else(is_triangle, |b, is_triangle| {
            if !is_triangle {
                let kind = call.optional(Arg::Kind).unwrap_or(b.u32(0));
                self.set(b, place, Field::Of(HitObject_HitKind), kind);
                for (index, &word) in call.list(Arg::Values).iter().enumerate() {
                    self.set(b, place, Field::Attribute(index), word);
                }
                return Value::NONE;
            }
            self.fill(b, place, Field::Of(HitObject_HitKind), |b, _| {
                let is_front = b.value(Spv::RayQueryGetIntersectionFrontFaceKHR, Type::BOOL, &hit);
                let back = b.u32(BACK_FACE);
                b.replace_if(is_front, back, FRONT_FACE)
            });
            for index in 0..2 {
                self.fill(b, place, Field::Attribute(index), |b, _| {
                    let getter = Spv::RayQueryGetIntersectionBarycentricsKHR;
                    let weights = b.value(getter, Type::F32.times(2), &hit);
                    let weight = b.lane(weights, index);
                    b.bitcast(weight, Type::I32)
                });
            }
            Value::NONE
        });
    }

    /// A copy of the call's object with another index in the shader table. A NOP ignores that.
    pub fn copy_with_index(&self, b: &mut Builder, copy: Value, call: Call) {
        let source = b.index(call[Arg::Object]).value(b);
        for array in self.arrays.values() {
            let value = array.read(b, source);
            array.write(b, copy, value);
        }
        let [is_hit, is_miss] =
            [HitObject_IsHit, HitObject_IsMiss].map(|op| self.get(b, source, Field::Of(op)));
        let miss_mask = b.bool_to(is_miss, Type::I32, MISS_INDEX_MASK);
        let mask = b.replace_if(is_hit, miss_mask, HIT_INDEX_MASK);
        let (index, has_record) = (b.and(call[Arg::Index], mask), b.either(is_hit, is_miss));
        self.set(b, copy, Field::Of(HitObject_ShaderTableIndex), index);
        self.set(b, copy, Field::HasRecord, has_record);
    }
}

fn identity(program: &mut Program) -> Value {
    let columns = [0, 1, 2, 3].map(|column| {
        let rows = [0, 1, 2].map(|row| program.float(Type::F32, u8::from(row == column).into()));
        program.composite_constant(Type::F32.times(3), rows.into())
    });
    let ty = program.transform_type();
    program.composite_constant(ty, columns.into())
}
