//! A storage buffer that a host binds for its checks.

use rustc_hash::FxHashMap;

use crate::Slot;
use crate::ir::{AtomicOp, Builder, Decoration, Spv, StorageClass, Type, Value};
use crate::passes::lower::memory_model::atomic;

pub(super) struct HostBuffer {
    slot: Slot,
    /// By the type of their elements.
    variables: FxHashMap<Type, Value>,
}

impl HostBuffer {
    pub fn new(slot: Slot) -> Self {
        Self { slot, variables: FxHashMap::default() }
    }

    fn variable(&mut self, b: &mut Builder, element: Type) -> Value {
        *self.variables.entry(element).or_insert_with(|| {
            let block = b.block_type(element, None, 0);
            let block = b.distinct_block_type(block);
            let variable = b.global(StorageClass::StorageBuffer, block, None);
            b.decorate_with(variable, Decoration::DescriptorSet, self.slot.set);
            b.decorate_with(variable, Decoration::Binding, self.slot.binding);
            variable
        })
    }

    pub fn length(&mut self, b: &mut Builder, element: Type) -> Value {
        let operands = [self.variable(b, element), b.literal(0)];
        b.value(Spv::ArrayLength, Type::I32, &operands)
    }

    pub fn pointer(&mut self, b: &mut Builder, element: Type, index: Value) -> Value {
        let variable = self.variable(b, element);
        b.element(element, variable, index, None)
    }

    pub fn load(&mut self, b: &mut Builder, word: Value) -> Value {
        let pointer = self.pointer(b, Type::I32, word);
        b.load(pointer)
    }

    /// Gives the old word.
    pub fn update(&mut self, b: &mut Builder, op: AtomicOp, word: Value, value: Value) -> Value {
        let pointer = self.pointer(b, Type::I32, word);
        atomic(b, op, pointer, value, Value::NONE)
    }
}

/// The low word first.
pub(super) fn halves(b: &mut Builder, hash: u64) -> [Value; 2] {
    [hash as u32, (hash >> 32) as u32].map(|half| b.u32(half))
}
