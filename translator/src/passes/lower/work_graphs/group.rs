//! What the threads of a node do as a group.

use crate::Stage;
use crate::error::Result;
use crate::ir::{
    Arg, BarrierFlags, Builder, BuiltIn, Call, DxOp, Op, Storage, Type, Value, Variable,
};
use crate::passes::lower::built_ins;
use crate::shader::EntryPoint;

/// A dispatch of more groups than this is laid out in rows of this many.
const GROUPS_IN_ROW: u64 = 32_768;

/// The groupshared word through which the first thread tells the others.
#[derive(Default)]
pub(super) struct Mailbox(Option<Value>);

impl Mailbox {
    /// One thread does the work, and all get its result.
    pub fn once_for_group(
        &mut self,
        b: &mut Builder,
        work: impl FnOnce(&mut Builder) -> Value,
    ) -> Result<Value> {
        let mailbox = match self.0 {
            Some(mailbox) => mailbox,
            None => *self.0.insert(b.add_variable(Variable::words(Storage::Groupshared, 1))?),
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

pub(super) fn barrier(b: &mut Builder, mode: u32) {
    let mode = b.u32(mode);
    b.dx(DxOp::Barrier, Type::VOID, &[mode]);
}

/// The number of this workgroup in the x and y of its dispatch.
pub(super) fn workgroup_number(b: &mut Builder) -> Value {
    let groups = built_ins::read(b, Stage::Node, BuiltIn::WorkgroupId);
    let (column, row) = (b.lane(groups, 0), b.lane(groups, 1));
    let before = b.mul(row, GROUPS_IN_ROW);
    b.add(before, column)
}

/// The quotient and the remainder. A divisor of 0 counts as 1.
pub(super) fn split(b: &mut Builder, number: Value, divisor: Value) -> (Value, Value) {
    let is_zero = b.equal(divisor, 0);
    let divisor = b.replace_if(is_zero, divisor, 1);
    (b.udiv(number, divisor), b.urem(number, divisor))
}

/// A node's group is not its workgroup.
pub(super) fn thread_id(
    b: &mut Builder,
    entry: &EntryPoint,
    group: [Value; 3],
    call: Call,
) -> Value {
    let axis = call.optional(Arg::Axis).map_or(0, |axis| b.index(axis).constant as usize);
    match call.op {
        DxOp::CycleCounterLegacy => call.value,
        // Each is a group of its own, though several share a workgroup.
        _ if entry.is_thread_launch() => b.u32(0),
        DxOp::GroupId => group[axis],
        DxOp::ThreadId => {
            let size = entry.threads.map_or(1, |threads| threads[axis]);
            let first = b.mul(group[axis], u64::from(size));
            let in_group = b.dx(DxOp::ThreadIdInGroup, Type::I32, call.operands);
            b.add(first, in_group)
        }
        _ => call.value,
    }
}
