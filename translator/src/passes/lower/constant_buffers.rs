//! Constant buffers: uniform buffers of 16-byte rows.

use super::descriptors;
use crate::Source;
use crate::analysis::power_of_two_in;
use crate::binding::BindingTable;
use crate::error::Result;
use crate::host::ViewForm;
use crate::ir::{
    Access, Arg, Builder, Call, DxOp, Family, Index, Program, Spv, StorageClass, Type, Value,
};

pub(super) const ROW_BYTES: u32 = 16;
pub(super) const MAX_ROWS: u32 = 4096;

pub(crate) fn run(program: &mut Program, table: &BindingTable) -> Result<()> {
    program.rewrite(Family::ConstantBuffer, |b, call| {
        Ok(if call.op == DxOp::CBufferLoad {
            load_scalar(b, table, call)
        } else {
            load_row(b, table, call)
        })
    })
}

/// A row's four words, or one of them: floats for floats, so that they need no cast, and integers
/// for all else, so that no 16-bit storage is needed.
fn words(
    b: &mut Builder,
    table: &BindingTable,
    handle: Value,
    row: Index,
    lane: Option<Index>,
    held: Type,
) -> Value {
    let (resource, word) = (table.row(b, handle), if held == Type::F32 { held } else { Type::I32 });
    let (wanted, row_number) = (word.times(if lane.is_some() { 1 } else { 4 }), row.value(b));
    let block = match resource.source {
        Source::Constants { .. } => {
            let mut lanes = [Value::NONE; 4];
            for (value, index) in lanes.iter_mut().zip(0..wanted.lanes() as u32) {
                let column = lane.unwrap_or(index.into()).value(b);
                let bits = b.dx(DxOp::RootConstant, Type::I32, &[handle, row_number, column]);
                *value = b.bitcast(bits, word);
            }
            return b.vector(&lanes[..wanted.lanes()]);
        }
        source
            if matches!(source, Source::Address(_)) || resource.form.view == ViewForm::Storage =>
        {
            descriptors::buffer(b, resource, handle, word.times(4), Access::Read)
        }
        _ => {
            // An index may pass the declared size and still be inside the view.
            let declared = resource.shape.size.div_ceil(ROW_BYTES);
            let rows = if row.as_constant().is_some_and(|row| row < declared) {
                declared
            } else {
                MAX_ROWS
            };
            let ty = b.block_type(word.times(4), Some(rows), 0).pointer_in(StorageClass::Uniform);
            descriptors::descriptor(b, DxOp::Descriptor, resource, handle, ty, Access::Read)
        }
    };
    let lane = lane.map(|lane| lane.value(b));
    let pointer = b.element(wanted, block, row_number, lane);
    if matches!(resource.source, Source::Address(_)) && table.has_aligned_root_cbvs() {
        let within = lane.map_or(0, |lane| b.as_constant(lane).map_or(4, |it| 4 * it as u32));
        return b.load_aligned(pointer, power_of_two_in(ROW_BYTES | within));
    }
    b.load(pointer)
}

/// A row holds two, four or eight values, by their size.
fn load_row(b: &mut Builder, table: &BindingTable, call: Call) -> Value {
    let (handle, row) = (call[Arg::Handle], b.index(call[Arg::Row]));
    let (count, held) = (b.results(call.value).len(), b.widened(b.ty(b.result(call.value, 0))));
    let mut used = (0..count).filter(|&index| b.used_result(call.value, index).is_some());
    if let (Some(only), None, 4) = (used.next(), used.next(), count) {
        let word = words(b, table, handle, row, Some((only as u32).into()), held);
        return b.set_results(call, count, |b, _, ty| b.retype(word, ty));
    }
    let words = words(b, table, handle, row, None, held);
    let values = if count == 2 { b.bitcast(words, held.times(2)) } else { words };
    b.set_results(call, count, |b, index, ty| {
        if count < 8 {
            let value = b.lane(values, index);
            return b.retype(value, ty);
        }
        let word = b.lane(words, index / 2);
        let halves = b.bitcast(word, held.times(2));
        b.lane(halves, index % 2)
    })
}

/// Reads one value at a byte offset. The alignment that the call states is not reliable.
fn load_scalar(b: &mut Builder, table: &BindingTable, call: Call) -> Value {
    let (offset, held) = (b.index(call[Arg::Offset]), b.widened(call.ty));
    let (mut parts, count) = ([Value::NONE; 2], held.bytes().div_ceil(4));
    for (part, index) in parts.iter_mut().zip(0..count) {
        let position = offset.divide(b, 4).plus(index);
        let (row, lane) = (position.divide(b, 4), position.remainder(b, 4));
        *part = words(b, table, call[Arg::Handle], row, Some(lane), held);
    }
    let words = b.vector(&parts[..count as usize]);
    let value = if call.ty == Type::I8 {
        let shift = offset.remainder(b, 4).times(b, 8).value(b);
        b.shr(words, shift)
    } else if held.bits() == 16 {
        let (halves, half) =
            (b.bitcast(words, held.times(2)), offset.divide(b, 2).remainder(b, 2).value(b));
        b.value(Spv::VectorExtractDynamic, held, &[halves, half])
    } else {
        b.bitcast(words, held)
    };
    b.retype(value, call.ty)
}

#[cfg(test)]
mod tests {
    use crate::passes::testing::check;

    #[test]
    fn one_value_of_a_row_is_read_alone() {
        check(
            "resolve-bindings constant-buffers",
            "resource r0 b0 CBuffer size=32
             (_, _, %z, _: f32) = dx.CBufferLoadLegacy handle=r0[0] row=1
             return",
            "%block: ptr<Uniform, block<packed<f32x4, 2>>> = dx.Descriptor handle=r0[0] access=1
             %pointer: ptr<Uniform, f32> = OpAccessChain %block, 0, 1, 2
             %z: f32 = OpLoad %pointer {invariant}
             return",
        );
    }

    #[test]
    fn a_row_that_varies_may_pass_the_declared_size() {
        check(
            "resolve-bindings constant-buffers",
            "resource r0 b0 CBuffer size=32
             %row: i32 = OpUndef
             (_, %second: f64) = dx.CBufferLoadLegacy handle=r0[0] row=%row
             return",
            "%row: i32 = OpUndef
             %block: ptr<Uniform, block<packed<i32x4, 4096>>> = dx.Descriptor handle=r0[0] access=1
             %pointer: ptr<Uniform, i32x4> = OpAccessChain %block, 0, %row
             %words: i32x4 = OpLoad %pointer {invariant}
             %doubles: f64x2 = OpBitcast %words
             %second: f64 = OpCompositeExtract %doubles, #1
             return",
        );
    }

    #[test]
    fn a_byte_offset_is_a_row_and_a_lane() {
        check(
            "resolve-bindings constant-buffers",
            "resource r0 b0 CBuffer size=48
             %word: i32 = dx.CBufferLoad handle=r0[0] offset=44 alignment=8
             return",
            "%block: ptr<Uniform, block<packed<i32x4, 3>>> = dx.Descriptor handle=r0[0] access=1
             %pointer: ptr<Uniform, i32> = OpAccessChain %block, 0, 2, 3
             %word: i32 = OpLoad %pointer {invariant}
             return",
        );
    }
}
