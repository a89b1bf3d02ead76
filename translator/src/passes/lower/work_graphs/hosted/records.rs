//! Loads, stores and atomics on records. A pointer is an offset in bytes from the address of the
//! input records, or from that of the output records.

use super::push::element;
use crate::ir::{Access, AtomicOp, Builder, Capability, Index, Type, Value};
use crate::passes::lower::memory_model;
use crate::passes::lower::work_graphs::records::Memory;

/// The records at an address.
pub(super) struct Records(pub Value);

impl Memory for Records {
    fn load(&self, b: &mut Builder, offset: Index, ty: Type) -> Value {
        load(b, self.0, offset, ty)
    }

    fn store(&self, b: &mut Builder, offset: Index, value: Value) {
        let (unit, count) = units(b.ty(value));
        let parts = b.bitcast(value, unit.times(count as usize));
        for part in 0..count {
            let (pointer, part) =
                (pointer(b, self.0, offset.plus(4 * part), unit), b.lane(parts, part as usize));
            b.store(pointer, part);
        }
    }

    fn atomic(&self, b: &mut Builder, op: AtomicOp, offset: Index, operands: &[Value]) -> Value {
        let pointer = pointer(b, self.0, offset, b.ty(operands[0]));
        memory_model::atomic(b, op, pointer, operands[0], operands[operands.len() - 1])
    }
}

pub(super) fn load(b: &mut Builder, address: Value, offset: Index, ty: Type) -> Value {
    let (unit, count) = units(ty);
    let parts = Vec::from_iter((0..count).map(|part| {
        let pointer = pointer(b, address, offset.plus(4 * part), unit);
        b.load(pointer)
    }));
    let parts = b.vector(&parts);
    b.bitcast(parts, ty)
}

/// Records are aligned to four bytes only, so a wider number is moved as words.
fn units(ty: Type) -> (Type, u32) {
    if ty.bytes() == 2 { (ty, 1) } else { (Type::I32, ty.bytes() / 4) }
}

/// Every access is declared alike, so that a barrier orders them all.
fn pointer(b: &mut Builder, address: Value, offset: Index, ty: Type) -> Value {
    if ty.bytes() == 2 {
        b.capability(Capability::StorageBuffer16BitAccess);
    }
    let index = offset.divide(b, ty.bytes());
    element(b, address, ty, index, Access::Atomic)
}
