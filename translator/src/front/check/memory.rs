//! Loads, stores and atomics on variables.

use crate::error::{Result, ensure, invalid};
use crate::ir::{Op, Program, Storage, Value};
use crate::shader::EntryPoint;

pub(super) fn check_access(program: &Program, entry: &EntryPoint, access: Value) -> Result<()> {
    let variable = program.variable_of(program.operands(access)[0]);
    let storage = variable.ok_or_else(|| invalid!("a pointer points to no variable"))?.storage;
    let op = program.op(access);
    ensure!(
        op == Op::Load || storage != Storage::TaskPayload || entry.mesh.is_none(),
        "a mesh shader writes its payload"
    );
    ensure!(
        !matches!(op, Op::Atomic(_)) || storage.is_shared() || storage == Storage::Records,
        "an atomic operates on memory that is not groupshared"
    );
    ensure!(
        storage != Storage::Groupshared || entry.threads.is_some(),
        "a {} shader uses groupshared memory",
        entry.stage
    );
    Ok(())
}
