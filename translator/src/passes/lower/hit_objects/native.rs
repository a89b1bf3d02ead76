//! The device's own hit objects, which alone can reach the shader table.

use rustc_hash::FxHashMap;

use super::extension::Extension;
use super::fields::{Field, Fields, HIT_FIELDS, MISS_INDEX_MASK};
use super::{Array, makes_object, needs_native_object};
use crate::facts::Facts;
use crate::ir::DxOp::*;
use crate::ir::{
    Access, Arg, Builder, Call, Capability, Composite, DxOp, Family, Op, Program, Spv,
    StorageClass, Type, Value,
};
use crate::passes::lower::{descriptors, rays, variables};

/// Triangles have two words of attributes.
const MIN_ATTRIBUTE_WORDS: usize = 2;

/// The fields that the NV extension records a hit from, in the order of its operands. A miss
/// takes the last five.
const RECORDED: [DxOp; 9] = [
    HitObject_InstanceIndex,
    HitObject_PrimitiveIndex,
    HitObject_GeometryIndex,
    HitObject_HitKind,
    HitObject_ShaderTableIndex,
    HitObject_WorldRayOrigin,
    HitObject_RayTMin,
    HitObject_WorldRayDirection,
    HitObject_RayTCurrent,
];

pub(super) struct NativeObjects {
    pub extension: Extension,
    /// The handle of the only scene, where the NV extension has to record objects anew.
    scene: Option<Value>,
    /// For each call that makes or uses an object, the call that made it.
    makers: FxHashMap<Value, Value>,
    /// Some use has to choose, so the objects form an array. Otherwise each maker has a variable.
    is_chosen: bool,
    array: Option<Array>,
    singles: FxHashMap<Value, Value>,
    sets_indices: bool,
    attribute_count: usize,
    attributes: Option<Array>,
}

impl NativeObjects {
    pub fn new(program: &mut Program, extension: Extension) -> Self {
        let mut objects = Self {
            extension,
            scene: None,
            makers: FxHashMap::default(),
            is_chosen: false,
            array: None,
            singles: FxHashMap::default(),
            sets_indices: false,
            attribute_count: MIN_ATTRIBUTE_WORDS,
            attributes: None,
        };
        for call in program.calls(Family::HitObject) {
            let words = call.list(Arg::Values).len().max(program.results(call.value).len());
            objects.attribute_count = objects.attribute_count.max(words);
            objects.sets_indices |= call.op == HitObject_SetShaderTableIndex;
            if needs_native_object(call.op) {
                match maker_of(program, call[Arg::Object]) {
                    Some(maker) => _ = objects.makers.insert(call.value, maker),
                    None => objects.is_chosen = true,
                }
            }
        }
        if extension == Extension::Nv && objects.sets_indices {
            objects.scene = only_scene(program);
            match objects.scene {
                Some(_) => program.warn(
                    "VK_NV_ray_tracing_invocation_reorder cannot change the index of a hit object, so one with a new index loses its ray flags, and any attributes past two words that this shader does not read",
                ),
                None => objects.extension = Extension::Ext,
            }
        }
        program.capability(objects.extension.capability());
        objects
    }

    pub fn needed_fields(&self) -> Vec<Field> {
        let attributes = (0..self.attribute_count).map(Field::Attribute);
        RECORDED
            .into_iter()
            .map(Field::Of)
            .chain(attributes)
            .filter(|_| self.scene.is_some())
            .collect()
    }

    /// Whether a copy with another index can stand for an object in the array.
    pub fn are_shared(&self) -> bool {
        self.is_chosen && self.sets_indices
    }

    /// A pointer to the object that a call makes or uses.
    pub fn object(&mut self, b: &mut Builder, fields: &Fields, place: Value, call: Call) -> Value {
        let ty = b.composite_type(Composite::HitObject);
        if !self.is_chosen {
            let maker = self.makers.get(&call.value).map_or(call.value, |&maker| maker);
            let single = self.singles.entry(maker);
            return *single.or_insert_with(|| b.global(StorageClass::Function, ty, None));
        }
        let array = *self.array.get_or_insert_with(|| Array::new(b, ty, fields.place_count));
        let maker = fields.get(b, place, Field::Maker);
        array.pointer(b, maker)
    }

