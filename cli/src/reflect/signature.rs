//! A root signature by itself, and where Vulkan has each of its parts.

use ferry_translator::internal::{FlatSource, stage_flags};
use ferry_translator::{BindingRule, RootLayout, RootSignature, Stages};
use serde_json::{Value, json};

use super::text::Lines;
use super::{json, letter, text};

/// Each stage that a root signature can tell from the others.
const GRAPHICS: [ferry_translator::Stage; 7] = {
    use ferry_translator::Stage::*;
    [Vertex, Hull, Domain, Geometry, Amplification, Mesh, Pixel]
};

/// `None` for all.
fn stage_names(stages: Stages) -> Option<Vec<String>> {
    let visible = GRAPHICS.into_iter().filter(|&stage| stages.contains(stage));
    (stage_flags(stages) != stage_flags(Stages::ALL))
        .then(|| visible.map(|it| format!("{it:?}")).collect())
}

pub fn as_json(signature: &RootSignature, layout: &RootLayout) -> Value {
    let parameters = layout
        .parameters
        .iter()
        .map(|&(data, size)| json!({ "data": json::root_data(data), "size": size }));
    let rule = |it: &BindingRule| {
        let slot = FlatSource::from(it.source).slot;
        let is_bound = matches!(it.source, ferry_translator::Source::Descriptor { .. });
        json!({
            "class": letter(it.class),
            "registers": { "space": it.space, "first": it.first, "count": it.count },
            "stages": stage_names(it.stages),
            "source": json::source(it.source),
            "descriptor": is_bound.then(|| json!({ "set": slot.set, "binding": slot.binding, "type": "Sampler", "count": 1 })),
        })
    };
    json!({
        "flags": signature.flags,
        "push_constant_size": layout.push_constant_bytes,
        "spill_size": layout.spilled_bytes,
        "shader_record_size": layout.shader_record_bytes,
        "parameters": parameters.collect::<Value>(),
        "ranges": layout.bindings.rules.iter().map(rule).collect::<Value>(),
    })
}

pub fn as_text(signature: &RootSignature, layout: &RootLayout) -> String {
    let mut lines = Lines::default();
    let kind = if signature.is_local() { "local" } else { "global" };
    lines.add(0, format_args!("{kind} root signature, flags {:#x}", signature.flags));
    let sizes = [
        ("push constants", layout.push_constant_bytes),
        ("spill buffer", layout.spilled_bytes),
        ("shader record", layout.shader_record_bytes),
    ];
    for (name, size) in sizes.into_iter().filter(|it| it.1 != 0) {
        lines.add(1, format_args!("{name}: {size} bytes"));
    }
    let parameters: Vec<_> = layout.parameters.iter().enumerate().collect();
    lines.section("parameters", &parameters, |lines, (index, (data, size))| {
        lines.add(2, format_args!("{index}: {size} bytes at {}", text::root_data(*data)));
    });
    lines.section("registers", &layout.bindings.rules, |lines, it| {
        let slot = FlatSource::from(it.source).slot;
        let place = text::source(it.source).unwrap_or_else(|| {
            format!("static sampler at set {}, binding {}", slot.set, slot.binding)
        });
        let stages = stage_names(it.stages)
            .map_or(String::new(), |names| format!(" in [{}]", names.join(", ")));
        let (class, count) = (letter(it.class), text::array(it.count));
        lines.add(
            2,
            format_args!(
                "register({class}{}, space{}){count}{stages} -> {place}",
                it.first, it.space
            ),
        );
    });
    lines.0
}
