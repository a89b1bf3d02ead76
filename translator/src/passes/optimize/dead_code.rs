//! Removes the instructions, results and blocks that nothing depends on.

use crate::analysis::{Cfg, UseCounts};
use crate::arena::Key;
use crate::error::Result;
use crate::hint::rarely;
use crate::ir::{Family, Flags, Op, Program, Value};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    Unseen,
    Live,
    /// The sweep found no use, but an instruction further up may yet have one.
    Passed,
}

/// With the counts of the pass before, it need not walk the code unless a cycle may be dead.
pub(crate) fn run(program: &mut Program, uses: Option<UseCounts>) -> Result<()> {
    if uses.is_none_or(|uses| remove_unused(program, uses)) {
        program.resolve_aliases();
        find_dead_values(program).into_iter().for_each(|value| program.remove(value));
    }
    Ok(())
}

/// Says whether a dead cycle may be left.
#[inline(never)]
fn remove_unused(program: &mut Program, mut uses: UseCounts) -> bool {
    let (mut end, mut passed) = (program.values.next_key(), Vec::new());
    while let Some(value) = passed.pop().or_else(|| uses.unused_before(end)) {
        end = end.min(value);
        for &operand in program.operands(value) {
            if uses.subtract(operand) & (operand > end) {
                passed.push(operand);
            }
        }
        program.remove(value);
    }
    !uses.carried.is_empty() && may_have_dead_cycle(program, uses)
}

/// Counts as if there were no back edges. Each value that still has a use then leads to an effect.
/// If the phis of all loops do, so does whatever the back edges bring them.
fn may_have_dead_cycle(program: &Program, mut uses: UseCounts) -> bool {
    let mut carried = std::mem::take(&mut uses.carried);
    carried.retain(|&[phi, _]| program.op(phi) == Op::Phi);
    carried.sort_unstable();
    let brought = carried.iter().map(|&[_, value]| value);
    let mut unused = Vec::from_iter(brought.filter(|&value| uses.subtract(value)));
    while let Some(value) = unused.pop() {
        if carried.binary_search_by_key(&value, |&[phi, _]| phi).is_ok() {
            return true;
        }
        unused.extend(program.operands(value).iter().filter(|&&operand| uses.subtract(operand)));
    }
    false
}

/// It borrows the program and the marks as plain slices, so that their bounds stay in registers.
#[inline(never)]
fn find_dead_values(program: &Program) -> Vec<Value> {
    let (values, operands) = (program.values.values(), &program.operands[..]);
    let marks = &mut vec![Mark::Unseen; values.len()][..values.len()];
    let (mut passed, mut stack) = (Vec::with_capacity(values.len() / 8), Vec::new());
    // Going backwards, uses come before definitions, except around loops and inlined calls.
    let mut value = program.previous(Value::NONE);
    while value != Value::NONE {
        let instruction = &values[value.index()];
        let mut is_live = marks[value.index()] == Mark::Live;
        if rarely(instruction.result_count != 0) {
            is_live |= pass_results(program, marks, value, &mut passed);
        }
        if is_live || instruction.flags.contains(Flags::EFFECT) {
            for &operand in instruction.operands.of(operands) {
                if std::mem::replace(&mut marks[operand.index()], Mark::Live) == Mark::Passed {
                    revive(program, marks, operand, &mut stack);
                }
            }
        } else {
            marks[value.index()] = Mark::Passed;
            passed.push(value);
        }
        value = instruction.previous();
    }
    passed.retain(|value| marks[value.index()] == Mark::Passed);
    passed
}

/// Says whether any is live.
#[inline(never)]
fn pass_results(
    program: &Program,
    marks: &mut [Mark],
    call: Value,
    passed: &mut Vec<Value>,
) -> bool {
    let before = passed.len();
    for result in program.results(call) {
        if marks[result.index()] != Mark::Live {
            marks[result.index()] = Mark::Passed;
            passed.push(result);
        }
    }
    passed.len() - before < program.results(call).len()
}

/// Follows a value's operands through code that the sweep has passed.
#[cold]
fn revive(program: &Program, marks: &mut [Mark], first: Value, stack: &mut Vec<Value>) {
    let mut next = Some(first);
    while let Some(user) = next {
        for &operand in program.operands(user) {
            if std::mem::replace(&mut marks[operand.index()], Mark::Live) == Mark::Passed {
                stack.push(operand);
            }
        }
        next = stack.pop();
    }
}

/// Gives the graph of the blocks that are left.
pub(crate) fn remove_unreachable_blocks(program: &mut Program) -> Cfg {
    let cfg = Cfg::new(program);
    without_unreachable_blocks(program, cfg)
}

