//! An index past a heap or an array of resources, and a descriptor there that is unwritten or of
//! another type.

use super::skip::skip_unsound;
use super::{Bug, Checker, Kind};
use crate::binding::{BindingTable, Row};
use crate::error::Result;
use crate::facts::Facts;
use crate::host::ViewForm;
use crate::ir::{Builder, DxOp, Program, Spv, Type, Value};
use crate::report::{describe_types, type_bit};
use crate::shader::Range;
use crate::{DescriptorType, ResourceClass, ResourceKind, Slot, Source};

/// Where a resource's descriptor is.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub slot: Slot,
    /// `None` where a table of addresses stands in for it.
    pub kind: Option<DescriptorType>,
    /// The last index that the shader may use, or `u32::MAX`.
    last: u32,
    /// A larger index means the last.
    is_clamped: bool,
}

impl Place {
    /// `None` for what is no descriptor.
    pub fn of(row: &Row, table: &BindingTable, facts: &mut Facts) -> Option<Self> {
        let kind = descriptor_type(row);
        if let (Source::Descriptor { slot, .. }, Range::Registers(it)) = (row.source, row.range) {
            let count = if row.is_single { Some(1) } else { it.count };
            let last = count.map_or(u32::MAX, |count| count.saturating_sub(1));
            return Some(Self { slot, kind: Some(kind), last, is_clamped: false });
        }
        let Source::Table { .. } = row.source else { return None };
        let (heaps, by_address) = (table.heaps(facts), row.form.view == ViewForm::Address);
        let kind = if by_address { DescriptorType::StorageBuffer } else { kind };
        let last =
            if kind == DescriptorType::Sampler { heaps.last_sampler } else { heaps.last_resource };
        Some(Self {
            slot: heaps.slot(kind),
            kind: (!by_address).then_some(kind),
            last: last.unwrap_or(u32::MAX),
            is_clamped: last.is_some(),
        })
    }
}

pub(super) fn descriptor_type(row: &Row) -> DescriptorType {
    match row.shape.kind {
        _ if row.form.view == ViewForm::Texels => texel_buffer(row),
        _ if row.form.view == ViewForm::Storage => DescriptorType::StorageBuffer,
        ResourceKind::Sampler => DescriptorType::Sampler,
        ResourceKind::CBuffer => DescriptorType::UniformBuffer,
        ResourceKind::AccelerationStructure => DescriptorType::AccelerationStructure,
        ResourceKind::RawBuffer | ResourceKind::StructuredBuffer => DescriptorType::StorageBuffer,
        ResourceKind::TypedBuffer | ResourceKind::TBuffer => texel_buffer(row),
        _ if row.shape.class == ResourceClass::Uav => DescriptorType::StorageImage,
        _ => DescriptorType::SampledImage,
    }
}

fn texel_buffer(row: &Row) -> DescriptorType {
    match row.shape.class {
        ResourceClass::Uav => DescriptorType::StorageTexelBuffer,
        _ => DescriptorType::UniformTexelBuffer,
    }
}

pub(super) fn run(
    checker: &mut Checker,
    program: &mut Program,
    table: &BindingTable,
    facts: &mut Facts,
) -> Result<()> {
    if let Some(host) = table.host.as_ref().filter(|_| checker.instruction_qa.is_some()) {
        return check_heap_sizes(checker, program, table, host.remapper.heap_size().is_some());
    }
    skip_unsound(program, |b, at, handle| {
        let is_single = |it: &Place| it.last == 0 && !it.is_clamped;
        let place = Place::of(table.row(b, handle), table, facts).filter(|it| !is_single(it));
        place.map(|place| check(checker, b, place, at, handle)).transpose()
    })
}

/// All that a host's instruction QA knows of descriptors.
fn check_heap_sizes(
    checker: &mut Checker,
    program: &mut Program,
    table: &BindingTable,
    has_resource_count: bool,
) -> Result<()> {
    skip_unsound(program, |b, at, handle| {
        let row = table.row(b, handle);
        let kind = match (row.source, row.shape.class) {
            (Source::Table { .. }, ResourceClass::Sampler) => Kind::SamplerHeap,
            (Source::Table { .. }, _) if has_resource_count => Kind::Descriptor,
            _ => return Ok(None),
        };
        let [index, size] =
            [DxOp::DescriptorIndex, DxOp::HeapSize].map(|op| b.dx(op, Type::I32, &[handle]));
        let is_inside = b.below(index, size);
        let (is_outside, name) = (b.not(is_inside), checker.places.resource(b, handle));
        let text = format!("{name} is past the end of its heap");
        checker.report_if(b, is_outside, Bug { kind, at, text: &text, values: &[] })?;
        Ok(Some(is_inside))
    })
}

/// Says whether the descriptor is sound.
fn check(
    checker: &mut Checker,
    b: &mut Builder,
    place: Place,
    at: Value,
    handle: Value,
) -> Result<Value> {
    let name = checker.places.resource(b, handle).to_owned();
    let index = b.dx(DxOp::DescriptorIndex, Type::I32, &[handle]);
    let table = checker.buffer.table(b, place.slot);
    let last = match place.kind {
        None if place.is_clamped => b.u32(place.last),
        None => b.dx(DxOp::HeapSize, Type::I32, &[handle]),
        // A count that is not known is 0, and wraps around.
        _ => b.sub(table.count, 1),
    };
    let last = b.umin(last, u64::from(place.last));
    let is_outside = b.compare(Spv::UGreaterThan, index, last);
    let text = format!("{name} uses descriptor {{0}}, but the last is {{1}}");
    checker.report_if(
        b,
        is_outside,
        Bug { kind: Kind::Descriptor, at, text: &text, values: &[index, last] },
    )?;

    let (index, mut is_bad) =
        if place.is_clamped { (b.umin(index, last), b.bool(false)) } else { (index, is_outside) };
    if let Some(bit) = place.kind.map(type_bit) {
        let (is_known, descriptor) = checker.buffer.descriptor(b, table, index);
        let types = b.lane(descriptor, 0);
        let matching = b.and(types, u64::from(bit));
        let (differs, is_inside) = (b.equal(matching, 0), b.not(is_bad));
        let is_judged = b.both(is_known, is_inside);
        let is_wrong = b.both(is_judged, differs);
        let text =
            format!("{name} needs {}, but descriptor {{0}} is {{types}}", describe_types(bit));
        checker.report_if(
            b,
            is_wrong,
            Bug { kind: Kind::Descriptor, at, text: &text, values: &[index, types] },
        )?;
        is_bad = b.either(is_bad, is_wrong);
    }
    Ok(b.not(is_bad))
}
