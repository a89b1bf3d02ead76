//! A read and a write of one word of a buffer, by two threads with no barrier between them.
//!
//! A hash table holds the last read and the last write of each word, and the host clears it at each
//! barrier between commands. An entry is 64 bits, so that one atomic moves it:
//!
//! | Bits | |
//! |---|---|
//! | 0 to 5 | Which module |
//! | 6 to 31 | What the entry's place does not say of the address |
//! | 32, 33 | It is in use; it is of an atomic |
//! | 34 to 41 | How many barriers for UAVs the thread has passed. From 255, it is not known. |
//! | 42 to 63 | Which thread |
//!
//! Where two modules, threads or addresses share their bits, a race is missed. None is made up.

use rustc_hash::FxHashSet;

use super::buffer::is_address;
use super::descriptors::Place;
use super::{Bug, Checker, Kind, counter};
use crate::binding::{BindingTable, Row};
use crate::error::Result;
use crate::facts::Facts;
use crate::ir::{
    Access, Arg, AtomicOp, Builder, Call, DxOp, Family, HeapTable, Index, Op, Program, Type, Value,
};
use crate::passes::lower::descriptors::heap_entry;
use crate::passes::lower::memory_model::atomic;
use crate::passes::workaround::uav_barriers::orders_uavs;
use crate::report::RACE_TABLE_BYTES;
use crate::shader::EntryPoint;
use crate::{Feature, ResourceKind, Source, Stage};

const PAIR: Type = Type::I32.times(2);
const IN_USE: u64 = 1;
const ATOMIC: u64 = 2;
const LAST_PHASE: u64 = 255;

/// What a thread works out once.
#[derive(Clone, Copy)]
struct Thread {
    serial: Value,
    module: Value,
    /// A variable that counts its barriers.
    phase: Value,
    table: RaceTable,
}

#[derive(Clone, Copy)]
pub(super) struct RaceTable {
    /// Its address, or the index of its first entry in a host's buffer.
    pub start: Value,
    /// Each place has two entries, and their number is a power of two.
    pub last_place: Value,
    pub exists: Value,
}

/// The words that one instruction touches.
struct Words {
    /// The address of the view, or zero if it is not known.
    view: Value,
    /// From there.
    first_byte: Value,
    /// Past the end of the view, nothing is touched.
    end_byte: Value,
    count: Value,
    /// A bit for each of the first 32, and again for each 32 after them.
    mask: u32,
}

pub(super) fn run(
    checker: &mut Checker,
    program: &mut Program,
    entry: &EntryPoint,
    table: &BindingTable,
    facts: &mut Facts,
) -> Result<()> {
    const FAMILIES: [Family; 2] = [Family::Buffer, Family::View];
    let is_checked = |call: &Call| {
        let shape = table.row(program, program.resolve(call[Arg::Handle])).shape;
        let is_buffer = shape.kind.is_untyped() || shape.kind == ResourceKind::TypedBuffer;
        is_buffer && !shape.rasterizer_ordered && access_of(call.op).is_some()
    };
    let calls = FAMILIES.into_iter().flat_map(|it| program.calls(it));
    let checked: FxHashSet<Value> = calls.filter(is_checked).map(|it| it.value).collect();
    let is_hosted = checker.instruction_qa.is_some();
    let is_judged = match entry.stage {
        Stage::Compute => true,
        // One thread of these runs as several.
        Stage::Hull | Stage::Node => false,
        // The layer cannot clear the table inside a render pass.
        stage => is_hosted && !stage.is_ray_tracing(),
    };
    if !is_judged || checked.is_empty() {
        return Ok(());
    } else if !(is_hosted || facts.has(Feature::BufferInt64Atomics) && facts.has(Feature::Int64)) {
        program.warn("races are not checked: the device lacks shaderBufferInt64Atomics");
        return Ok(());
    }
    let thread = start_thread(checker, program)?;
    FAMILIES.into_iter().try_for_each(|family| {
        program.rewrite(family, |b, call| {
            if let Some(access) = access_of(call.op).filter(|_| checked.contains(&call.value)) {
                let row = table.row(b, call[Arg::Handle]);
                let view = find_view(checker, b, table, facts, call[Arg::Handle]);
                if let Some(words) = words_of(b, call, row, view)? {
                    check(checker, b, thread, (call, access, row), words)?;
                }
            }
            Ok(call.value)
        })
    })
}

