//! Work-graph nodes, as compute shaders over the queues that `docs/work-graphs.md` lays out.
//!
//! A record's handle is its address in the queue memory. An output's is the offset of its entry in
//! the launch block, or 0. Both are raw buffers, whose accesses a later pass lowers.

mod buffer;
mod group;
mod hosted;
mod launch;
mod outputs;
mod records;

pub(super) use hosted::{has_push_data, local_root_arguments};

use crate::analysis::Usage;
use crate::error::Result;
use crate::ir::{Builder, Call, DxOp, Family, Program, Type, Value};
use crate::shader::EntryPoint;
use launch::{Launch, block};

pub(crate) fn run(
    program: &mut Program,
    entry: &EntryPoint,
    usage: &mut Usage,
    is_hosted: bool,
) -> Result<()> {
    let Some(node) = &entry.node else { return Ok(()) };
    if is_hosted {
        return hosted::run(program, entry, node, usage);
    }
    let mut launch = Launch::new(&mut program.at_entry(), node)?;
    program.rewrite(Family::Node, |b, call| {
        let result = operation(b, &mut launch, call)?;
        Ok(if call.ty == Type::VOID { Value::NONE } else { b.retype(result, call.ty) })
    })?;
    program
        .rewrite(Family::Thread, |b, call| Ok(group::thread_id(b, entry, launch.group, call)))?;
    records::lower_accesses(program, |_, _| Ok(launch.memory))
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

#[cfg(test)]
mod tests {
    use crate::passes::testing::{PassTest, check};

    /// The launch block starts with the address of the queue, which has its count at 0 and its records at 16.
    #[test]
    fn a_thread_launch_gives_each_thread_a_record() {
        check(
            "work-graphs value-numbering dead-code",
            r#"entry Node "main" 6.8
             threads [32, 1, 1]
             node {id={name="main"} launch=Thread input={size=8} records_per_group=32}
             variable v0 Records i32[1] granule=1
             %record: pointer<v0> = dx.CreateNodeInputRecordHandle index=0
             %id: i32 = dx.FlattenedThreadIdInGroup
             %old: i32 = atomic Add %record, %id
             return"#,
            "resource r0 t0 space=2147479552 RawBuffer
             resource r1 u0 space=2147479552 RawBuffer
             global @0: ptr<Input, i32x3> {BuiltIn=WorkgroupId}
             global @1: ptr<Input, i32> {BuiltIn=LocalInvocationIndex}
             ^0:
             (%0, _, _, _, _: i32) = dx.RawBufferLoad handle=r0[0] coordinates=(0, 0) mask=1 alignment=4
             %1: i32x3 = OpLoad @0 {invariant}
             %2: i32 = OpCompositeExtract %1, #0
             %3: i32 = OpCompositeExtract %1, #1
             %4: i32 = OpIMul %3, 0x8000
             %5: i32 = OpIAdd %4, %2
             %6: i32 = OpIMul %5, 32
             %7: i32 = OpLoad @1 {invariant}
             %8: i32 = OpIAdd %6, %7
             (%9, _, _, _, _: i32) = dx.RawBufferLoad handle=r1[0] coordinates=(%0, 0) mask=1 alignment=4
             %10: i32 = OpIAdd %0, 16
             (%11, _, _, _, _: i32) = dx.RawBufferLoad handle=r1[0] coordinates=(%10, 0) mask=1 alignment=4
             %12: bool = OpULessThan %8, %9
             %13: i32 = OpSelect %12, %8, 0
             %14: i32 = OpIMul %13, 8
             %15: i32 = OpIAdd %11, %14
             branch %12, ^1, ^2
             ^2:
             return
             ^1:
             %16: i32 = dx.AtomicBinOp handle=r1[0] operation=0 coordinates=(%15, 0, 0) source=0
             return",
        );
    }

    /// Operation 0 adds, and 7 takes the maximum.
    #[test]
    fn one_thread_allocates_for_a_group() {
        PassTest::new("work-graphs").check_lines(
            r#"entry Node "main" 6.8
             threads [8, 1, 1]
             node {id={name="main"} launch=Coalescing outputs=[{target={name="next"} record={size=4} max_records=2}]}
             variable v0 Records i32[1] granule=1
             %output: pointer = dx.CreateNodeOutputHandle index=0
             %records: pointer<v0> = dx.AllocateNodeOutputRecords output=%output count=2 is_per_thread=false
             store %records, 7
             return"#,
            "Groupshared Atomic Barrier v1[0] Store",
            "variable v1 Groupshared i32[1]
             %0: i32 = dx.AtomicBinOp handle=r1[0] operation=0 coordinates=(%1, 0, 0) source=2
             %2: i32 = dx.AtomicBinOp handle=r1[0] operation=7 coordinates=(%3, 0, 0) source=%4
             store v1[0], %5
             dx.Barrier mode=9
             %6: i32 = load v1[0]
             dx.Barrier mode=9
             dx.RawBufferStore handle=r1[0] coordinates=(%7, 0) values=(7, 7, 7, 7) mask=1 alignment=4",
        );
    }

    #[test]
    fn a_broadcasting_node_needs_a_grid() {
        PassTest::new("front").check_error(
            r#"entry Node "main" 6.8
             threads [8, 1, 1]
             node {id={name="main"} launch=Broadcasting}
             return"#,
            "no NodeDispatchGrid",
        );
    }
}
