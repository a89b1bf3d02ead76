//! The limit of a `do` loop never lies behind its counter: `++i < n` becomes `++i < max(n, first)`.
//!
//! NVIDIA's compiler unrolls such a loop if `n - i > 3`. Where `n` is 2^31 or more below `i`, that
//! overflows, and a loop that should run once runs for billions of rounds.

use crate::analysis::{Cfg, Rank, Relation, last_test, mirror, relation, split_constant};
use crate::driver::Behavior;
use crate::facts::Facts;
use crate::ir::{DxOp, Family, Glsl, Index, Op, Program, Spv, Type, Value};

/// How deep a limit's own arithmetic may be, and how far it may lie from the start of its block.
const MAX_DEPTH: u32 = 4;
const MAX_DISTANCE: usize = 1024;

/// A phi that moves in equal steps from any start.
#[derive(Clone, Copy)]
struct Induction {
    phi: Value,
    start: Value,
    step: i32,
    /// The terminators of the edge into the loop, and of the one back.
    entry: Value,
    latch: Value,
}

/// A comparison whose operand at `position` is the limit.
struct Change {
    test: Value,
    position: usize,
    /// The value that it tests in the first round.
    first: (Value, u32),
    extreme: Glsl,
    /// Where the limit is held: before the loop if it can be, as the driver then still unrolls.
    before: Value,
}

pub(crate) fn run(program: &mut Program, cfg: &mut Cfg, facts: &mut Facts) {
    // From zero upwards, the count is the limit itself.
    let may_overflow = |it: &Induction| it.step < 0 || program.as_constant(it.start) != Some(0);
    let inductions = program.family(Family::Phi).filter_map(|phi| induction(program, phi));
    let inductions = Vec::from_iter(inductions.filter(may_overflow));
    if inductions.is_empty() {
        return;
    }
    let cfg = cfg.refresh(program);
    let changes =
        Vec::from_iter(inductions.into_iter().filter_map(|it| find_change(program, cfg, it)));
    if changes.is_empty() || !facts.driver(Behavior::OverflowsTripCounts) {
        return;
    }
    for Change { test, position, first: (start, ahead), extreme, before } in changes {
        let b = &mut program.before(before);
        let (first, limit) = (Index::from(start).plus(ahead).value(b), b.operand(test, position));
        let limit = b.glsl(extreme, [limit, first]);
        b.set_operand(test, position, limit);
    }
}

fn induction(program: &Program, phi: Value) -> Option<Induction> {
    let (Type::I32, &[one, other]) = (program.ty(phi), program.incoming(phi)) else { return None };
    [(one, other), (other, one)].into_iter().find_map(|([start, entry], [next, latch])| {
        let (rest, step) = split_constant(program, program.resolve(next));
        let (start, step) = (program.resolve(start), step as i32);
        (rest == phi && step != 0).then_some(Induction { phi, start, step, entry, latch })
    })
}

/// The first round fails the test either way if the limit is behind. In later rounds the counter
/// is past its first value, unless it has leapt over the end of the range; a limit that cannot
/// change has then been ahead all along.
fn find_change(program: &Program, cfg: &Cfg, induction: Induction) -> Option<Change> {
    let Induction { phi, start, step, entry, latch } = induction;
    let header = program.label_of(phi)?;
    let (branch, onward) = last_test(program, cfg, latch, header)?;
    let (Op::Branch, &[condition, taken, otherwise]) =
        (program.op(branch), program.operands(branch))
    else {
        return None;
    };
    let (mut test, mut goes_on) = (program.resolve(condition), taken == onward);
    if program.op(test) == Op::Spirv(Spv::LogicalNot) {
        (test, goes_on) = (program.operand(test, 0), !goes_on);
    }
    let (Op::Spirv(op), true) = (program.op(test), taken != otherwise) else { return None };
    let order = relation(op, goes_on)?;
    [(0, order), (1, mirror(order))].into_iter().find_map(|(side, order)| {
        let extreme = match order {
            Relation::Below { gap: 1, is_signed: true } if step > 0 => Glsl::SMax,
            Relation::Above { gap: 1, is_signed: true } if step < 0 => Glsl::SMin,
            _ => return None,
        };
        let (tested, ahead) = split_constant(program, program.operand(test, side));
        let limit = program.operand(test, 1 - side);
        // Two counters that are tested against each other cannot both be held.
        let is_counter = || program.op(split_constant(program, limit).0) == Op::Phi;
        if tested != phi || is_known_to_be_near(program, [start, limit]) {
            return None;
        }
        let header = cfg.rank(program, header);
        let before = if precedes(program, cfg, limit, header) {
            entry
        } else if step.unsigned_abs() == 1 && !is_counter()
            || is_fixed(program, cfg, limit, header, MAX_DEPTH)
        {
            test
        } else {
            return None;
        };
        Some(Change { test, position: 1 - side, first: (start, ahead), extreme, before })
    })
}

