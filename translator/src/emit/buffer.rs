//! Raw and structured buffers: storage buffers of 16- or 32-bit units.
//!
//! Direct3D checks a raw buffer's bounds for each word, so those are accessed word by word. An
//! element of a structured buffer is in or out as a whole, so its units can go as vectors.

use super::descriptors::{Handle, Use, View};
use super::{Call, Emitter};
use crate::Feature;
use crate::dxil::{DxOp, ResourceKind};
use crate::error::{Result, ensure};
use crate::ir::{Type, Value};
use crate::spirv::{Capability, Id, Index, Ty, Val};

/// A place in a buffer. All but the element count units.
pub(super) struct Address {
    handle: Handle,
    unit: Ty,
    element: Index,
    /// Zero for a raw buffer.
    stride: u32,
    offset: Index,
    /// `element * stride + offset`, once it has been needed.
    flat: Option<Index>,
}

pub(super) fn is_untyped(kind: ResourceKind) -> bool {
    matches!(kind, ResourceKind::RawBuffer | ResourceKind::StructuredBuffer)
}

impl Emitter<'_> {
    /// A raw buffer takes a byte offset; a structured one, an element and a byte offset within it.
    pub fn buffer_address(
        &mut self,
        handle: Handle,
        unit: Ty,
        coordinates: &[Value],
    ) -> Result<Address> {
        if unit.bits() == 16 {
            self.b.capability(Capability::StorageBuffer16BitAccess);
        }
        let (mut element, mut stride, mut offset) = (Index::default(), 0, coordinates[0]);
        if handle.shape.kind == ResourceKind::StructuredBuffer {
            let bytes = handle.shape.size;
            ensure!(
                bytes > 0 && bytes.is_multiple_of(unit.bytes()),
                "a buffer of stride {bytes} holds {}-byte values",
                unit.bytes()
            );
            (element, stride, offset) =
                (self.get_index(coordinates[0]), bytes / unit.bytes(), coordinates[1]);
            // A larger index would wrap around 4 GiB, back into the buffer.
            let last = (u32::MAX / bytes).saturating_sub(1);
            if self.upper_bound(coordinates[0]) > last.into() {
                element = element.at_most(&mut self.b, last);
            }
        }
        let offset = self.get_index(offset).divide(&mut self.b, unit.bytes());
        Ok(Address { handle, unit, element, stride, offset, flat: None })
    }

    /// A pointer to `lanes` units, `first` units past the address.
    pub fn buffer_pointer(
        &mut self,
        address: &mut Address,
        first: u32,
        lanes: u32,
        usage: Use,
    ) -> Result<Id> {
        let Address { handle, unit, element, stride, offset, .. } = *address;
        let (ty, b) = (unit.times(lanes as usize), &mut self.b);
        let index = match lanes {
            1 => address
                .flat
                .get_or_insert_with(|| element.times(b, stride).add(b, offset))
                .plus(first),
            _ => element.times(b, stride / lanes).plus((offset.constant + first) / lanes),
        };
        let index = index.value(b);
        let buffer = self.descriptor(handle, View::Buffer(ty), usage)?;
        Ok(self.element_pointer(buffer, ty, index.id, None))
    }

    /// The longest vector that starts at this unit in every element, and is no longer than `most`.
    fn vector_length(&mut self, address: &Address, first: u32, most: u32) -> u32 {
        let Some(offset) = address.offset.as_constant().filter(|&offset| offset < address.stride)
        else {
            return 1;
        };
        let fits = |&lanes: &u32| {
            lanes <= most
                && address.stride.is_multiple_of(lanes)
                && (offset + first).is_multiple_of(lanes)
        };
        match [4, 3, 2].into_iter().find(fits) {
            Some(3) if !self.facts.has(Feature::ScalarBlockLayout) => 1,
            Some(3) => {
                self.b.require(Feature::ScalarBlockLayout);
                3
            }
            lanes => lanes.unwrap_or(1),
        }
    }

    /// A 64-bit value is two words, as it need only be aligned to four bytes.
    fn units_of(&self, ty: Type) -> (Ty, usize) {
        let held = self.ty(ty);
        if held.bits() == 64 { (Ty::U32, 2) } else { (held, 1) }
    }

    pub fn load_buffer(&mut self, call: Call) -> Result<Val> {
        let handle = self.handle(call.arguments[0])?;
        if call.op == DxOp::BufferLoad && !is_untyped(handle.shape.kind) {
            return self.load_typed_buffer(call, handle);
        }
        ensure!(is_untyped(handle.shape.kind), "a {:?} is read as a raw buffer", handle.shape.kind);
        let count = self.results(call).count() - 1;
        if let Some(status) = self.used_result(call, count) {
            self.warn("Vulkan cannot tell whether a raw or structured buffer is mapped, so its status always says that it is");
            self.values[status] = self.b.u32(1);
        }

        let (unit, units_per_value) = self.units_of(self.program.ty(Value(call.value.0 + 1)));
        let mut address = self.buffer_address(handle, unit, &call.arguments[1..])?;
        let (mut first, mut previous) = (0, Val::NONE);
        let end = (0..count)
            .rfind(|&index| self.used_result(call, index).is_some())
            .map_or(0, |last| (last + 1) * units_per_value);
        while first < end {
            if self.used_result(call, first / units_per_value).is_none() {
                first += 1;
                continue;
            }
            let lanes = self.vector_length(&address, first as u32, (end - first) as u32);
            let pointer = self.buffer_pointer(&mut address, first as u32, lanes, Use::Read)?;
            let loaded = self.b.load(unit.times(lanes as usize), pointer);
            for position in first..first + lanes as usize {
                let Some(result) = self.used_result(call, position / units_per_value) else {
                    continue;
                };
                let current = self.b.lane(loaded, position - first);
                if units_per_value == 1 {
                    self.values[result] = current;
                } else if position % 2 == 1 {
                    let words = self.b.vector(&[previous, current]);
                    self.values[result] = self.b.bitcast(words, self.ty(self.program.ty(result)));
                }
                previous = current;
            }
            first += lanes as usize;
        }
        Ok(Val::NONE)
    }

    pub fn store_buffer(&mut self, call: Call) -> Result<Val> {
        let (handle, operands) = (self.handle(call.arguments[0])?, &call.arguments[3..]);
        if call.op == DxOp::BufferStore && !is_untyped(handle.shape.kind) {
            return self.store_texel(handle, &call.arguments[1..2], None, &operands[..4]);
        }
        ensure!(
            is_untyped(handle.shape.kind),
            "a {:?} is written as a raw buffer",
            handle.shape.kind
        );
        let (values, mask) = match call.op {
            DxOp::RawBufferVectorStore => (&operands[..operands.len() - 1], u32::MAX),
            _ => (&operands[..4], self.program.immediate(operands[4])),
        };
        let (unit, units_per_value) = self.units_of(self.program.ty(values[0]));
        let mut units = Vec::with_capacity(values.len() * units_per_value);
        for (index, &value) in values.iter().enumerate() {
            let written = (mask >> index.min(31) & 1 != 0).then(|| self.get(value));
            let written = written.map(|value| self.b.bitcast(value, unit.times(units_per_value)));
            units.extend(
                (0..units_per_value).map(|lane| written.map(|value| self.b.lane(value, lane))),
            );
        }

        let mut address = self.buffer_address(handle, unit, &call.arguments[1..])?;
        let mut first = 0;
        while first < units.len() {
            let mut run = [Val::NONE; 4];
            let length = run
                .iter_mut()
                .zip(&units[first..])
                .map_while(|(slot, &unit)| unit.map(|unit| *slot = unit))
                .count();
            let lanes = self.vector_length(&address, first as u32, length as u32);
            if length > 0 {
                let vector = self.b.vector(&run[..lanes as usize]);
                let pointer = self.buffer_pointer(&mut address, first as u32, lanes, Use::Write)?;
                self.b.store(pointer, vector);
            }
            first += lanes as usize;
        }
        Ok(Val::NONE)
    }
}
