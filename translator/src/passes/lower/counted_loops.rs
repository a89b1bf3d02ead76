//! A loop whose counter passes zero or 2^31 on its way to a constant ends by a test for equality.
//!
//! NVIDIA's compiler may turn `i + 1 < 1` into an unsigned test of `i`, and then move that test past
//! the addition, where the counter has wrapped. The loop ends a round early. Equality survives both.

use crate::analysis::{Cfg, Counter, Relation, mirror, relation, split_constant};
use crate::driver::Behavior;
use crate::facts::Facts;
use crate::ir::{Family, Op, Program, Spv, Value};

/// How many blocks may lie between a test and the loop's latch, and how deep a condition may nest.
const MAX_BLOCKS: usize = 64;
const MAX_DEPTH: u32 = 4;
/// A counter that is more rounds than this from 2^31 is taken not to get there.
const MAX_ROUNDS: i64 = 1 << 16;

/// A comparison, and the equality that is to take its place.
struct Change {
    test: Value,
    op: Spv,
    tested: Value,
    last: u32,
}

pub(crate) fn run(program: &mut Program, cfg: &mut Cfg, facts: &mut Facts) {
    let counters = program.family(Family::Phi).filter_map(|phi| Counter::of(program, phi));
    let may_wrap = |it: &Counter| {
        let start = i64::from(it.start as i32);
        it.step(program).is_some_and(|step| {
            (step < 0) != (start < 0) || i32::try_from(start + step * MAX_ROUNDS).is_err()
        })
    };
    let counters = Vec::from_iter(counters.filter(may_wrap));
    if counters.is_empty() {
        return;
    }
    let cfg = cfg.refresh(program);
    let changes =
        Vec::from_iter(counters.into_iter().filter_map(|it| find_change(program, cfg, it)));
    if changes.is_empty() || !facts.driver(Behavior::MiscountsPastZero) {
        return;
    }
    for Change { test, op, tested, last } in changes {
        let last = program.u32(last);
        program.set_op(test, Op::Spirv(op));
        program.set_operands(test, &[tested, last]);
    }
}

/// Looks at each edge that every round must take to reach the next. The counter cannot pass the
/// first value that fails such a test, so up to there the two tests agree.
fn find_change(program: &Program, cfg: &Cfg, counter: Counter) -> Option<Change> {
    let header = cfg.rank(program, program.label_of(counter.phi)?);
    let latches = cfg.backward_predecessors(header);
    let &latch = latches.iter().find(|&&it| cfg.blocks[it].terminator == counter.latch)?;
    let dominators = std::iter::successors(Some(latch), |&it| Some(cfg.dominators.parent(it)));
    let inner = dominators
        .take(MAX_BLOCKS)
        .take_while(|&it| it > header && cfg.dominators.dominates(header, it));
    let only_edges = inner.filter_map(|block| match cfg.predecessors[block] {
        [only] => Some((only, block)),
        _ => None,
    });
    [(latch, header)].into_iter().chain(only_edges).find_map(|(from, to)| {
        let branch = cfg.blocks[from].terminator;
        let (Op::Branch, &[condition, taken, otherwise]) =
            (program.op(branch), program.operands(branch))
        else {
            return None;
        };
        (taken != otherwise).then_some(())?;
        change_in(program, counter, condition, taken == cfg.blocks[to].label, MAX_DEPTH)
    })
}

/// The loop goes on only if the condition is as `goes_on`.
fn change_in(
    program: &Program,
    counter: Counter,
    condition: Value,
    goes_on: bool,
    depth: u32,
) -> Option<Change> {
    let (test, depth) = (program.resolve(condition), depth.checked_sub(1)?);
    let Op::Spirv(op) = program.op(test) else { return None };
    let within =
        |&operand: &Value, goes_on: bool| change_in(program, counter, operand, goes_on, depth);
    match (op, goes_on, program.operands(test)) {
        (Spv::LogicalNot, _, [operand]) => within(operand, !goes_on),
        (Spv::LogicalAnd, true, both) | (Spv::LogicalOr, false, both) => {
            both.iter().find_map(|it| within(it, goes_on))
        }
        (_, _, &[left, right]) => [(left, right, false), (right, left, true)].into_iter().find_map(
            |(tested, limit, is_mirrored)| {
                let (tested, limit) =
                    (program.resolve(tested), program.as_constant(program.resolve(limit))?);
                let (phi, ahead) = split_constant(program, tested);
                (phi == counter.phi).then_some(())?;
                let first = (counter.start as u32).wrapping_add(ahead);
                let last = first_to_fail(
                    order_of(op, is_mirrored, goes_on)?,
                    first,
                    counter.step(program)?,
                    limit as u32,
                )?;
                Some(Change {
                    test,
                    op: if goes_on { Spv::INotEqual } else { Spv::IEqual },
                    tested,
                    last,
                })
            },
        ),
        _ => None,
    }
}

/// How the counter must lie to its limit.
fn order_of(op: Spv, is_mirrored: bool, holds: bool) -> Option<Relation> {
    relation(op, holds).map(|it| if is_mirrored { mirror(it) } else { it })
}

