//! How a workgroup finds its records, and what its threads do as a group.

use super::buffer::Buffer;
use crate::error::Result;
use crate::ir::{
    AtomicOp, BarrierFlags, Builder, BuiltIn, DxOp, Op, Storage, Type, Value, Variable,
};
use crate::passes::lower::built_ins;
use crate::{GridField, Node, NodeLaunch, ResourceClass, Stage};

/// A dispatch of more groups than this is laid out in rows of this many.
const GROUPS_IN_ROW: u64 = 32_768;

/// Offsets in the launch block.
pub(super) mod block {
    pub const INPUT: u32 = 0;
    pub const GROUPS_PER_RECORD: u32 = 4;
    pub const RECURSION_LEVELS: u32 = 8;
    pub const SCRAP: u32 = 12;
    pub const OUTPUTS: u32 = 16;
}

/// Offsets in a queue's header.
pub(super) mod queue {
    pub const COUNT: u32 = 0;
    pub const REQUESTED: u32 = 4;
    pub const CAPACITY: u32 = 8;
    pub const STRIDE: u32 = 12;
    pub const RECORDS: u32 = 16;
    pub const COUNTERS: u32 = 20;
}

/// What a node has found out as it started.
pub(super) struct Launch<'a> {
    pub node: &'a Node,
    pub block: Buffer,
    pub memory: Buffer,
    queue: Value,
    /// The index of the first input record, and its address.
    first: Value,
    pub records: Value,
    /// How many records the queue has from the first on.
    pub left: Value,
    grid: [Value; 3],
    pub group: [Value; 3],
    /// The groupshared word through which the first thread tells the others.
    mailbox: Option<Value>,
}

impl<'a> Launch<'a> {
    /// Finds this thread's records. A dispatch may have more threads than its queue has work for,
    /// and those return.
    pub fn new(b: &mut Builder, node: &'a Node) -> Result<Self> {
        let block = Buffer::new(b, ResourceClass::Srv, false)?;
        let memory = Buffer::new(b, ResourceClass::Uav, node.input.is_coherent)?;
        let queue = block.word(b, 0, block::INPUT);
        let groups = built_ins::read(b, Stage::Node, BuiltIn::WorkgroupId);
        let (column, row) = (b.lane(groups, 0), b.lane(groups, 1));
        let before = b.mul(row, GROUPS_IN_ROW);
        let workgroup = b.add(before, column);
        let (mut first, mut in_grid) = (b.mul(workgroup, u64::from(node.records_per_group)), None);
        if node.launch == NodeLaunch::Thread {
            let thread = built_ins::read(b, Stage::Node, BuiltIn::LocalInvocationIndex);
            first = b.add(first, thread);
        } else if node.launch == NodeLaunch::Broadcasting {
            let groups = block.word(b, 0, block::GROUPS_PER_RECORD);
            let (record, group) = split(b, workgroup, groups);
            (first, in_grid) = (record, Some(group));
        }
        let [count, start] = [queue::COUNT, queue::RECORDS].map(|it| memory.word(b, queue, it));
        let (mut has_work, left) = (b.below(first, count), b.sub(count, first));
        // A spare group reads the grid of the first record, not one past the queue.
        let index = b.select(has_work, first, 0);
        let distance = b.mul(index, u64::from(node.input.size));
        let records = b.add(start, distance);
        let (mut grid, mut group) = ([b.u32(1); 3], [b.u32(0); 3]);
        if let Some(mut rest) = in_grid {
            grid = read_grid(b, node, memory, records);
            for (id, size) in group.iter_mut().zip(grid) {
                (rest, *id) = split(b, rest, size);
                let exists = b.differ(size, 0);
                has_work = b.both(has_work, exists);
            }
            let is_inside = b.equal(rest, 0);
            has_work = b.both(has_work, is_inside);
        }
        b.return_unless(has_work);
        Ok(Self { node, block, memory, queue, first, records, left, grid, group, mailbox: None })
    }

    /// True in the last group of the grid to get here, which then sees what the others wrote.
    pub fn finish_sharing(&mut self, b: &mut Builder) -> Result<Value> {
        let Self { memory, queue, first, grid: [x, y, z], .. } = *self;
        barrier(b, BarrierFlags::GROUP_AND_DEVICE);
        let arrived = self.once_for_group(b, |b| {
            let counters = memory.word(b, queue, queue::COUNTERS);
            let (distance, one) = (b.mul(first, 4), b.u32(1));
            let counter = b.add(counters, distance);
            memory.atomic(b, AtomicOp::Add, counter.into(), &[one])
        })?;
        barrier(b, BarrierFlags::GROUP_AND_DEVICE);
        let (slice, with_this) = (b.mul(x, y), b.add(arrived, 1));
        let groups = b.mul(slice, z);
        Ok(b.equal(with_this, groups))
    }

    /// One thread does the work, and all get its result.
    pub fn once_for_group(
        &mut self,
        b: &mut Builder,
        work: impl FnOnce(&mut Builder) -> Value,
    ) -> Result<Value> {
        let mailbox = match self.mailbox {
            Some(mailbox) => mailbox,
            None => *self.mailbox.insert(b.add_variable(Variable::words(Storage::Groupshared, 1))?),
        };
        in_first_thread(b, |b| {
            let word = work(b);
            b.push(Op::Store, Type::VOID, &[mailbox, word]);
        });
        barrier(b, BarrierFlags::GROUP);
        let word = b.push(Op::Load, Type::I32, &[mailbox]);
        barrier(b, BarrierFlags::GROUP);
        Ok(word)
    }
}

pub(super) fn in_first_thread(b: &mut Builder, work: impl FnOnce(&mut Builder)) {
    let thread = built_ins::read(b, Stage::Node, BuiltIn::LocalInvocationIndex);
    let is_first = b.equal(thread, 0);
    let first = b.begin_if(is_first);
    work(b);
    b.end_if(first);
}

fn barrier(b: &mut Builder, mode: u32) {
    let mode = b.u32(mode);
    b.dx(DxOp::Barrier, Type::VOID, &[mode]);
}

/// The quotient and the remainder. A divisor of 0 counts as 1.
fn split(b: &mut Builder, number: Value, divisor: Value) -> (Value, Value) {
    let is_zero = b.equal(divisor, 0);
    let divisor = b.replace_if(is_zero, divisor, 1);
    (b.udiv(number, divisor), b.urem(number, divisor))
}

fn read_grid(b: &mut Builder, node: &Node, memory: Buffer, record: Value) -> [Value; 3] {
    let mut grid = node.dispatch_grid.unwrap_or([1; 3]).map(|size| b.u32(size));
    if let (None, Some(GridField { offset, components, bits })) =
        (node.dispatch_grid, node.input.grid)
    {
        for (size, axis) in grid.iter_mut().zip(0..components) {
            let offset = offset.wrapping_add(axis * bits / 8);
            *size = memory.word(b, record, offset & !3);
            if bits == 16 {
                let half = b.shr(*size, u64::from(offset % 4 * 8));
                *size = b.and(half, 0xffff);
            }
        }
    }
    grid
}
