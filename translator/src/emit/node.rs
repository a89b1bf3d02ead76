//! Work-graph nodes, as compute shaders over the queues that `docs/work-graphs.md` lays out.
//!
//! A record's handle is its address in the queue memory. An output's is the offset of its entry in
//! the launch block, or 0.

use super::descriptors::{Descriptor, Use, View};
use super::{Call, Emitter};
use crate::binding::Owner;
use crate::dxil::DxOp;
use crate::error::{Result, ensure, invalid};
use crate::ir::{AtomicOp, Value};
use crate::spirv::{BuiltIn, Id, Index, Scope, StorageClass, Ty, Val};
use crate::{GridField, Node, NodeLaunch, Source};

/// A dispatch of more groups than this is laid out in rows of this many.
const GROUPS_IN_ROW: u64 = 32_768;

/// Offsets in the launch block.
mod launch {
    pub const INPUT: u32 = 0;
    pub const GROUPS_PER_RECORD: u32 = 4;
    pub const RECURSION_LEVELS: u32 = 8;
    pub const SCRAP: u32 = 12;
    pub const OUTPUTS: u32 = 16;
}

/// Offsets in a queue's header.
mod queue {
    pub const COUNT: u32 = 0;
    pub const REQUESTED: u32 = 4;
    pub const CAPACITY: u32 = 8;
    pub const STRIDE: u32 = 12;
    pub const RECORDS: u32 = 16;
    pub const COUNTERS: u32 = 20;
}

/// What a node has found out as it started.
#[derive(Clone, Copy)]
pub(super) struct Launch {
    block: Value,
    pub memory: Value,
    queue: Val,
    /// The index of the first input record, and its address.
    first: Val,
    records: Val,
    /// How many records the queue has from the first on.
    left: Val,
    grid: [Val; 3],
    pub group: [Val; 3],
    /// The groupshared word through which the first thread tells the others.
    pub mailbox: Option<Id>,
}

