//! The immediate operands of operations on threads, waves and quads.

use crate::analysis::Usage;
use crate::error::{Result, ensure};
use crate::ir::{Arg, BarrierFlags, Call, Class, DxOp, Program, QuadDirection, WaveFold};
use crate::shader::EntryPoint;

pub(super) fn check(program: &Program, entry: &EntryPoint, call: Call) -> Result<()> {
    use DxOp::*;
    let immediate = |name: Arg| program.immediate(call[name]);
    match call.op {
        ThreadId | GroupId | ThreadIdInGroup => {
            let axis = immediate(Arg::Axis)?;
            ensure!(axis < 3, "a thread id has no axis {axis}");
        }
        QuadOp => _ = QuadDirection::decode(immediate(Arg::Direction)?)?,
        WaveActiveOp | WaveActiveBit | WavePrefixOp | WaveMultiPrefixOp => {
            let fold = WaveFold::decode(call.op, immediate(Arg::Operation)?)?;
            ensure!(
                !(fold.is_bitwise() && call.ty.is_float()),
                "{:?} has no such operation on {}",
                call.op,
                call.ty
            );
        }
        Barrier | BarrierByMemoryType | BarrierByMemoryHandle | BarrierByNodeRecordHandle => {
            let BarrierFlags { syncs_group, .. } =
                BarrierFlags::decode(call.op, None, immediate(Arg::Mode)?);
            ensure!(
                entry.threads.is_some() || !syncs_group,
                "a {} shader has no thread group to wait for",
                entry.stage
            );
        }
        _ => {}
    }
    Ok(())
}

pub(super) fn check_group(entry: &EntryPoint, usage: &Usage) -> Result<()> {
    let count: u32 = entry.threads.map_or(0, |threads| threads.iter().product());
    ensure!(
        count.is_multiple_of(4) || !usage.has_class(Class::Derivative),
        "derivatives are taken in a group of {count} threads"
    );
    Ok(())
}