/// A driver unrolls such a loop whole, which a maximum would prevent.
fn is_known_to_be_near(program: &Program, ends: [Value; 2]) -> bool {
    let [(start, from), (limit, to)] = ends.map(|it| match program.as_constant(it) {
        Some(number) => (Value::NONE, number as u32),
        None => split_constant(program, it),
    });
    start == limit && (to as i32).checked_sub(from as i32).is_some()
}

/// Whether a value that the loop at `header` uses is there before it starts.
fn precedes(program: &Program, cfg: &Cfg, value: Value, header: Rank) -> bool {
    let value = if program.op(value) == Op::Result { program.operand(value, 0) } else { value };
    let earlier = std::iter::successors(Some(value), |&it| Some(program.previous(it)));
    let mut labels =
        earlier.take(MAX_DISTANCE).filter(|&it| matches!(program.op(it), Op::Label(_)));
    program.op(value).is_everywhere()
        || labels.next().is_some_and(|it| cfg.rank(program, it) < header)
}

/// Whether it is the same in each round. FXC leaves the load of a constant inside the loop.
fn is_fixed(program: &Program, cfg: &Cfg, value: Value, header: Rank, depth: u32) -> bool {
    let op = program.op(value);
    let follows_operands =
        op.is_pure() || matches!(op, Op::Result | Op::Copy | Op::Dx(DxOp::CBufferLoadLegacy));
    let is_operand_fixed =
        |&it: &Value| is_fixed(program, cfg, program.resolve(it), header, depth - 1);
    precedes(program, cfg, value, header)
        || follows_operands && depth > 0 && program.operands(value).iter().all(is_operand_fixed)
}

#[cfg(test)]
mod tests {
    use crate::Driver;
    use crate::passes::testing::PassTest;

    /// `%limit` is set before the loop, and `%moving` inside it.
    fn code(start: &str, step: i32, test: &str, targets: &str) -> String {
        format!(
            "^entry:
               %any: i32 = OpUndef
               %limit: i32 = OpUndef
               %near: i32 = OpIAdd %any, 5
               jump ^loop
             ^loop:
               %i: i32 = phi [{start}, ^entry], [%next, ^loop]
               %j: i32 = phi [%limit, ^entry], [%back, ^loop]
               %moving: i32 = OpUndef
               %back: i32 = OpIAdd %j, -1
               %next: i32 = OpIAdd %i, {step}
               %test: bool = {test}
               branch %test, {targets}
             ^end:
               return"
        )
    }

    fn test(driver: Driver) -> PassTest<'static> {
        PassTest::new("loop-limits").target(|it| it.driver = driver)
    }

    #[test]
    fn a_limit_is_held_at_the_first_value_only_where_the_driver_needs_it() {
        let upwards = code("%any", 2, "OpSLessThan %next, %limit", "^loop, ^end");
        test(Driver::Nvidia).check_lines(
            &upwards,
            "IAdd SMax bool",
            "%near: i32 = OpIAdd %any, 5
             %first: i32 = OpIAdd %any, 2
             %held: i32 = glsl.SMax %limit, %first
             %back: i32 = OpIAdd %j, 0xffffffff
             %next: i32 = OpIAdd %i, 2
             %test: bool = OpSLessThan %next, %held",
        );
        test(Driver::Generic).check_unchanged(&upwards);
        test(Driver::Nvidia).check_lines(
            &code("%any", -1, "OpSGreaterThanEqual %moving, %i", "^end, ^loop"),
            "SMin bool",
            "%held: i32 = glsl.SMin %moving, %any
             %test: bool = OpSGreaterThanEqual %held, %i",
        );
    }

    #[test]
    fn a_limit_that_each_round_works_out_again_is_held_there() {
        let code = code("%any", 2, "OpSLessThan %next, %moving", "^loop, ^end")
            .replace("%moving: i32 = OpUndef", "%moving: i32 = OpIMul %limit, 3");
        test(Driver::Nvidia).check_lines(
            &code,
            "IMul SMax",
            "%moving: i32 = OpIMul %limit, 3
             %held: i32 = glsl.SMax %moving, %first",
        );
    }

    #[test]
    fn other_loops_stay() {
        for (start, step, comparison) in [
            ("0", 1, "OpSLessThan %next, %limit"),
            ("3", 1, "OpSLessThan %next, 9"),
            ("%any", 1, "OpSLessThan %next, %near"),
            ("%any", 1, "OpULessThan %next, %limit"),
            ("%any", 1, "OpSLessThanEqual %next, %limit"),
            ("%any", -1, "OpSLessThan %next, %limit"),
            ("%any", 2, "OpSLessThan %next, %moving"),
            ("%any", 1, "OpSLessThan %next, %back"),
        ] {
            test(Driver::Nvidia).check_unchanged(&code(start, step, comparison, "^loop, ^end"));
        }
    }
}
