//! Raw and structured buffers: storage buffers of 16- or 32-bit units.
//!
//! Direct3D checks a raw buffer's bounds for each word, so those are accessed word by word. An
//! element of a structured buffer is in or out as a whole, so its units can go as vectors.

mod address;
mod counter;
pub(crate) mod matrices;
mod raw_chain;

use super::descriptors::{self, word_texels};
use super::memory_model::atomic;
use crate::binding::{BindingTable, Owner};
use crate::error::Result;
use crate::facts::Facts;
use crate::host::ViewForm;
use crate::ir::{
    Access, Arg, AtomicOp, Builder, Call, Capability, DxOp, Family, Index, Program, Spv, Type,
    Value,
};
use crate::{ResourceClass, ResourceKind, Source};
use address::Address;

pub(crate) fn run(program: &mut Program, table: &BindingTable, facts: &mut Facts) -> Result<()> {
    use DxOp::*;
    [Family::Buffer, Family::View].into_iter().try_for_each(|family| {
        program.rewrite(family, |b, call| match call.op {
            _ if !table.row(b, call[Arg::Handle]).shape.kind.is_untyped() => Ok(call.value),
            BufferLoad | RawBufferLoad | RawBufferVectorLoad => load(b, table, facts, call),
            BufferStore | RawBufferStore | RawBufferVectorStore => store(b, table, facts, call),
            BufferUpdateCounter => counter::update(b, table, call),
            GetDimensions => {
                let length = length(b, table, call[Arg::Handle])?;
                Ok(b.set_results(call, 4, |b, index, _| if index == 0 { length } else { b.u32(0) }))
            }
            _ => {
                let pointer = Address::new(b, table, facts, call, call.ty)?.atomic_pointer(b);
                let comparand = call.optional(Arg::Comparand).unwrap_or(Value::NONE);
                let op = AtomicOp::of(b, call)?;
                Ok(atomic(b, op, pointer, call[Arg::Source], comparand))
            }
        })
    })
}

/// A 64-bit value is two words, as it need only be aligned to four bytes.
fn units_of(held: Type) -> (Type, usize) {
    if held.bits() == 64 { (Type::I32, 2) } else { (held, 1) }
}

fn load(b: &mut Builder, table: &BindingTable, facts: &mut Facts, call: Call) -> Result<Value> {
    let count = b.results(call.value).len() - 1;
    if let Some(status) = b.used_result(call.value, count) {
        b.warn("Vulkan cannot tell whether a raw or structured buffer is mapped, so its status always says that it is");
        let mapped = b.u32(1);
        b.replace(status, mapped);
    }
    let ty = b.ty(b.result(call.value, 0));
    let (unit, units_per_value) = units_of(b.widened(ty));
    let mut address = Address::new(b, table, facts, call, unit)?;
    let last = (0..count).rfind(|&index| b.used_result(call.value, index).is_some());
    let (mut first, end, mut previous) =
        (0, last.map_or(0, |last| (last + 1) * units_per_value), Value::NONE);
    while first < end {
        if b.used_result(call.value, first / units_per_value).is_none() {
            first += 1;
            continue;
        }
        let lanes = address.vector_length(b, facts, first as u32, (end - first) as u32) as usize;
        let loaded = address.read(b, first as u32, lanes);
        for position in first..first + lanes {
            let Some(result) = b.used_result(call.value, position / units_per_value) else {
                continue;
            };
            let current = b.lane(loaded, position - first);
            if units_per_value == 1 {
                let value = b.retype(current, ty);
                b.replace(result, value);
            } else if position % 2 == 1 {
                let words = b.vector(&[previous, current]);
                let value = b.bitcast(words, ty);
                b.replace(result, value);
            }
            previous = current;
        }
        first += lanes;
    }
    Ok(Value::NONE)
}

fn store(b: &mut Builder, table: &BindingTable, facts: &mut Facts, call: Call) -> Result<Value> {
    let values = call.list(Arg::Values);
    let mask = call.optional(Arg::Mask).map_or(Ok(u32::MAX), |mask| b.immediate(mask))?;
    let (unit, units_per_value) = units_of(b.widened(b.ty(values[0])));
    let mut units = Vec::with_capacity(values.len() * units_per_value);
    for (index, &value) in values.iter().enumerate() {
        let written = (mask >> index.min(31) & 1 != 0).then(|| b.widen(value));
        let written = written.map(|value| b.bitcast(value, unit.times(units_per_value)));
        units.extend(
            (0..units_per_value)
                .map(|lane| written.map_or(Value::NONE, |value| b.lane(value, lane))),
        );
    }

    let (mut address, mut first) = (Address::new(b, table, facts, call, unit)?, 0);
    while first < units.len() {
        let length = units[first..].iter().take(4).take_while(|&&unit| unit != Value::NONE).count();
        let lanes = address.vector_length(b, facts, first as u32, length as u32) as usize;
        if length > 0 {
            let value = b.vector(&units[first..][..lanes]);
            address.write(b, first as u32, value);
        }
        first += lanes;
    }
    Ok(Value::NONE)
}

