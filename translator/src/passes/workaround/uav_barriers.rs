//! Games pass data between a group's threads through a UAV, with a barrier for groupshared memory.

use super::{Definition, Phase};
use crate::error::Result;
use crate::ir::{Arg, BarrierFlags, Call, DxOp, Family, Program};

pub(super) const EXTEND: Definition = Definition {
    name: "extend-uav-barriers",
    description: "In a shader that has a barrier for UAVs, every barrier orders UAVs within the \
        group.",
    phase: Phase::Source,
    run: |u| extend(&mut u.program),
};

pub(super) const FORCE: Definition = Definition {
    name: "force-uav-barriers",
    description: "Every barrier orders UAVs within the group.",
    phase: Phase::Source,
    run: |u| force(&mut u.program),
};

pub(crate) fn orders_uavs(program: &Program, call: Call) -> bool {
    let immediate = |name| call.optional(name).and_then(|it| program.immediate(it).ok());
    immediate(Arg::Mode)
        .is_some_and(|mode| BarrierFlags::decode(call.op, immediate(Arg::Memory), mode).uavs)
}

fn extend(program: &mut Program) -> Result<()> {
    let has_one = program.calls(Family::Barrier).any(|call| orders_uavs(program, call));
    if has_one { force(program) } else { Ok(()) }
}

fn force(program: &mut Program) -> Result<()> {
    const GROUP_UAVS: u32 = 4;
    const UAV_MEMORY: u32 = 1;
    program.rewrite(Family::Barrier, |b, call| {
        let (name, bit) = match call.op {
            _ if orders_uavs(b, call) => return Ok(call.value),
            DxOp::Barrier => (Arg::Mode, GROUP_UAVS),
            DxOp::BarrierByMemoryType => (Arg::Memory, UAV_MEMORY),
            _ => return Ok(call.value),
        };
        let flags = b.immediate(call[name])? | bit;
        let flags = b.u32(flags);
        b.set_named_operand(call, name, flags);
        Ok(call.value)
    })
}

#[cfg(test)]
mod tests {
    const GROUPSHARED: &str = "dx.Barrier mode=9
         dx.BarrierByMemoryType memory=2 mode=3
         return";

    /// Scope 2 is the workgroup. 2376 is `AcquireRelease` on workgroup memory, buffers and images.
    #[test]
    fn every_barrier_orders_uavs() {
        super::FORCE.test("workarounds memory-model").check(
            GROUPSHARED,
            "OpControlBarrier 2, 2, 2376
             OpControlBarrier 2, 2, 2376
             return",
        );
    }

    #[test]
    fn the_milder_form_needs_one_that_does_already() {
        let test = super::EXTEND.test("workarounds");
        test.check_unchanged(GROUPSHARED);
        test.check(
            &format!("dx.Barrier mode=2 \n {GROUPSHARED}"),
            "dx.Barrier mode=2
             dx.Barrier mode=13
             dx.BarrierByMemoryType memory=3 mode=3
             return",
        );
    }
}