/// The first of `first + n * step` that is out of order, unless a step leaps over all that are.
fn first_to_fail(order: Relation, first: u32, step: i64, limit: u32) -> Option<u32> {
    let (Relation::Below { gap, is_signed } | Relation::Above { gap, is_signed }) = order else {
        return None;
    };
    let number = |bits: u32| if is_signed { i64::from(bits as i32) } else { i64::from(bits) };
    let (least, gap) = (number(u32::from(is_signed) << 31), i64::from(gap));
    let passing = match matches!(order, Relation::Below { .. }) {
        true => least..=number(limit) - gap,
        false => number(limit) + gap..=least + i64::from(u32::MAX),
    };
    if !passing.contains(&number(first)) {
        return Some(first);
    }
    let end = *if step > 0 { passing.end() } else { passing.start() };
    let rounds = (end - number(first)) / step + 1;
    let last = (number(first) + rounds * step) as u32;
    (!passing.contains(&number(last))).then_some(last)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Driver;
    use crate::passes::testing::PassTest;

    #[test]
    fn the_last_value_is_the_one_that_counting_finds() {
        use Spv::*;
        type Compare = fn(u32, u32) -> bool;
        let comparisons: [(Spv, Compare); 8] = [
            (ULessThan, |x, y| x < y),
            (ULessThanEqual, |x, y| x <= y),
            (UGreaterThan, |x, y| x > y),
            (UGreaterThanEqual, |x, y| x >= y),
            (SLessThan, |x, y| (x as i32) < y as i32),
            (SLessThanEqual, |x, y| x as i32 <= y as i32),
            (SGreaterThan, |x, y| x as i32 > y as i32),
            (SGreaterThanEqual, |x, y| x as i32 >= y as i32),
        ];
        let numbers = || {
            [0_u32, 1 << 31]
                .into_iter()
                .flat_map(|it| (-5..6).map(move |near| it.wrapping_add_signed(near)))
        };
        let mut found = 0;
        for ((op, compare), flags) in
            comparisons.into_iter().flat_map(|it| (0..4).map(move |flags| (it, flags)))
        {
            let (is_mirrored, holds) = (flags & 1 != 0, flags & 2 != 0);
            for (first, limit) in
                numbers().flat_map(|first| numbers().map(move |limit| (first, limit)))
            {
                for step in [-3, -1, 1, 2] {
                    let passes = |it: u32| {
                        holds == if is_mirrored { compare(limit, it) } else { compare(it, limit) }
                    };
                    let Some(last) = first_to_fail(
                        order_of(op, is_mirrored, holds).unwrap(),
                        first,
                        step.into(),
                        limit,
                    ) else {
                        continue;
                    };
                    let mut values = (0..40).map(|round| first.wrapping_add_signed(round * step));
                    if let Some(counted) = values.find(|&it| !passes(it)) {
                        assert_eq!(
                            last, counted,
                            "{op:?} {flags} from {first} by {step} to {limit}"
                        );
                        found += 1;
                    }
                }
            }
        }
        assert!(found > 5000, "{found}");
    }

    fn test(driver: Driver) -> PassTest<'static> {
        PassTest::new("counted-loops").target(|it| it.driver = driver)
    }

    #[test]
    fn a_test_at_the_latch_becomes_an_equality_only_where_the_driver_needs_it() {
        let code = "^entry: \n jump ^loop
             ^loop:
             %i: i32 = phi [-2, ^entry], [%next, ^loop]
             %next: i32 = OpIAdd %i, 1
             %again: bool = OpSLessThanEqual %next, 0
             branch %again, ^loop, ^end
             ^end: \n return";
        test(Driver::Nvidia).check_lines(code, "bool", "%again: bool = OpINotEqual %next, 1");
        test(Driver::Generic).check_unchanged(code);
    }

    #[test]
    fn so_does_one_past_the_sign_bit() {
        let code = |start: u32| {
            format!(
                "^entry: \n jump ^loop
                 ^loop:
                 %i: i32 = phi [{start:#x}, ^entry], [%next, ^loop]
                 %next: i32 = OpIAdd %i, 1
                 %again: bool = OpULessThanEqual %next, {:#x}
                 branch %again, ^loop, ^end
                 ^end: \n return",
                start + 4
            )
        };
        test(Driver::Nvidia).check_lines(
            &code(0x7fff_fffc),
            "bool",
            "%again: bool = OpINotEqual %next, 0x80000001",
        );
        test(Driver::Nvidia).check_unchanged(&code(0x1000_0000));
    }

    #[test]
    fn a_test_that_a_round_can_get_past_stays() {
        let code = |other_way: &str| {
            format!(
                "^entry: \n jump ^loop
             ^loop:
             %i: i32 = phi [3, ^entry], [%next, ^latch]
             %is_done: bool = OpSGreaterThan -2, %i
             branch %is_done, ^done, ^latch
             ^done: \n {other_way}
             ^latch:
             %next: i32 = OpIAdd %i, -2
             jump ^loop"
            )
        };
        test(Driver::Nvidia).check_lines(
            &code("return"),
            "bool",
            "%is_done: bool = OpIEqual %i, 0xfffffffd",
        );
        test(Driver::Nvidia).check_unchanged(&code("jump ^latch"));
    }
}
