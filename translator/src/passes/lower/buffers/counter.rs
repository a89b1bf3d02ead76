//! The counters of structured buffers: a second resource that Direct3D hides behind the first.

use crate::CounterForm;
use crate::binding::BindingTable;
use crate::error::Result;
use crate::ir::{
    Access, Arg, AtomicOp, Builder, Call, Composite, DxOp, HeapTable, StorageClass, Type, Value,
};
use crate::passes::lower::descriptors::{self, word_texels};
use crate::passes::lower::memory_model::atomic;

/// An increment gives the old value, and a decrement the new one.
pub(super) fn update(b: &mut Builder, table: &BindingTable, call: Call) -> Result<Value> {
    let (handle, first, mut guard) = (call[Arg::Handle], b.u32(0), None);
    let row = table.row(b, handle);
    let descriptor = |b: &mut Builder, ty: Type| {
        descriptors::descriptor(b, DxOp::CounterDescriptor, row, handle, ty, Access::Atomic)
    };
    let pointer = match row.form.counter {
        CounterForm::StorageBuffers => {
            let ty = b.block_type(Type::I32, None, 0);
            let block = descriptor(b, ty.pointer_in(StorageClass::StorageBuffer));
            b.element(Type::I32, block, first, None)
        }
        CounterForm::TexelBuffers => {
            let ty = b.composite_type(Composite::Image(word_texels(true)));
            let image = descriptor(b, ty.pointer_in(StorageClass::UniformConstant));
            b.texel_pointer(image, Type::I32, first)
        }
        CounterForm::Addresses => {
            let address = descriptors::heap_entry(b, handle, HeapTable::CounterAddresses);
            let (low, high) = (b.lane(address, 0), b.lane(address, 1));
            let bits = b.or(low, high);
            let exists = b.differ(bits, 0);
            guard = Some(b.begin_if(exists));
            let block = descriptors::block_at(b, address, Type::I32, Access::Atomic);
            b.element(Type::I32, block, first, None)
        }
    };
    let is_increment = b.immediate(call[Arg::Direction])? as i8 > 0;
    let step = b.u32(if is_increment { 1 } else { u32::MAX });
    let old = atomic(b, AtomicOp::Add, pointer, step, Value::NONE);
    let result = if is_increment { old } else { b.add(old, step) };
    Ok(guard.map_or(result, |guard| b.end_if_with(guard, result)))
}
