//! Direct3D's rules that the types of an operation do not state. Passes rely on all of them.

mod feedback;
mod interface;
mod memory;
mod nodes;
mod rays;
mod resources;
mod ssa;
mod waves;

pub(crate) use ssa::check as ssa;

use crate::analysis::Usage;
use crate::error::{Result, ensure, unsupported};
use crate::ir::{Call, DxOp, Family, Op, Program, Value};
use crate::shader::EntryPoint;

/// Checks each live operation, and says which there are.
#[inline(never)]
pub(crate) fn operations(program: &Program, entry: &EntryPoint) -> Result<Usage> {
    let mut usage = Usage::default();
    for value in program.enlisted() {
        instruction(program, entry, value, &mut usage)
            .map_err(|fault| program.blame(value, fault))?;
    }
    interface::check_signatures(entry)?;
    usage.precise = program.has_precise && Usage::finds_precise(program);
    waves::check_group(entry, &usage)?;
    nodes::check_launch(entry)?;
    resources::check_atomic_widths(program)?;
    Ok(usage)
}

#[inline]
fn instruction(
    program: &Program,
    entry: &EntryPoint,
    value: Value,
    usage: &mut Usage,
) -> Result<()> {
    if let Some(call) = program.as_call(value) {
        usage.insert(call.op);
        return operation(program, entry, call);
    }
    match program.op(value) {
        Op::Load | Op::Store | Op::Atomic(_) => memory::check_access(program, entry, value),
        Op::Offset { stride } => program.stride_in_granules(program.ty(value), stride).map(drop),
        _ => Ok(()),
    }
}

#[inline]
fn operation(program: &Program, entry: &EntryPoint, call: Call) -> Result<()> {
    let (op, stage) = (call.op, entry.stage);
    ensure!(op.runs_in(stage), "{op:?} is not allowed in a {stage} shader");
    match op.description().family {
        Family::Float if op == DxOp::FDot => {
            ensure!(
                call.operands.len().is_multiple_of(2),
                "the vectors of a dot product differ in length"
            );
            Ok(())
        }
        Family::ConstantBuffer | Family::Buffer | Family::View | Family::Texture => {
            resources::check_access(program, entry, call)
        }
        Family::Wave | Family::Quad | Family::Thread | Family::Barrier => {
            waves::check(program, entry, call)
        }
        Family::Io | Family::Mesh => interface::check(program, entry, call),
        Family::Ray | Family::RayQuery | Family::HitObject => rays::check(program, entry, call),
        Family::Node => nodes::check(program, entry, call),
        Family::Feedback => feedback::check(program, entry, call),
        Family::FrontEnd => Err(unsupported!("the operation {op:?} in this form")),
        _ => Ok(()),
    }
}
