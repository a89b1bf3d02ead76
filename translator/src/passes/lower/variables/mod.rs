//! Local, static and groupshared variables. Each is a flat array of cells, and a scalar may take
//! one cell, several, or part of one.

mod vectors;

use super::memory_model::atomic;
use crate::analysis::{lane_of, stored_variables};
use crate::arena::Map;
use crate::error::{Result, unsupported};
use crate::facts::Facts;
use crate::hint::{rarely, usually};
use crate::ir::{
    AtomicOp, Builder, Call, Composite, Family, Flags, Index, Op, Program, Spv, Storage, Type,
    Value, Variable, VariableId,
};

/// The most that one SPIR-V instruction can list. A longer initialised array is one of rows.
const MAX_CONSTITUENTS: usize = 65_532;
const ROW_CELLS: u32 = 1024;

/// A scalar's place in a variable.
#[derive(Clone, Copy)]
struct Place {
    array: Value,
    cell: Type,
    index: Index,
    /// Where in its cell it starts, in bits.
    shift: Index,
    is_shared: bool,
    /// Where the variable is an array of vectors, the cell's lane and how many there are.
    lane: Option<(u32, u32)>,
}

pub(crate) fn run(program: &mut Program, facts: &mut Facts) -> Result<()> {
    if program.variables.len() == 0 {
        return Ok(());
    }
    // Floats that atomics operate on are held as integers, which every device can do.
    let mut accesses = Family::Memory.start();
    while let Some(access) = accesses.next(program) {
        if let Op::Atomic(_) = program.op(access)
            && let Some(id) = program.ty(program.operand(access, 0)).variable()
        {
            program.variables[id].cell = program.variables[id].cell.as_integer();
        }
    }
    let has_tables = program.variables.values().iter().any(may_be_table);
    let is_stored = if has_tables { stored_variables(program) } else { Map::default() };
    let lanes = vectors::choose_lanes(program, facts);
    program.rewrite_instructions(Family::Memory, |b, call| {
        let lanes = lanes.get(variable_of(b, call.operands[0])).copied().unwrap_or(1);
        let place = locate(b, call.operands[0], lanes);
        match call.op {
            Op::Atomic(op) => update(b, op, place, call),
            Op::Store => store(b, place, call.operands[1]).map(|()| Value::NONE),
            _ => Ok(load(b, place, call.ty)),
        }
    })?;
    // Then a driver need not give each thread a copy of a table.
    for id in is_stored.keys().filter(|&id| !is_stored[id]) {
        let variable = &program.variables[id];
        if let (Storage::Local | Storage::Static, Some(global)) =
            (variable.storage, variable.global)
            && !program.operands(global).is_empty()
        {
            program.add_flags(global, Flags::NON_WRITABLE);
        }
    }
    Ok(())
}

fn may_be_table(variable: &Variable) -> bool {
    variable.initializer.is_some() || variable.global.is_some()
}

/// The SPIR-V variable that one of Direct3D's pointers points into, for an operation that takes a payload.
pub(super) fn whole_variable(program: &mut Program, pointer: Value) -> Value {
    declare(program, variable_of(program, pointer), 1)
}

fn variable_of(program: &Program, pointer: Value) -> VariableId {
    program
        .ty(pointer)
        .variable()
        .expect("the front end has checked that each access has a variable")
}

/// The cells of a task payload are integers, as its two sides must agree.
fn cell_type(program: &Program, id: VariableId) -> Type {
    let cell = program.widened(program.variables[id].cell);
    if program.variables[id].storage == Storage::TaskPayload { cell.as_integer() } else { cell }
}

#[inline(always)]
fn declare(program: &mut Program, id: VariableId, lanes: u32) -> Value {
    program.variables[id].global.unwrap_or_else(|| declare_anew(program, id, lanes))
}

#[cold]
fn declare_anew(program: &mut Program, id: VariableId, lanes: u32) -> Value {
    let (cell, variable) = (cell_type(program, id), &mut program.variables[id]);
    let (storage, count, cells) =
        (variable.storage, variable.cell_count, variable.initializer.take());
    let (array, initializer) = match cells {
        Some(cells) if cells.len() > MAX_CONSTITUENTS => {
            let table = table_of_rows(program, cell, cells);
            (program.ty(table), Some(table))
        }
        // A triangle's attributes are a vector.
        _ if (storage, count) == (Storage::HitAttributes, 2) => (cell.times(2), None),
        _ => {
            let array = program.array_type(cell.times(lanes as usize), count / lanes);
            (array, cells.map(|cells| array_constant(program, array, cell, &cells)))
        }
    };
    let global = program.global(storage.class(), array, initializer);
    *program.variables[id].global.insert(global)
}

