//! Reflection, from the binding table and the locations that the passes have settled.

use crate::binding::{BindingTable, Row};
use crate::error::Result;
use crate::passes::Layout;
use crate::passes::pipeline::Unit;
use crate::shader::{Range, Registers, Signature};
use crate::{Reflection, RegisterRange, ResourceKind, SignatureElement, UsedResource};

pub(crate) fn reflect(mut unit: Unit) -> Result<Reflection> {
    let [inputs, outputs, patch_constants] =
        [Signature::Input, Signature::Output, Signature::PatchConstant]
            .map(|it| signature(&mut unit, it));
    unit.bindings.combine_samplers();
    let Unit { entry, bindings, facts, program, .. } = unit;
    let mut descriptors: Vec<_> = bindings.views.iter().filter_map(|view| view.binding).collect();
    descriptors.sort_by_key(|it| (it.slot.set, it.slot.binding, it.descriptor_type));
    descriptors.dedup();
    Ok(Reflection {
        entry_point: entry.name.into(),
        stage: entry.stage,
        thread_group: entry.threads,
        wave_size: entry.wave_size,
        required_subgroup_size: unit.subgroup_size,
        node: entry.node,
        resources: used_resources(&bindings)?,
        descriptors,
        push_constants: bindings.push_constants,
        shader_record: bindings.shader_record,
        inputs,
        outputs,
        patch_constants,
        features: facts.finish().1,
        warnings: program.declarations.warnings.clone(),
    })
}

fn registers_of(row: &Row) -> Option<Registers> {
    if let Range::Registers(registers) = row.range { Some(registers) } else { None }
}

/// Rows that differ only in what reflection does not tell are one resource.
fn used_resources(table: &BindingTable) -> Result<Vec<UsedResource>> {
    let key = |row: &Row| {
        let registers = registers_of(row)
            .map(|Registers { space, first, count, .. }| RegisterRange { space, first, count });
        (registers.is_none(), row.shape.class, registers, row.shape.kind, row.shape.size)
    };
    let mut rows: Vec<Row> = table.rows.values().iter().flatten().copied().collect();
    rows.sort_by_key(key);
    rows.dedup_by(|later, kept| {
        let is_same = key(later) == key(kept);
        if is_same {
            (kept.descriptor, kept.counter) =
                (kept.descriptor.or(later.descriptor), kept.counter.or(later.counter));
        }
        is_same
    });
    let buffer_of = |row: &Row| {
        registers_of(row)
            .filter(|_| matches!(row.shape.kind, ResourceKind::CBuffer | ResourceKind::TBuffer))
    };
    let mut layouts =
        table.names.fields(&rows.iter().filter_map(buffer_of).collect::<Vec<_>>())?.into_iter();
    let describe = |row: &Row| {
        let (_, class, registers, kind, size) = key(row);
        UsedResource {
            name: registers_of(row).and_then(|it| table.names.search_name(it)).map(Into::into),
            class,
            kind,
            registers,
            size,
            source: row.source,
            descriptor: row.descriptor,
            counter: row.counter,
            fields: buffer_of(row).and_then(|_| layouts.next()).unwrap_or_default(),
        }
    };
    Ok(rows.iter().map(describe).collect())
}

/// An input that is never read is listed where it would be.
fn signature(unit: &mut Unit, signature: Signature) -> Vec<SignatureElement> {
    let mut layout = Layout {
        entry: &unit.entry,
        options: unit.options,
        facts: &mut unit.facts,
        remapped: &unit.remapped,
    };
    let reflected = unit.entry.elements(signature).iter().map(|element| {
        let (locations, component) = layout.locations(signature, element);
        SignatureElement {
            semantic: element.semantic.into(),
            indices: element.indices.clone(),
            scalar: element.component.name(),
            columns: element.columns,
            stream: element.stream,
            locations,
            component,
        }
    });
    reflected.collect()
}
