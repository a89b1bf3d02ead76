//! Which wave sizes a compute shader without `WaveSize` seems to have been written for.
//!
//! Direct3D allows it any size from 4 to 128, but most were only ever run at 32 and 64.

use crate::Stage;
use crate::analysis::Usage;
use crate::ir::{Arg, Class, DxOp, Family, Op, Program, Spv, Value};
use crate::shader::EntryPoint;

const LEAST: u32 = 4;
const USUAL: u32 = 32;
const GREATEST: u32 = 128;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Hints {
    pub min: Option<u32>,
    pub max: Option<u32>,
}

pub(crate) fn find(program: &Program, entry: &EntryPoint, usage: &Usage) -> Hints {
    let has_waves = usage.has_class(Class::Wave);
    let asks_size = usage.has(DxOp::WaveGetLaneCount);
    if entry.stage != Stage::Compute
        || entry.wave_size.is_some()
        || !(has_waves || asks_size || usage.has_class(Class::Quad))
    {
        return Hints::default();
    }
    let threads: u32 = entry.threads.map_or(1, |it| it.iter().product());
    // A group of that many which never asks is taken to be one wave.
    let mut min = if threads == USUAL && has_waves && !asks_size { USUAL } else { LEAST };
    let mut mask_words = 0;
    for call in program.calls(Family::Wave) {
        match call.op {
            DxOp::WaveActiveBallot | DxOp::WaveMatch => {
                let last = (0..4).rfind(|&word| program.used_result(call.value, word).is_some());
                mask_words = mask_words.max(last.map_or(0, |word| word as u32 + 1));
            }
            DxOp::WaveReadLaneAt => {
                let lane = program.as_constant(program.resolve(call[Arg::Lane]));
                min =
                    min.max(lane.filter(|&it| it < GREATEST.into()).map_or(0, |it| it as u32 + 1));
            }
            _ => {}
        }
    }
    if asks_size {
        let slots = program.family(Family::Memory).filter_map(|it| slots_for_waves(program, it));
        min = min.max(slots.min().map_or(0, |slots| threads.div_ceil(slots.max(1))));
    }
    let min = min.min(GREATEST).next_power_of_two();
    // Lanes past the words that it reads of a mask go unseen, and those past the group idle.
    let seen = if mask_words == 0 { GREATEST } else { (32 * mask_words).next_power_of_two() };
    let max = if threads <= USUAL { USUAL } else { seen }.max(min);
    Hints { min: (min > LEAST).then_some(min), max: (max < GREATEST).then_some(max) }
}

/// The length of a groupshared array, if this access indexes it by a division by the wave's size.
fn slots_for_waves(program: &Program, access: Value) -> Option<u32> {
    let pointer = program.operand(access, 0);
    let variable = program.variable_of(pointer).filter(|it| it.storage.is_shared())?;
    let Op::Offset { stride: stride @ 1.. } = program.op(pointer) else { return None };
    let index = program.operand(pointer, 1);
    let divides = match program.op(index) {
        Op::Dx(op) => op == DxOp::DivideUnsigned,
        op => op == Op::Spirv(Spv::UDiv),
    };
    let is_wave =
        divides && program.op(program.operand(index, 1)) == Op::Dx(DxOp::WaveGetLaneCount);
    is_wave.then(|| variable.cell_count * variable.cell.size(program.native_16_bit) / stride)
}

#[cfg(test)]
mod tests {
    use crate::analysis::Usage;
    use crate::ir::parse;

    fn hints(threads: u32, code: &str) -> (Option<u32>, Option<u32>) {
        let text = format!("threads [{threads}, 1, 1] \n {code} \n return");
        let ((program, entry), mut usage) = (parse(&text), Usage::default());
        let calls = program.instructions().filter_map(|it| program.as_call(it));
        calls.for_each(|call| usage.insert(call.op));
        let hints = super::find(&program, &entry, &usage);
        (hints.min, hints.max)
    }

    #[test]
    fn a_mask_that_is_read_in_part_limits_the_size() {
        let ballot =
            |words| hints(256, &format!("({words}: i32) = dx.WaveActiveBallot condition=true"));
        assert_eq!(ballot("%x, _, _, _"), (None, Some(32)));
        assert_eq!(ballot("%x, %y, _, _"), (None, Some(64)));
        assert_eq!(ballot("%x, %y, %z, %w"), (None, None));
    }

    #[test]
    fn a_small_group_is_one_wave() {
        let vote = "%any: bool = dx.WaveAnyTrue condition=true";
        assert_eq!(
            [16, 32, 64].map(|it| hints(it, vote)),
            [(None, Some(32)), (Some(32), Some(32)), (None, None)]
        );
        assert_eq!(hints(32, ""), (None, None));
        assert_eq!(hints(32, &format!("wave_size {{min=8 max=8}} \n {vote}")), (None, None));
    }

    #[test]
    fn a_fixed_lane_and_a_slot_for_each_wave_must_exist() {
        assert_eq!(hints(256, "%x: i32 = dx.WaveReadLaneAt source=1 lane=15"), (Some(16), None));
        let slots = "variable v0 Groupshared i32[8]
             %thread: i32 = dx.FlattenedThreadIdInGroup
             %size: i32 = dx.WaveGetLaneCount
             %wave: i32 = dx.DivideUnsigned left=%thread right=%size
             %slot: pointer<v0> = offset stride=4 v0[0], %wave
             store %slot, 1";
        assert_eq!(hints(256, slots), (Some(32), None));
    }
}