fn access_of(op: DxOp) -> Option<Access> {
    use DxOp::*;
    match op {
        BufferLoad | RawBufferLoad | RawBufferVectorLoad => Some(Access::Read),
        BufferStore | RawBufferStore | RawBufferVectorStore => Some(Access::Write),
        AtomicBinOp | AtomicCompareExchange => Some(Access::Atomic),
        _ => None,
    }
}

fn start_thread(checker: &mut Checker, program: &mut Program) -> Result<Thread> {
    let phase = counter(program)?;
    program.rewrite(Family::Barrier, |b, call| {
        if orders_uavs(b, call) {
            let before = b.push(Op::Load, Type::I32, &[phase]);
            let after = Index::from(before).plus(1).at_most(b, LAST_PHASE as u32).value(b);
            b.push(Op::Store, Type::VOID, &[phase, after]);
        }
        Ok(call.value)
    })?;
    let b = &mut program.at_entry();
    let ([serial, module], table) = match &mut checker.instruction_qa {
        Some(qa) => (qa.identify(b), qa.race_table(b)),
        None => {
            let (start, last_place) =
                (checker.buffer.race_table(b), b.u32(RACE_TABLE_BYTES / 16 - 1));
            (
                checker.buffer.identify(b),
                RaceTable { start, last_place, exists: is_address(b, start) },
            )
        }
    };
    Ok(Thread { serial, module, phase, table })
}

/// As [`find_view`], from a host's table. That has the counter of a buffer that has one.
fn find_hosted_view(b: &mut Builder, table: &BindingTable, handle: Value) -> [Value; 2] {
    let row = table.row(b, handle);
    let has_table = table.host.as_ref().is_some_and(|it| it.remapper.address_table().is_some());
    let has_counter = table.placement(row).is_some_and(|it| it.counter.is_some());
    if !matches!(row.source, Source::Table { .. }) || !has_table || has_counter {
        return [b.constant(PAIR, 0), b.u32(0)];
    }
    let entry = heap_entry(b, handle, HeapTable::ViewAddresses);
    let high = b.lane(entry, 1);
    [entry, b.shr(high, 16)]
}

/// Its address, and the bytes of a texel.
fn find_view(
    checker: &mut Checker,
    b: &mut Builder,
    table: &BindingTable,
    facts: &mut Facts,
    handle: Value,
) -> [Value; 2] {
    let row = table.row(b, handle);
    if checker.instruction_qa.is_some() && !matches!(row.source, Source::Address(_)) {
        return find_hosted_view(b, table, handle);
    }
    let Some(place) = Place::of(row, table, facts) else {
        return [b.dx(DxOp::RootAddress, PAIR, &[handle]), b.u32(0)];
    };
    let index = if row.is_single && !matches!(row.source, Source::Table { .. }) {
        b.u32(0)
    } else {
        b.dx(DxOp::DescriptorIndex, Type::I32, &[handle])
    };
    let known = checker.buffer.table(b, place.slot);
    let (_, descriptor) = checker.buffer.descriptor(b, known, index);
    let [stride, low, high] = [1, 2, 3].map(|lane| b.lane(descriptor, lane));
    let address = b.vector(&[low, high]);
    if !row.form.has_window {
        return [address, stride];
    }
    let (window, exists) = (heap_entry(b, handle, HeapTable::BufferRanges), is_address(b, address));
    let start = b.lane(window, 0);
    let start = b.select(exists, start, 0);
    let moved = advance(b, address, start);
    [b.vector(&moved), stride]
}

fn advance(b: &mut Builder, address: Value, bytes: Value) -> [Value; 2] {
    let [low, high] = [0, 1].map(|lane| b.lane(address, lane));
    let sum = b.add(low, bytes);
    let wraps = b.below(sum, low);
    let carry = b.bool_to(wraps, Type::I32, 1);
    [sum, b.add(high, carry)]
}

