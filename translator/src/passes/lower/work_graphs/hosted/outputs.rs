//! Room for output records, and the ledger from which the host learns whose they are.
//!
//! The ledger has the bytes that are taken, the number of allocations, and then how many records
//! each node was sent. Further on is the list of allocations, of two words each.

use super::launch::Launch;
use super::push::{Address, Push, Word, element};
use crate::NodeOutput;
use crate::error::Result;
use crate::host::{node_constant as constant, record_stride};
use crate::ir::{Access, Arg, AtomicOp, Builder, Call, DxOp, Index, Type, Value};
use crate::passes::lower::memory_model::atomic;
use crate::passes::lower::work_graphs::group::{Mailbox, in_first_thread};

const BYTES: u32 = 0;
const ALLOCATIONS: u32 = 1;
const NODES: u32 = 2;
const ALIGNMENT: u64 = 16;
/// The handle of an output past the end of its array.
const NO_NODE: u64 = u32::MAX as u64;

/// What an allocation for each thread adds to the shader.
pub(super) const WAVE_OPERATIONS: [DxOp; 4] =
    [DxOp::WaveReadLaneFirst, DxOp::WaveActiveOp, DxOp::WavePrefixOp, DxOp::WaveIsFirstLane];

pub(super) fn first_node(b: &mut Builder, output: u32) -> Value {
    b.spec_constant(constant::FIRST_OUTPUT + output, Type::I32, 0)
}

pub(super) fn node_at(b: &mut Builder, output: &NodeOutput, call: Call) -> Value {
    let (first, index) = (b.index(call[Arg::Output]).value(b), call[Arg::Index]);
    let node = b.add(first, index);
    let Some(size) = output.array_size else { return node };
    let is_listed = b.below(index, u64::from(size));
    b.select(is_listed, node, NO_NODE)
}

/// A node can send to itself only while it has levels of recursion left.
pub(super) fn is_valid(b: &mut Builder, launch: &Launch, output: &NodeOutput, call: Call) -> Value {
    if output.allows_sparse_nodes {
        b.warn("the host does not say which sparse nodes exist, so IsValid is true of them all");
    }
    let (own, node) = (&launch.node.id, b.index(call[Arg::Output]).value(b));
    let mut is_valid = b.differ(node, NO_NODE);
    for (output, ordinal) in launch.node.outputs.iter().zip(0..) {
        let Some(steps) = own.index.checked_sub(output.target.index) else { continue };
        if output.target.name == own.name && output.array_size.is_none_or(|size| steps < size) {
            let (first, levels) =
                (first_node(b, ordinal), launch.push.word(b, Word::RecursionLevels));
            let itself = b.add(first, u64::from(steps));
            let (is_other, may_recurse) = (b.differ(node, itself), b.differ(levels, 0));
            let is_allowed = b.either(is_other, may_recurse);
            is_valid = b.both(is_valid, is_allowed);
        }
    }
    is_valid
}

/// Gives the offset of the first record, unless they are empty.
pub(super) fn allocate(
    b: &mut Builder,
    push: Push,
    mailbox: Option<&mut Mailbox>,
    output: &NodeOutput,
    call: Call,
) -> Result<Value> {
    let (node, count) = (b.index(call[Arg::Output]).value(b), call[Arg::Count]);
    let stride = record_stride(output.record);
    let for_group = |b: &mut Builder| append(b, push, node, count, stride);
    match mailbox {
        None => Ok(append_for_wave(b, push, node, count, stride)),
        Some(_) if call.ty == Type::VOID => {
            in_first_thread(b, |b| _ = for_group(b));
            Ok(Value::NONE)
        }
        Some(mailbox) => mailbox.once_for_group(b, for_group),
    }
}

/// The host sizes its list for one allocation by all the lanes that send to a node.
fn append_for_wave(b: &mut Builder, push: Push, node: Value, count: Value, stride: u32) -> Value {
    b.repeat_until(|b| {
        let served = b.dx(DxOp::WaveReadLaneFirst, Type::I32, &[node]);
        let is_served = b.equal(node, served);
        let share = b.select(is_served, count, 0);
        let sum = [share, b.constant(Type::I8, 0), b.constant(Type::I8, 1)];
        let [total, before] =
            [DxOp::WaveActiveOp, DxOp::WavePrefixOp].map(|op| b.dx(op, Type::I32, &sum));
        let is_first = b.dx(DxOp::WaveIsFirstLane, Type::BOOL, &[]);
        let first = b.begin_if(is_first);
        let start = append(b, push, node, total, stride);
        let start = b.end_if_with(first, start);
        let start = b.dx(DxOp::WaveReadLaneFirst, Type::I32, &[start]);
        let distance = b.mul(before, u64::from(stride));
        (is_served, b.add(start, distance))
    })
}

/// The offset of up to 256 new records. Those for a node that does not exist are not listed.
fn append(b: &mut Builder, push: Push, node: Value, count: Value, stride: u32) -> Value {
    let ledger = push.address(b, Address::Ledger);
    let word = |b: &mut Builder, index: Index| element(b, ledger, Type::I32, index, Access::Atomic);
    let add = |b: &mut Builder, index: Index, amount: Value| {
        let pointer = word(b, index);
        atomic(b, AtomicOp::Add, pointer, amount, Value::NONE)
    };
    let is_wanted = b.differ(count, 0);
    let wanted = b.begin_if(is_wanted);
    let mut offset = b.u32(0);
    if stride != 0 {
        let bytes = b.mul(count, u64::from(stride));
        let padded = b.add(bytes, ALIGNMENT - 1);
        let aligned = b.and(padded, !(ALIGNMENT - 1));
        offset = add(b, BYTES.into(), aligned);
    }
    let exists = b.differ(node, NO_NODE);
    let listed = b.begin_if(exists);
    add(b, Index::from(node).plus(NODES), count);
    if stride != 0 {
        let (one, list) = (b.u32(1), push.word(b, Word::ListOffset));
        let number = add(b, ALLOCATIONS.into(), one);
        let entry = Index::from(number).times(b, 2).add(b, list.into()).plus(NODES);
        let (high, low) = (b.shl(node, 8), b.sub(count, 1));
        for (half, value) in [(0, b.or(high, low)), (1, offset)] {
            let pointer = word(b, entry.plus(half));
            b.store(pointer, value);
        }
    }
    b.end_if(listed);
    b.end_if_with(wanted, offset)
}
