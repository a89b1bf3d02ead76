//! A cheaper guard for groupshared memory: an index that is outside is clamped to spare cells just
//! past the end. They hold zero if the variable has guarded loads, and else take its stray atomics.
//!
//! That is one instruction for each index, in place of a test, a clamp, and a select for each lane
//! or a branch.

use super::{Guard, Reach, Wants, pointer_to, reach};
use crate::Stage;
use crate::analysis::power_of_two_in;
use crate::arena::Map;
use crate::driver::Behavior;
use crate::error::Result;
use crate::facts::{Facts, Question};
use crate::ir::{
    Builder, Call, Family, Flags, Index, Op, Program, Spv, Storage, Type, Value, VariableId,
};
use crate::shader::EntryPoint;

/// As many as a vector has lanes.
const SPARE_CELLS: u32 = 4;
/// With more for each thread, groupshared memory limits how many groups run at once.
const FREE_BYTES_PER_THREAD: u32 = 48;
/// The hardware hands it out in such steps.
const ALLOCATION_BYTES: u32 = 256;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Role {
    Unused,
    Sink,
    /// So many of them.
    Zeros(u32),
}

/// The variables that are to grow, once the other guards have been placed by their true size.
#[must_use]
#[derive(Default)]
pub(super) struct Growth(Vec<VariableId>);

impl Growth {
    pub fn apply(self, program: &mut Program) {
        self.0.into_iter().for_each(|id| program.variables[id].cell_count += SPARE_CELLS);
    }
}

pub(super) fn run(
    program: &mut Program,
    entry: &EntryPoint,
    facts: &mut Facts,
    wants: Wants,
) -> Result<Growth> {
    if entry.stage != Stage::Compute
        || !program.variables.values().iter().any(|it| it.storage == Storage::Groupshared)
        || !program.family(Family::Memory).any(|it| guard(program, it, wants).is_some())
        || !facts.trusts(Behavior::GainsFromSpareCells)
    {
        return Ok(Growth::default());
    }
    let mut roles = Map::filled(program.variables.len(), Role::Unused);
    for access in program.family(Family::Memory) {
        if let Some((id, guard)) = guard(program, access, wants) {
            let is_load = program.op(access) == Op::Load;
            roles[id] =
                roles[id].max(if is_load { Role::Zeros(guard.lane + 1) } else { Role::Sink });
        }
    }
    let grown = Vec::from_iter(roles.keys().filter(|&id| roles[id] != Role::Unused));
    if !has_room(program, entry, facts, &grown) {
        return Ok(Growth::default());
    }
    program.rewrite_instructions(Family::Memory, |b, call| {
        Ok(match guard(b, call.value, wants) {
            Some((_, guard)) if call.op == Op::Load => redirect(b, call, guard).0,
            Some((id, guard)) if roles[id] == Role::Sink => {
                let (old, group) = redirect(b, call, guard);
                let is_inside = b.compare(Spv::ULessThanEqual, group, u64::from(guard.last));
                b.select(is_inside, old, 0)
            }
            _ => call.value,
        })
    })?;
    for &id in &grown {
        if let Role::Zeros(count) = roles[id] {
            clear(&mut program.at_entry(), id, count);
        }
    }
    Ok(Growth(grown))
}

/// That of a load or an atomic of one whole cell, for a group of lanes that fits the spare cells.
fn guard(program: &Program, access: Value, wants: Wants) -> Option<(VariableId, Guard)> {
    if program.has_flags(access, Flags::IN_BOUNDS) || program.op(access) == Op::Store {
        return None;
    }
    let id = program.ty(program.operand(access, 0)).variable()?;
    let variable = Some(&program.variables[id]).filter(|it| it.storage == Storage::Groupshared)?;
    let Reach::Unknown { last } = reach(program, access, wants) else { return None };
    let sizes =
        [program.accessed_type(access), variable.cell].map(|it| it.size(program.native_16_bit));
    (sizes == [variable.granule; 2]).then(|| {
        let guard = Guard::new(program, access, last);
        let lanes = (2..=SPARE_CELLS).rfind(|&it| guard.lanes.is_multiple_of(it)).unwrap_or(1);
        let lane = guard.lane % lanes;
        let start = guard.start.wrapping_add(guard.lane - lane);
        (id, Guard { start, lane, lanes, last: variable.cell_count - lanes, ..guard })
    })
}

