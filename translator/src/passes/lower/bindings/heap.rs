//! Indices into arrays and heaps, and the tables that lie beside the resource heap.

use super::Lowering;
use super::views::Key;
use crate::binding::{Owner, Row};
use crate::error::Result;
use crate::host::{Entries, HeapSize, HeapTables};
use crate::ir::{Access, Builder, Flags, HeapTable, Index, Spv, StorageClass, Type, Value};
use crate::shader::Range;
use crate::{CounterForm, Heaps, ResourceClass, Slot, Source};

const PAIR: Type = Type::I32.times(2);
/// `D3D12_MAX_SHADER_VISIBLE_SAMPLER_HEAP_SIZE` is 2048.
const LAST_SAMPLER: u32 = 2047;

fn name_of(table: HeapTable) -> &'static str {
    match table {
        HeapTable::BufferRanges | HeapTable::TexelRanges => "the table of buffer ranges",
        HeapTable::CounterAddresses => "the table of counters",
        HeapTable::ViewAddresses => "the table of addresses",
        HeapTable::SceneAddresses => "the table of acceleration structures",
    }
}

/// Where Ferry's own heaps have a table, if they do.
fn own_slot(heaps: &Heaps, table: HeapTable) -> Option<Slot> {
    match table {
        HeapTable::BufferRanges | HeapTable::TexelRanges => heaps.buffer_ranges,
        HeapTable::CounterAddresses => {
            (heaps.counter_form == CounterForm::Addresses).then_some(heaps.counters)
        }
        HeapTable::ViewAddresses => None,
        HeapTable::SceneAddresses => {
            heaps.acceleration_structures_by_address.then_some(heaps.acceleration_structures)
        }
    }
}

