//! NVIDIA's own access to raw and structured buffers, which checks bounds as Direct3D does.
//!
//! Its driver does not join neighbouring words into a vector, and a plain vector that straddles the
//! end of its buffer may lose the words that are inside.

use rspirv::spirv::RawAccessChainOperands as Robustness;

use super::address::array_length;
use crate::analysis::{divisor_of, power_of_two_in};
use crate::binding::Row;
use crate::driver::Behavior;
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
    checks_only_start: bool,
}

/// What the driver holds against the end of the buffer.
#[derive(Clone, Copy)]
enum Check {
    None,
    /// Each word by itself.
    Words,
    /// An element as a whole. That of a raw buffer is a word.
    Element,
    /// The start of the aligned run of a raw buffer in which the access lies.
    Run,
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
            checks_only_start: stride == 0
                && alignment > WORD
                && facts.trusts(Behavior::ChecksOnlyElementStart),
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
        let block = self.block(b, ty, Access::Read);
        let load = |b: &mut Builder, check: Check| {
            let (pointer, alignment) = self.pointer(b, block, first, ty, check);
            b.load_aligned(pointer, alignment)
        };
        if self.stride != 0 || ty.lanes() == 1 {
            return load(b, Check::Element);
        } else if self.checks_only_start {
            let run = load(b, Check::Run);
            return self.without_outside(b, block, first, run);
        }
        // A check of each word splits the vector, so only one that is not wholly inside gets it.
        let is_inside = self.is_inside(b, block, first, ty);
        b.if_else(is_inside, |b, is_inside| {
            load(b, if is_inside { Check::None } else { Check::Words })
        })
    }

    pub fn write(self, b: &mut Builder, first: u32, value: Value) {
        let ty = b.ty(value);
        let block = self.block(b, ty, Access::Write);
        let store = |b: &mut Builder, first: u32, value: Value, check: Check| {
            let (pointer, alignment) = self.pointer(b, block, first, b.ty(value), check);
            b.store_aligned(pointer, value, alignment);
        };
        if self.stride != 0 || ty.lanes() == 1 {
            return store(b, first, value, Check::Element);
        }
        let is_inside = self.is_inside(b, block, first, ty);
        b.if_else(is_inside, |b, is_inside| {
            if is_inside {
                store(b, first, value, Check::None);
            } else {
                // The last word is the one that is sure to be outside.
                for lane in 0..ty.lanes() - 1 {
                    let word = b.lane(value, lane);
                    store(b, first + lane as u32, word, Check::Element);
                }
            }
            Value::NONE
        });
    }

    fn block(self, b: &mut Builder, ty: Type, access: Access) -> Value {
        b.capability(Capability::RawAccessChainsNV);
        descriptors::buffer(b, self.row, self.handle, ty.element(), access)
    }

    /// Whether the last word of a raw vector is inside.
    fn is_inside(self, b: &mut Builder, block: Value, first: u32, ty: Type) -> Value {
        let last = self.offset.divide(b, WORD).plus(first + ty.lanes() as u32 - 1).value(b);
        let length = array_length(b, block);
        b.below(last, length)
    }

    /// Zeroes the words of a raw vector that are past the end, given that its run starts inside.
    fn without_outside(self, b: &mut Builder, block: Value, first: u32, vector: Value) -> Value {
        let (start, length) = (self.offset.divide(b, WORD).value(b), array_length(b, block));
        let (words_left, count) = (b.sub(length, start), b.ty(vector).lanes());
        let mut words = [Value::NONE; 4];
        for (lane, word) in words[..count].iter_mut().enumerate() {
            *word = b.lane(vector, lane);
            if let position @ 1.. = u64::from(first) + lane as u64 {
                let is_inside = b.compare(Spv::UGreaterThan, words_left, position);
                *word = b.select(is_inside, *word, 0);
            }
        }
        b.vector(&words[..count])
    }

    /// A pointer to a `ty` at word `first`, and its alignment.
    fn pointer(
        self,
        b: &mut Builder,
        block: Value,
        first: u32,
        ty: Type,
        check: Check,
    ) -> (Value, u32) {
        let offset = self.offset.plus(first * WORD);
        let past_aligned = if self.stride == 0 { first * WORD } else { offset.constant };
        let (stride, element, byte) = match check {
            Check::Element if self.stride == 0 => {
                (WORD, self.offset.divide(b, WORD).plus(first), 0.into())
            }
            Check::Run => {
                (self.alignment, self.offset.divide(b, self.alignment), past_aligned.into())
            }
            _ => (self.stride, self.element, offset),
        };
        let robustness = match check {
            Check::None => Robustness::NONE,
            Check::Words => Robustness::ROBUSTNESS_PER_COMPONENT_NV,
            Check::Element | Check::Run => Robustness::ROBUSTNESS_PER_ELEMENT_NV,
        };
        let [stride, element, byte] = [stride.into(), element, byte].map(|it: Index| it.value(b));
        let operands = [block, stride, element, byte, b.literal(robustness.bits())];
        let ty = ty.pointer_in(StorageClass::StorageBuffer);
        let pointer = b.value(Spv::RawAccessChainNV, ty, &operands);
        (b.non_uniform_like(pointer, block), power_of_two_in(self.alignment | past_aligned))
    }
}