/// In bytes for a raw buffer, and in elements for a structured one.
fn length(b: &mut Builder, table: &BindingTable, handle: Value) -> Result<Value> {
    let row = table.row(b, handle);
    let stride = if row.shape.kind == ResourceKind::RawBuffer { 1 } else { row.shape.size };
    let (units, unit_bytes) = if let Source::Address(_) = row.source {
        let cause = "is a root descriptor, which has no size for GetDimensions";
        return Err(table.refusal(Owner::Range(row.range), cause));
    } else if let Some(([_, size], unit_bytes)) = address::window(b, table, row, handle) {
        (size, unit_bytes)
    } else if row.form.view == ViewForm::Texels {
        let texels = word_texels(row.shape.class == ResourceClass::Uav);
        let image = descriptors::load_image(b, row, handle, texels, Access::Query);
        b.capability(Capability::ImageQuery);
        (b.value(Spv::ImageQuerySize, Type::I32, &[image]), 4)
    } else {
        // Only a shader with native 16-bit types can have such a stride.
        let unit = if stride % 4 == 2 && b.native_16_bit { Type::I16 } else { Type::I32 };
        address::allow_unit(b, unit);
        let block = descriptors::buffer(b, row, handle, unit, Access::Query);
        (address::array_length(b, block), unit.bytes())
    };
    let bytes = Index::from(units).times(b, unit_bytes).value(b);
    Ok(if stride == 1 { bytes } else { b.udiv(bytes, u64::from(stride)) })
}

#[cfg(test)]
mod tests {
    use crate::Feature;
    use crate::passes::testing::{PassTest, check};

    #[test]
    fn a_raw_buffer_is_read_word_by_word() {
        check("resolve-bindings buffers", "resource r0 t0 RawBuffer
             %byte: i32 = OpUndef
             (%x, _, %z, _, _: i32) = dx.RawBufferLoad handle=r0[0] coordinates=(%byte, undef) mask=7 alignment=4
             return", "%byte: i32 = OpUndef
             %first: i32 = OpShiftRightLogical %byte, 2
             %block: ptr<StorageBuffer, block<packed<i32>>> = dx.Descriptor handle=r0[0] access=1
             %x_at: ptr<StorageBuffer, i32> = OpAccessChain %block, 0, %first
             %x: i32 = OpLoad %x_at
             %third: i32 = OpIAdd %first, 2
             %same: ptr<StorageBuffer, block<packed<i32>>> = dx.Descriptor handle=r0[0] access=1
             %z_at: ptr<StorageBuffer, i32> = OpAccessChain %same, 0, %third
             %z: i32 = OpLoad %z_at
             return");
    }

    /// Byte 5 * 16 + 8 starts pair 11.
    #[test]
    fn an_aligned_member_of_a_structure_is_written_as_a_vector() {
        check(
            "resolve-bindings buffers",
            "resource r0 u0 StructuredBuffer size=16
             dx.BufferStore handle=r0[0] coordinates=(5, 8) values=(1.0, 2.0, undef, undef) mask=3
             return",
            "%pair: f32x2 = OpCompositeConstruct 1.0, 2.0
             %block: ptr<StorageBuffer, block<packed<f32x2>>> = dx.Descriptor handle=r0[0] access=2
             %pointer: ptr<StorageBuffer, f32x2> = OpAccessChain %block, 0, 11
             OpStore %pointer, %pair
             return",
        );
    }

    #[test]
    fn the_size_of_a_structured_buffer_is_in_elements() {
        check(
            "resolve-bindings buffers",
            "resource r0 t0 StructuredBuffer size=12
             (%count, _, _, _: i32) = dx.GetDimensions handle=r0[0] level=undef
             return",
            "%block: ptr<StorageBuffer, block<packed<i32>>> = dx.Descriptor handle=r0[0] access=0
             %words: i32 = OpArrayLength %block, #0
             %bytes: i32 = OpIMul %words, 4
             %count: i32 = OpUDiv %bytes, 12
             return",
        );
    }

    /// Scope 1 is the device.
    #[test]
    fn a_decrement_gives_the_new_count() {
        check("resolve-bindings buffers", "resource r0 u0 StructuredBuffer size=4
             %count: i32 = dx.BufferUpdateCounter handle=r0[0] direction=-1
             return", "%block: ptr<StorageBuffer, block<packed<i32>>> = dx.CounterDescriptor handle=r0[0] access=3
             %counter: ptr<StorageBuffer, i32> = OpAccessChain %block, 0, 0
             %old: i32 = OpAtomicIAdd %counter, 1, 0, 0xffffffff
             %count: i32 = OpIAdd %old, 0xffffffff
             return");
    }

    /// Its mask 2 is `RobustnessPerElementNV`, and the store's is `Aligned`.
    #[test]
    fn a_raw_access_chain_checks_an_element_as_a_whole() {
        PassTest::new("resolve-bindings buffers")
            .target(|it| it.features.insert(Feature::RawAccessChains))
            .check(
                "resource r0 u0 StructuredBuffer size=24
             dx.BufferStore handle=r0[0] coordinates=(5, 8) values=(1, 2, 3, undef) mask=7
             return",
                "capability RawAccessChainsNV
             %words: i32x3 = OpCompositeConstruct 1, 2, 3
             %block: ptr<StorageBuffer, block<packed<i32>>> = dx.Descriptor handle=r0[0] access=2
             %pointer: ptr<StorageBuffer, i32x3> = OpRawAccessChainNV %block, 24, 5, 8, #2
             OpStore %pointer, %words, #2, #8
             return",
            );
    }
}