    /// Reorders by an object, invokes it, or reads its record.
    pub fn use_object(
        &mut self,
        b: &mut Builder,
        fields: &Fields,
        place: Value,
        call: Call,
    ) -> Value {
        let object = self.object(b, fields, place, call);
        let has_record = fields.get(b, place, Field::HasRecord);
        // Copies share the device's object, so each use gives it its own index again.
        if self.sets_indices {
            let index = fields.get(b, place, Field::Of(HitObject_ShaderTableIndex));
            let open = b.begin_if(has_record);
            match self.scene {
                Some(scene) => self.record_anew(b, fields, place, object, scene),
                None => {
                    b.statement(Spv::HitObjectSetShaderBindingTableRecordIndexEXT, &[object, index])
                }
            }
            b.end_if(open);
        }
        if call.op == MaybeReorderThread {
            let operands = [object, call[Arg::Hint], call[Arg::HintBits]];
            let count = if b.index(call[Arg::HintBits]).as_constant() == Some(0) { 1 } else { 3 };
            b.statement(self.extension.op(Spv::ReorderThreadWithHitObjectEXT), &operands[..count]);
            return Value::NONE;
        }
        let open = b.begin_if(has_record);
        if call.op == HitObject_Invoke {
            let payload = variables::whole_variable(b, call[Arg::Payload]);
            b.statement(self.extension.op(Spv::HitObjectExecuteShaderEXT), &[object, payload]);
            b.end_if(open);
            return Value::NONE;
        }
        let address = b.value(
            self.extension.op(Spv::HitObjectGetShaderRecordBufferHandleEXT),
            Type::I32.times(2),
            &[object],
        );
        let record = descriptors::block_at(b, address, Type::I32, Access::Read);
        let index = b.index(call[Arg::Offset]).divide(b, 4).value(b);
        let pointer = b.element(Type::I32, record, index, None);
        let word = b.load(pointer);
        b.end_if_with(open, word)
    }

    /// Turns the fields of a miss into those of the object's hit, if it has one.
    pub fn copy_hit(&mut self, b: &mut Builder, fields: &Fields, place: Value, object: Value) {
        let is_hit = b.value(self.extension.op(Spv::HitObjectIsHitEXT), Type::BOOL, &[object]);
        let hit = b.begin_if(is_hit);
        fields.set_kind(b, place, HitObject_IsHit);
        let others = [
            (HitObject_HitKind, Spv::HitObjectGetHitKindEXT),
            (HitObject_ShaderTableIndex, Spv::HitObjectGetShaderBindingTableRecordIndexEXT),
        ];
        for (op, getter) in HIT_FIELDS.map(|(op, getter, _)| (op, getter)).into_iter().chain(others)
        {
            fields.fill(b, place, Field::Of(op), |b, ty| {
                b.value(self.extension.op(getter), ty, &[object])
            });
        }
        if b.has_capability(Capability::RayTracingClusterAccelerationStructureNV) {
            let field = Field::Of(HitObject_ClusterID);
            fields.fill(b, place, field, |b, ty| {
                b.value(Spv::HitObjectGetClusterIdNV, ty, &[object])
            });
        }
        if fields.keeps(Field::Attribute(0)) {
            let attributes = self.attributes(b);
            b.statement(
                self.extension.op(Spv::HitObjectGetAttributesEXT),
                &[object, attributes.variable],
            );
            for index in 0..self.attribute_count {
                fields.fill(b, place, Field::Attribute(index), |b, _| {
                    let index = b.u32(index as u32);
                    let word = attributes.read(b, index);
                    b.bitcast(word, Type::I32)
                });
            }
        }
        b.end_if(hit);
    }

    /// With the NV extension the object stays empty, until it is given an index.
    pub fn record_query(&mut self, b: &mut Builder, object: Value, query: Value, call: Call) {
        if self.extension == Extension::Ext {
            let attributes = self.filled_attributes(b, call.list(Arg::Values));
            let mut operands = vec![object, query, b.u32(0), attributes];
            operands.extend(call.optional(Arg::Kind));
            b.statement(Spv::HitObjectRecordFromQueryEXT, &operands);
        }
    }

    pub fn record_miss(&self, b: &mut Builder, facts: &mut Facts, object: Value, call: Call) {
        let mut operands = vec![object];
        if self.extension == Extension::Ext {
            operands.push(rays::ray_flags(b, facts, call[Arg::RayFlags]));
        } else if b.as_constant(call[Arg::RayFlags]) != Some(0) {
            b.warn("VK_NV_ray_tracing_invocation_reorder cannot give ray flags to the miss shader of MakeMiss");
        }
        operands.push(b.and(call[Arg::MissIndex], MISS_INDEX_MASK));
        operands.extend(rays::ray(b, call));
        b.statement(self.extension.op(Spv::HitObjectRecordMissEXT), &operands);
    }