/// The same, given the graph.
pub(crate) fn without_unreachable_blocks(program: &mut Program, mut cfg: Cfg) -> Cfg {
    if cfg.unreachable.is_empty() {
        return cfg;
    }
    for block in std::mem::take(&mut cfg.unreachable) {
        let code: Vec<Value> = block.code(program).chain([block.label, block.terminator]).collect();
        for value in code {
            program.results(value).chain([value]).for_each(|it| program.remove(it));
        }
    }
    for phi in program.family(Family::Phi).collect::<Vec<Value>>() {
        let is_lost = |&&[_, edge]: &&[Value; 2]| program.op(edge) == Op::Removed;
        if program.incoming(phi).iter().any(|it| is_lost(&it)) {
            let kept: Vec<Value> =
                program.incoming(phi).iter().filter(|it| !is_lost(it)).flatten().copied().collect();
            program.set_operands(phi, &kept);
        }
    }
    cfg
}

#[cfg(test)]
mod tests {
    use crate::passes::testing::check;

    #[test]
    fn only_effects_and_what_they_use_stay() {
        check(
            "dead-code",
            "variable v0 Groupshared i32[1]
             %id: i32 = dx.ThreadId axis=0
             %unused: i32 = OpIAdd %id, 1
             %also_unused: i32 = load v0[0]
             %kept: i32 = load v0[0] {effect}
             %old: i32 = atomic Add v0[0], %id
             return",
            "%id: i32 = dx.ThreadId axis=0
             %kept: i32 = load v0[0] {effect}
             %old: i32 = atomic Add v0[0], %id
             return",
        );
    }

    #[test]
    fn each_result_lives_or_dies_by_itself() {
        check(
            "dead-code",
            "(%high, %low: i32) = dx.UMul left=2 right=3
             (%quotient, %remainder: i32) = dx.UDiv left=%high right=3
             %use: i32 = OpCopyObject %low {effect}
             return",
            "(_, %low: i32) = dx.UMul left=2 right=3
             %use: i32 = OpCopyObject %low {effect}
             return",
        );
    }

    #[test]
    fn counts_find_a_chain_whatever_the_order_of_its_ids() {
        for passes in ["front", "value-numbering dead-code"] {
            check(
                passes,
                "^entry:
                   jump ^first
                 ^second:
                   %unused: i32 = OpNot %inner
                   return
                 ^first:
                   %kept: i32 = OpUndef
                   %use: i32 = OpCopyObject %kept {effect}
                   %outer: i32 = OpNot %kept
                   %inner: i32 = OpIMul %outer, %outer
                   jump ^second",
                "^entry:
                   jump ^first
                 ^second:
                   return
                 ^first:
                   %kept: i32 = OpUndef
                   %use: i32 = OpCopyObject %kept {effect}
                   jump ^second",
            );
        }
    }

    #[test]
    fn counts_tell_a_live_value_that_only_a_back_edge_uses_from_a_dead_one() {
        let code = |dead: [&str; 2]| {
            format!(
                "^entry:
                   jump ^loop
                 ^loop:
                   %live: i32 = phi [0, ^entry], [%next, ^latch]
                   {}
                   %goes_on: bool = OpULessThan %live, 9
                   branch %goes_on, ^side, ^latch
                 ^side:
                   jump ^latch
                 ^latch:
                   %step: i32 = phi [1, ^loop], [2, ^side]
                   {}
                   %next: i32 = OpIAdd %live, %step
                   branch %goes_on, ^loop, ^exit
                 ^exit:
                   return",
                dead[0], dead[1]
            )
        };
        let dead = [
            "%dead: i32 = phi [0, ^entry], [%joined, ^latch]",
            "%joined: i32 = phi [%live, ^loop], [%dead, ^side]",
        ];
        check("front", &code(["", ""]), &code(["", ""]));
        check("front", &code(dead), &code(["", ""]));
    }

    #[test]
    fn a_cycle_lives_only_if_something_outside_uses_it() {
        for passes in ["dead-code", "front"] {
            check(
                passes,
                "^entry:
               jump ^loop
             ^loop:
               %live: i32 = phi [0, ^entry], [%next_live, ^loop]
               %dead: i32 = phi [0, ^entry], [%next_dead, ^loop]
               %goes_on: bool = OpULessThan %live, 9
               %next_live: i32 = OpIAdd %live, 1
               %next_dead: i32 = OpIAdd %dead, 1
               branch %goes_on, ^loop, ^exit
             ^exit:
               return",
                "^entry:
               jump ^loop
             ^loop:
               %live: i32 = phi [0, ^entry], [%next_live, ^loop]
               %goes_on: bool = OpULessThan %live, 9
               %next_live: i32 = OpIAdd %live, 1
               branch %goes_on, ^loop, ^exit
             ^exit:
               return",
            );
        }
    }
}
