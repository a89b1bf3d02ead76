//! The counters of structured buffers: a second resource that DXIL hides behind the first.

use super::buffer::word_texels;
use super::views::{Key, Use, View};
use super::{Call, Emitter};
use crate::binding::Owner;
use crate::dxil::{Range, ResourceKind};
use crate::error::{Result, ensure};
use crate::ir::AtomicOp;
use crate::spirv::{Scope, Ty, Val};
use crate::{CounterForm, Heaps};

impl Emitter<'_> {
    /// An increment gives the old value, and a decrement the new one.
    pub fn update_counter(&mut self, call: Call) -> Result<Val> {
        let handle = self.handle(call.arguments[0])?;
        let kind = handle.shape.kind;
        ensure!(kind == ResourceKind::StructuredBuffer, "a {kind:?} has no counter");
        let (first, view, mut guard) = (self.b.u32(0), View::Buffer(Ty::U32), None);
        let pointer = match self.custom_heaps(handle) {
            Some(Heaps { counter_form: CounterForm::TexelBuffers, .. }) => {
                let view = View::Image(word_texels(true));
                let counter = self.descriptor_for(Owner::CounterOf, handle, view, Use::Atomic)?;
                self.pointer_to_texel(counter, Ty::U32, first)
            }
            Some(&Heaps { counter_form: CounterForm::Addresses, counters, .. }) => {
                let address = self.heap_entry(handle, "the table of counters", counters)?;
                let b = &mut self.b;
                let (low, high) = (b.lane(address, 0), b.lane(address, 1));
                let bits = b.or(low, high);
                let exists = b.differ(bits, 0);
                guard = Some(b.begin_if(exists));
                let owner = Owner::CounterOf(Range::ResourceHeap);
                let key = Key { owner, view, is_uav: true, is_coherent: false };
                let counter = self.buffer_at(address, key, Use::Atomic)?;
                self.element_pointer(counter, Ty::U32, first.id, None)
            }
            _ => {
                let counter = self.descriptor_for(Owner::CounterOf, handle, view, Use::Atomic)?;
                self.element_pointer(counter, Ty::U32, first.id, None)
            }
        };
        let is_increment = self.program.immediate(call.arguments[1]) as i8 > 0;
        let step = self.b.u32(if is_increment { 1 } else { u32::MAX });
        let old = self.atomic(AtomicOp::Add, pointer, Scope::Device, &[step]);
        let result = if is_increment { old } else { self.b.add(old, step) };
        Ok(guard.map_or(result, |guard| self.b.end_if_with(guard, result)))
    }
}
