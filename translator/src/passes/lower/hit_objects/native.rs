//! The device's own hit objects, which alone can reach the shader table.

use rustc_hash::FxHashMap;

use super::fields::{Field, Fields, HIT_FIELDS};
use super::{Array, makes_object, needs_native_object};
use crate::Feature;
use crate::ir::DxOp::*;
use crate::ir::{
    Access, Arg, Builder, Call, Capability, Composite, Family, Op, Program, Spv, StorageClass,
    Type, Value,
};
use crate::passes::lower::{descriptors, variables};

/// Triangles have two words of attributes.
const MIN_ATTRIBUTE_WORDS: usize = 2;

pub(super) struct NativeObjects {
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
    pub fn new(program: &mut Program) -> Self {
        program.capability(Capability::ShaderInvocationReorderEXT);
        program.extension("SPV_EXT_shader_invocation_reorder");
        program.require(Feature::InvocationReorder);
        let mut objects = Self {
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
        objects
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
            b.statement(Spv::HitObjectSetShaderBindingTableRecordIndexEXT, &[object, index]);
            b.end_if(open);
        }
        if call.op == MaybeReorderThread {
            let operands = [object, call[Arg::Hint], call[Arg::HintBits]];
            let count = if b.index(call[Arg::HintBits]).as_constant() == Some(0) { 1 } else { 3 };
            b.statement(Spv::ReorderThreadWithHitObjectEXT, &operands[..count]);
            return Value::NONE;
        }
        let open = b.begin_if(has_record);
        if call.op == HitObject_Invoke {
            let payload = variables::whole_variable(b, call[Arg::Payload]);
            b.statement(Spv::HitObjectExecuteShaderEXT, &[object, payload]);
            b.end_if(open);
            return Value::NONE;
        }
        let address =
            b.value(Spv::HitObjectGetShaderRecordBufferHandleEXT, Type::I32.times(2), &[object]);
        let record = descriptors::block_at(b, address, Type::I32, Access::Read);
        let index = b.index(call[Arg::Offset]).divide(b, 4).value(b);
        let pointer = b.element(Type::I32, record, index, None);
        let word = b.load(pointer);
        b.end_if_with(open, word)
    }

    /// Turns the fields of a miss into those of the object's hit, if it has one.
    pub fn copy_hit(&mut self, b: &mut Builder, fields: &Fields, place: Value, object: Value) {
        let is_hit = b.value(Spv::HitObjectIsHitEXT, Type::BOOL, &[object]);
        let hit = b.begin_if(is_hit);
        fields.set_kind(b, place, HitObject_IsHit);
        let others = [
            (HitObject_HitKind, Spv::HitObjectGetHitKindEXT),
            (HitObject_ShaderTableIndex, Spv::HitObjectGetShaderBindingTableRecordIndexEXT),
        ];
        for (op, getter) in HIT_FIELDS.map(|(op, getter, _)| (op, getter)).into_iter().chain(others)
        {
            fields.fill(b, place, Field::Of(op), |b, ty| b.value(getter, ty, &[object]));
        }
        if fields.keeps(Field::Attribute(0)) {
            let attributes = self.attributes(b);
            b.statement(Spv::HitObjectGetAttributesEXT, &[object, attributes.variable]);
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

    pub fn record_query(&mut self, b: &mut Builder, object: Value, query: Value, call: Call) {
        let attributes = self.attributes(b);
        for (&word, index) in call.list(Arg::Values).iter().zip(0..) {
            let (index, word) = (b.u32(index), b.bitcast(word, Type::F32));
            attributes.write(b, index, word);
        }
        let mut operands = vec![object, query, b.u32(0), attributes.variable];
        operands.extend(call.optional(Arg::Kind));
        b.statement(Spv::HitObjectRecordFromQueryEXT, &operands);
    }

    fn attributes(&mut self, program: &mut Program) -> Array {
        *self.attributes.get_or_insert_with(|| {
            // As in the shaders that get them, and as a triangle gives them.
            let words = match self.attribute_count {
                MIN_ATTRIBUTE_WORDS => Type::F32.times(2),
                count => program.array_type(Type::F32, count as u32),
            };
            let variable = program.global(StorageClass::HitObjectAttributeEXT, words, None);
            Array { variable, element: Type::F32 }
        })
    }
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