/// No cells stand for all zeros.
fn array_constant(program: &mut Program, array: Type, cell: Type, cells: &[u64]) -> Value {
    if cells.is_empty() {
        return program.constant(array, 0);
    }
    let cells = cells.iter().map(|&bits| program.constant(cell, bits)).collect();
    program.composite_constant(array, cells)
}

fn table_of_rows(program: &mut Program, cell: Type, mut cells: Vec<u64>) -> Value {
    cells.resize(cells.len().next_multiple_of(ROW_CELLS as usize), 0);
    let row = program.array_type(cell, ROW_CELLS);
    let rows: Vec<Value> =
        cells.chunks(ROW_CELLS as usize).map(|it| array_constant(program, row, cell, it)).collect();
    let table = program.array_type(row, rows.len() as u32);
    program.composite_constant(table, rows)
}

fn locate(b: &mut Builder, pointer: Value, lanes: u32) -> Place {
    let id = variable_of(b, pointer);
    let (array, cell, offset) = (declare(b, id, lanes), cell_type(b, id), b.index(pointer));
    let (granule, is_shared) = (b.variables[id].granule, b.variables[id].storage.is_shared());
    let (index, shift) = match usually(cell.bytes() == granule) {
        true => (offset, Index::default()),
        false => {
            let granules = cell.bytes() / granule;
            (offset.divide(b, granules), offset.remainder(b, granules).times(b, 8 * granule))
        }
    };
    let lane = (lanes > 1).then(|| lane_of(b, pointer, lanes)).flatten().map(|lane| (lane, lanes));
    Place { array, cell, index, shift, is_shared, lane }
}

impl Place {
    fn vector_index(self, b: &mut Builder, (lane, lanes): (u32, u32)) -> Value {
        self.index.plus(lane.wrapping_neg()).divide(b, lanes).value(b)
    }

    /// A lane is read with its whole vector, and the driver drops the repeats.
    fn load(self, b: &mut Builder, cell: u32) -> Value {
        let Some((lane, lanes)) = self.lane else {
            let pointer = self.pointer(b, cell);
            return b.load(pointer);
        };
        let index = self.vector_index(b, (lane, lanes));
        let pointer = b.access(self.cell.times(lanes as usize), self.array, &[index]);
        let vector = b.load(pointer);
        b.lane(vector, lane as usize)
    }

    fn pointer(self, b: &mut Builder, cell: u32) -> Value {
        let index = self.index.plus(cell);
        if let Some(lane) = self.lane {
            let indices = [self.vector_index(b, lane), b.u32(lane.0)];
            return b.access(self.cell, self.array, &indices);
        }
        let array = b.composite(b.ty(self.array).pointee());
        if rarely(matches!(array, Some(Composite::Array { element, .. }) if element != self.cell)) {
            let indices = [index.divide(b, ROW_CELLS), index.remainder(b, ROW_CELLS)];
            let indices = indices.map(|it| it.value(b));
            return b.access(self.cell, self.array, &indices);
        }
        let index = index.value(b);
        b.access(self.cell, self.array, &[index])
    }
}

/// The number that holds a scalar, and how many of its bits are in memory.
fn stored_form(b: &Builder, ty: Type) -> (Type, u32) {
    let held = if ty == Type::BOOL || ty.is_reference() { Type::I32 } else { b.widened(ty) };
    (held, 8 * ty.size(b.native_16_bit))
}

fn load(b: &mut Builder, place: Place, ty: Type) -> Value {
    if usually(ty == place.cell) {
        return place.load(b, 0);
    }
    let (held, bits) = stored_form(b, ty);
    let (mut cells, count) = ([Value::NONE; 4], bits.div_ceil(place.cell.bits()));
    for (cell, index) in cells.iter_mut().zip(0..count) {
        *cell = place.load(b, index);
    }
    let mut value = b.vector(&cells[..count as usize]);
    if bits < place.cell.bits() {
        let (cell, shift) = (b.bitcast(value, place.cell.as_integer()), place.shift.value(b));
        let low_bits = b.shr(cell, shift);
        value = b.resize(low_bits, held.as_integer());
    }
    let value = b.bitcast(value, held);
    if ty == Type::BOOL { b.resize(value, ty) } else { b.retype(value, ty) }
}

fn store(b: &mut Builder, place: Place, value: Value) -> Result<()> {
    let ty = b.ty(value);
    if usually(ty == place.cell) {
        let pointer = place.pointer(b, 0);
        b.store(pointer, value);
        return Ok(());
    }
    let (held, bits) = stored_form(b, ty);
    let is_partial = bits < place.cell.bits();
    let value = if ty == Type::BOOL || is_partial && ty.is_integer() {
        b.resize(value, held)
    } else {
        b.retype(value, held)
    };
    if is_partial {
        return store_part_of_cell(b, place, value, bits);
    }
    let count = bits / place.cell.bits();
    let cells = b.bitcast(value, place.cell.times(count as usize));
    for index in 0..count {
        let (pointer, cell) = (place.pointer(b, index), b.lane(cells, index as usize));
        b.store(pointer, cell);
    }
    Ok(())
}

