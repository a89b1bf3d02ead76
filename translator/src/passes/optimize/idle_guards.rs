//! Marks the operations whose guards range analysis proves idle, so that lowering leaves them out.
//!
//! - An index that stays inside its variable, or cannot wrap around 4 GiB.
//! - A divisor that is never zero. A signed division of naturals also becomes unsigned.
//! - A float that always fits the integer that it is converted to, or that the driver converts as
//!   Direct3D does.

use crate::analysis::{Cfg, Constancy, Interval, Ranges, may_hold_integer};
use crate::driver::Behavior;
use crate::error::Result;
use crate::facts::Facts;
use crate::hint::Push;
use crate::ir::{DxOp, Family, Flags, Op, Program, Type, Value};
use crate::passes::lower::bounds_checks::{self, Wants};
use crate::reused::reused;
use crate::shader::EntryPoint;

#[derive(Clone, Copy)]
enum Guard {
    /// It acts if the index is above the last.
    Index {
        index: Value,
        last: u32,
    },
    Division(DxOp),
    Conversion {
        is_signed: bool,
    },
    HalfBits,
}

/// For a pass that guards more variables than Direct3D's rules do.
pub(crate) fn of_variables(program: &mut Program, entry: &EntryPoint, wants: Wants) {
    let cfg = Cfg::new(program);
    let (mut ranges, mut accesses) = (Ranges::new(program, entry, &cfg), Family::Memory.start());
    while let Some(access) = accesses.next(program) {
        if let Some((index, last)) = bounds_checks::guarded_index(program, access, wants) {
            let is_idle = ranges.is_at_most(program, index, access, last);
            program.add_flags(access, Flags::IN_BOUNDS.when(is_idle));
        }
    }
}

pub(crate) fn run(
    program: &mut Program,
    entry: &EntryPoint,
    cfg: &mut Cfg,
    facts: &mut Facts,
) -> Result<()> {
    use Family::*;
    let wants = bounds_checks::by_default(entry);
    let mut guards = reused!(Vec<(Value, Guard)>);
    for family in [Memory, ConstantBuffer, Buffer, View, Integer, Conversion] {
        for value in program.family(family) {
            if let Some(guard) = guard_of(program, value, wants) {
                guards.push_in_room((value, guard));
            }
        }
    }
    if guards.is_empty() {
        return Ok(());
    }
    let ranges = &mut Ranges::new(program, entry, cfg.refresh(program));
    let (constancy, mut clamped) = (&mut None, Vec::new());
    for &(value, guard) in guards.iter() {
        let is_idle = match guard {
            Guard::Index { index, last } => ranges.is_at_most(program, index, value, last),
            Guard::Division(op) => simplify_division(program, ranges, value, op),
            Guard::Conversion { is_signed } => {
                let first = program.operand(value, 0);
                let (from, to) = (program.ty(first), program.ty(value));
                let range = ranges.of_float(program, first);
                // Mesa cancels this against a conversion to float, even one that has rounded.
                let may_be_rounded = !range.is_smaller_than(exact_integers(program));
                program.add_flags(value, Flags::PRECISE.when(may_be_rounded));
                range.fits(to.bits(), is_signed)
                    || matches!((from, to), (Type::F32 | Type::F16, Type::I32))
                        && !(may_hold_integer(program, first)
                            && facts.driver(Behavior::CancelsExactConversions))
                        && leave_to_driver(
                            program,
                            facts,
                            constancy,
                            value,
                            Behavior::SaturatesConversions,
                        )
            }
            Guard::HalfBits => {
                program
                    .as_constant(program.operand(value, 0))
                    .is_some_and(|bits| is_normal_half(bits as u32))
                    || leave_to_driver(
                        program,
                        facts,
                        constancy,
                        value,
                        Behavior::PacksHalvesTowardZero,
                    )
            }
        };
        program.add_flags(value, Flags::IN_BOUNDS.when(is_idle));
        if !is_idle && matches!((guard, program.op(value)), (Guard::Index { .. }, Op::Dx(_))) {
            clamped.push(value);
        }
    }
    super::shared_clamps::run(program, ranges, &clamped);
    Ok(())
}

