//! How a workgroup finds its records, and the groups of a grid that it stands for.

use super::push::{Address, Push, read};
use super::records;
use crate::analysis::stored_variables;
use crate::error::Result;
use crate::host::node_constant as constant;
use crate::ir::{
    BarrierFlags, Builder, BuiltIn, ExecutionMode, Family, Op, Program, Storage, Type, Value,
    Variable,
};
use crate::passes::lower::built_ins;
use crate::passes::lower::work_graphs::group::{barrier, split, workgroup_number};
use crate::{GridField, Node, NodeLaunch, Stage};

/// Each may send eight records, and a wave allocates at most 256 at once.
const THREAD_LAUNCHES: u64 = 32;

/// What a node has found out as it started.
pub(super) struct Launch<'a> {
    pub node: &'a Node,
    pub push: Push,
    /// The address that the offsets of input records count from.
    pub input: Value,
    is_entry: Value,
    /// The bytes between an entry's records.
    stride: Value,
    /// The index of the first input record, and its offset.
    first: Value,
    pub record: Value,
    /// How many records there are from the first on.
    pub left: Value,
    pub group: [Value; 3],
}

impl<'a> Launch<'a> {
    /// Finds this thread's records. The last workgroup may have threads to spare, and those return.
    pub fn new(b: &mut Builder, node: &'a Node) -> Self {
        let (push, zero) = (Push::declare(b), b.u32(0));
        let is_entry = b.spec_constant(constant::IS_ENTRY, Type::BOOL, 0);
        let [input, stride] = find_input(b, push, is_entry);
        let workgroup = workgroup_number(b);
        let skipped = match node.launch {
            NodeLaunch::Broadcasting => {
                let is_one_grid = b.spec_constant(constant::IS_ONE_GRID, Type::BOOL, 0);
                b.replace_if(is_one_grid, workgroup, 0)
            }
            NodeLaunch::Coalescing => b.mul(workgroup, u64::from(node.records_per_group)),
            NodeLaunch::Thread => {
                b.mode(ExecutionMode::LocalSizeId, &constant::WORKGROUP_SIZE);
                let sizes = constant::WORKGROUP_SIZE.into_iter().zip([THREAD_LAUNCHES, 1, 1]);
                let before = sizes.fold(workgroup, |product, (id, default)| {
                    let size = b.spec_constant(id, Type::I32, default);
                    b.mul(product, size)
                });
                let thread = built_ins::read(b, Stage::Node, BuiltIn::LocalInvocationIndex);
                b.add(before, thread)
            }
        };
        let start = push.address(b, Address::First);
        let start = read(b, start, 0);
        let (first, mut left) = (b.add(start, skipped), b.u32(1));
        if node.launch != NodeLaunch::Broadcasting {
            let end = push.address(b, Address::End);
            let end = read(b, end, 0);
            let has_work = b.below(first, end);
            b.return_unless(has_work);
            left = b.sub(end, first);
        }
        let (record, group) = (zero, [zero; 3]);
        let mut launch = Self { node, push, input, is_entry, stride, first, record, left, group };
        if node.input.size != 0 && node.launch != NodeLaunch::Coalescing {
            launch.record = launch.offset_of(b, zero);
        }
        launch
    }

    /// The offset of one of this group's input records.
    pub fn offset_of(&self, b: &mut Builder, index: Value) -> Value {
        let index = b.add(self.first, index);
        b.if_else(self.is_entry, |b, is_entry| {
            if is_entry {
                return b.mul(index, self.stride);
            }
            let offsets = self.push.address(b, Address::Offsets);
            read(b, offsets, index)
        })
    }

