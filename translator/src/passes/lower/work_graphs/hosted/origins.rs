//! Which input or output each handle, and each pointer into a record, comes from.

use rustc_hash::FxHashMap;

use crate::error::{Result, unsupported};
use crate::ir::{DxOp, Op, Program, Spv, Value};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Port {
    Input,
    /// Outputs that a shader chooses between have the same type, so any one stands for all.
    Output(usize),
}

#[derive(Clone, Copy)]
pub(super) struct Origin {
    pub port: Port,
    /// It stands for several records, and an `Offset` from it picks one.
    pub is_handle: bool,
}

pub(super) struct Origins(FxHashMap<Value, Origin>);

impl Origins {
    pub fn new(program: &Program) -> Result<Self> {
        let (mut known, mut pending) = (FxHashMap::default(), Vec::new());
        let mut users: FxHashMap<Value, Vec<Value>> = FxHashMap::default();
        for value in program.instructions().filter(|&it| program.ty(it).is_reference()) {
            let port = match program.op(value) {
                Op::Dx(DxOp::CreateNodeInputRecordHandle) => Port::Input,
                Op::Dx(DxOp::CreateNodeOutputHandle) => {
                    Port::Output(program.immediate(program.operand(value, 0))? as usize)
                }
                Op::Phi | Op::Copy | Op::Offset { .. } | Op::Spirv(Spv::Select) | Op::Dx(_) => {
                    for &operand in program.operands(value) {
                        users.entry(program.resolve(operand)).or_default().push(value);
                    }
                    continue;
                }
                _ => continue,
            };
            known.insert(value, Origin { port, is_handle: true });
            pending.push(value);
        }
        while let Some(value) = pending.pop() {
            let Origin { port, is_handle } = known[&value];
            for &user in users.get(&value).into_iter().flatten() {
                let is_handle = is_handle && !matches!(program.op(user), Op::Offset { .. });
                match known.get(&user) {
                    Some(other) if (other.port == Port::Input) != (port == Port::Input) => {
                        return Err(unsupported!("a choice between an input and an output record"));
                    }
                    Some(_) => {}
                    None => {
                        known.insert(user, Origin { port, is_handle });
                        pending.push(user);
                    }
                }
            }
        }
        Ok(Self(known))
    }

    pub fn find(&self, value: Value) -> Option<Origin> {
        self.0.get(&value).copied()
    }

    pub fn port(&self, value: Value) -> Result<Port> {
        let origin = self
            .find(value)
            .ok_or_else(|| unsupported!("a node's handle that is kept in memory"))?;
        Ok(origin.port)
    }

    /// For a value that is about to be replaced.
    pub fn pass_on(&mut self, old: Value, new: Value) {
        if let Some(origin) = self.find(old) {
            self.0.insert(new, origin);
        }
    }
}