fn guard_of(program: &Program, value: Value, wants: Wants) -> Option<Guard> {
    use DxOp::*;
    Some(match program.op(value) {
        _ if program.has_flags(value, Flags::IN_BOUNDS) => return None,
        Op::Dx(op @ (DivideSigned | RemainderSigned)) => Guard::Division(op),
        Op::Dx(op @ (DivideUnsigned | RemainderUnsigned)) => program
            .as_constant(program.operand(value, 1))
            .is_none()
            .then_some(Guard::Division(op))?,
        Op::Dx(op @ (FloatToSigned | FloatToUnsigned)) if program.ty(value) != Type::BOOL => {
            Guard::Conversion { is_signed: op == FloatToSigned }
        }
        Op::Dx(LegacyF32ToF16) => Guard::HalfBits,
        _ => bounds_checks::guarded_index(program, value, wants)
            .map(|(index, last)| Guard::Index { index, last })?,
    })
}

/// Below this, each integer is exactly a float of every type that the program may have.
fn exact_integers(program: &Program) -> f64 {
    f64::from(if program.native_16_bit { 1 << 11 } else { 1 << 24 })
}

/// Whether a float is zero, or exactly a half that is normal. It then rounds alike in every mode.
fn is_normal_half(bits: u32) -> bool {
    let magnitude = f32::from_bits(bits).abs();
    magnitude == 0.0 || bits.trailing_zeros() >= 13 && (1.0 / 16384.0..65536.0).contains(&magnitude)
}

/// Gives whether the divisor is never zero.
fn simplify_division(program: &mut Program, ranges: &mut Ranges, value: Value, op: DxOp) -> bool {
    let [left, right] = [0, 1].map(|index| program.operand(value, index));
    let unsigned = match op {
        DxOp::DivideSigned => DxOp::DivideUnsigned,
        DxOp::RemainderSigned => DxOp::RemainderUnsigned,
        _ => op,
    };
    if op != unsigned
        && [right, left].iter().all(|&it| ranges.proves(program, it, value, Interval::is_natural))
    {
        program.set_op(value, Op::Dx(unsigned));
    }
    ranges.proves(program, right, value, |it| it.unsigned()[0] > 0)
}

/// Only the hardware is trusted: the driver must not fold the conversion, nor cancel it against
/// its inverse.
fn leave_to_driver(
    program: &mut Program,
    facts: &mut Facts,
    constancy: &mut Option<Constancy>,
    value: Value,
    behavior: Behavior,
) -> bool {
    let is_left = facts.trusts(behavior)
        && constancy
            .get_or_insert_with(|| {
                Constancy::new(program, facts.driver(Behavior::ReasonsFromTests))
            })
            .is_run_time_or_zero(program, program.operand(value, 0));
    program.add_flags(value, Flags::PRECISE.when(is_left));
    is_left
}

#[cfg(test)]
mod tests {
    use crate::Driver;
    use crate::passes::testing::PassTest;

    /// For each instruction that has one of these names, whether its guard is found idle.
    #[track_caller]
    fn idle(driver: Driver, name: &str, code: &str) -> Vec<bool> {
        let output = PassTest::new("idle-guards").target(|it| it.driver = driver).output(code);
        output
            .lines()
            .filter(|line| line.contains(name))
            .map(|line| line.contains("in_bounds"))
            .collect()
    }

    /// Each `@x` stores to cell `%x` of 64, in a group of 8 by 8 threads.
    #[track_caller]
    fn stores(code: &str) -> Vec<bool> {
        let line = |(at, line): (usize, &str)| match line.trim().strip_prefix('@') {
            Some(index) => {
                format!("%p{at}: pointer<v0> = offset stride=4 v0[0], %{index}\nstore %p{at}, 1\n")
            }
            None => format!("{line}\n"),
        };
        let head = "threads [8, 8, 1]\nvariable v0 Groupshared i32[64]\n^entry:\n%id: i32 = dx.FlattenedThreadIdInGroup\n";
        idle(
            Driver::Generic,
            "store",
            &(head.to_owned() + &String::from_iter(code.lines().enumerate().map(line))),
        )
    }

    #[test]
    fn a_condition_holds_only_on_its_own_side() {
        let code = "%far: i32 = OpIAdd %id, 32
             %back: i32 = OpISub %id, 32
             %is_low: bool = OpULessThan %id, 32
             branch %is_low, ^low, ^high
             ^low:
             @far
             @back
             jump ^end
             ^high:
             @far
             @back
             jump ^end
             ^end:
             @far
             @id
             return";
        assert_eq!(stores(code), [true, false, false, true, false, true]);
    }