    /// Only the NV extension has this.
    pub fn record_hit(&mut self, b: &mut Builder, object: Value, call: Call) {
        let [instance, geometry, primitive] = call.array(Arg::Coordinates);
        let scene = descriptors::scene(b, call[Arg::Handle]);
        let mut operands = vec![object, scene, instance, primitive, geometry, call[Arg::Kind]];
        operands.extend(
            [Arg::HitOffset, Arg::HitStride, Arg::Index].iter().filter_map(|&it| call.optional(it)),
        );
        operands.extend(rays::ray(b, call));
        operands.push(self.filled_attributes(b, call.list(Arg::Values)));
        let has_index = call.op == HitObject_MakeHitWithIndex;
        let op =
            if has_index { Spv::HitObjectRecordHitWithIndexNV } else { Spv::HitObjectRecordHitNV };
        b.statement(op, &operands);
    }

    /// Gives an object of the NV extension the index of its fields, unless it has that already.
    fn record_anew(
        &mut self,
        b: &mut Builder,
        fields: &Fields,
        place: Value,
        object: Value,
        scene: Value,
    ) {
        let values = RECORDED.map(|op| fields.get(b, place, Field::Of(op)));
        let old_index =
            b.value(Spv::HitObjectGetShaderBindingTableRecordIndexNV, Type::I32, &[object]);
        let is_empty = b.value(Spv::HitObjectIsEmptyNV, Type::BOOL, &[object]);
        let differs = b.differ(old_index, values[4]);
        let is_stale = b.either(is_empty, differs);
        let stale = b.begin_if(is_stale);
        let is_hit = fields.get(b, place, Field::Of(HitObject_IsHit));
        b.if_else(is_hit, |b, is_hit| {
            if is_hit {
                let words =
                    (0..self.attribute_count).map(|at| fields.get(b, place, Field::Attribute(at)));
                let words: Vec<Value> = words.collect();
                let (scene, attributes) =
                    (descriptors::scene(b, scene), self.filled_attributes(b, &words));
                let operands = [&[object, scene][..], &values, &[attributes]].concat();
                b.statement(Spv::HitObjectRecordHitWithIndexNV, &operands);
            } else {
                b.statement(Spv::HitObjectRecordMissNV, &[&[object], &values[4..]].concat());
            }
            Value::NONE
        });
        b.end_if(stale);
    }

    /// The variable for attributes, with these words in it.
    fn filled_attributes(&mut self, b: &mut Builder, words: &[Value]) -> Value {
        let attributes = self.attributes(b);
        for (&word, index) in words.iter().zip(0..) {
            let (index, word) = (b.u32(index), b.bitcast(word, Type::F32));
            attributes.write(b, index, word);
        }
        attributes.variable
    }

    fn attributes(&mut self, program: &mut Program) -> Array {
        *self.attributes.get_or_insert_with(|| {
            // As in the shaders that get them, and as a triangle gives them.
            let words = match self.attribute_count {
                MIN_ATTRIBUTE_WORDS => Type::F32.times(2),
                count => program.array_type(Type::F32, count as u32),
            };
            let variable = program.global(self.extension.attribute_class(), words, None);
            Array { variable, element: Type::F32 }
        })
    }
}

/// The handle that every trace and query takes, if that is one constant.
fn only_scene(program: &Program) -> Option<Value> {
    let calls = program.calls(Family::HitObject).chain(program.calls(Family::RayQuery));
    let mut handles = calls.filter_map(|call| call.optional(Arg::Handle));
    let first = handles.next().filter(|&it| program.as_constant(it).is_some())?;
    handles.all(|it| it == first).then_some(first)
}

/// The call that made the device's object for this value, if that is known.
fn maker_of(program: &Program, object: Value) -> Option<Value> {
    const MAX_COPIES: usize = 16;
    let is_copy = |value: Value| program.op(value) == Op::Dx(HitObject_SetShaderTableIndex);
    let source = |&value: &Value| is_copy(value).then(|| program.operand(value, 0));
    let mut copies = std::iter::successors(Some(object), source).take(MAX_COPIES);
    let first = copies.find(|&value| !is_copy(value))?;
    matches!(program.op(first), Op::Dx(op) if makes_object(op)).then_some(first)
}
