//! Direct3D's rules for indices that are out of range, where robust buffer access does not give them.
//!
//! - Out of bounds, groupshared memory reads zero and drops writes. So does any variable at a
//!   constant index, and DXBC's indexable temporaries, where shipped shaders count on it.
//! - An index into a structured or constant buffer cannot wrap around 4 GiB, back into the buffer.
//!   Nor can the later words of one access to a raw buffer.
//!
//! A guard that `idle-guards` has marked is left out. DXC flattens an array of vectors, and
//! accesses each lane by itself; the lanes share one guard, so that a driver can see that they are
//! neighbours and move them together.

mod spare_cells;

use crate::ResourceKind;
use crate::analysis::{common_divisor, divisor_of, power_of_two_in, split_constant};
use crate::driver::Behavior;
use crate::error::Result;
use crate::facts::Facts;
use crate::hint::usually;
use crate::ir::{
    Arg, Builder, Call, Class, DxOp, Family, Flags, Index, Op, Program, Spv, Storage, Type, Value,
    Variable,
};
use crate::shader::EntryPoint;

/// How many instructions may lie between two stores that share a guard.
const MAX_BETWEEN_STORES: usize = 16;

/// Is told a variable's storage, and whether the shader promises to stay inside it.
pub(crate) type Wants = fn(Storage, bool) -> bool;

pub(crate) fn by_default(entry: &EntryPoint) -> Wants {
    match entry.model < (6, 0) {
        true => |_, is_promised| !is_promised,
        false => |storage, is_promised| storage.is_shared() && !is_promised,
    }
}

pub(crate) fn run(program: &mut Program, entry: &EntryPoint, facts: &mut Facts) -> Result<()> {
    for family in [Family::ConstantBuffer, Family::Buffer, Family::View] {
        let may_wrap = |program: &mut Program, access: Value| {
            program.as_call(access).is_some_and(|call| wrapping_index(program, call).is_some())
        };
        program.rewrite_some(family, may_wrap, |b, call| {
            let is_raw = b
                .resource_of(call[Arg::Handle])
                .and_then(|it| it.shape)
                .is_some_and(|it| it.kind == ResourceKind::RawBuffer);
            let is_wanted = !(is_raw && facts.host.leaves_wrapping_to_driver);
            if let Some((name, _, limit)) = wrapping_index(b, call).filter(|_| is_wanted) {
                let index = b.index(call[name]).at_most(b, limit).value(b);
                b.set_named_operand(call, name, index);
            }
            Ok(call.value)
        })?;
    }
    let growth = spare_cells::run(program, entry, facts, by_default(entry))?;
    guard_variables(program, facts, by_default(entry)).map(|()| growth.apply(program))
}

/// The index that an instruction's guard would test, and the last at which that does nothing.
pub(crate) fn guarded_index(
    program: &Program,
    access: Value,
    wants: Wants,
) -> Option<(Value, u32)> {
    match program.as_call(access) {
        Some(call)
            if matches!(call.op.description().family, Family::Integer | Family::Conversion) =>
        {
            None
        }
        Some(call) => {
            wrapping_index(program, call).map(|(name, last, _)| (program.resolve(call[name]), last))
        }
        None => match reach(program, access, wants) {
            Reach::Unknown { last } => Some((program.operand(access, 0), last)),
            _ => None,
        },
    }
}

/// The operand that may wrap, the last value at which it does not, and what to clamp it to.
fn wrapping_index(program: &Program, call: Call) -> Option<(Arg, u32, u32)> {
    use super::constant_buffers::{MAX_ROWS, ROW_BYTES};
    let (name, last, limit) = if program.has_flags(call.value, Flags::IN_BOUNDS) {
        return None;
    } else if call.op == DxOp::CBufferLoadLegacy {
        (Arg::Row, u32::MAX / ROW_BYTES, MAX_ROWS)
    } else {
        // A counter has no index, and its buffer may have no stride.
        call.optional(Arg::Coordinates)?;
        let shape = program.resource_of(call[Arg::Handle])?.shape?;
        let (last, limit) = match shape.kind {
            ResourceKind::StructuredBuffer => {
                let limit = (u32::MAX / shape.size).saturating_sub(1);
                (limit + u32::from(shape.size.is_power_of_two()), limit)
            }
            ResourceKind::RawBuffer => last_raw_offset(program, call).map(|last| (last, last))?,
            _ => return None,
        };
        (Arg::Coordinates, last, limit)
    };
    let known = program.as_constant(program.resolve(call.optional(name)?));
    known.is_none_or(|index| index > last.into()).then_some((name, last, limit))
}

