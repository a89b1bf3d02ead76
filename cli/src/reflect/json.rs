//! Reflection as JSON. `docs/reflect.md` fixes the form: it may gain members, and loses none.

use ferry_translator::internal::{FlatSource, RootStorage, SourceType, flat_root_data};
use ferry_translator::{
    DescriptorBinding, Field, Node, NodeId, NodeRecord, Reflection, RootData, SignatureElement,
    Source, UsedResource,
};
use serde_json::{Value, json};

use super::letter;

pub fn document(entry_points: &[Reflection], root_signature: Option<Value>) -> String {
    let mut document = json!({ "version": 1, "entry_points": list(entry_points, entry_point) });
    root_signature.into_iter().for_each(|it| document["root_signature"] = it);
    to_ascii(&format!("{document:#}\n"))
}

/// JSON lets a string hold DEL and the C1 controls as they are, and a terminal acts on those.
fn to_ascii(json: &str) -> String {
    let escape = |unit: u16| match u8::try_from(unit) {
        Ok(byte @ ..0x7f) => char::from(byte).to_string(),
        _ => format!("\\u{unit:04x}"),
    };
    json.encode_utf16().map(escape).collect()
}

fn list<T>(items: &[T], convert: fn(&T) -> Value) -> Value {
    items.iter().map(convert).collect()
}

fn node(it: &Node) -> Value {
    let id = |id: &NodeId| json!({ "name": id.name, "index": id.index });
    let record = |record: NodeRecord| {
        let grid = record
            .grid
            .map(|it| json!({ "offset": it.offset, "components": it.components, "bits": it.bits }));
        json!({ "size": record.size, "grid": grid, "tracks_sharing": record.tracks_sharing })
    };
    let outputs = it.outputs.iter().map(|output| {
        json!({
            "target": id(&output.target),
            "array_size": output.array_size,
            "allows_sparse_nodes": output.allows_sparse_nodes,
            "record": record(output.record),
            "max_records": output.max_records,
            "shares_budget_with": output.shares_budget_with,
        })
    });
    json!({
        "id": id(&it.id),
        "launch": format!("{:?}", it.launch),
        "is_program_entry": it.is_program_entry,
        "shares_input_of": it.shares_input_of.as_ref().map(id),
        "local_root_arguments_index": it.local_root_arguments_index,
        "max_recursion_depth": it.max_recursion_depth,
        "dispatch_grid": it.dispatch_grid,
        "max_dispatch_grid": it.max_dispatch_grid,
        "input": record(it.input),
        "records_per_group": it.records_per_group,
        "outputs": outputs.collect::<Value>(),
    })
}

fn entry_point(it: &Reflection) -> Value {
    let wave_size = it
        .wave_size
        .map(|size| json!({ "min": size.min, "max": size.max, "preferred": size.preferred }));
    let [push_constants, shader_record] = [&it.push_constants, &it.shader_record]
        .map(|block| block.as_ref().map(|it| json!({ "offset": it.start, "size": it.len() })));
    json!({
        "name": it.entry_point,
        "stage": format!("{:?}", it.stage),
        "thread_group": it.thread_group,
        "wave_size": wave_size,
        "required_subgroup_size": it.required_subgroup_size,
        "node": it.node.as_ref().map(node),
        "resources": list(&it.resources, resource),
        "descriptors": list(&it.descriptors, descriptor),
        "push_constants": push_constants,
        "shader_record": shader_record,
        "inputs": list(&it.inputs, element),
        "outputs": list(&it.outputs, element),
        "patch_constants": list(&it.patch_constants, element),
        "features": it.features.iter().map(|feature| feature.name()).collect::<Value>(),
        "warnings": it.warnings,
    })
}

fn resource(it: &UsedResource) -> Value {
    let registers =
        it.registers.map(|it| json!({ "space": it.space, "first": it.first, "count": it.count }));
    json!({
        "name": it.name,
        "class": letter(it.class),
        "kind": format!("{:?}", it.kind),
        "registers": registers,
        "size": it.size,
        "source": source(it.source),
        "descriptor": it.descriptor.as_ref().map(descriptor),
        "counter": it.counter.as_ref().map(descriptor),
        "fields": list(&it.fields, field),
    })
}

pub fn source(source: Source) -> Value {
    let it = FlatSource::from(source);
    let data = it.data.map(root_data);
    match it.source_type {
        SourceType::Descriptor => json!({ "kind": "Descriptor" }),
        SourceType::Table => json!({
            "kind": "Table",
            "data": data,
            "shift": it.table_shift,
            "offset": it.table_offset,
        }),
        SourceType::Constants => {
            json!({ "kind": "Constants", "data": data, "words": it.constant_count })
        }
        SourceType::Address => json!({ "kind": "Address", "data": data }),
    }
}

pub fn root_data(data: RootData) -> Value {
    let (storage, offset) = flat_root_data(data);
    let place = match storage {
        RootStorage::PushConstants => "PushConstants",
        RootStorage::SpillBuffer => "SpillBuffer",
        RootStorage::ShaderRecord => "ShaderRecord",
    };
    json!({ "in": place, "offset": offset })
}

fn descriptor(it: &DescriptorBinding) -> Value {
    json!({
        "set": it.slot.set,
        "binding": it.slot.binding,
        "type": format!("{:?}", it.descriptor_type),
        "count": it.count,
    })
}

fn field(it: &Field) -> Value {
    json!({
        "name": it.name,
        "offset": it.offset,
        "scalar": it.scalar,
        "rows": it.rows,
        "columns": it.columns,
        "row_major": it.is_row_major,
        "dimensions": it.dimensions,
        "fields": list(&it.fields, field),
    })
}

fn element(it: &SignatureElement) -> Value {
    json!({
        "semantic": it.semantic,
        "indices": it.indices,
        "scalar": it.scalar,
        "columns": it.columns,
        "stream": it.stream,
        "locations": it.locations,
        "component": it.component,
    })
}

#[test]
fn any_name_survives_as_plain_ascii() {
    let name = "a\"b\\c\n\u{1b}[2J\u{7f}\u{9b}\u{202e}é🦀";
    let text = to_ascii(&json!(name).to_string());
    assert!(text.bytes().all(|byte| (b' '..=b'~').contains(&byte)), "{text}");
    assert_eq!(serde_json::from_str::<String>(&text).unwrap(), name);
}