    #[test]
    fn a_mask_on_a_threads_place_bounds_its_index() {
        let code = "%x: i32 = dx.ThreadId axis=0
             %y: i32 = dx.ThreadId axis=1
             %either: i32 = OpBitwiseOr %x, %y
             %odd: i32 = OpBitwiseAnd %either, 1
             %is_even: bool = OpIEqual %odd, 0
             branch %is_even, ^even, ^end
             ^even:
             %diagonal: i32 = OpIAdd %id, 9
             %further: i32 = OpIAdd %id, 10
             @diagonal
             @further
             jump ^end
             ^end:
             return";
        assert_eq!(stores(code), [true, false]);
    }

    #[test]
    fn a_counter_ends_where_its_loop_does() {
        for (start, step, test, is_inside) in [
            (0, "OpIAdd %i, 4", "OpINotEqual %next, 64", true),
            (0, "OpIAdd %i, 4", "OpINotEqual %next, 62", false),
            (0, "OpIAdd %i, 4", "OpINotEqual %i, 64", false),
            (0, "OpIAdd %i, 1", "OpSLessThan %next, 64", true),
            (0, "OpIAdd %i, 1", "OpSLessThanEqual %next, 64", false),
            (0, "OpIAdd %i, %id", "OpULessThan %next, 64", true),
            (63, "OpISub %i, 1", "OpSGreaterThanEqual %next, 0", true),
            (63, "OpISub %i, 1", "OpSGreaterThanEqual %i, 0", false),
            (32, "OpShiftRightLogical %i, 1", "OpINotEqual %next, 0", true),
            (1, "OpShiftLeftLogical %i, 1", "OpINotEqual %next, 0", false),
        ] {
            let code = format!(
                "jump ^loop\n^loop:\n%i: i32 = phi [{start}, ^entry], [%next, ^loop]\n@i\n%next: i32 = {step}
                 %again: bool = {test}\nbranch %again, ^loop, ^end\n^end:\nreturn"
            );
            assert_eq!(stores(&code), [is_inside], "{step}, {test}");
        }
    }

    #[test]
    fn a_value_that_is_halved_stays_below_its_start() {
        for (greatest, is_inside) in [(32, true), (64, false)] {
            let code = format!(
                "%start: i32 = OpSelect undef:bool, 16, {greatest}\njump ^loop
                 ^loop:\n%i: i32 = phi [%start, ^entry], [%next, ^loop]\n@i
                 %next: i32 = OpShiftRightLogical %i, 1\n%again: bool = OpINotEqual %next, 0
                 branch %again, ^loop, ^end\n^end:\nreturn"
            );
            assert_eq!(stores(&code), [is_inside]);
        }
    }

    #[test]
    fn a_condition_holds_inside_others_on_later_values() {
        let code = "%far: i32 = OpIAdd %id, 32
             %later: i32 = OpUndef
             %is_low: bool = OpULessThan %id, 32
             %is_small: bool = OpULessThan %later, 64
             branch %is_low, ^low, ^end
             ^low:
             branch %is_small, ^small, ^large
             ^small:
             @far
             @later
             jump ^end
             ^large:
             @far
             @later
             jump ^end
             ^end:
             return";
        assert_eq!(stores(code), [true, true, true, false]);
    }

    #[test]
    fn a_block_may_lie_between_a_counters_test_and_its_header() {
        for (limit, is_inside) in [(64, true), (65, false)] {
            let code = format!(
                "jump ^loop\n^loop:\n%i: i32 = phi [0, ^entry], [%next, ^latch]\n@i\n%next: i32 = OpIAdd %i, 1
                 %is_done: bool = OpIEqual %next, {limit}\nbranch %is_done, ^end, ^latch
                 ^latch:\njump ^loop\n^end:\nreturn"
            );
            assert_eq!(stores(&code), [is_inside]);
        }
    }

    #[test]
    fn a_scan_is_proved_one_stride_at_a_time() {
        let code = "jump ^loop
             ^loop:
             %stride: i32 = phi [1, ^entry], [%next, ^latch]
             %next: i32 = OpShiftLeftLogical %stride, 1
             %count: i32 = dx.DivideUnsigned left=64 right=%next
             %is_busy: bool = OpULessThan %id, %count
             branch %is_busy, ^busy, ^latch
             ^busy:
             %first: i32 = OpIMul %id, %next
             %partner: i32 = OpIAdd %first, %stride
             %past: i32 = OpIAdd %first, %next
             @partner
             @past
             jump ^latch
             ^latch:
             %again: bool = OpULessThan %next, 33
             branch %again, ^loop, ^end
             ^end:
             return";
        assert_eq!(stores(code), [true, false]);
    }

