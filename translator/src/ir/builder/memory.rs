//! Pointers, loads and stores at SPIR-V's level.

use rspirv::spirv::MemoryAccess;

use super::Builder;
use crate::ir::{Flags, Spv, StorageClass, Type, Value};

impl Builder<'_> {
    /// Non-uniformity has to reach the very pointer, image or sampled image that is accessed.
    #[inline]
    pub fn non_uniform_like(&mut self, value: Value, source: Value) -> Value {
        self.flagged(value, self.values[source].flags.only(Flags::NON_UNIFORM))
    }

    /// A pointer to a `ty` within what `base` points to, by up to three indices.
    #[inline]
    pub fn access(&mut self, ty: Type, base: Value, indices: &[Value]) -> Value {
        if indices.is_empty() {
            return base;
        }
        let mut operands = [base; 4];
        operands[1..].iter_mut().zip(indices).for_each(|(operand, &index)| *operand = index);
        let ty = ty.pointer_like(self.ty(base));
        let pointer = self.value(Spv::AccessChain, ty, &operands[..=indices.len()]);
        self.non_uniform_like(pointer, base)
    }

    /// A pointer to an element of a block's array, or to a lane of one.
    #[inline]
    pub fn element(
        &mut self,
        ty: Type,
        block: Value,
        element: Value,
        lane: Option<Value>,
    ) -> Value {
        let indices = [self.u32(0), element, lane.unwrap_or(element)];
        self.access(ty, block, &indices[..2 + usize::from(lane.is_some())])
    }

    pub fn load(&mut self, pointer: Value) -> Value {
        use StorageClass::*;
        let ty = self.ty(pointer);
        match ty.storage_class() {
            Some(PhysicalStorageBuffer) => {
                self.load_aligned(pointer, ty.pointee().element().bytes())
            }
            Some(UniformConstant) => {
                let descriptor = self.load_invariant(pointer);
                self.non_uniform_like(descriptor, pointer)
            }
            Some(Uniform | PushConstant) => self.load_invariant(pointer),
            _ => self.value(Spv::Load, ty.pointee(), &[pointer]),
        }
    }

    /// From memory that cannot change while the shader runs.
    #[inline]
    pub fn load_invariant(&mut self, pointer: Value) -> Value {
        let value = self.value(Spv::Load, self.ty(pointer).pointee(), &[pointer]);
        self.flagged(value, Flags::INVARIANT)
    }

    pub fn load_aligned(&mut self, pointer: Value, bytes: u32) -> Value {
        let operands = [pointer, self.literal(MemoryAccess::ALIGNED.bits()), self.literal(bytes)];
        self.value(Spv::Load, self.ty(pointer).pointee(), &operands)
    }

    /// An access through an address must state its alignment.
    pub fn store(&mut self, pointer: Value, value: Value) {
        match self.ty(pointer).storage_class() {
            Some(StorageClass::PhysicalStorageBuffer) => {
                self.store_aligned(pointer, value, self.ty(value).element().bytes())
            }
            _ => self.statement(Spv::Store, &[pointer, value]),
        }
    }

    pub fn store_aligned(&mut self, pointer: Value, value: Value, bytes: u32) {
        let (mask, bytes) = (self.literal(MemoryAccess::ALIGNED.bits()), self.literal(bytes));
        self.statement(Spv::Store, &[pointer, value, mask, bytes]);
    }

    /// For atomics on an image or a texel buffer, from a pointer to its descriptor.
    pub fn texel_pointer(&mut self, image: Value, texel: Type, coordinates: Value) -> Value {
        let operands = [image, coordinates, self.u32(0)];
        let pointer =
            self.value(Spv::ImageTexelPointer, texel.pointer_in(StorageClass::Image), &operands);
        self.non_uniform_like(pointer, image)
    }
}
