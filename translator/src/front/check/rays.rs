//! The operands of operations on rays, ray queries and hit objects.

use super::resources::shape_of;
use crate::ResourceKind;
use crate::error::{Result, ensure};
use crate::ir::{Arg, Call, DxOp, Program};
use crate::shader::EntryPoint;

pub(super) fn check(program: &Program, entry: &EntryPoint, call: Call) -> Result<()> {
    let op = call.op;
    let constant = |name: Arg| call.optional(name).and_then(|it| program.as_constant(it));
    if let Some(handle) = call.optional(Arg::Handle) {
        let kind = shape_of(program, entry, handle)?.kind;
        ensure!(kind == ResourceKind::AccelerationStructure, "a ray is traced through a {kind:?}");
    }
    if let Some(payload) = call.optional(Arg::Payload) {
        ensure!(program.variable_of(payload).is_some(), "a payload is in no variable");
    }
    if call.optional(Arg::Query).is_some() {
        let index = constant(Arg::Query).unwrap_or(0) % (1 << Program::RAY_FLAGS_SHIFT);
        ensure!(index < program.ray_query_count.into(), "a ray query is used but never allocated");
    }
    let lanes = match op {
        DxOp::RayQuery_CandidateTriangleBarycentrics
        | DxOp::RayQuery_CommittedTriangleBarycentrics => 2,
        _ => 3,
    };
    ensure!(constant(Arg::Column).unwrap_or(0) < 4, "{op:?} reads a column that is not there");
    ensure!(
        constant(Arg::Axis).or(constant(Arg::Row)).unwrap_or(0) < lanes,
        "{op:?} reads a component that is not there"
    );
    Ok(())
}
