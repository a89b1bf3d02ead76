//! Large constant tables as code, for a driver that would give each thread a copy of one.
//!
//! A switch finds a run of entries, and a tree of selects the entry. Small entries share a word, and
//! an access that reads only one lane of an array of vectors gets only that lane.

use crate::analysis::{common_divisor, divisor_of, split_constant, stored_variables};
use crate::driver::Behavior;
use crate::error::Result;
use crate::facts::Facts;
use crate::ir::{Builder, Family, Index, Op, Program, Spv, Type, Value, Variable, VariableId};

/// A table of up to this many cells stays in memory.
const MAX_CELLS_IN_MEMORY: usize = 8192;
/// So does one whose loads could read more than this many in all, for the size of that code.
const MAX_CELLS_IN_CODE: usize = 1 << 20;
const MAX_CASES: usize = 256;
const MIN_RUN: usize = 64;

/// The cells that a load can read: from `first`, every `step`th.
#[derive(Clone, Copy)]
struct Reach {
    first: u32,
    step: u32,
}

pub(crate) fn run(program: &mut Program, facts: &mut Facts) -> Result<()> {
    if !program.variables.values().iter().any(is_large) || !facts.driver(Behavior::CopiesTables) {
        return Ok(());
    }
    let (is_stored, mut budget) = (stored_variables(program), MAX_CELLS_IN_CODE);
    for id in program.variables.keys().filter(|&id| !is_stored[id]) {
        let Some(loads) = loads_of(program, id) else { continue };
        let cells = program.variables[id].initializer.clone().unwrap_or_default();
        let size: usize = loads.iter().map(|it| cells.len() / it.1.step as usize).sum();
        let Some(rest) = budget.checked_sub(size) else { continue };
        budget = rest;
        for (load, reach) in loads {
            let b = &mut program.before(load);
            let (ty, word) = (b.ty(load), look_up(b, load, &cells, reach));
            let held = b.bitcast(word, b.widened(ty));
            let value = b.retype(held, ty);
            b.replace(load, value);
        }
    }
    crate::limits::check_lowered_values(program.values.len())
}

fn is_large(variable: &Variable) -> bool {
    variable.initializer.as_ref().is_some_and(|cells| cells.len() > MAX_CELLS_IN_MEMORY)
}

/// `None` unless the variable is a large table of words, and each load reads one.
fn loads_of(program: &Program, id: VariableId) -> Option<Vec<(Value, Reach)>> {
    let variable = &program.variables[id];
    let is_word = |ty: Type| ty.is_number() && program.widened(ty).bits() == 32;
    if !is_large(variable) || !is_word(variable.cell) || variable.granule != 4 {
        return None;
    }
    let loads = program.family(Family::Memory);
    let loads = loads.filter(|&it| program.ty(program.operand(it, 0)).variable() == Some(id));
    let with_reach = |load: Value| {
        let reach = reach(program, program.operand(load, 0), variable.cell_count);
        is_word(program.ty(load)).then_some((load, reach.unwrap_or(Reach { first: 0, step: 1 })))
    };
    loads.map(with_reach).collect()
}

fn reach(program: &Program, pointer: Value, cell_count: u32) -> Option<Reach> {
    if let Some(cell) = program.as_constant(pointer) {
        return Some(Reach { first: cell as u32 % cell_count, step: cell_count });
    }
    let Op::Offset { stride: 4 } = program.op(pointer) else { return None };
    let start = program.as_constant(program.operand(pointer, 0))? as u32;
    let (base, constant) = split_constant(program, program.operand(pointer, 1));
    let step = common_divisor(divisor_of(program, base), cell_count);
    let first = i64::from(start.wrapping_add(constant) as i32).rem_euclid(step.into()) as u32;
    Some(Reach { first, step })
}

/// An index past the table reads some entry.
fn look_up(b: &mut Builder, load: Value, cells: &[u64], Reach { first, step }: Reach) -> Value {
    let entries: Vec<u64> =
        cells.iter().copied().skip(first as usize).step_by(step as usize).collect();
    if let [only] = entries[..] {
        return b.u32(only as u32);
    }
    let cell = b.index(b.operand(load, 0)).value(b);
    let entry = Index::from(b.udiv(cell, u64::from(step)));
    let all = entries.iter().fold(1, |all, entry| all | entry);
    let bits = (all.ilog2() + 1).next_power_of_two();
    let pack = |some: &[u64]| some.iter().rfold(0, |word, entry| word << bits | entry) as u32;
    let words: Vec<u32> = entries.chunks((32 / bits) as usize).map(pack).collect();
    let index = entry.divide(b, 32 / bits).value(b);
    let word = choose_word(b, index, &words);
    let (start, width) = (entry.remainder(b, 32 / bits).times(b, bits).value(b), b.u32(bits));
    if bits == 32 { word } else { b.value(Spv::BitFieldUExtract, Type::I32, &[word, start, width]) }
}

fn choose_word(b: &mut Builder, index: Value, words: &[u32]) -> Value {
    let run = words.len().div_ceil(MAX_CASES).next_power_of_two().max(MIN_RUN);
    let is_set = |bit: u32| {
        let masked = b.and(index, 1_u64 << bit);
        b.differ(masked, 0)
    };
    let bits: Vec<Value> = (0..run.ilog2()).map(is_set).collect();
    let labels: Vec<Value> = words.chunks(run).map(|_| b.new_label()).collect();
    let mut switch = vec![b.shr(index, u64::from(run.ilog2())), labels[0]];
    switch.extend((1..).zip(&labels[1..]).flat_map(|(case, &label)| [b.u32(case), label]));
    b.push(Op::Switch, Type::VOID, &switch);
    let (merge, mut incoming) = (b.new_label(), Vec::new());
    for (words, label) in words.chunks(run).zip(labels) {
        b.place(label);
        let mut level: Vec<Value> = words.iter().map(|&word| b.u32(word)).collect();
        for &bit in &bits {
            let choose = |pair: &[Value]| match *pair {
                [even, odd] if even != odd => b.select(bit, odd, even),
                _ => pair[0],
            };
            level = level.chunks(2).map(choose).collect();
        }
        incoming.extend([level[0], b.jump(merge)]);
    }
    b.place(merge);
    b.push(Op::Phi, Type::I32, &incoming)
}

#[cfg(test)]
mod tests {
    use crate::Driver;
    use crate::passes::testing::PassTest;

    /// The odd cells are all 7, so eight fill each word.
    #[test]
    fn one_lane_of_a_table_of_pairs_is_packed_and_needs_no_memory() {
        let cells: Vec<u32> = (0..10_240).map(|at| if at % 2 == 0 { at } else { 7 }).collect();
        let input = format!(
            "variable v0 Static i32[10240] initializer={cells:?}
             %pair: i32 = OpUndef
             %even: i32 = OpIMul %pair, 2
             %pointer: pointer<v0> = offset stride=4 v0[1], %even
             %cell: i32 = load %pointer
             return"
        );
        PassTest::new("large-tables").check_unchanged(&input);
        let output =
            PassTest::new("large-tables").target(|it| it.driver = Driver::Nvidia).output(&input);
        assert!(!output.contains("load") && !output.contains("OpSelect"));
        let phi = output.lines().find(|it| it.contains("phi")).unwrap();
        assert_eq!(phi.matches("77777777").count() + phi.matches("2004318071").count(), 10);
    }
}