/// The greatest offset at which an access ends by 4 GiB. `None` if it is too short to straddle that.
fn last_raw_offset(b: &Program, call: Call) -> Option<u32> {
    let offset = b.resolve(call.optional(Arg::Coordinates)?);
    let last = match call.list(Arg::Values) {
        [] => {
            let values = b.results(call.value).len().saturating_sub(1);
            (0..values).filter_map(|at| Some((at, b.used_result(call.value, at)?))).next_back()
        }
        values => {
            values.iter().map(|&it| b.resolve(it)).enumerate().rfind(|&(_, it)| !b.is_undef(it))
        }
    };
    let bytes = last.map(|(at, it)| (at as u32 + 1) * b.ty(it).size(b.native_16_bit))?;
    let alignment = power_of_two_in(divisor_of(b, offset) | 1 << 31).max(4);
    // A multiple of 16 keeps the offset's alignment.
    (bytes > alignment).then(|| bytes.next_multiple_of(16).wrapping_neg())
}

/// An offset is `base * stride + start + lane`. It is inside if all but its lane is at most `last`.
#[derive(Clone, Copy)]
struct Guard {
    base: Value,
    stride: u32,
    start: u32,
    lane: u32,
    /// A group of lanes starts at a multiple of this.
    lanes: u32,
    last: u32,
}

enum Reach {
    /// In bounds, or undefined if not.
    Inside,
    Outside,
    /// It is inside up to this offset.
    Unknown {
        last: u32,
    },
}

pub(crate) fn guard_variables(
    program: &mut Program,
    facts: &mut Facts,
    wants: Wants,
) -> Result<()> {
    let may_stray = |program: &mut Program, access: Value| {
        !matches!(reach(program, access, wants), Reach::Inside)
    };
    program.rewrite_some_instructions(Family::Memory, may_stray, |b, call| {
        let guard = match (reach(b, call.value, wants), call.op) {
            (Reach::Inside, _) => return Ok(call.value),
            (Reach::Outside, Op::Store) => return Ok(Value::NONE),
            (Reach::Outside, _) => return Ok(b.constant(call.ty, 0)),
            (Reach::Unknown { last }, _) => Guard::new(b, call.value, last),
        };
        Ok(match call.op {
            Op::Store => store(b, call.value, guard, wants),
            Op::Load => {
                let storage = b.variable_of(call.operands[0]).map(|it| it.storage);
                let is_harmless = storage == Some(Storage::Groupshared)
                    && facts.trusts(Behavior::ToleratesSharedOverreads);
                load(b, call, guard, is_harmless)
            }
            _ => atomic(b, call, guard),
        })
    })
}

#[inline(always)]
fn reach(program: &Program, access: Value, wants: Wants) -> Reach {
    match program.has_flags(access, Flags::IN_BOUNDS) {
        true => Reach::Inside,
        false => unmarked_reach(program, access, wants),
    }
}

fn unmarked_reach(program: &Program, access: Value, wants: Wants) -> Reach {
    let (pointer, ty) = (program.operand(access, 0), program.accessed_type(access));
    let variable = program.variable_of(pointer).filter(|it| it.storage != Storage::Records);
    let Some(variable) = variable else { return Reach::Inside };
    let (cells, granules) =
        if usually(ty == variable.cell && variable.granule == 4 && ty.bits() == 32) {
            (1, 1)
        } else {
            let [bytes, cell_bytes] = [ty, variable.cell].map(|ty| ty.size(program.native_16_bit));
            (bytes.div_ceil(cell_bytes), cell_bytes / variable.granule)
        };
    let Some(last_cell) = variable.cell_count.checked_sub(cells) else { return Reach::Outside };
    let last = (last_cell + 1) * granules - 1;
    match program.as_constant(pointer) {
        Some(offset) if offset > last.into() => Reach::Outside,
        None if !ty.is_reference()
            && wants(variable.storage, program.has_flags(pointer, Flags::IN_BOUNDS)) =>
        {
            Reach::Unknown { last }
        }
        _ => Reach::Inside,
    }
}

/// Those that follow before anything could see this one go under the same test, in any variable.
fn store(b: &mut Builder, first: Value, guard: Guard, wants: Wants) -> Value {
    let (mut stores, mut last) = (vec![(first, guard.lane)], first);
    while let Some(next) =
        b.between(last, Value::NONE).take(MAX_BETWEEN_STORES).find(|&it| !is_blind(b, it))
        && b.op(next) == Op::Store
        && let Reach::Unknown { last: end } = reach(b, next, wants)
        && let other = Guard::new(b, next, end)
        && (other.stride, other.start, other.last) == (guard.stride, guard.start, guard.last)
        && is_same_number(b, [other.base, guard.base], 3)
    {
        stores.push((next, other.lane));
        last = next;
    }
    let b = &mut b.after(last);
    let (group, is_inside) = guard.test(b);
    let inside = b.begin_if(is_inside);
    for (store, lane) in stores {
        let pointer = pointer_to(b, group, lane, b.ty(b.operand(store, 0)));
        b.set_operand(store, 0, pointer);
        b.detach_run(store, store);
        b.place(store);
        b.add_flags(store, Flags::IN_BOUNDS);
    }
    b.end_if(inside);
    first
}

