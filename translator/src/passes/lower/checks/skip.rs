//! An access through a bad descriptor could fault the device. It is skipped, and gives zero.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::{accesses_by_block, counter};
use crate::error::Result;
use crate::ir::{Builder, DxOp, Family, Op, Program, Type, Value};

/// `is_sound` is asked once in each block for each handle, with its first access and a builder
/// before that. `None` needs no guard.
pub(super) fn skip_unsound(
    program: &mut Program,
    mut is_sound: impl FnMut(&mut Builder, Value, Value) -> Result<Option<Value>>,
) -> Result<()> {
    let mut lost_query = None;
    for block in accesses_by_block(program)? {
        let mut known = FxHashMap::default();
        for (access, handles) in block {
            let (b, mut conditions) = (&mut program.before(access), Vec::new());
            let is_counter = b.op(access) == Op::Dx(DxOp::BufferUpdateCounter);
            for handle in handles {
                conditions.extend(match known.entry((handle, is_counter)) {
                    Entry::Occupied(it) => *it.get(),
                    Entry::Vacant(it) => *it.insert(is_sound(b, access, handle)?),
                });
            }
            let Some(all) = conditions.into_iter().reduce(|all, it| b.both(all, it)) else {
                continue;
            };
            if b.op(access) == Op::Dx(DxOp::RayQuery_TraceRayInline) {
                let flag = *lost_query.insert(lost_query.map_or_else(|| counter(b), Ok)?);
                let before = b.push(Op::Load, Type::I32, &[flag]);
                let after = b.select(all, before, 1);
                b.push(Op::Store, Type::VOID, &[flag, after]);
            }
            skip_unless(program, access, all);
        }
    }
    lost_query.into_iter().for_each(|flag| stop_queries(program, flag));
    Ok(())
}

/// A query that has not been started must not go on, nor be read. Once one is lost, all of the
/// thread's miss.
fn stop_queries(program: &mut Program, flag: Value) {
    use DxOp::{RayQuery_Object, RayQuery_TraceRayInline};
    let calls = program.calls(Family::RayQuery);
    let steps = calls.filter(|it| !matches!(it.op, RayQuery_Object | RayQuery_TraceRayInline));
    for step in steps.map(|it| it.value).collect::<Vec<_>>() {
        let b = &mut program.before(step);
        let lost = b.push(Op::Load, Type::I32, &[flag]);
        let is_sound = b.equal(lost, 0);
        skip_unless(program, step, is_sound);
    }
}

fn skip_unless(program: &mut Program, access: Value, condition: Value) {
    let (old, first_new) = (program.values[access], program.values.next_key());
    let operands = program.operands(access).to_vec();
    let types: Vec<Type> = program.results(access).map(|it| program.ty(it)).collect();
    let b = &mut program.before(access);
    let gives_object = old.op == Op::Dx(DxOp::HitObject_TraceRay);
    let nothing = gives_object.then(|| b.dx(DxOp::HitObject_MakeNop, old.ty, &[]));
    let [then, merge] = [(); 2].map(|()| b.new_label());
    let skip = b.branch(condition, then, merge);
    b.place(then);
    let new = b.push(old.op, old.ty, &operands);
    if !types.is_empty() {
        b.add_results(new, &types);
    }
    b.add_flags(new, old.flags);
    let done = b.jump(merge);
    b.place(merge);
    let or_zero = |b: &mut Builder, value: Value| {
        let ty = b.ty(value);
        let zero = nothing.unwrap_or_else(|| b.constant(ty, 0));
        b.push(Op::Phi, ty, &[value, done, zero, skip])
    };
    for index in 0..types.len() {
        let result = b.result(new, index);
        match b.used_result(access, index) {
            Some(used) => {
                let merged = or_zero(b, result);
                b.replace(used, merged);
            }
            None => b.remove(result),
        }
    }
    let merged = (old.ty != Type::VOID).then(|| or_zero(b, new));
    program.inherit_line(access, first_new);
    match merged {
        Some(merged) => program.replace(access, merged),
        None => program.remove(access),
    }
}
