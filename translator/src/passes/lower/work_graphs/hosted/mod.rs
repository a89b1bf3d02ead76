//! Nodes in a host's layout, which is vkd3d-proton's: seven addresses and two words of push data,
//! and specialization constants for what a state object can override.
//!
//! A record's handle is its offset. An output's is the host's number for its node.

mod launch;
mod origins;
mod outputs;
mod push;
mod records;
#[cfg(test)]
mod tests;

use super::group::{Mailbox, barrier, thread_id};
use super::records::{Memory, lower_accesses};
use crate::analysis::Usage;
use crate::error::{Result, invalid};
use crate::host::record_stride;
use crate::ir::{
    Arg, AtomicOp, BarrierFlags, Builder, Call, DxOp, Family, Op, Program, Type, Value,
};
use crate::shader::EntryPoint;
use crate::{Node, NodeLaunch, NodeOutput};
use launch::Launch;
use origins::{Origin, Origins, Port};
use push::{Address, Push, Word};
use records::Records;

pub(super) fn run(
    program: &mut Program,
    entry: &EntryPoint,
    node: &Node,
    usage: &mut Usage,
) -> Result<()> {
    let origins = Origins::new(program)?;
    let body = program.next(Program::ENTRY);
    let offsets = Vec::from_iter(
        program.instructions().filter(|&it| matches!(program.op(it), Op::Offset { .. })),
    );
    let mut launch = Launch::new(&mut program.before(body), node);
    if node.launch == NodeLaunch::Broadcasting {
        launch.repeat_for_grid(program, body)?;
    }
    let mut lowering = Lowering { launch, origins, mailbox: Mailbox::default(), usage };
    offsets.into_iter().for_each(|offset| lowering.pick_record(program, offset));
    let Lowering { launch, origins, .. } = &lowering;
    lower_accesses(program, |b, pointer| match origins.port(pointer)? {
        Port::Input => Ok(Records(launch.input)),
        Port::Output(_) => Ok(Records(launch.push.address(b, Address::Output))),
    })?;
    program.rewrite(Family::Thread, |b, call| Ok(thread_id(b, entry, launch.group, call)))?;
    program.rewrite(Family::Node, |b, call| {
        let result = lowering.operation(b, call)?;
        if call.ty == Type::VOID {
            return Ok(Value::NONE);
        }
        let result = b.retype(result, call.ty);
        lowering.origins.pass_on(call.value, result);
        Ok(result)
    })
}

/// Whether a node has been given this layout. Ask before any root argument is lowered.
pub(in crate::passes::lower) fn has_push_data(program: &Program) -> bool {
    Push::find(program).is_some()
}

/// The address of such a node's local root arguments.
pub(in crate::passes::lower) fn local_root_arguments(b: &mut Builder) -> Value {
    let push = Push::find(b).expect("the node has push data");
    push.address(b, Address::LocalRootArguments)
}

struct Lowering<'a> {
    launch: Launch<'a>,
    origins: Origins,
    mailbox: Mailbox,
    usage: &'a mut Usage,
}

impl<'a> Lowering<'a> {
    /// The front end takes the records of a handle to lie side by side, with nothing between them.
    fn pick_record(&self, program: &mut Program, offset: Value) {
        let Some(Origin { port, is_handle: true }) = self.origins.find(program.operand(offset, 0))
        else {
            return;
        };
        let (node, index) = (self.launch.node, program.operand(offset, 1));
        let b = &mut program.before(offset);
        let index = b.resize(index, Type::I32);
        let bytes = match port {
            Port::Input if node.launch == NodeLaunch::Coalescing => self.launch.offset_of(b, index),
            Port::Input => return,
            Port::Output(output) => {
                b.mul(index, u64::from(record_stride(node.outputs[output].record)))
            }
        };
        program.set_op(offset, Op::Offset { stride: 1 });
        program.set_operand(offset, 1, bytes);
    }

    fn operation(&mut self, b: &mut Builder, call: Call) -> Result<Value> {
        let Launch { node, push, record, left, .. } = self.launch;
        Ok(match call.op {
            DxOp::CreateNodeInputRecordHandle => record,
            DxOp::GetInputRecordCount => b.umin(left, u64::from(node.records_per_group)),
            DxOp::GetRemainingRecursionLevels => push.word(b, Word::RecursionLevels),
            DxOp::FinishedCrossGroupSharing => self.finish_sharing(b)?,
            DxOp::CreateNodeOutputHandle => {
                let ordinal = b.immediate(call[Arg::Index])?;
                outputs::first_node(b, ordinal)
            }
            DxOp::IndexNodeHandle => outputs::node_at(b, self.output(call)?, call),
            DxOp::NodeOutputIsValid => outputs::is_valid(b, &self.launch, self.output(call)?, call),
            DxOp::AllocateNodeOutputRecords | DxOp::IncrementOutputCount => {
                let is_for_thread = b.as_constant(call[Arg::IsPerThread]) != Some(0)
                    || node.launch == NodeLaunch::Thread;
                if is_for_thread {
                    outputs::WAVE_OPERATIONS.into_iter().for_each(|op| self.usage.insert(op));
                }
                let output = self.output(call)?;
                outputs::allocate(
                    b,
                    push,
                    (!is_for_thread).then_some(&mut self.mailbox),
                    output,
                    call,
                )?
            }
            // `OutputComplete`: the consumer runs after this whole dispatch.
            _ => Value::NONE,
        })
    }

    fn output(&self, call: Call) -> Result<&'a NodeOutput> {
        match self.origins.port(call[Arg::Output])? {
            Port::Output(output) => Ok(&self.launch.node.outputs[output]),
            Port::Input => Err(invalid!("{:?} is given an input record", call.op)),
        }
    }

    /// The host sets the word after the record to the number of its groups, and the last takes it to 0.
    fn finish_sharing(&mut self, b: &mut Builder) -> Result<Value> {
        let Launch { node, input, record, .. } = self.launch;
        barrier(b, BarrierFlags::GROUP_AND_DEVICE);
        let left = self.mailbox.once_for_group(b, |b| {
            let (counter, less) = (b.index(record).plus(node.input.size), b.u32(u32::MAX));
            Records(input).atomic(b, AtomicOp::Add, counter, &[less])
        })?;
        barrier(b, BarrierFlags::GROUP_AND_DEVICE);
        Ok(b.equal(left, 1))
    }
}
