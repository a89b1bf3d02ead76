//! Games choose a path by `WaveGetLaneCount`, and have tested it on only some sizes.

use super::{Definition, Phase};
use crate::error::Result;
use crate::ir::{DxOp, Family, Program};
use crate::shader::EntryPoint;

pub(super) const ONE: Definition = Definition {
    name: "wave-size-1",
    description: "`WaveGetLaneCount` gives 1, so that a shader takes its path without wave \
        operations. Waves keep their real size.",
    phase: Phase::Source,
    run: |u| report(&mut u.program, 1),
};

pub(super) const CLAMP: Definition = Definition {
    name: "clamp-wave-size-32",
    description: "In a group of 32 threads, `WaveGetLaneCount` gives at most 32.",
    phase: Phase::Source,
    run: |u| clamp(&mut u.program, &u.entry),
};

/// A host's own size. With `is_required`, a thread group's waves really have it.
pub(crate) fn force(
    program: &mut Program,
    entry: &mut EntryPoint,
    (lanes, is_required): (u32, bool),
) -> Result<()> {
    if is_required && entry.threads.is_some() {
        entry.wave_size = Some(crate::WaveSize { min: lanes, max: lanes, preferred: None });
    }
    report(program, lanes)
}

fn report(program: &mut Program, lanes: u32) -> Result<()> {
    program.rewrite(Family::Wave, |b, call| {
        Ok(if call.op == DxOp::WaveGetLaneCount { b.u32(lanes) } else { call.value })
    })
}

fn clamp(program: &mut Program, entry: &EntryPoint) -> Result<()> {
    if entry.threads.is_none_or(|threads| threads.iter().product::<u32>() != 32) {
        return Ok(());
    }
    let first_new = program.values.next_key();
    program.rewrite(Family::Wave, |b, call| {
        if call.op != DxOp::WaveGetLaneCount || call.value >= first_new {
            return Ok(call.value);
        }
        let lanes = b.dx(call.op, call.ty, &[]);
        Ok(b.umin(lanes, 32))
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_a_group_of_32_is_clamped() {
        let code = "%lanes: i32 = dx.WaveGetLaneCount \n %use: i32 = OpNot %lanes \n return";
        let test = super::CLAMP.test("workarounds");
        test.check_unchanged(&format!("threads [8, 8, 1] \n {code}"));
        test.check(
            &format!("threads [8, 4, 1] \n {code}"),
            "%real: i32 = dx.WaveGetLaneCount
             %lanes: i32 = glsl.UMin %real, 32
             %use: i32 = OpNot %lanes
             return",
        );
    }
}
