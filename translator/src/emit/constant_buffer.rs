//! Constant buffers: uniform buffers of 16-byte rows.

use super::descriptors::{Descriptor, Use, View};
use super::{Call, Emitter};
use crate::dxil::ResourceKind;
use crate::error::{Result, ensure};
use crate::ir::{Type, Value};
use crate::spirv::{Id, Index, Spv, Ty, Val};

const ROW_BYTES: u32 = 16;
const MOST_ROWS: u32 = 4096;

impl Emitter<'_> {
    /// The buffer, the row's index, and the type of its four words: floats for floats, so that
    /// they need no cast, and integers for all else, so that no 16-bit storage is needed.
    fn constant_row(
        &mut self,
        handle: Value,
        row: Index,
        ty: Type,
    ) -> Result<(Descriptor, Id, Ty)> {
        let handle = self.handle(handle)?;
        ensure!(
            handle.shape.kind == ResourceKind::CBuffer,
            "a {:?} is read as a constant buffer",
            handle.shape.kind
        );
        let word = if self.ty(ty) == Ty::F32 { Ty::F32 } else { Ty::U32 };
        // An index may pass the declared size and still be inside the view.
        let declared = handle.shape.size.div_ceil(ROW_BYTES);
        let rows =
            if row.as_constant().is_some_and(|row| row < declared) { declared } else { MOST_ROWS };
        let buffer = self.descriptor(handle, View::Constants(word.times(4), rows), Use::Read)?;
        Ok((buffer, row.value(&mut self.b).id, word))
    }

    /// A row holds two, four or eight values, by their size.
    pub fn load_constant_row(&mut self, call: Call) -> Result<Val> {
        let (count, first) = (self.results(call).count(), self.results(call).next());
        let ty = first.map_or(Type::Void, |result| self.program.ty(result));
        let held = self.ty(ty);
        ensure!(
            count as u32 * held.bytes() == ROW_BYTES,
            "a constant buffer's row is read as {count} values of {ty}"
        );
        let mut row = self.get_index(call.arguments[1]);
        // Past this, the row's byte offset would wrap back into the buffer.
        if self.upper_bound(call.arguments[1]) > u64::from(u32::MAX / ROW_BYTES) {
            row = row.at_most(&mut self.b, MOST_ROWS);
        }
        let (buffer, row, word) = self.constant_row(call.arguments[0], row, ty)?;

        let mut used = (0..count).filter(|&index| self.used_result(call, index).is_some());
        if let (Some(only), None, 4) = (used.next(), used.next(), count) {
            let lane = self.b.u32(only as u32);
            let pointer = self.element_pointer(buffer, word, row, Some(lane.id));
            return Ok(self.set_results(call, count, |emitter, _, _| emitter.b.load(word, pointer)));
        }
        let pointer = self.element_pointer(buffer, word.times(4), row, None);
        let words = self.b.load(word.times(4), pointer);
        let values = if count == 2 { self.b.bitcast(words, held.times(2)) } else { words };
        Ok(self.set_results(call, count, |Emitter { b, .. }, index, _| {
            if count < 8 {
                return b.lane(values, index);
            }
            let word = b.lane(words, index / 2);
            let halves = b.bitcast(word, held.times(2));
            b.lane(halves, index % 2)
        }))
    }

    /// Reads one value at a byte offset. The alignment that the call states is not reliable.
    pub fn load_constant(&mut self, call: Call) -> Result<Val> {
        let (offset, held) = (self.get_index(call.arguments[1]), self.ty(call.ty));
        ensure!(call.ty != Type::I8, "a constant buffer is read by the byte");
        let mut words = [Val::NONE; 2];
        let count = held.bytes().div_ceil(4);
        for (word, index) in words.iter_mut().zip(0..count) {
            let position = offset.divide(&mut self.b, 4).plus(index);
            let (row, lane) = (
                position.divide(&mut self.b, 4),
                position.remainder(&mut self.b, 4).value(&mut self.b),
            );
            let (buffer, row, ty) = self.constant_row(call.arguments[0], row, call.ty)?;
            let pointer = self.element_pointer(buffer, ty, row, Some(lane.id));
            *word = self.b.load(ty, pointer);
        }
        let b = &mut self.b;
        let words = b.vector(&words[..count as usize]);
        if held.bits() != 16 {
            return Ok(b.bitcast(words, held));
        }
        let (halves, half) =
            (b.bitcast(words, held.times(2)), offset.divide(b, 2).remainder(b, 2).value(b));
        Ok(b.value(Spv::VectorExtractDynamic, held, &[halves.id, half.id]))
    }
}
