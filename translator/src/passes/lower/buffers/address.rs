//! A place in a raw or structured buffer, and the reading and writing of units there.

use super::raw_chain::RawChain;
use crate::analysis::split_constant;
use crate::binding::{BindingTable, Owner, Row};
use crate::error::Result;
use crate::facts::Facts;
use crate::host::ViewForm;
use crate::ir::{Access, Arg, Builder, Call, Capability, HeapTable, Index, Op, Spv, Type, Value};
use crate::passes::lower::descriptors::{self, word_texels};
use crate::{Feature, ResourceClass, ResourceKind, Source};

/// No buffer reaches this byte, so an access there is out of bounds.
const OUTSIDE: u32 = 0xffff_fff0;

/// All but the element count units.
pub(super) struct Address<'a> {
    row: &'a Row,
    handle: Value,
    unit: Type,
    element: Index,
    /// Zero for a raw buffer.
    stride: u32,
    offset: Index,
    /// `element * stride + offset`, once it has been needed.
    flat: Option<Index>,
    /// The start and size of the view, where its descriptor covers more.
    window: Option<[Value; 2]>,
    as_texels: bool,
    chain: Option<RawChain<'a>>,
}

pub(super) fn allow_unit(b: &mut Builder, unit: Type) {
    if unit.bits() == 16 {
        b.capability(Capability::StorageBuffer16BitAccess);
    }
}

pub(super) fn array_length(b: &mut Builder, block: Value) -> Value {
    let member = b.literal(0);
    b.value(Spv::ArrayLength, Type::I32, &[block, member])
}

/// The start and size of the view, and how many bytes one of their units has.
pub(super) fn window(
    b: &mut Builder,
    table: &BindingTable,
    row: &Row,
    handle: Value,
) -> Option<([Value; 2], u32)> {
    let counts_texels = table.host.is_some() && row.form.view == ViewForm::Texels;
    let (entries, unit_bytes) =
        if counts_texels { (HeapTable::TexelRanges, 4) } else { (HeapTable::BufferRanges, 1) };
    let range = row.form.has_window.then(|| descriptors::heap_entry(b, handle, entries))?;
    Some(([0, 1].map(|lane| b.lane(range, lane)), unit_bytes))
}

/// The index of a unit that is at `x * c + d` bytes, without a shift. Where that offset has wrapped,
/// the index is too large by a multiple of 4 GiB.
fn unscaled(b: &mut Builder, bytes: Value, unit: u32) -> Option<Index> {
    let (product, constant) = split_constant(b, bytes);
    let Op::Spirv(op @ (Spv::IMul | Spv::ShiftLeftLogical)) = b.op(product) else { return None };
    let right = b.as_constant(b.operand(product, 1))? as u32;
    let factor = if op == Spv::IMul { right } else { 1_u32.checked_shl(right)? };
    (factor | constant)
        .is_multiple_of(unit)
        .then(|| Index::from(b.operand(product, 0)).times(b, factor / unit).plus(constant / unit))
}

impl<'a> Address<'a> {
    /// A raw buffer takes a byte offset; a structured one, an element and a byte offset within it.
    pub fn new(
        b: &mut Builder,
        table: &'a BindingTable,
        facts: &mut Facts,
        call: Call,
        unit: Type,
    ) -> Result<Self> {
        allow_unit(b, unit);
        let (handle, coordinates) = (call[Arg::Handle], call.list(Arg::Coordinates));
        let row = table.row(b, handle);
        let (element, stride, bytes) = match row.shape.kind {
            ResourceKind::StructuredBuffer => {
                (b.index(coordinates[0]), row.shape.size / unit.bytes(), coordinates[1])
            }
            _ => (Index::default(), 0, coordinates[0]),
        };
        let as_texels = row.form.view == ViewForm::Texels;
        if as_texels && unit.bits() != 32 {
            let cause = format!("has {}-bit accesses, which a texel buffer cannot", unit.bits());
            return Err(table.refusal(Owner::Range(row.range), cause));
        }
        let window = window(b, table, row, handle).map(|(window, bytes)| {
            window.map(|it| Index::from(it).divide(b, unit.bytes() / bytes).value(b))
        });
        let may_wrap = facts.host.wraps_offsets
            && window.is_none()
            && !as_texels
            && !matches!(row.source, Source::Address(_));
        let offset = may_wrap.then(|| unscaled(b, bytes, unit.bytes())).flatten();
        let offset = offset.unwrap_or_else(|| b.index(bytes).divide(b, unit.bytes()));
        let is_plain = unit.bits() == 32 && window.is_none() && !as_texels;
        let chain =
            is_plain.then(|| RawChain::new(b, facts, row, handle, element, bytes)).flatten();
        Ok(Self {
            row,
            handle,
            unit,
            element,
            stride,
            offset,
            flat: None,
            window,
            as_texels,
            chain,
        })
    }

