//! The records of a work graph. All are in one variable that stands for the queue memory, and the
//! handle of some records is a pointer to the first.

use super::body::Body;
use crate::error::{Result, ensure, invalid};
use crate::front::dxil::bitcode::Function;
use crate::ir::{DxOp, Op, Storage, Type, Value, Variable};

impl Body<'_, '_> {
    /// A call that gives a handle or a pointer.
    pub fn record_call(&mut self, op: DxOp, function: &Function, start: usize) -> Result<Value> {
        let entry = self.loader.entry;
        let node = entry.node.as_ref();
        let node =
            node.ok_or_else(|| invalid!("{op:?} is not allowed in a {} shader", entry.stage))?;
        let arguments = self.loader.program.operands.split_off(start);
        match op {
            DxOp::AnnotateNodeHandle | DxOp::AnnotateNodeRecordHandle => Ok(arguments[0]),
            DxOp::GetNodeRecordPtr => {
                let size = self.types.layout(self.pointee(function.result)?).size;
                let stride = size.checked_next_multiple_of(4).unwrap_or(size);
                let mut records = node.outputs.iter().map(|it| it.record).chain([node.input]);
                ensure!(
                    size == 0 || records.any(|record| record.size == stride),
                    "the node declares no record of {size} bytes"
                );
                Ok(self.push_offset(Type::POINTER, [arguments[0], arguments[1]], stride, true))
            }
            _ => {
                let memory = || Variable { granule: 1, ..Variable::words(Storage::Records, 1) };
                let first = self.loader.implicit_variable((Storage::Records, 0), memory)?;
                let ty = self.loader.program.ty(first);
                Ok(self.push(Op::Dx(op), ty, &arguments))
            }
        }
    }
}