impl Guard {
    fn new(program: &Program, access: Value, last: u32) -> Self {
        let base = program.operand(access, 0);
        let alone = Self { base, stride: 1, start: 0, lane: 0, lanes: 1, last };
        let is_whole = |it: &&Variable| {
            it.cell_count == last + 1 && it.granule == it.cell.size(program.native_16_bit)
        };
        program
            .variable_of(base)
            .filter(is_whole)
            .and_then(|_| Self::of_group(program, base, last + 1))
            .unwrap_or(alone)
    }

    /// For a whole cell whose index is a multiple of something, plus a constant.
    fn of_group(program: &Program, pointer: Value, cell_count: u32) -> Option<Self> {
        let Op::Offset { stride } = program.op(pointer) else { return None };
        let [first, steps] = [0, 1].map(|index| program.operand(pointer, index));
        let first = program.as_constant(first).filter(|_| program.ty(steps) == Type::I32)?;
        let stride = program.stride_in_granules(program.ty(pointer), stride).ok()?;
        let (base, constant) = split_constant(program, steps);
        let lanes = common_divisor(divisor_of(program, base).checked_mul(stride)?, cell_count);
        let constant = constant.wrapping_mul(stride).wrapping_add(first as u32);
        let lane = i64::from(constant as i32).rem_euclid(lanes.into()) as u32;
        let (start, last) = (constant.wrapping_sub(lane), cell_count - lanes);
        Some(Self { base, stride, start, lane, lanes, last })
    }

    /// Where the group starts.
    fn group(self, b: &mut Builder) -> Value {
        b.index(self.base).times(b, self.stride).plus(self.start).value(b)
    }

    /// That, and whether it is inside.
    fn test(self, b: &mut Builder) -> (Value, Value) {
        let group = self.group(b);
        (group, b.compare(Spv::ULessThanEqual, group, u64::from(self.last)))
    }
}

fn pointer_to(b: &mut Builder, group: Value, lane: u32, ty: Type) -> Value {
    let offset = Index::from(group).plus(lane).value(b);
    b.retype(offset, ty)
}

/// Reads the same lane of a group that is inside. A mask, where one serves, keeps its alignment plain.
/// A read that is harmless outside keeps its address, which a driver folds into the instruction.
fn load(b: &mut Builder, call: Call<Op>, guard: Guard, is_harmless: bool) -> Value {
    let ((group, is_inside), Guard { lane, lanes, last, .. }) = (guard.test(b), guard);
    let is_mask = lanes.is_power_of_two() && (last + lanes).is_power_of_two();
    let group = match (is_harmless, is_mask) {
        (true, _) => group,
        (_, true) => b.and(group, u64::from(last)),
        _ => b.umin(group, u64::from(last)),
    };
    let pointer = pointer_to(b, group, lane, b.ty(call.operands[0]));
    let value = b.push(Op::Load, call.ty, &[pointer]);
    b.add_flags(value, Flags::IN_BOUNDS);
    b.select(is_inside, value, 0)
}

fn atomic(b: &mut Builder, call: Call<Op>, guard: Guard) -> Value {
    let (_, is_inside) = guard.test(b);
    let inside = b.begin_if(is_inside);
    let old = b.push(call.op, call.ty, call.operands);
    b.add_flags(old, Flags::IN_BOUNDS);
    b.end_if_with(inside, old)
}

/// Whether an instruction can neither see a variable nor leave the block.
fn is_blind(program: &Program, value: Value) -> bool {
    match program.op(value) {
        Op::Dx(op) => op.class() == Class::Pure,
        op => op.is_pure() || matches!(op, Op::Offset { .. } | Op::Copy),
    }
}

/// DXC flattens arrays after it has merged repeats, so each lane works out `i * 4` for itself.
fn is_same_number(program: &Program, [left, right]: [Value; 2], depth: u32) -> bool {
    let op = program.op(left);
    left == right
        || depth > 0
            && (op, program.ty(left)) == (program.op(right), program.ty(right))
            && matches!(op, Op::Spirv(Spv::IAdd | Spv::IMul) | Op::Offset { .. })
            && (0..2).all(|index| {
                is_same_number(
                    program,
                    [left, right].map(|it| program.operand(it, index)),
                    depth - 1,
                )
            })
}

#[cfg(test)]
mod tests {
    use crate::passes::testing::{PassTest, check};