fn store_part_of_cell(b: &mut Builder, place: Place, value: Value, bits: u32) -> Result<()> {
    let (pointer, whole, shift) =
        (place.pointer(b, 0), place.cell.as_integer(), place.shift.value(b));
    let value = b.bitcast(value, b.ty(value).as_integer());
    let (value, mask) = (b.resize(value, whole), b.constant(whole, Type::int(bits as u8).mask()));
    let (value, mask) = (b.shl(value, shift), b.shl(mask, shift));
    let keep = b.unary(Spv::Not, whole, mask);
    if !place.is_shared {
        let old = b.load(pointer);
        let old = b.bitcast(old, whole);
        let kept = b.and(old, keep);
        let new = b.or(kept, value);
        let new = b.bitcast(new, place.cell);
        b.store(pointer, new);
    } else if place.cell == Type::I32 {
        // Another thread may be writing the rest of the cell.
        atomic(b, AtomicOp::And, pointer, keep, Value::NONE);
        atomic(b, AtomicOp::Or, pointer, value, Value::NONE);
    } else {
        return Err(unsupported!("writing part of a scalar in groupshared memory"));
    }
    Ok(())
}

fn update(b: &mut Builder, op: AtomicOp, place: Place, call: Call<Op>) -> Result<Value> {
    if place.cell != call.ty {
        return Err(unsupported!("an {} atomic on groupshared scalars of another size", call.ty));
    }
    let pointer = place.pointer(b, 0);
    Ok(atomic(b, op, pointer, call.operands[1], call.operands[call.operands.len() - 1]))
}
#[cfg(test)]
mod tests {
    use crate::passes::testing::{PassTest, check};

    #[test]
    fn a_scalar_can_take_two_cells() {
        check(
            "variables",
            "variable v0 Local i32[4]
             %double: f64 = load v0[2]
             return",
            "variable v0 Local i32[4] global=@cells
             global @cells: ptr<Function, array<i32, 4>>
             %third: ptr<Function, i32> = OpAccessChain @cells, 2
             %low: i32 = OpLoad %third
             %fourth: ptr<Function, i32> = OpAccessChain @cells, 3
             %high: i32 = OpLoad %fourth
             %words: i32x2 = OpCompositeConstruct %low, %high
             %double: f64 = OpBitcast %words
             return",
        );
    }

    /// Scope 2 is the workgroup.
    #[test]
    fn part_of_a_groupshared_cell_is_written_atomically() {
        check(
            "variables value-numbering",
            "native_16_bit
             variable v0 Groupshared i32[2] granule=2
             store v0[3], 0x1234:i16
             return",
            "variable v0 Groupshared i32[2] granule=2 global=@cells
             global @cells: ptr<Workgroup, array<i32, 2>>
             %cell: ptr<Workgroup, i32> = OpAccessChain @cells, 1
             %before: i32 = OpAtomicAnd %cell, 2, 0, 0xffff
             %cleared: i32 = OpAtomicOr %cell, 2, 0, 0x12340000
             return",
        );
    }

    #[test]
    fn floats_that_an_atomic_touches_are_held_as_integers() {
        check(
            "variables",
            "variable v0 Groupshared f32[1]
             %old: i32 = atomic CompareExchange v0[0], 5, 6
             %now: f32 = load v0[0]
             return",
            "variable v0 Groupshared i32[1] global=@cells
             global @cells: ptr<Workgroup, array<i32, 1>>
             %cell: ptr<Workgroup, i32> = OpAccessChain @cells, 0
             %old: i32 = OpAtomicCompareExchange %cell, 2, 0, 0, 5, 6
             %again: ptr<Workgroup, i32> = OpAccessChain @cells, 0
             %bits: i32 = OpLoad %again
             %now: f32 = OpBitcast %bits
             return",
        );
    }

    #[test]
    fn a_table_too_long_for_one_instruction_has_rows() {
        let cells = vec![7; 65_533];
        PassTest::new("variables").check_lines(
            &format!(
                "variable v0 Static i32[65533] initializer={cells:?}
                 %cell: i32 = load v0[2050]
                 return"
            ),
            "OpAccessChain",
            "%cell: ptr<Private, i32> = OpAccessChain @table, 2, 2",
        );
    }

    #[test]
    fn an_initializer_becomes_a_constant() {
        check(
            "variables dead-code",
            "variable v0 Static i32[2] initializer=[7, 8]
             %first: i32 = load v0[0]
             return",
            "variable v0 Static i32[2] global=@cells
             global @cells: ptr<Private, array<i32, 2>> = [7, 8]:array<i32, 2> {non_writable}
             return",
        );
    }
}
