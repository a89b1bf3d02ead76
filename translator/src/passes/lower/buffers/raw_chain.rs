//! NVIDIA's own access to raw and structured buffers, which checks bounds as Direct3D does.
//!
//! Its driver does not join neighbouring words into a vector, and a plain vector that straddles the
//! end of its buffer may lose the words that are inside.

use rspirv::spirv::RawAccessChainOperands as Robustness;

use super::address::array_length;
use crate::analysis::{divisor_of, power_of_two_in};
use crate::binding::Row;
use crate::facts::Facts;
use crate::ir::{Access, Builder, Capability, Index, Spv, StorageClass, Type, Value};
use crate::passes::lower::descriptors;
use crate::{Feature, ResourceKind, Source};

/// Direct3D aligns the start of a raw view to this, and that of a structured one to its stride.
const VIEW_ALIGNMENT: u32 = 16;
const WORD: u32 = 4;

/// A place in a buffer of words, in bytes.
#[derive(Clone, Copy)]
pub(super) struct RawChain<'a> {
    row: &'a Row,
    handle: Value,
    /// Zero for a raw buffer.
    stride: u32,
    element: Index,
    offset: Index,
    /// What the start of the element, or the offset in a raw buffer, is aligned to.
    alignment: u32,
}

impl<'a> RawChain<'a> {
    /// `element` is the index into a structured buffer, which must already be too small to wrap.
    pub fn new(
        b: &mut Builder,
        facts: &mut Facts,
        row: &'a Row,
        handle: Value,
        element: Index,
        offset: Value,
    ) -> Option<Self> {
        if matches!(row.source, Source::Address(_)) || !facts.has(Feature::RawAccessChains) {
            return None;
        }
        let (stride, multiple) = match row.shape.kind {
            ResourceKind::RawBuffer => (0, divisor_of(b, offset)),
            _ => {
                b.as_constant(offset).filter(|it| it.is_multiple_of(WORD.into()))?;
                (row.shape.size, row.shape.size)
            }
        };
        let alignment = power_of_two_in(multiple | VIEW_ALIGNMENT);
        (alignment >= WORD).then(|| Self {
            row,
            handle,
            stride,
            element,
            offset: b.index(offset),
            alignment,
        })
    }

    /// How many of `most` words can go at once from word `first`. With none, the chain is no use.
    pub fn lanes(&self, first: u32, most: u32) -> u32 {
        // A raw access stays in its aligned run, where its offset cannot wrap.
        let room = match self.stride {
            0 => self.alignment,
            stride => stride.saturating_sub(self.offset.constant),
        };
        (room / WORD).saturating_sub(first).min(most).min(4)
    }

    pub fn read(self, b: &mut Builder, first: u32, ty: Type) -> Value {
        self.access(b, first, ty, Access::Read, |b, pointer, alignment| {
            b.load_aligned(pointer, alignment)
        })
    }

    pub fn write(self, b: &mut Builder, first: u32, value: Value) {
        self.access(b, first, b.ty(value), Access::Write, |b, pointer, alignment| {
            b.store_aligned(pointer, value, alignment);
            Value::NONE
        });
    }

    /// `through` is given a pointer and its alignment.
    fn access(
        self,
        b: &mut Builder,
        first: u32,
        ty: Type,
        access: Access,
        through: impl Fn(&mut Builder, Value, u32) -> Value,
    ) -> Value {
        let block = descriptors::buffer(b, self.row, self.handle, ty.element(), access);
        b.capability(Capability::RawAccessChainsNV);
        let offset = self.offset.plus(first * WORD);
        let past_aligned = if self.stride == 0 { first * WORD } else { offset.constant };
        let alignment = power_of_two_in(self.alignment | past_aligned);
        let [stride, element, byte] =
            [self.stride.into(), self.element, offset].map(|it: Index| it.value(b));
        let access = |b: &mut Builder, robustness: Robustness| {
            let operands = [block, stride, element, byte, b.literal(robustness.bits())];
            let pointer = b.value(
                Spv::RawAccessChainNV,
                ty.pointer_in(StorageClass::StorageBuffer),
                &operands,
            );
            b.non_uniform_like(pointer, block);
            through(b, pointer, alignment)
        };
        if self.stride != 0 {
            return access(b, Robustness::ROBUSTNESS_PER_ELEMENT_NV);
        } else if ty.lanes() == 1 {
            return access(b, Robustness::ROBUSTNESS_PER_COMPONENT_NV);
        }
        // A check of each word splits the vector, so only one that is not wholly inside gets it.
        let (last, length) =
            (offset.divide(b, WORD).plus(ty.lanes() as u32 - 1).value(b), array_length(b, block));
        let is_inside = b.below(last, length);
        b.if_else(is_inside, |b, is_inside| {
            access(
                b,
                if is_inside { Robustness::NONE } else { Robustness::ROBUSTNESS_PER_COMPONENT_NV },
            )
        })
    }
}
