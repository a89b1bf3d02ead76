//! Typed buffers whose descriptor covers more than their view. A table has each view's first texel
//! and size.

use super::descriptors::heap_entry;
use crate::binding::BindingTable;
use crate::error::Result;
use crate::ir::{Arg, DxOp, Family, HeapTable, Program};

pub(crate) fn run(program: &mut Program, table: &BindingTable) -> Result<()> {
    if table.host.is_none() {
        return Ok(());
    }
    program.rewrite(Family::View, |b, call| {
        let handle = call[Arg::Handle];
        let row = table.row(b, handle);
        if !row.form.has_window || !row.shape.kind.has_texels() {
            return Ok(call.value);
        }
        let window = heap_entry(b, handle, HeapTable::TexelRanges);
        let [first, size] = [0, 1].map(|lane| b.lane(window, lane));
        if call.op == DxOp::GetDimensions {
            return Ok(b.set_results(call, 4, |b, at, _| if at == 0 { size } else { b.u32(0) }));
        }
        let index = b.index(call[Arg::Coordinates]).value(b);
        let (is_inside, moved) = (b.below(index, size), b.add(index, first));
        let index = b.select(is_inside, moved, u64::from(u32::MAX));
        b.set_named_operand(call, Arg::Coordinates, index);
        Ok(call.value)
    })
}
