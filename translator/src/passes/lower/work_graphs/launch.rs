//! How a workgroup finds its records.

use super::buffer::Buffer;
use super::group::{Mailbox, barrier, split, workgroup_number};
use super::records::Memory;
use crate::error::Result;
use crate::ir::{AtomicOp, BarrierFlags, Builder, BuiltIn, Value};
use crate::passes::lower::built_ins;
use crate::{GridField, Node, NodeLaunch, ResourceClass, Stage};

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
    pub mailbox: Mailbox,
}

impl<'a> Launch<'a> {
    /// Finds this thread's records. A dispatch may have more threads than its queue has work for,
    /// and those return.
    pub fn new(b: &mut Builder, node: &'a Node) -> Result<Self> {
        let block = Buffer::new(b, ResourceClass::Srv, false)?;
        let memory = Buffer::new(b, ResourceClass::Uav, node.input.is_coherent)?;
        let queue = block.word(b, 0, block::INPUT);
        let workgroup = workgroup_number(b);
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
        Ok(Self {
            node,
            block,
            memory,
            queue,
            first,
            records,
            left,
            grid,
            group,
            mailbox: Mailbox::default(),
        })
    }

    /// True in the last group of the grid to get here, which then sees what the others wrote.
    pub fn finish_sharing(&mut self, b: &mut Builder) -> Result<Value> {
        let Self { memory, queue, first, grid: [x, y, z], .. } = *self;
        barrier(b, BarrierFlags::GROUP_AND_DEVICE);
        let arrived = self.mailbox.once_for_group(b, |b| {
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
