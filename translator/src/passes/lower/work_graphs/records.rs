//! Loads, stores and atomics on records. A pointer is an offset in bytes.

use crate::error::Result;
use crate::ir::{AtomicOp, Builder, Family, Index, Op, Program, Storage, Type, Value};

/// What holds records.
pub(super) trait Memory {
    fn load(&self, b: &mut Builder, address: Index, ty: Type) -> Value;
    fn store(&self, b: &mut Builder, address: Index, value: Value);
    /// The operands are the value, and the comparand of a compare-exchange.
    fn atomic(&self, b: &mut Builder, op: AtomicOp, address: Index, operands: &[Value]) -> Value;
}

/// `memory_of` says what a pointer points into.
pub(super) fn lower_accesses<M: Memory>(
    program: &mut Program,
    memory_of: impl Fn(&mut Builder, Value) -> Result<M>,
) -> Result<()> {
    program.rewrite_instructions(Family::Memory, |b, access| {
        let (pointer, values) = (access.operands[0], &access.operands[1..]);
        if b.variable_of(pointer).is_none_or(|variable| variable.storage != Storage::Records) {
            return Ok(access.value);
        }
        let memory = memory_of(b, pointer)?;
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
