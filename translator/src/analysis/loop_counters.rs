//! Bounds on loop counters, from the test that ends each round.

use super::split_constant;
use crate::ir::{Op, Program, Spv, Type, Value};

/// With a start and a limit below this, and a step below it too, a counter never reaches its sign.
const SMALL: u64 = 1 << 30;
/// How far to look for the label of a phi's block.
const MAX_PHIS: usize = 256;

#[derive(Clone, Copy)]
enum Relation {
    Less,
    LessOrEqual,
    NotEqual,
}

/// An edge is taken while `left relation right` holds.
#[derive(Clone, Copy)]
struct Test {
    left: Value,
    relation: Relation,
    right: Value,
    is_signed: bool,
}

/// `upper_bound` is asked about the start and the limit.
pub(super) fn bound_counter(
    program: &Program,
    phi: Value,
    upper_bound: &mut dyn FnMut(Value) -> u64,
) -> Option<u64> {
    let (Type::I32, &[first, second]) = (program.ty(phi), program.incoming(phi)) else {
        return None;
    };
    let mut before =
        std::iter::successors(Some(phi), |&it| Some(program.previous(it))).take(MAX_PHIS);
    let header = before.find(|&it| program.op(it) != Op::Phi)?;
    [(first, second), (second, first)].into_iter().find_map(|([start, _], [next, latch])| {
        let test = test_to_continue(program, header, latch)?;
        let [start, next] = [start, next].map(|value| program.resolve(value));
        (split_constant(program, test.left).0 == phi).then_some(())?;
        bound_by_test(program, [phi, start, next], test, upper_bound)
    })
}

fn test_to_continue(program: &Program, header: Value, latch: Value) -> Option<Test> {
    use Spv::*;
    let (Op::Branch, &[condition, taken, otherwise]) = (program.op(latch), program.operands(latch))
    else {
        return None;
    };
    let condition = program.resolve(condition);
    let (Op::Spirv(op), true) = (program.op(condition), taken != otherwise) else { return None };
    let (relation, is_signed) = match (taken == header, op) {
        (true, ULessThan) | (false, UGreaterThanEqual) => (Relation::Less, false),
        (true, SLessThan) | (false, SGreaterThanEqual) => (Relation::Less, true),
        (true, ULessThanEqual) | (false, UGreaterThan) => (Relation::LessOrEqual, false),
        (true, SLessThanEqual) | (false, SGreaterThan) => (Relation::LessOrEqual, true),
        (true, INotEqual) | (false, IEqual) => (Relation::NotEqual, false),
        _ => return None,
    };
    let [left, right] = [0, 1].map(|index| program.operand(condition, index));
    Some(Test { left, relation, right, is_signed })
}

fn bound_by_test(
    program: &Program,
    [phi, start, next]: [Value; 3],
    test: Test,
    upper_bound: &mut dyn FnMut(Value) -> u64,
) -> Option<u64> {
    let (counter, step) = split_constant(program, next);
    let (step, from, limit) = (u64::from(step), upper_bound(start), upper_bound(test.right));
    // An unsigned test of the next value bounds it however that was made.
    let counts_up = counter == phi && step > 0 && step.max(from).max(limit) < SMALL;
    let slack = match test.left {
        left if left == next && (counts_up || !test.is_signed) => 0,
        left if left == phi && counts_up => step,
        _ => return None,
    };
    let last = match test.relation {
        Relation::Less => limit.saturating_sub(1),
        Relation::LessOrEqual => limit,
        Relation::NotEqual if counts_up => {
            let tested_first = program.as_constant(start)? + step - slack;
            let distance = program.as_constant(test.right)?.checked_sub(tested_first)?;
            distance.is_multiple_of(step).then_some(limit.saturating_sub(step))?
        }
        Relation::NotEqual => return None,
    };
    Some(from.max(last + slack))
}