/// `None` for 16-bit values: two threads may share a word of those.
fn words_of(
    b: &mut Builder,
    call: Call,
    row: &Row,
    [view, texel]: [Value; 2],
) -> Result<Option<Words>> {
    let (values, results) = (call.list(Arg::Values), b.results(call.value).len());
    let (ty, count, mask) = if let Some(&first) = values.first() {
        let mask = call.optional(Arg::Mask).map_or(Ok(u32::MAX), |it| b.immediate(it))?;
        (b.ty(first), values.len(), mask)
    } else if results > 0 {
        let used = (0..results - 1).filter(|&it| b.used_result(call.value, it).is_some());
        (b.ty(b.result(call.value, 0)), results - 1, used.fold(0, |mask, it| mask | 1 << (it % 32)))
    } else {
        (call.ty, 1, 1)
    };
    let (per_value, [first, second]) = (b.widened(ty).bits() / 32, call.array(Arg::Coordinates));
    let (first, kind) = (b.index(first).value(b), row.shape.kind);
    let (stride, inner, count, mask) = match kind {
        ResourceKind::TypedBuffer => (texel, 0.into(), b.shr(texel, 2), u32::MAX),
        _ if per_value == 0 => return Ok(None),
        _ => {
            let count = if count > 4 {
                count as u32
            } else {
                (32 - mask.leading_zeros()).min(count as u32)
            };
            let mask =
                (0..32).fold(0, |words, word| words | (mask >> (word / per_value) & 1) << word);
            let (stride, inner) = if kind == ResourceKind::RawBuffer {
                (1, 0.into())
            } else {
                (row.shape.size, b.index(second))
            };
            (b.u32(stride), inner, b.u32(count * per_value), mask)
        }
    };
    let start = b.mul(first, stride);
    let first_byte = Index::from(start).add(b, inner).value(b);
    let end_byte = if let Source::Address(_) = row.source {
        b.u32(u32::MAX)
    } else {
        let operands = [call[Arg::Handle], b.undef(Type::I32)];
        let sizes = b.dx_with_results(DxOp::GetDimensions, &[Type::I32; 4], &operands);
        let size = b.result(sizes, 0);
        let (is_inside, end) = (b.below(first, size), b.mul(size, stride));
        b.select(is_inside, end, 0)
    };
    Ok(Some(Words { view, first_byte, end_byte, count, mask }))
}

fn check(
    checker: &mut Checker,
    b: &mut Builder,
    thread: Thread,
    (call, access, row): (Call, Access, &Row),
    words: Words,
) -> Result<()> {
    let (rounds, round) = b.begin_rounds();
    let step = b.shl(round, 2);
    let (byte, mask, bit) = (b.add(words.first_byte, step), b.u32(words.mask), b.and(round, 31));
    let shifted = b.shr(mask, bit);
    let conditions = [
        b.resize(shifted, Type::BOOL),
        b.below(round, words.count),
        b.below(byte, words.end_byte),
        is_address(b, words.view),
        thread.table.exists,
    ];
    let is_touched = all(b, &conditions);
    let open = b.begin_if(is_touched);
    let address = advance(b, words.view, byte);
    let races = record(checker, b, thread, address, access, row.shape.globally_coherent);
    let (done, seen) = match access {
        Access::Read => ("read", "written"),
        Access::Write => ("written", "read"),
        _ => ("changed by an atomic", "used"),
    };
    let name = checker.places.resource(b, call[Arg::Handle]);
    let text = format!(
        "byte {{0}} of {name} is {done} with no barrier after another thread has {seen} it"
    );
    checker.report_if(
        b,
        races,
        Bug { kind: Kind::Race, at: call.value, text: &text, values: &[byte] },
    )?;
    b.end_if(open);
    b.end_rounds(rounds, words.count);
    Ok(())
}

