//! Loads, stores and atomics on records. A pointer is an address in the queue memory, in bytes.

use super::buffer::Buffer;
use crate::error::Result;
use crate::ir::{Family, Op, Program, Storage, Type, Value};

pub(super) fn lower_accesses(program: &mut Program, memory: Buffer) -> Result<()> {
    program.rewrite_instructions(Family::Memory, |b, access| {
        let (pointer, values) = (access.operands[0], &access.operands[1..]);
        if b.variable_of(pointer).is_none_or(|variable| variable.storage != Storage::Records) {
            return Ok(access.value);
        }
        let (address, ty) = (b.index(pointer), values.first().map_or(access.ty, |&it| b.ty(it)));
        let held = if ty == Type::BOOL || ty.is_reference() { Type::I32 } else { b.widened(ty) };
        Ok(match access.op {
            Op::Atomic(op) => memory.atomic(b, op, address, values),
            Op::Load => {
                let value = memory.load(b, address, held);
                if ty == Type::BOOL { b.resize(value, ty) } else { b.retype(value, ty) }
            }
            _ => {
                let value = match ty {
                    Type::BOOL => b.resize(values[0], held),
                    _ => b.retype(values[0], held),
                };
                memory.store(b, address, value);
                Value::NONE
            }
        })
    })
}
