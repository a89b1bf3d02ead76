//! A node's launch, and the outputs that its code names.

use crate::NodeLaunch;
use crate::error::{Result, ensure, invalid};
use crate::ir::{Arg, Call, DxOp, Program};
use crate::shader::EntryPoint;

pub(super) fn check(program: &Program, entry: &EntryPoint, call: Call) -> Result<()> {
    let node = entry.node.as_ref().ok_or_else(|| invalid!("the shader is not a node"))?;
    if call.op == DxOp::CreateNodeOutputHandle {
        let output = program.immediate(call[Arg::Index])?;
        ensure!((output as usize) < node.outputs.len(), "a node has no output {output}");
    }
    Ok(())
}

pub(super) fn check_launch(entry: &EntryPoint) -> Result<()> {
    if let Some(node) = entry.node.as_ref().filter(|it| it.launch == NodeLaunch::Broadcasting) {
        ensure!(
            node.dispatch_grid.is_some() || node.input.grid.is_some(),
            "a broadcasting node has no NodeDispatchGrid or SV_DispatchGrid"
        );
    }
    Ok(())
}