/// Enters an access in the table, and says whether it races with one that is there.
fn record(
    checker: &mut Checker,
    b: &mut Builder,
    thread: Thread,
    [low, high]: [Value; 2],
    access: Access,
    is_coherent: bool,
) -> Value {
    let (upper, lower) = (b.shl(high, 16), b.shr(low, 22));
    let lower = b.shl(lower, 6);
    let tag = b.or(upper, lower);
    let (word, mixed) = (b.shr(low, 2), b.mul(tag, 0x9e37_79b1));
    let mixed = b.shr(mixed, 12);
    let hash = b.xor(word, mixed);
    let place = b.and(hash, thread.table.last_place);
    // A host's table may be so small that its places say less of an address.
    let lost = b.xor(hash, place);
    let lost = b.shl(lost, 12);
    let tag = b.xor(tag, lost);
    let reads = b.shl(place, 1);
    let writes = b.or(reads, 1);

    let phase = b.push(Op::Load, Type::I32, &[thread.phase]);
    let (serial, phase) = (b.shl(thread.serial, 10), b.shl(phase, 2));
    let (who, kind) = (b.or(serial, phase), if access == Access::Atomic { ATOMIC } else { 0 });
    let own = [b.or(tag, thread.module), b.or(who, IN_USE | kind)];
    let mut update = |b: &mut Builder, op, index, value| {
        let pointer = match &mut checker.instruction_qa {
            None => checker.buffer.pointer(b, thread.table.start, Type::I64, index),
            Some(qa) => {
                let index = b.add(thread.table.start, index);
                qa.control.pointer(b, Type::I64, index)
            }
        };
        let old = atomic(b, op, pointer, value, Value::NONE);
        [old, b.shr(old, 32)].map(|half| b.resize(half, Type::I32))
    };
    // With 16 lanes, lavapipe crashes on a bitcast between 64 bits and two words.
    let [lower, upper] = own.map(|half| b.resize(half, Type::I64));
    let upper = b.shl(upper, 32);
    let (entry, nothing) = (b.or(lower, upper), b.constant(Type::I64, 0));
    let (mine, others) = if access == Access::Read { (reads, writes) } else { (writes, reads) };
    let previous = update(b, AtomicOp::Exchange, mine, entry);
    let other = update(b, AtomicOp::Or, others, nothing);

    // Atomics and coherent memory are meant for threads that wait for each other in their own ways.
    let races = conflicts(b, own, other, is_coherent || access == Access::Atomic);
    if access != Access::Atomic {
        return races;
    }
    let (kind, after_write) = (b.and(previous[1], ATOMIC), conflicts(b, own, previous, true));
    let is_plain = b.equal(kind, 0);
    let after_plain_write = b.both(after_write, is_plain);
    b.either(races, after_plain_write)
}

/// With `is_shared`, nothing is held against the threads of the same module.
fn conflicts(b: &mut Builder, own: [Value; 2], other: [Value; 2], is_shared: bool) -> Value {
    let differences = [0, 1].map(|half| b.xor(own[half], other[half]));
    let mut has_any = |word: Value, bits: u64| {
        let masked = b.and(word, bits);
        b.differ(masked, 0)
    };
    let (is_in_use, is_atomic) = (has_any(other[1], IN_USE), has_any(other[1], ATOMIC));
    let (is_other_module, is_other_thread) =
        (has_any(differences[0], 63), has_any(differences[1], !0x3ff));
    let is_other_phase = has_any(differences[1], LAST_PHASE << 2);
    let (is_same_word, phase) = (b.below(differences[0], 64), b.and(own[1], LAST_PHASE << 2));
    let within = [
        b.bool(!is_shared),
        is_other_thread,
        b.not(is_atomic),
        b.not(is_other_phase),
        b.differ(phase, LAST_PHASE << 2),
    ];
    let within = all(b, &within);
    let is_unordered = b.either(is_other_module, within);
    all(b, &[is_in_use, is_same_word, is_unordered])
}

fn all(b: &mut Builder, conditions: &[Value]) -> Value {
    conditions[1..].iter().fold(conditions[0], |all, &it| b.both(all, it))
}