    #[test]
    fn a_division_of_naturals_is_unsigned() {
        let code = "threads [8, 1, 1]
             %id: i32 = dx.ThreadIdInGroup axis=0
             %some: i32 = OpIAdd %id, 1
             %any: i32 = OpUndef
             %a: i32 = dx.DivideSigned left=%id right=%some
             %b: i32 = dx.DivideSigned left=%some right=%id
             %c: i32 = dx.DivideSigned left=%any right=%some
             return";
        assert_eq!(idle(Driver::Generic, "DivideUnsigned", code), [true, false]);
        assert_eq!(idle(Driver::Generic, "DivideSigned", code), [true]);
    }

    #[test]
    fn a_conversion_is_bare_if_it_fits_or_if_only_saturating_hardware_sees_it() {
        let code = "%any: f32 = OpUndef
             %some: bool = OpUndef
             %unit: f32 = dx.Saturate source=%any
             %byte: f32 = OpFMul %unit, 255.0
             %below: f32 = OpFSub %unit, 1.5
             %foldable: f32 = OpSelect %some, %any, -7.0
             %a: i32 = dx.FloatToUnsigned source=%byte
             %b: i32 = dx.FloatToUnsigned source=%below
             %c: i32 = dx.FloatToUnsigned source=%foldable
             %d: i64 = dx.FloatToUnsigned source=%any
             return";
        assert_eq!(idle(Driver::Generic, "FloatTo", code), [true, false, false, false]);
        assert_eq!(idle(Driver::Radv, "FloatTo", code), [true, true, false, false]);
    }

    #[test]
    fn a_conversion_keeps_its_fix_up_if_the_driver_may_fold_the_integer_behind_it() {
        for (integer, is_bare) in [
            ("OpIAdd %any, %id", true),
            ("OpShiftRightArithmetic %any, %id", true),
            ("dx.DivideUnsigned left=%any right=7", true),
            ("OpISub %id, 9", false),
            ("OpShiftRightArithmetic 0xffffffff, %any", false),
            ("dx.DivideUnsigned left=%any right=%any", false),
            ("dx.FirstbitLo source=%any", false),
            ("OpNot %tested", false),
        ] {
            let code = format!(
                "threads [8, 1, 1]
                 %id: i32 = dx.ThreadIdInGroup axis=0
                 %any: i32 = OpUndef
                 %tested: i32 = OpUndef
                 %is_last: bool = OpUGreaterThanEqual %tested, 0xffffffff
                 %integer: i32 = {integer}
                 %float: f32 = OpBitcast %integer
                 %a: i32 = dx.FloatToUnsigned source=%float
                 return"
            );
            assert_eq!(idle(Driver::Nvidia, "FloatTo", &code), [is_bare], "{integer}");
        }
    }

    #[test]
    fn a_conversion_keeps_its_fix_up_if_the_driver_may_cancel_it() {
        let code = "%any: i32 = OpUndef
             %float: f32 = OpConvertSToF %any
             %whole: f32 = OpFAdd %float, 2.0
             %halved: f32 = OpFMul %float, 0.5
             %a: i32 = dx.FloatToUnsigned source=%float
             %b: i32 = dx.FloatToUnsigned source=%whole
             %c: i32 = dx.FloatToUnsigned source=%halved
             return";
        assert_eq!(idle(Driver::Nvidia, "FloatTo", code), [false, false, true]);
        assert_eq!(idle(Driver::Radv, "FloatTo", code), [true; 3]);
    }

    #[test]
    fn a_conversion_keeps_its_fix_up_if_a_test_can_tell_the_driver_its_operand() {
        for (test, is_bare_on_radv, is_bare_on_nvidia) in [
            ("OpFOrdLessThan %float, 7.0", true, true),
            ("OpFOrdEqual %float, 7.0", true, false),
            ("dx.IsInf source=%magnitude", true, false),
            ("OpFOrdGreaterThan %magnitude, 3.4028235e38", true, false),
            ("OpIEqual %bits, 7", false, false),
        ] {
            let code = format!(
                "%bits: i32 = OpUndef
                 %float: f32 = OpBitcast %bits
                 %magnitude: f32 = dx.FAbs source=%float
                 %test: bool = {test}
                 %a: i32 = dx.FloatToUnsigned source=%float
                 return"
            );
            assert_eq!(idle(Driver::Radv, "FloatTo", &code), [is_bare_on_radv], "{test}");
            assert_eq!(idle(Driver::Nvidia, "FloatTo", &code), [is_bare_on_nvidia], "{test}");
        }
    }
}
