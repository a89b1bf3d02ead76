//! The stored form of a binding map. Every later version reads it.

use super::{BindingMap, BindingRule, CounterForm, Heaps, RootData, Slot, Source, Spill};
use crate::codec::{Decoder, Encoder};
use crate::{ResourceClass, Stages};

impl BindingMap {
    pub(crate) fn encode(&self, out: &mut Encoder) {
        out.list(&self.rules, |out, rule| {
            out.words(&[rule.class as u32, rule.space, rule.first, rule.stages.0]);
            out.optional(rule.count);
            rule.source.encode(out);
        });
        out.words(&[self.is_complete.into()]);
        out.list(self.spill.as_slice(), |out, spill| match *spill {
            Spill::Address(offset) => out.words(&[0, offset]),
            Spill::UniformBuffer(slot) => out.words(&[1, slot.set, slot.binding]),
        });
        out.list(self.heaps.as_slice(), |out, heaps| heaps.encode(out));
    }

    pub(crate) fn decode(from: &mut Decoder) -> Option<Self> {
        let rules = from.list(|from| {
            let [class, space, first, stages] = from.words()?;
            let (class, stages) = (ResourceClass::decode(class).ok()?, Stages(stages));
            let (count, source) = (from.optional()?, Source::decode(from)?);
            Some(BindingRule { class, space, first, count, stages, source })
        })?;
        let is_complete = from.word()? != 0;
        let mut spill = from.list(|from| match from.word()? {
            0 => from.word().map(Spill::Address),
            1 => Slot::decode(from).map(Spill::UniformBuffer),
            _ => None,
        })?;
        Some(Self {
            rules,
            is_complete,
            spill: spill.pop(),
            heaps: from.list(Heaps::decode)?.pop(),
        })
    }
}

impl Source {
    fn encode(self, out: &mut Encoder) {
        match self {
            Self::Descriptor { slot, counter } => {
                out.words(&[0, slot.set, slot.binding]);
                out.list(counter.as_slice(), |out, slot| slot.encode(out));
            }
            Self::Table { start, start_shift, offset } => {
                out.words(&[1, start_shift, offset]);
                out.list(start.as_slice(), |out, data| data.encode(out));
            }
            Self::Constants { data, words } => {
                out.words(&[2, words]);
                data.encode(out);
            }
            Self::Address(data) => {
                out.words(&[3]);
                data.encode(out);
            }
        }
    }

    fn decode(from: &mut Decoder) -> Option<Self> {
        Some(match from.word()? {
            0 => Self::Descriptor {
                slot: Slot::decode(from)?,
                counter: from.list(Slot::decode)?.pop(),
            },
            1 => Self::Table {
                start_shift: from.word()?,
                offset: from.word()?,
                start: from.list(RootData::decode)?.pop(),
            },
            2 => Self::Constants { words: from.word()?, data: RootData::decode(from)? },
            3 => Self::Address(RootData::decode(from)?),
            _ => return None,
        })
    }
}

impl Slot {
    fn encode(self, out: &mut Encoder) {
        out.words(&[self.set, self.binding]);
    }

    fn decode(from: &mut Decoder) -> Option<Self> {
        from.words().map(|[set, binding]| Self { set, binding })
    }
}

impl RootData {
    fn encode(self, out: &mut Encoder) {
        out.words(&match self {
            Self::Push(offset) => [0, offset],
            Self::Spilled(offset) => [1, offset],
            Self::ShaderRecord(offset) => [2, offset],
        });
    }

    fn decode(from: &mut Decoder) -> Option<Self> {
        let [kind, offset] = from.words()?;
        [Self::Push, Self::Spilled, Self::ShaderRecord].get(kind as usize).map(|make| make(offset))
    }
}

impl Heaps {
    fn slots(&mut self) -> [&mut Slot; 9] {
        [
            &mut self.sampled_images,
            &mut self.storage_images,
            &mut self.uniform_texel_buffers,
            &mut self.storage_texel_buffers,
            &mut self.storage_buffers,
            &mut self.uniform_buffers,
            &mut self.acceleration_structures,
            &mut self.samplers,
            &mut self.counters,
        ]
    }

    fn flags(&mut self) -> [&mut bool; 3] {
        [
            &mut self.acceleration_structures_by_address,
            &mut self.constant_buffers_as_storage,
            &mut self.raw_buffers_as_texels,
        ]
    }

    fn encode(mut self, out: &mut Encoder) {
        self.slots().into_iter().for_each(|slot| slot.encode(out));
        out.words(&self.flags().map(|flag| u32::from(*flag)));
        out.words(&[self.counter_form as u32]);
        out.list(self.buffer_ranges.as_slice(), |out, slot| slot.encode(out));
        out.optional(self.last_resource);
        out.optional(self.last_sampler);
    }

    fn decode(from: &mut Decoder) -> Option<Self> {
        use CounterForm::*;
        let mut heaps = Self::typed();
        for slot in heaps.slots() {
            *slot = Slot::decode(from)?;
        }
        for flag in heaps.flags() {
            *flag = from.word()? != 0;
        }
        Some(Self {
            counter_form: *[StorageBuffers, TexelBuffers, Addresses].get(from.word()? as usize)?,
            buffer_ranges: from.list(Slot::decode)?.pop(),
            last_resource: from.optional()?,
            last_sampler: from.optional()?,
            ..heaps
        })
    }
}