    /// The host cannot know a record's grid, so it spreads its groups over any number of workgroups
    /// along z, and each runs the shader for its share of them in turn. `body` is the shader's start.
    pub fn repeat_for_grid(&mut self, program: &mut Program, body: Value) -> Result<()> {
        let returns = Vec::from_iter(program.family(Family::Return));
        let b = &mut program.before(body);
        let grid = self.grid(b);
        let is_one_grid = b.spec_constant(constant::IS_ONE_GRID, Type::BOOL, 0);
        let [own, dispatch] = [BuiltIn::WorkgroupId, BuiltIn::NumWorkgroups]
            .map(|built_in| built_ins::read(b, Stage::Node, built_in));
        let (start, step, area) = (b.lane(own, 2), b.lane(dispatch, 2), b.mul(grid[0], grid[1]));
        let groups = b.mul(area, grid[2]);
        let (start, groups) =
            (b.replace_if(is_one_grid, start, 0), b.replace_if(is_one_grid, groups, 1));
        let has_work = b.below(start, groups);
        b.return_unless(has_work);

        let (header, latch, exit) = (b.new_label(), b.new_label(), b.new_label());
        let entry = b.jump(header);
        b.place(header);
        let number = b.push(Op::Phi, Type::I32, &[start, entry, start, entry]);
        let mut rest = number;
        for (axis, size) in grid.into_iter().enumerate() {
            (rest, self.group[axis]) = split(b, rest, size);
            let dispatched = b.lane(own, axis);
            self.group[axis] = b.select(is_one_grid, dispatched, self.group[axis]);
        }
        initialize_variables(b)?;
        if returns.is_empty() {
            b.set_operands(number, &[start, entry]);
            return Ok(());
        }

        let b = &mut program.at_end();
        b.place(latch);
        let next = b.add(number, step);
        let (goes_on, again) = (b.below(next, groups), b.new_label());
        b.branch(goes_on, again, exit);
        b.place(again);
        // The next group must find groupshared memory free.
        barrier(b, BarrierFlags::GROUP);
        let back = b.jump(header);
        b.set_operands(number, &[start, entry, next, back]);
        b.place(exit);
        b.push(Op::Return, Type::VOID, &[]);
        for end in returns {
            program.before(end).jump(latch);
            program.remove(end);
        }
        Ok(())
    }

    fn grid(&self, b: &mut Builder) -> [Value; 3] {
        let Node { dispatch_grid, max_dispatch_grid, input, .. } = *self.node;
        let declared = dispatch_grid.or(max_dispatch_grid).unwrap_or([1; 3]);
        let fixed =
            [0, 1, 2].map(|it| b.spec_constant(constant::GRID[it], Type::I32, declared[it].into()));
        let Some(GridField { offset, components, bits }) = input.grid else { return fixed };
        let is_in_record = b.spec_constant(
            constant::HAS_GRID_IN_RECORD,
            Type::BOOL,
            dispatch_grid.is_none().into(),
        );
        [0, 1, 2].map(|axis| {
            let mut size = b.u32(1);
            if axis < components {
                let offset = offset.wrapping_add(axis * bits / 8);
                let word = b.index(self.record).plus(offset & !3);
                size = records::load(b, self.input, word, Type::I32);
                if bits == 16 {
                    let half = b.shr(size, u64::from(offset % 4 * 8));
                    size = b.and(half, 0xffff);
                }
            }
            b.select(is_in_record, size, fixed[axis as usize])
        })
    }
}

/// The address of the input records, and an entry's stride.
fn find_input(b: &mut Builder, push: Push, is_entry: Value) -> [Value; 2] {
    let is_indirect = b.spec_constant(constant::IS_INDIRECT, Type::BOOL, 0);
    let is_indirect = b.both(is_entry, is_indirect);
    let [input, stride] = [Address::Input, Address::Offsets].map(|it| push.address(b, it));
    let all = b.if_else(is_indirect, |b, is_indirect| {
        let words = [(input, 0), (input, 1), (stride, 0)].map(|(pushed, word)| match is_indirect {
            true => read(b, pushed, word),
            false => b.lane(pushed, word as usize),
        });
        b.vector(&words)
    });
    let [low, high, stride] = [0, 1, 2].map(|word| b.lane(all, word));
    [b.vector(&[low, high]), stride]
}

/// Each group starts with its static variables as they are declared, not as the last one left them.
fn initialize_variables(b: &mut Builder) -> Result<()> {
    let is_stored = stored_variables(b);
    for id in b.variables.keys().filter(|&id| is_stored[id]) {
        let variable = &mut b.variables[id];
        let Some(cells) = variable.initializer.take_if(|_| !variable.storage.is_shared()) else {
            continue;
        };
        let (cell, count) = (variable.cell, variable.cell_count);
        let original = Variable { storage: Storage::Static, initializer: Some(cells), ..*variable };
        let (from, to) = (b.add_variable(original)?, b.constant(Type::pointer(id), 0));
        let (stride, (rounds, round)) = (cell.size(b.native_16_bit), b.begin_rounds());
        let [from, to] = [from, to].map(|it| b.push(Op::Offset { stride }, b.ty(it), &[it, round]));
        let value = b.push(Op::Load, cell, &[from]);
        b.push(Op::Store, Type::VOID, &[to, value]);
        b.end_rounds(rounds, u64::from(count));
    }
    Ok(())
}
