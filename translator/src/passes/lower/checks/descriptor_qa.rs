//! The check of descriptors, in the layout of vkd3d-proton's descriptor QA.
//!
//! Its heap buffer has the count of descriptors, the heap's number, and three words for each
//! descriptor: its resource, the time at which that was mapped, and its types.

use super::Checker;
use super::buffer::{allow_stores, publish};
use super::descriptors::descriptor_type;
use super::host_buffer::{HostBuffer, halves};
use super::skip::skip_unsound;
use crate::binding::{BindingTable, Row};
use crate::error::Result;
use crate::host::{DescriptorQa, ViewForm};
use crate::ir::{AtomicOp, Builder, DxOp, Op, Program, Spv, Type, Value};
use crate::report::type_bit;
use crate::{CounterForm, ResourceClass, Source};

/// The words of the global buffer. The shader's hash comes first.
mod global {
    pub const INDEX: u32 = 2;
    pub const HEAP: u32 = 3;
    pub const RESOURCE: u32 = 4;
    pub const COUNT: u32 = 5;
    pub const INSTRUCTION: u32 = 6;
    pub const WANTED_TYPES: u32 = 7;
    pub const FOUND_TYPES: u32 = 8;
    /// The host reads the others once this is set.
    pub const FAULTS: u32 = 9;
    pub const TIME: u32 = 10;
    /// A bit for each resource.
    pub const ALIVE: u64 = 11;
}

/// Beside the bits of descriptor types: the table of addresses has one for it.
const HAS_ADDRESS: u32 = 1 << 8;

pub(super) fn run(
    checker: &mut Checker,
    program: &mut Program,
    table: &BindingTable,
    qa: DescriptorQa,
) -> Result<()> {
    let [mut global, mut heap] = [qa.global, qa.heap].map(HostBuffer::new);
    skip_unsound(program, |b, at, handle| {
        let row = table.row(b, handle);
        if !matches!(row.source, Source::Table { .. }) || row.shape.class == ResourceClass::Sampler
        {
            return Ok(None);
        }
        allow_stores(b, checker.buffer.stage);
        let wanted = wanted_types(row, b.op(at) == Op::Dx(DxOp::BufferUpdateCounter));
        let index = b.dx(DxOp::DescriptorIndex, Type::I32, &[handle]);
        let (faults, [resource, found]) = find_faults(b, [&mut global, &mut heap], index, wanted);

        let is_faulty = b.differ(faults, 0);
        let outer = b.begin_if(is_faulty);
        let (one, count) = (b.u32(1), b.u32(global::COUNT));
        let earlier = global.update(b, AtomicOp::Add, count, one);
        let is_first = b.equal(earlier, 0);
        let inner = b.begin_if(is_first);
        let text = format!("an access to {}", checker.places.resource(b, handle));
        let (instruction, [low, high]) =
            (checker.number_instruction(b, at, &text), halves(b, qa.shader_hash));
        let fields = [
            (0, low),
            (1, high),
            (global::INDEX, index),
            (global::HEAP, heap.load(b, one)),
            (global::RESOURCE, resource),
            (global::INSTRUCTION, instruction),
            (global::WANTED_TYPES, b.u32(wanted)),
            (global::FOUND_TYPES, found),
            (global::FAULTS, faults),
        ];
        for (word, value) in fields {
            if word == global::FAULTS {
                publish(b);
            }
            let word = b.u32(word);
            global.update(b, AtomicOp::Exchange, word, value);
        }
        b.end_if(inner);
        b.end_if(outer);
        Ok(Some(b.not(is_faulty)))
    })
}

fn wanted_types(row: &Row, is_counter: bool) -> u32 {
    let needs_address = row.form.view == ViewForm::Address
        || is_counter && row.form.counter == CounterForm::Addresses;
    type_bit(descriptor_type(row)) | if needs_address { HAS_ADDRESS } else { 0 }
}

/// Gives a bit for each fault, and the descriptor's resource and types.
fn find_faults(
    b: &mut Builder,
    [global, heap]: [&mut HostBuffer; 2],
    index: Value,
    wanted: u32,
) -> (Value, [Value; 2]) {
    let (first, time) = (b.u32(0), b.u32(global::TIME));
    let count = heap.load(b, first);
    let is_inside = b.below(index, count);
    let safe = b.select(is_inside, index, 0);
    let start = b.mul(safe, 3);
    let [resource, mapped_at, types] = [2, 3, 4].map(|offset| {
        let word = b.add(start, offset);
        let value = heap.load(b, word);
        b.select(is_inside, value, 0)
    });
    let (word, bit) = (b.shr(resource, 5), b.and(resource, 31));
    let word = b.add(word, global::ALIVE);
    let (alive, now) = (global.load(b, word), global.load(b, time));
    let (alive, matching) = (b.shr(alive, bit), b.and(types, u64::from(wanted)));
    let holds = [
        is_inside,
        b.equal(matching, u64::from(wanted)),
        b.resize(alive, Type::BOOL),
        b.compare(Spv::ULessThanEqual, mapped_at, now),
    ];
    let faults = holds.into_iter().zip(0..).fold(first, |faults, (holds, bit)| {
        let with_it = b.or(faults, 1_u64 << bit);
        b.select(holds, faults, with_it)
    });
    (faults, [resource, types])
}
