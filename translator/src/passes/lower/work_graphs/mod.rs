//! Work-graph nodes, as compute shaders over the queues that `docs/work-graphs.md` lays out.
//!
//! A record's handle is its address in the queue memory. An output's is the offset of its entry in
//! the launch block, or 0. Both are raw buffers, whose accesses a later pass lowers.

mod buffer;
mod launch;
mod outputs;
mod records;

use crate::error::Result;
use crate::ir::{Arg, Builder, Call, DxOp, Family, Program, Type, Value};
use crate::shader::EntryPoint;
use launch::{Launch, block};

pub(crate) fn run(program: &mut Program, entry: &EntryPoint) -> Result<()> {
    let Some(node) = &entry.node else { return Ok(()) };
    let mut launch = Launch::new(&mut program.at_entry(), node)?;
    program.rewrite(Family::Node, |b, call| {
        let result = operation(b, &mut launch, call)?;
        Ok(if call.ty == Type::VOID { Value::NONE } else { b.retype(result, call.ty) })
    })?;
    program.rewrite(Family::Thread, |b, call| Ok(thread_id(b, entry, &launch, call)))?;
    records::lower_accesses(program, launch.memory)
}

fn operation(b: &mut Builder, launch: &mut Launch, call: Call) -> Result<Value> {
    Ok(match call.op {
        DxOp::CreateNodeInputRecordHandle => launch.records,
        DxOp::GetInputRecordCount => b.umin(launch.left, u64::from(launch.node.records_per_group)),
        DxOp::GetRemainingRecursionLevels => launch.block.word(b, 0, block::RECURSION_LEVELS),
        DxOp::FinishedCrossGroupSharing => launch.finish_sharing(b)?,
        DxOp::CreateNodeOutputHandle => outputs::first_entry(b, launch, call),
        DxOp::IndexNodeHandle => outputs::entry_at(b, launch, call),
        DxOp::NodeOutputIsValid => {
            let queue = outputs::queue_of(b, launch, call);
            b.differ(queue, 0)
        }
        DxOp::AllocateNodeOutputRecords | DxOp::IncrementOutputCount => {
            outputs::allocate(b, launch, call)?
        }
        // `OutputComplete`: the consumer runs after this whole dispatch.
        _ => Value::NONE,
    })
}

/// A node's group is not its workgroup.
fn thread_id(b: &mut Builder, entry: &EntryPoint, launch: &Launch, call: Call) -> Value {
    let axis = call.optional(Arg::Axis).map_or(0, |axis| b.index(axis).constant as usize);
    match call.op {
        DxOp::CycleCounterLegacy => call.value,
        // Each is a group of its own, though several share a workgroup.
        _ if entry.is_thread_launch() => b.u32(0),
        DxOp::GroupId => launch.group[axis],
        DxOp::ThreadId => {
            let size = entry.threads.map_or(1, |threads| threads[axis]);
            let first = b.mul(launch.group[axis], u64::from(size));
            let in_group = b.dx(DxOp::ThreadIdInGroup, Type::I32, call.operands);
            b.add(first, in_group)
        }
        _ => call.value,
    }
}
