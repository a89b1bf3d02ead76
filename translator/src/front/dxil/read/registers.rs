//! What is left of DXBC's registers in the output of dxilconv.

use super::body::Body;
use crate::error::Result;
use crate::ir::{DxOp, Op, Storage, Type, Value, Variable};
use crate::limits;
use crate::shader::Element;

const COMPONENT_BYTES: u32 = 4;

impl Body<'_, '_> {
    /// Loads a `ty` from a component of a temporary register, or stores one there.
    pub fn access_register(&mut self, op: DxOp, ty: Type, start: usize) -> Result<Value> {
        let arguments = self.loader.program.operands.split_off(start);
        let pointer = match op {
            DxOp::TempRegLoad | DxOp::TempRegStore => self.temporary(arguments[0])?,
            _ => [(arguments[1], 4 * COMPONENT_BYTES), (arguments[2], COMPONENT_BYTES)]
                .into_iter()
                .fold(arguments[0], |base, (index, stride)| {
                    self.push_offset(Type::POINTER, [base, index], stride, true)
                }),
        };
        Ok(match op {
            DxOp::TempRegLoad | DxOp::MinPrecXRegLoad => self.push(Op::Load, ty, &[pointer]),
            _ => self.push(Op::Store, Type::VOID, &[pointer, arguments[arguments.len() - 1]]),
        })
    }

    /// A register has no type, so it is a word of memory.
    fn temporary(&mut self, number: Value) -> Result<Value> {
        let key = (Storage::Local, self.loader.program.immediate(number)?);
        self.loader.implicit_variable(key, || Variable::words(Storage::Local, 1))
    }

    /// DXBC indexes the whole file of output registers, so a row can lie in another element than
    /// the one that the call names.
    pub fn store_patch_register(&mut self, start: usize) -> Result<Value> {
        let program = &mut self.loader.program;
        let (arguments, elements) =
            (program.operands.split_off(start), &self.loader.entry.patch_constants);
        let (row, value) = (arguments[1], arguments[3]);
        let named = elements.get(program.immediate(arguments[0])? as usize);
        let Some(&Element { first_row: Some(origin), first_column, .. }) = named else {
            return Ok(self.push(Op::Dx(DxOp::StorePatchConstant), Type::VOID, &arguments));
        };
        let column = first_column.wrapping_add(program.immediate(arguments[2])?);
        for (element, id) in elements.iter().zip(0..) {
            let column = column.wrapping_sub(element.first_column);
            let Some(first) = element.first_row.filter(|_| column < element.columns) else {
                continue;
            };
            let (program, shift) = (&mut self.loader.program, origin.wrapping_sub(first));
            limits::BLOCKS.check(program.labels.len())?;
            let known = program.as_constant(row).map(|row| (row as u32).wrapping_add(shift));
            let mut b = program.at_end();
            let (id, column) = (b.u32(id), b.constant(Type::I8, column.into()));
            match known {
                Some(row) if row >= element.rows() => {}
                Some(row) => {
                    let row = b.u32(row);
                    b.dx(DxOp::StorePatchConstant, Type::VOID, &[id, row, column, value]);
                }
                None => {
                    let row = b.add(row, u64::from(shift));
                    let is_inside = b.below(row, u64::from(element.rows()));
                    let inside = b.begin_if(is_inside);
                    b.dx(DxOp::StorePatchConstant, Type::VOID, &[id, row, column, value]);
                    b.end_if(inside);
                }
            }
        }
        Ok(value)
    }
}
