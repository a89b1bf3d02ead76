//! One clamp for neighbouring elements of a structured buffer, so that a driver still sees that
//! they are neighbours.
//!
//! `min(base + step, last)` becomes `min(base + reach, last) - reach + step`, for steps within
//! `reach` of zero. The two differ only in the last 64 KiB below 4 GiB, where no buffer reaches.

use rustc_hash::FxHashMap;

use crate::ResourceKind;
use crate::analysis::Ranges;
use crate::ir::{Arg, Flags, Op, Program, Spv, Value};

const MARGIN_BYTES: u32 = 1 << 16;

struct Element {
    access: Value,
    stride: u32,
    base: Value,
    /// `None` where the index is the base.
    step: Option<Value>,
}

/// `accesses` are to buffers, and each needs a clamp.
pub(super) fn run(program: &mut Program, ranges: &mut Ranges, accesses: &[Value]) {
    let elements: Vec<_> = accesses.iter().filter_map(|&it| element(program, ranges, it)).collect();
    // A step that is not constant stands for several, once the driver unrolls its loop.
    let mut groups = FxHashMap::default();
    for &Element { stride, base, step, .. } in &elements {
        let (first, is_shared) = groups.entry((base, stride)).or_insert((step, false));
        *is_shared |= *first != step || step.is_some_and(|it| program.as_constant(it).is_none());
    }
    for Element { access, stride, base, step } in elements {
        if groups[&(base, stride)].1 {
            let (b, reach) = (&mut program.before(access), u64::from(reach(stride)));
            let moved = b.add(base, reach);
            let clamped = b.umin(moved, u64::from(u32::MAX / stride - 1));
            let base = b.sub(clamped, reach);
            let index = step.map_or(base, |step| b.add(base, step));
            if let Op::Dx(op) = b.op(access) {
                let position = op.positions_of(Arg::Coordinates, b.operands(access).len()).start;
                b.set_operand(access, position, index);
                b.add_flags(access, Flags::IN_BOUNDS);
            }
        }
    }
}

fn reach(stride: u32) -> u32 {
    (MARGIN_BYTES / 2 / stride).saturating_sub(2)
}

fn element(program: &Program, ranges: &mut Ranges, access: Value) -> Option<Element> {
    let call = program.as_call(access)?;
    let shape = program.resource_of(call[Arg::Handle])?.shape?;
    (shape.kind == ResourceKind::StructuredBuffer).then_some(())?;
    let (index, stride) = (program.resolve(call.optional(Arg::Coordinates)?), shape.size);
    let mut element = Element { access, stride, base: index, step: None };
    if program.op(index) == Op::Spirv(Spv::IAdd) {
        let [left, right] = [0, 1].map(|it| program.operand(index, it));
        let is_near = |end: &i64| end.abs() <= reach(stride).into();
        let is_step = |&(_, step): &(Value, Value)| {
            ranges.of(program, step).is_some_and(|it| it.signed().iter().all(is_near))
        };
        if let Some((base, step)) = [(left, right), (right, left)].into_iter().find(is_step) {
            (element.base, element.step) = (base, Some(step));
        }
    }
    Some(element)
}

#[cfg(test)]
mod tests {
    use crate::passes::testing::PassTest;

    /// Elements of 16 bytes reach 32,768 / 16 - 2 to either side.
    #[test]
    fn neighbours_share_a_clamp_and_others_keep_their_own() {
        PassTest::new("idle-guards bounds-checks value-numbering").check_lines(
            "resource r0 u0 StructuredBuffer size=16
             %base: i32 = OpUndef
             %next: i32 = OpIAdd %base, 1
             %far: i32 = OpIAdd %base, 2047
             dx.BufferStore handle=r0[0] coordinates=(%base, 0) values=(1, undef, undef, undef) mask=1
             dx.BufferStore handle=r0[0] coordinates=(%next, 0) values=(1, undef, undef, undef) mask=1
             dx.BufferStore handle=r0[0] coordinates=(%far, 0) values=(1, undef, undef, undef) mask=1
             return",
            "UMin ISub",
            "%clamped: i32 = glsl.UMin %moved, 0xffffffe
             %shared: i32 = OpISub %clamped, 2046
             %own: i32 = glsl.UMin %far, 0xffffffe",
        );
    }
}
