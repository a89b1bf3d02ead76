//! A node's outputs: from an edge to its queue, and room in that for new records.

use super::buffer::Buffer;
use super::group::in_first_thread;
use super::launch::{Launch, block, queue};
use super::records::Memory;
use crate::NodeLaunch;
use crate::error::Result;
use crate::ir::{Arg, AtomicOp, Builder, Call, DxOp, Index, Value};

/// An output's entries follow their count.
pub(super) fn first_entry(b: &mut Builder, launch: &Launch, call: Call) -> Value {
    let offset = b.index(call[Arg::Index]).times(b, 4);
    let list = launch.block.word(b, offset, block::OUTPUTS);
    b.add(list, 4)
}

pub(super) fn entry_at(b: &mut Builder, launch: &Launch, call: Call) -> Value {
    let (first, index) = (b.index(call[Arg::Output]).value(b), call[Arg::Index]);
    let length = launch.block.word(b, first, 4_u32.wrapping_neg());
    let (is_listed, distance) = (b.below(index, length), b.mul(index, 4));
    let entry = b.add(first, distance);
    b.select(is_listed, entry, 0)
}

/// The address of the queue's header, or 0 if there is no such node.
pub(super) fn queue_of(b: &mut Builder, launch: &Launch, call: Call) -> Value {
    let entry = b.index(call[Arg::Output]).value(b);
    let (queue, is_listed) = (launch.block.word(b, entry, 0), b.differ(entry, 0));
    b.select(is_listed, queue, 0)
}

/// Records that find no room are written to the scrap.
pub(super) fn allocate(b: &mut Builder, launch: &mut Launch, call: Call) -> Result<Value> {
    let (memory, queue, count) = (launch.memory, queue_of(b, launch, call), call[Arg::Count]);
    let is_for_thread = b.as_constant(call[Arg::IsPerThread]) != Some(0)
        || launch.node.launch == NodeLaunch::Thread;
    let append = |b: &mut Builder| append(b, memory, queue, count);
    if call.op == DxOp::IncrementOutputCount {
        match is_for_thread {
            true => _ = append(b),
            false => in_first_thread(b, |b| _ = append(b)),
        }
        return Ok(Value::NONE);
    }
    let address =
        if is_for_thread { append(b) } else { launch.mailbox.once_for_group(b, append)? };
    let (scrap, is_lost) = (launch.block.word(b, 0, block::SCRAP), b.equal(address, 0));
    Ok(b.select(is_lost, scrap, address))
}

/// The address of `count` new records, or 0 if there is no room for them.
fn append(b: &mut Builder, memory: Buffer, queue: Value, count: Value) -> Value {
    let (header, least) = (Index::from(queue), b.umin(queue, count));
    let is_wanted = b.differ(least, 0);
    let wanted = b.begin_if(is_wanted);
    let first = memory.atomic(b, AtomicOp::Add, header.plus(queue::REQUESTED), &[count]);
    let capacity = memory.word(b, header, queue::CAPACITY);
    let (end, last) = (b.add(first, count), b.umin(first, capacity));
    let room = b.sub(capacity, last);
    let overflows = b.below(room, count);
    let counted = b.replace_if(overflows, end, 0);
    memory.atomic(b, AtomicOp::UnsignedMax, header.plus(queue::COUNT), &[counted]);
    let [stride, start] = [queue::STRIDE, queue::RECORDS].map(|it| memory.word(b, header, it));
    let distance = b.mul(first, stride);
    let address = b.add(start, distance);
    let address = b.replace_if(overflows, address, 0);
    b.end_if_with(wanted, address)
}
