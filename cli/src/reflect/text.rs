//! Reflection for people to read.

use std::fmt::Display;

use ferry_translator::internal::{FlatSource, RootStorage, SourceType, flat_root_data};
use ferry_translator::{
    DescriptorBinding, Field, Reflection, RootData, SignatureElement, Source, UsedResource,
};

use super::letter;
use crate::report::{count, printable};

#[derive(Default)]
pub struct Lines(pub String);

impl Lines {
    pub fn add(&mut self, depth: usize, text: impl Display) {
        self.0 += &format!("{}{}\n", "  ".repeat(depth), printable(&text.to_string()));
    }

    pub fn section<T>(&mut self, title: &str, items: &[T], add: impl Fn(&mut Self, &T)) {
        if !items.is_empty() {
            self.add(1, format_args!("{title}:"));
            items.iter().for_each(|item| add(self, item));
        }
    }
}

pub fn entry_point(it: &Reflection) -> String {
    let mut lines = Lines::default();
    lines.add(0, format_args!("{}: {} shader", it.entry_point, it.stage));
    if let Some([x, y, z]) = it.thread_group {
        lines.add(1, format_args!("thread group: {x} x {y} x {z}"));
    }
    if let Some(size) = it.wave_size {
        let preferred = size.preferred.map_or(String::new(), |it| format!(", preferably {it}"));
        lines.add(1, format_args!("wave size: {} to {}{preferred}", size.min, size.max));
    }
    if let Some(size) = it.required_subgroup_size {
        lines.add(1, format_args!("required subgroup size: {size}"));
    }
    for (name, block) in
        [("push constants", &it.push_constants), ("shader record", &it.shader_record)]
    {
        if let Some(block) = block {
            lines.add(1, format_args!("{name}: {} bytes at {}", block.len(), block.start));
        }
    }
    lines.section("resources", &it.resources, resource);
    lines.section("descriptors", &it.descriptors, |lines, it| lines.add(2, descriptor(it)));
    lines.section("inputs", &it.inputs, element);
    lines.section("outputs", &it.outputs, element);
    lines.section("patch constants", &it.patch_constants, element);
    let features: Vec<_> = it.features.iter().map(|feature| feature.name()).collect();
    lines.section("features", &features, |lines, name| lines.add(2, name));
    lines.section("warnings", &it.warnings, |lines, warning| lines.add(2, warning));
    lines.0
}

fn resource(lines: &mut Lines, it: &UsedResource) {
    let name = it.name.as_ref().map_or(String::new(), |name| format!(" {name}"));
    let class = letter(it.class);
    let registers = it.registers.map_or(format!(" : heap({class})"), |range| {
        format!("{} : register({class}{}, space{})", array(range.count), range.first, range.space)
    });
    let mut places: Vec<_> = it.descriptor.iter().map(descriptor).collect();
    places.extend(source(it.source));
    places.extend(it.counter.iter().map(|counter| format!("counter in {}", descriptor(counter))));
    lines.add(2, format_args!("{:?}{name}{registers} -> {}", it.kind, places.join("; ")));
    fields(lines, 3, &it.fields);
}

pub fn source(source: Source) -> Option<String> {
    let it = FlatSource::from(source);
    let (data, offset) = (it.data.map(root_data), it.table_offset);
    Some(match (it.source_type, data) {
        (SourceType::Descriptor, _) => return None,
        (SourceType::Table, Some(start)) => format!("index {offset} of the table at {start}"),
        (SourceType::Table, None) => (offset != 0).then(|| format!("index {offset}"))?,
        (SourceType::Constants, data) => {
            format!("{} at {}", count(it.constant_count, "word"), data?)
        }
        (SourceType::Address, data) => format!("the address at {}", data?),
    })
}

pub fn root_data(data: RootData) -> String {
    let (storage, offset) = flat_root_data(data);
    let place = match storage {
        RootStorage::PushConstants => "push constants",
        RootStorage::SpillBuffer => "spill buffer",
        RootStorage::ShaderRecord => "shader record",
    };
    format!("byte {offset} of the {place}")
}

fn descriptor(it: &DescriptorBinding) -> String {
    let DescriptorBinding { slot, descriptor_type, count, .. } = *it;
    format!("set {}, binding {}, {descriptor_type:?}{}", slot.set, slot.binding, array(count))
}

pub fn array(count: Option<u32>) -> String {
    match count {
        Some(1) => String::new(),
        Some(count) => format!("[{count}]"),
        None => "[]".into(),
    }
}

fn fields(lines: &mut Lines, depth: usize, all: &[Field]) {
    for it in all {
        let order = if it.is_row_major { "row_major " } else { "" };
        let ty = type_name(it.scalar.unwrap_or("struct"), it.rows, it.columns);
        let lengths: String = it.dimensions.iter().map(|length| format!("[{length}]")).collect();
        lines.add(depth, format_args!("{:>4}  {order}{ty} {}{lengths}", it.offset, it.name));
        fields(lines, depth + 1, &it.fields);
    }
}

fn type_name(scalar: &str, rows: u32, columns: u32) -> String {
    match (rows, columns) {
        (1, 1) => scalar.into(),
        (1, _) => format!("{scalar}{columns}"),
        _ => format!("{scalar}{rows}x{columns}"),
    }
}

fn element(lines: &mut Lines, it: &SignatureElement) {
    let join = |numbers: &[u32]| numbers.iter().map(u32::to_string).collect::<Vec<_>>().join(",");
    let mut text =
        format!("{} {}{}", type_name(it.scalar, 1, it.columns), it.semantic, join(&it.indices));
    if it.stream != 0 {
        text += &format!(" of stream {}", it.stream);
    }
    if !it.locations.is_empty() {
        text += &format!(" -> location {}, component {}", join(&it.locations), it.component);
    }
    lines.add(2, text);
}