/// Whether the variables can grow at no cost.
fn has_room(
    program: &Program,
    entry: &EntryPoint,
    facts: &mut Facts,
    grown: &[VariableId],
) -> bool {
    let cell_bytes = |id: VariableId| program.variables[id].cell.size(program.native_16_bit);
    let shared = program.variables.keys().filter(|&id| program.variables[id].storage.is_shared());
    let before = shared
        .map(|id| program.variables[id].cell_count.saturating_mul(cell_bytes(id)))
        .fold(0, u32::saturating_add);
    let after =
        grown.iter().map(|&id| SPARE_CELLS * cell_bytes(id)).fold(before, u32::saturating_add);
    let threads = entry.threads.into_iter().flatten().fold(1, u32::saturating_mul);
    (after.div_ceil(ALLOCATION_BYTES) == before.div_ceil(ALLOCATION_BYTES)
        || after / FREE_BYTES_PER_THREAD < threads.max(64))
        && facts.check(Question::FitsSharedMemory, after)
}

/// Gives the result of the access, and where its group would have started.
fn redirect(b: &mut Builder, call: Call<Op>, guard: Guard) -> (Value, Value) {
    let group = guard.group(b);
    // A driver sees that a product is aligned, but not that a minimum is.
    let alignment = power_of_two_in(guard.lanes);
    let end = (guard.last + guard.lanes) / alignment;
    let clamped =
        Index::from(group).divide(b, alignment).at_most(b, end).times(b, alignment).value(b);
    let pointer = pointer_to(b, clamped, guard.lane, b.ty(call.operands[0]));
    let access = b.push(call.op, call.ty, call.operands);
    b.set_operand(access, 0, pointer);
    (b.flagged(access, Flags::IN_BOUNDS), group)
}

/// Each thread stores the zeros itself, so none has to wait for another.
fn clear(b: &mut Builder, id: VariableId, count: u32) {
    let (cell, first) = (b.variables[id].cell, b.variables[id].cell_count);
    for index in first..first + count {
        let operands = [b.constant(Type::pointer(id), index.into()), b.constant(cell, 0)];
        let store = b.push(Op::Store, Type::VOID, &operands);
        b.add_flags(store, Flags::IN_BOUNDS);
    }
}

#[cfg(test)]
mod tests {
    use crate::Driver;
    use crate::passes::testing::PassTest;

    fn test() -> PassTest<'static> {
        PassTest::new("bounds-checks").target(|it| it.driver = Driver::Nvidia)
    }

    fn code(cells: u32, access: &str) -> String {
        format!(
            "threads [8, 1, 1] \n variable v0 Groupshared i32[{cells}]
             %any: i32 = OpUndef
             %at: pointer<v0> = offset stride=4 v0[0], %any
             {access}
             return"
        )
    }

    #[test]
    fn a_stray_load_finds_a_zero_and_a_stray_store_does_not() {
        test().check_lines(
            &code(10, "%x: i32 = load %at \n store %at, %x"),
            "variable store UMin ULess Select",
            "variable v0 Groupshared i32[14]
             store v0[10], 0 {in_bounds}
             %clamped: i32 = glsl.UMin %index, 10
             %is_inside: bool = OpULessThanEqual %index, 9
             store %pointer, %x {in_bounds}",
        );
    }

    #[test]
    fn a_stray_atomic_goes_to_the_sink_unless_that_must_stay_zero() {
        let output = |access: &str| test().output(&code(10, access));
        let alone = output("%x: i32 = atomic Add %at, 1");
        assert!(alone.contains("UMin") && alone.contains("OpSelect") && !alone.contains("branch"));
        assert!(output("%x: i32 = atomic Add %at, 1 \n %y: i32 = load %at").contains("branch"));
    }

    #[test]
    fn a_variable_does_not_grow_where_fewer_groups_might_then_run() {
        let grows =
            |cells: u32| test().output(&code(cells, "%x: i32 = load %at")).contains("variable");
        assert_eq!([512, 2044, 2048].map(grows), [true, true, false]);
    }
}