impl<'a> Emitter<'a> {
    fn node(&self) -> Result<&'a Node> {
        self.shader.entry.node.as_ref().ok_or_else(|| invalid!("the shader is not a node"))
    }

    pub fn launched(&self) -> Result<Launch> {
        self.launch.ok_or_else(|| invalid!("a node runs before its launch"))
    }

    /// The launch block or the queue memory, as an array of `unit`.
    pub fn node_buffer(&mut self, handle: Value, unit: Ty, usage: Use) -> Result<Descriptor> {
        let handle = self.handle(handle)?;
        if matches!(handle.source, Source::Table { .. }) {
            let cause = "is a work graph's own buffer, which cannot be in a table";
            return Err(self.bindings.refusal(Owner::Range(handle.range), cause));
        }
        self.descriptor(handle, View::Buffer(unit), usage)
    }

    fn word_at(&mut self, buffer: Value, base: impl Into<Index>, offset: u32) -> Result<Val> {
        let buffer = self.node_buffer(buffer, Ty::U32, Use::Read)?;
        let index = base.into().plus(offset).divide(&mut self.b, 4).value(&mut self.b);
        Ok(self.read_element(buffer, Ty::U32, index.id, None))
    }

    fn update_word(&mut self, op: AtomicOp, base: Val, offset: u32, operand: Val) -> Result<Val> {
        let buffer = self.node_buffer(self.launched()?.memory, Ty::U32, Use::Atomic)?;
        let index = Index::from(base).plus(offset).divide(&mut self.b, 4).value(&mut self.b);
        let pointer = self.element_pointer(buffer, Ty::U32, index.id, None);
        Ok(self.atomic(op, pointer, Scope::Device, &[operand]))
    }

    /// Finds this thread's records, and gives whether it has work.
    pub fn launch_node(&mut self, block: Value, memory: Value) -> Result<Val> {
        let (node, queue) = (self.node()?, self.word_at(block, 0, launch::INPUT)?);
        let (groups, b) = (self.read_built_in(BuiltIn::WorkgroupId), &mut self.b);
        let (column, row) = (b.lane(groups, 0), b.lane(groups, 1));
        let before = b.mul(row, GROUPS_IN_ROW);
        let workgroup = b.add(before, column);
        let (mut first, mut in_grid) = (b.mul(workgroup, u64::from(node.records_per_group)), None);
        if node.launch == NodeLaunch::Thread {
            let thread = self.read_built_in(BuiltIn::LocalInvocationIndex);
            first = self.b.add(first, thread);
        } else if node.launch == NodeLaunch::Broadcasting {
            let groups = self.word_at(block, 0, launch::GROUPS_PER_RECORD)?;
            let (record, group) = self.split(workgroup, groups);
            (first, in_grid) = (record, Some(group));
        }
        let count = self.word_at(memory, queue, queue::COUNT)?;
        let (start, b) = (self.word_at(memory, queue, queue::RECORDS)?, &mut self.b);
        let (mut has_work, left) = (b.below(first, count), b.sub(count, first));
        // A spare group reads the grid of the first record, not one past the queue.
        let index = b.select(has_work, first, 0);
        let distance = b.mul(index, u64::from(node.input.size));
        let records = b.add(start, distance);
        let (mut grid, mut group) = ([b.u32(1); 3], [b.u32(0); 3]);
        if let Some(mut rest) = in_grid {
            grid = self.grid(memory, records)?;
            for (id, size) in group.iter_mut().zip(grid) {
                (rest, *id) = self.split(rest, size);
                let exists = self.b.differ(size, 0);
                has_work = self.b.both(has_work, exists);
            }
            let is_inside = self.b.equal(rest, 0);
            has_work = self.b.both(has_work, is_inside);
        }
        let mailbox = None;
        self.launch =
            Some(Launch { block, memory, queue, first, records, left, grid, group, mailbox });
        Ok(has_work)
    }

    /// The quotient and the remainder. A divisor of 0 counts as 1.
    fn split(&mut self, number: Val, divisor: Val) -> (Val, Val) {
        let is_zero = self.b.equal(divisor, 0);
        let divisor = self.b.replace_if(is_zero, divisor, 1);
        (self.b.udiv(number, divisor), self.b.urem(number, divisor))
    }

    fn grid(&mut self, memory: Value, record: Val) -> Result<[Val; 3]> {
        let node = self.node()?;
        if let Some(fixed) = node.dispatch_grid {
            return Ok(fixed.map(|size| self.b.u32(size)));
        }
        let GridField { offset, components, bits } = (node.input.grid).ok_or_else(|| {
            invalid!("a broadcasting node has no NodeDispatchGrid or SV_DispatchGrid")
        })?;
        let mut grid = [self.b.u32(1); 3];
        for (size, axis) in grid.iter_mut().zip(0..components) {
            let offset = offset.wrapping_add(axis * bits / 8);
            *size = self.word_at(memory, record, offset)?;
            if bits == 16 {
                let half = self.b.shr(*size, u64::from(offset % 4 * 8));
                *size = self.b.and(half, 0xffff);
            }
        }
        Ok(grid)
    }

    pub fn node_operation(&mut self, call: Call) -> Result<Val> {
        let (node, Launch { block, records, left, .. }) = (self.node()?, self.launched()?);
        match call.op {
            DxOp::CreateNodeInputRecordHandle => Ok(records),
            DxOp::GetInputRecordCount => Ok(self.b.umin(left, u64::from(node.records_per_group))),
            DxOp::GetRemainingRecursionLevels => self.word_at(block, 0, launch::RECURSION_LEVELS),
            DxOp::CreateNodeOutputHandle => {
                let output = self.program.immediate(call.arguments[0]);
                ensure!((output as usize) < node.outputs.len(), "a node has no output {output}");
                let list = self.word_at(block, 4 * output, launch::OUTPUTS)?;
                Ok(self.b.add(list, 4))
            }
            DxOp::IndexNodeHandle => {
                let [first, index] = self.get_all(call.arguments);
                let (length, b) = (self.word_at(block, first, 4_u32.wrapping_neg())?, &mut self.b);
                let (is_listed, distance) = (b.below(index, length), b.mul(index, 4));
                let entry = b.add(first, distance);
                Ok(b.select(is_listed, entry, 0))
            }
            DxOp::NodeOutputIsValid => {
                self.queue_of(call.arguments[0]).map(|queue| self.b.differ(queue, 0))
            }
            DxOp::FinishedCrossGroupSharing => self.finish_sharing(),
            // The consumer runs after this whole dispatch.
            DxOp::OutputComplete => Ok(Val::NONE),
            _ => self.allocate_records(call),
        }
    }

    fn queue_of(&mut self, output: Value) -> Result<Val> {
        let entry = self.get(output);
        let (queue, is_listed) =
            (self.word_at(self.launched()?.block, entry, 0)?, self.b.differ(entry, 0));
        Ok(self.b.select(is_listed, queue, 0))
    }

    fn allocate_records(&mut self, call: Call) -> Result<Val> {
        let (queue, count) = (self.queue_of(call.arguments[0])?, self.get(call.arguments[1]));
        let is_for_thread = self.program.immediate(call.arguments[2]) != 0;
        let address = if is_for_thread || self.node()?.launch == NodeLaunch::Thread {
            self.append(queue, count)?
        } else if call.op == DxOp::IncrementOutputCount {
            self.in_first_thread(|emitter| emitter.append(queue, count))?
        } else {
            self.once_for_group(|emitter| emitter.append(queue, count))?
        };
        if call.op == DxOp::IncrementOutputCount {
            return Ok(Val::NONE);
        }
        let (scrap, is_lost) =
            (self.word_at(self.launched()?.block, 0, launch::SCRAP)?, self.b.equal(address, 0));
        Ok(self.b.select(is_lost, scrap, address))
    }

    /// The address of `count` new records, or 0 if there is no room for them.
    fn append(&mut self, queue: Val, count: Val) -> Result<Val> {
        let (memory, least) = (self.launched()?.memory, self.b.umin(queue, count));
        let is_wanted = self.b.differ(least, 0);
        let wanted = self.b.begin_if(is_wanted);
        let first = self.update_word(AtomicOp::Add, queue, queue::REQUESTED, count)?;
        let (capacity, b) = (self.word_at(memory, queue, queue::CAPACITY)?, &mut self.b);
        let (end, last) = (b.add(first, count), b.umin(first, capacity));
        let room = b.sub(capacity, last);
        let overflows = b.below(room, count);
        let counted = b.replace_if(overflows, end, 0);
        self.update_word(AtomicOp::UnsignedMax, queue, queue::COUNT, counted)?;
        let stride = self.word_at(memory, queue, queue::STRIDE)?;
        let (start, b) = (self.word_at(memory, queue, queue::RECORDS)?, &mut self.b);
        let distance = b.mul(first, stride);
        let address = b.add(start, distance);
        let address = b.replace_if(overflows, address, 0);
        Ok(b.end_if_with(wanted, address))
    }

    /// True in the last group of the grid to get here, which then sees what the others wrote.
    fn finish_sharing(&mut self) -> Result<Val> {
        let Launch { memory, queue, first, grid: [x, y, z], .. } = self.launched()?;
        self.sync_group_with_device();
        let arrived = self.once_for_group(|emitter| {
            let (counters, b) = (emitter.word_at(memory, queue, queue::COUNTERS)?, &mut emitter.b);
            let (distance, one) = (b.mul(first, 4), b.u32(1));
            let counter = b.add(counters, distance);
            emitter.update_word(AtomicOp::Add, counter, 0, one)
        })?;
        self.sync_group_with_device();
        let (slice, with_this) = (self.b.mul(x, y), self.b.add(arrived, 1));
        let groups = self.b.mul(slice, z);
        Ok(self.b.equal(with_this, groups))
    }

    fn in_first_thread(&mut self, work: impl FnOnce(&mut Self) -> Result<Val>) -> Result<Val> {
        let thread = self.read_built_in(BuiltIn::LocalInvocationIndex);
        let is_first = self.b.equal(thread, 0);
        let first = self.b.begin_if(is_first);
        work(self).map(|word| self.b.end_if_with(first, word))
    }

    /// One thread does the work, and all get its result.
    fn once_for_group(&mut self, work: impl FnOnce(&mut Self) -> Result<Val>) -> Result<Val> {
        let (mut launch, word) = (self.launched()?, self.b.ty(Ty::U32));
        let declare = || self.b.variable(StorageClass::Workgroup, word, None);
        let mailbox = *launch.mailbox.get_or_insert_with(declare);
        self.launch = Some(launch);
        self.in_first_thread(|emitter| {
            work(emitter).inspect(|&word| emitter.b.store(mailbox, word))
        })?;
        self.sync_group();
        let word = self.b.load(Ty::U32, mailbox);
        self.sync_group();
        Ok(word)
    }
}