    #[test]
    fn a_counter_needs_no_stride() {
        let code = "resource r0 u0 StructuredBuffer size=0
             %old: i32 = dx.BufferUpdateCounter handle=r0[0] direction=1
             return";
        PassTest::new("idle-guards bounds-checks").check_lines(
            code,
            "Counter",
            "%old: i32 = dx.BufferUpdateCounter handle=r0[0] direction=1",
        );
    }

    #[test]
    fn a_groupshared_load_reads_zero_past_the_end() {
        check(
            "bounds-checks",
            "variable v0 Groupshared f32[6]
             %index: i32 = OpUndef
             %pointer: pointer<v0> = offset stride=4 v0[0], %index
             %value: f32 = load %pointer
             return",
            "%index: i32 = OpUndef
             %pointer: pointer<v0> = offset stride=4 v0[0], %index
             %is_inside: bool = OpULessThanEqual %index, 5
             %clamped: i32 = glsl.UMin %index, 5
             %safe: pointer<v0> = copy %clamped
             %read: f32 = load %safe {in_bounds}
             %value: f32 = OpSelect %is_inside, %read, 0.0
             return",
        );
    }

    #[test]
    fn the_lanes_of_a_vector_share_one_guard() {
        check(
            "bounds-checks dead-code",
            "variable v0 Groupshared f32[12]
             %index: i32 = OpUndef
             %x: pointer<v0> = offset stride=8 v0[0], %index
             store %x, 1.0
             %y: pointer<v0> = offset stride=8 v0[1], %index
             store %y, 2.0
             return",
            "^entry:
               %index: i32 = OpUndef
               %first: i32 = OpIMul %index, 2
               %is_inside: bool = OpULessThanEqual %first, 10
               branch %is_inside, ^inside, ^after
             ^inside:
               %x: pointer<v0> = copy %first
               store %x, 1.0 {in_bounds}
               %second: i32 = OpIAdd %first, 1
               %y: pointer<v0> = copy %second
               store %y, 2.0 {in_bounds}
               jump ^after
             ^after:
               return",
        );
    }

    #[test]
    fn a_constant_index_past_any_variable_needs_no_code() {
        check(
            "bounds-checks",
            "variable v0 Local i32[2]
             %inside: i32 = load v0[1]
             %outside: i32 = load v0[2]
             %straddling: i64 = load v0[1]
             store v0[0], %outside
             store v0[0], %straddling
             store v0[2], %inside
             return",
            "%inside: i32 = load v0[1]
             store v0[0], 0
             store v0[0], 0:i64
             return",
        );
    }

    #[test]
    fn what_is_proved_promised_or_private_gets_no_guard() {
        PassTest::new("bounds-checks").check_unchanged(
            "threads [8, 1, 1]
             variable v0 Groupshared i32[8]
             variable v1 Local i32[8]
             %thread: i32 = dx.ThreadIdInGroup axis=0
             %any: i32 = OpUndef
             %proved: pointer<v0> = offset stride=4 v0[0], %thread
             %promised: pointer<v0> = offset stride=4 v0[0], %any {in_bounds}
             %private: pointer<v1> = offset stride=4 v1[0], %any
             store %proved, 1 {in_bounds}
             store %promised, 2
             store %private, 3
             return",
        );
    }

    #[test]
    fn an_element_cannot_wrap_around_4_gib() {
        check(
            "bounds-checks",
            "resource r0 t0 StructuredBuffer size=16
             %index: i32 = OpUndef
             (%x, _, _, _, _: i32) = dx.BufferLoad handle=r0[0] coordinates=(%index, 0)
             return",
            "%index: i32 = OpUndef
             %safe: i32 = glsl.UMin %index, 0xffffffe
             (%x, _, _, _, _: i32) = dx.BufferLoad handle=r0[0] coordinates=(%safe, 0)
             return",
        );
    }

    #[test]
    fn the_later_words_of_a_raw_access_cannot_wrap_unless_its_alignment_prevents_that() {
        PassTest::new("bounds-checks").check_lines(
            "resource r0 u0 RawBuffer
             %index: i32 = OpUndef
             %triple: i32 = OpIMul %index, 12
             %quad: i32 = OpIMul %index, 16
             dx.BufferStore handle=r0[0] coordinates=(%triple, undef) values=(1, 2, 3, undef) mask=7
             dx.BufferStore handle=r0[0] coordinates=(%quad, undef) values=(1, 2, 3, 4) mask=15
             (%x, _, _, _, _: i32) = dx.BufferLoad handle=r0[0] coordinates=(%index, undef)
             return",
            "UMin",
            "%safe: i32 = glsl.UMin %triple, 0xfffffff0",
        );
    }
}
