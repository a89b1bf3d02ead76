//! Findings in the layout of vkd3d-proton's instruction QA.
//!
//! A finding is four words of the payload buffer: the shader's hash, an instruction's number, and a
//! value. A word of the control buffer serves 16 findings: its low half says which are taken, and
//! its high half which are ready. The buffer ends in the number of the latest barrier, and a counter
//! of threads. Any table of races lies before those two, and its size is a power of two.

use super::buffer::publish;
use super::host_buffer::{HostBuffer, halves};
use super::races::RaceTable;
use super::{Bug, Kind};
use crate::host::{Instrumentation, InstrumentationKind};
use crate::ir::{AtomicOp, Builder, Glsl, Spv, Type, Value};

pub(super) struct InstructionQa {
    pub kind: InstrumentationKind,
    pub control: HostBuffer,
    payload: HostBuffer,
    hash: u64,
}

impl InstructionQa {
    pub fn new(Instrumentation { kind, control, payload, shader_hash }: Instrumentation) -> Self {
        let [control, payload] = [control, payload].map(HostBuffer::new);
        Self { kind, control, payload, hash: shader_hash }
    }

    /// What the host is told of a bug: one of its codes, or else a value.
    pub fn value_of(&mut self, b: &mut Builder, bug: &Bug) -> Value {
        const FIRST_CODE: u32 = 1_234_000_000;
        let code = match bug.kind {
            Kind::Float => return bug.values[0],
            Kind::Race => {
                let word = self.word_from_end(b, 2);
                return self.control.load(b, word);
            }
            Kind::MeshVertex => 2,
            Kind::MeshPrimitive => 3,
            Kind::SamplerHeap => 4,
            Kind::Descriptor => 5,
            Kind::NonUniform => 6,
            Kind::RootBuffer => 7,
            Kind::SharedArray => 8,
            Kind::StaticArray => 9,
            Kind::LocalArray => 10,
        };
        b.u32(FIRST_CODE + code)
    }

    /// Equal findings take the same place, so the host sees each once.
    pub fn report(&mut self, b: &mut Builder, instruction: Value, value: Value) {
        let ([low, high], one) = (halves(b, self.hash), b.u32(1));
        let mixed = [instruction, value].into_iter().fold(low, |mixed, word| {
            let both = b.xor(mixed, word);
            b.mul(both, 0x9e37_79b1)
        });
        let (mixed, words) = (b.shr(mixed, 12), self.payload.length(b, Type::I32));
        let count = b.shr(words, 2);
        let place = b.urem(mixed, count);
        let (word, bit) = (b.shr(place, 4), b.and(place, 15));
        let taken = b.shl(one, bit);
        let before = self.control.update(b, AtomicOp::Or, word, taken);
        let was_taken = b.and(before, taken);
        let is_free = b.equal(was_taken, 0);
        let open = b.begin_if(is_free);
        let start = b.shl(place, 2);
        for (field, offset) in [low, high, instruction, value].into_iter().zip(0_u64..) {
            let word = b.add(start, offset);
            self.payload.update(b, AtomicOp::Exchange, word, field);
        }
        publish(b);
        let ready = b.shl(taken, 16);
        self.control.update(b, AtomicOp::Or, word, ready);
        b.end_if(open);
    }

    /// A number for this thread, and one of six bits for this module.
    pub fn identify(&mut self, b: &mut Builder) -> [Value; 2] {
        let (counter, one) = (self.word_from_end(b, 1), b.u32(1));
        [self.control.update(b, AtomicOp::Add, counter, one), b.u32(self.hash as u32 % 64)]
    }

    pub fn race_table(&mut self, b: &mut Builder) -> RaceTable {
        let (length, one) = (self.control.length(b, Type::I64), b.u32(1));
        let bits = b.glsl(Glsl::FindUMsb, [length]);
        let entries = b.shl(one, bits);
        let (rest, places) = (b.sub(length, entries), b.shr(entries, 1));
        // Without a table, the power of two is the control words, and only the counters are left.
        let exists = b.compare(Spv::UGreaterThan, rest, 1);
        RaceTable { start: b.sub(rest, 1), last_place: b.sub(places, 1), exists }
    }

    fn word_from_end(&mut self, b: &mut Builder, back: u64) -> Value {
        let length = self.control.length(b, Type::I32);
        b.sub(length, back)
    }
}