impl Lowering<'_, '_, '_> {
    /// The index in the handle's own array, or in its heap.
    pub(super) fn unchecked_index(
        &mut self,
        b: &mut Builder,
        row: &Row,
        handle: Value,
    ) -> Result<Index> {
        let first = if let Range::Registers(registers) = row.range { registers.first } else { 0 };
        let steps = b.index(handle).plus(first.wrapping_neg());
        let Source::Table { start, start_shift, offset } = row.source else { return Ok(steps) };
        let mut index = steps.plus(offset);
        if let Some(data) = start {
            let start = Index::from(self.root.word(b, &mut self.views, data, 0.into())?)
                .divide(b, 1 << start_shift);
            index = index.add(b, start);
        }
        Ok(index)
    }

    /// The same, within the heap's bounds if it has any.
    pub(super) fn index(&mut self, b: &mut Builder, row: &Row, handle: Value) -> Result<Index> {
        let index = self.unchecked_index(b, row, handle)?;
        let Source::Table { .. } = row.source else { return Ok(index) };
        let (table, is_sampler) = (&self.views.table, row.shape.class == ResourceClass::Sampler);
        let last = table
            .custom_heaps(row.source)
            .and_then(|heaps| if is_sampler { heaps.last_sampler } else { heaps.last_resource });
        Ok(match last {
            Some(last) => index.at_most(b, last),
            None if !table.clamps_heap_indices => index,
            None if is_sampler => index.at_most(b, LAST_SAMPLER),
            None => {
                let (index, last) = (index.value(b), self.last_resource(b)?);
                b.umin(index, last).into()
            }
        })
    }

    /// A host's heap has a spare descriptor at this index. In Ferry's own it is the last one's.
    pub(super) fn heap_size(&mut self, b: &mut Builder, row: &Row) -> Result<Value> {
        match row.shape.class {
            ResourceClass::Sampler => Ok(b.u32(LAST_SAMPLER + 1)),
            _ => self.last_resource(b),
        }
    }

    /// The largest index of the resource heap that is bound.
    fn last_resource(&mut self, b: &mut Builder) -> Result<Value> {
        const SIZE: &str = "the size of the resource heap";
        let table = &self.views.table;
        if let Some(host) = &table.host {
            let stride = host.tables.addresses.stride;
            return match *self.heap_size.get_or_insert_with(|| host.remapper.heap_size()) {
                Some(HeapSize::Constant(slot)) => self.uniform(b, SIZE, slot, Type::I32),
                Some(HeapSize::Length(slot)) => {
                    let pairs = self.length(b, HeapTable::CounterAddresses, slot)?;
                    Ok(b.udiv(pairs, u64::from(stride)))
                }
                None => Err(table.refusal(Owner::Table(SIZE), "has no binding")),
            };
        }
        let tables =
            [HeapTable::CounterAddresses, HeapTable::SceneAddresses, HeapTable::BufferRanges];
        let heaps = table.custom_heaps(Source::HEAP);
        let Some((which, slot)) =
            tables.into_iter().find_map(|it| Some((it, own_slot(heaps?, it)?)))
        else {
            let cause = "is not known to robust-heaps; give the heaps a last resource, or a table \
                of counter addresses, acceleration structures or buffer ranges";
            return Err(table.refusal(Owner::Table(SIZE), cause));
        };
        let length = self.length(b, which, slot)?;
        Ok(b.sub(length, 1))
    }

    fn pairs(
        &mut self,
        b: &mut Builder,
        table: HeapTable,
        slot: Slot,
        access: Access,
    ) -> Result<Value> {
        let ty = b.block_type(PAIR, None, 0).pointer_in(StorageClass::StorageBuffer);
        Ok(self.views.bound(b, Key::table(name_of(table), ty), slot, Some(1), access)?.0)
    }

    fn length(&mut self, b: &mut Builder, table: HeapTable, slot: Slot) -> Result<Value> {
        let (block, member) = (self.pairs(b, table, slot, Access::Query)?, b.literal(0));
        Ok(b.value(Spv::ArrayLength, Type::I32, &[block, member]))
    }

    /// The first words of a uniform buffer.
    fn uniform(
        &mut self,
        b: &mut Builder,
        name: &'static str,
        slot: Slot,
        ty: Type,
    ) -> Result<Value> {
        let pointer =
            b.block_type(Type::I32.times(4), Some(1), 0).pointer_in(StorageClass::Uniform);
        let (block, _) =
            self.views.bound(b, Key::table(name, pointer), slot, Some(1), Access::Read)?;
        let words = Vec::from_iter((0..ty.lanes() as u32).map(|lane| {
            let (row, lane) = (b.u32(0), b.u32(lane));
            let pointer = b.element(Type::I32, block, row, Some(lane));
            b.load(pointer)
        }));
        Ok(b.vector(&words))
    }

    /// The two words that a table holds for a handle.
    pub(super) fn heap_entry(
        &mut self,
        b: &mut Builder,
        row: &Row,
        handle: Value,
        table: HeapTable,
    ) -> Result<Value> {
        let (mut row, bindings) = (*row, &self.views.table);
        let tables = bindings.host.as_ref().map_or(HeapTables::default(), |host| host.tables);
        let slot = match (bindings.placement(&row), table) {
            (None, _) => bindings.custom_heaps(row.source).and_then(|heaps| own_slot(heaps, table)),
            (Some(it), HeapTable::BufferRanges | HeapTable::TexelRanges) => it.windows,
            (Some(_), HeapTable::ViewAddresses) => {
                bindings.host.as_ref().and_then(|host| host.remapper.address_table())
            }
            (Some(it), HeapTable::SceneAddresses) => Some(it.place.heap),
            (Some(it), HeapTable::CounterAddresses) => it.counter.map(|(place, _)| {
                row.source = place.source;
                place.heap
            }),
        };
        let name = name_of(table);
        let slot = slot.ok_or_else(|| bindings.refusal(Owner::Table(name), "has no binding"))?;
        let (Entries { stride, offset }, address_at) = match table {
            HeapTable::BufferRanges => (tables.byte_windows, None),
            HeapTable::TexelRanges => (tables.texel_windows, None),
            HeapTable::CounterAddresses => (tables.addresses, tables.addresses_at),
            HeapTable::SceneAddresses | HeapTable::ViewAddresses => {
                (tables.addresses, tables.addresses_at)
            }
        };
        let block = match address_at {
            None => self.pairs(b, table, slot, Access::Read)?,
            Some(slot) => {
                let address = self.uniform(b, "the address of the heap", slot, PAIR)?;
                let ty =
                    b.block_type(PAIR, None, 0).pointer_in(StorageClass::PhysicalStorageBuffer);
                self.views.block_at(b, address, Key::table(name, ty), Access::Read)?
            }
        };
        let index = self.index(b, &row, handle)?.times(b, stride).plus(offset).value(b);
        let pointer = b.element(PAIR, block, index, None);
        let entry = b.load(pointer);
        Ok(b.flagged(entry, Flags::INVARIANT))
    }
}