    fn chain_for(&self, first: u32, lanes: usize) -> Option<RawChain<'a>> {
        self.chain.filter(|chain| chain.lanes(first, lanes as u32) == lanes as u32)
    }

    /// The longest vector that starts at this unit in every element, and is no longer than `most`.
    pub fn vector_length(&self, b: &mut Builder, facts: &mut Facts, first: u32, most: u32) -> u32 {
        if let Some(lanes @ 1..) = self.chain.map(|chain| chain.lanes(first, most)) {
            return lanes;
        }
        let can_widen =
            |&offset: &u32| offset < self.stride && self.window.is_none() && !self.as_texels;
        let Some(offset) = self.offset.as_constant().filter(can_widen) else { return 1 };
        let fits = |&lanes: &u32| {
            lanes <= most
                && self.stride.is_multiple_of(lanes)
                && (offset + first).is_multiple_of(lanes)
        };
        match [4, 3, 2].into_iter().find(fits) {
            Some(3) if !facts.has(Feature::ScalarBlockLayout) => 1,
            Some(3) => {
                b.require(Feature::ScalarBlockLayout);
                3
            }
            lanes => lanes.unwrap_or(1),
        }
    }

    /// Among vectors of `lanes` units, the index of the one that is `first` units past the address.
    fn index(&mut self, b: &mut Builder, first: u32, lanes: usize) -> Value {
        let Self { element, stride, offset, .. } = *self;
        let index = match lanes as u32 {
            1 => {
                self.flat.get_or_insert_with(|| element.times(b, stride).add(b, offset)).plus(first)
            }
            lanes => element.times(b, stride / lanes).plus((offset.constant + first) / lanes),
        };
        let index = index.value(b);
        let Some([start, size]) = self.window else { return index };
        let (is_inside, moved) = (b.below(index, size), b.add(index, start));
        b.select(is_inside, moved, u64::from(OUTSIDE / self.unit.bytes()))
    }

    fn pointer(&self, b: &mut Builder, ty: Type, index: Value, access: Access) -> Value {
        let block = descriptors::buffer(b, self.row, self.handle, ty, access);
        b.element(ty, block, index, None)
    }

    fn is_uav(&self) -> bool {
        self.row.shape.class == ResourceClass::Uav
    }

    /// A pointer to the descriptor, where the buffer is a texel buffer.
    fn texels(&self, b: &mut Builder, access: Access) -> Option<Value> {
        self.as_texels.then(|| {
            descriptors::image(b, self.row, self.handle, word_texels(self.is_uav()), access)
        })
    }

    pub fn read(&mut self, b: &mut Builder, first: u32, lanes: usize) -> Value {
        let ty = self.unit.times(lanes);
        if let Some(chain) = self.chain_for(first, lanes) {
            return chain.read(b, first, ty);
        }
        let index = self.index(b, first, lanes);
        let Some(image) = self.texels(b, Access::Read) else {
            let pointer = self.pointer(b, ty, index, Access::Read);
            return b.load(pointer);
        };
        let (image, op) =
            (b.load(image), if self.is_uav() { Spv::ImageRead } else { Spv::ImageFetch });
        let texel = b.value(op, Type::I32.times(4), &[image, index]);
        let word = b.lane(texel, 0);
        b.bitcast(word, self.unit)
    }

    pub fn write(&mut self, b: &mut Builder, first: u32, value: Value) {
        let ty = b.ty(value);
        if let Some(chain) = self.chain_for(first, ty.lanes()) {
            return chain.write(b, first, value);
        }
        let index = self.index(b, first, ty.lanes());
        let Some(image) = self.texels(b, Access::Write) else {
            let pointer = self.pointer(b, ty, index, Access::Write);
            return b.store(pointer, value);
        };
        let (image, word) = (b.load(image), b.bitcast(value, Type::I32));
        b.statement(Spv::ImageWrite, &[image, index, word]);
    }

    /// A pointer to the first unit, unless the buffer is a texel buffer.
    pub fn plain_pointer(mut self, b: &mut Builder, access: Access) -> Option<Value> {
        let index = self.index(b, 0, 1);
        (!self.as_texels).then(|| self.pointer(b, self.unit, index, access))
    }

    pub fn atomic_pointer(mut self, b: &mut Builder) -> Value {
        let index = self.index(b, 0, 1);
        match self.texels(b, Access::Atomic) {
            Some(image) => b.texel_pointer(image, Type::I32, index),
            None => self.pointer(b, self.unit, index, Access::Atomic),
        }
    }
}
