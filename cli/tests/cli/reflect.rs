//! `ferry reflect`. The expected values are read off the HLSL, by its packing rules.

use serde_json::{Value, json};

use crate::sandbox::*;

fn binding(set: u32, binding: u32, kind: &str, count: u32) -> Value {
    json!({ "set": set, "binding": binding, "type": kind, "count": count })
}

fn field(name: &str, offset: u32, scalar: &str, columns: u32) -> Value {
    json!({
        "name": name, "offset": offset, "scalar": scalar, "rows": 1, "columns": columns,
        "row_major": false, "dimensions": [], "fields": [],
    })
}

fn element(semantic: &str, index: u32, scalar: &str, columns: u32, location: u32) -> Value {
    json!({
        "semantic": semantic, "indices": [index], "scalar": scalar, "columns": columns,
        "stream": 0, "locations": [location], "component": 0,
    })
}

#[test]
fn json_has_the_used_resources_their_layouts_and_the_signatures() {
    let shader = &Sandbox::with_more().reflect("more/scene.dxil")[0];
    assert_eq!([&shader["name"], &shader["stage"]], ["Shade", "Pixel"]);
    let resources = shader["resources"].as_array().unwrap();
    let names: Vec<_> = resources.iter().map(|it| &it["name"]).collect();
    assert_eq!(names, ["layers", "trail", "Draw", "Frame", "smooth"]);
    assert_eq!(resources[0]["descriptor"], binding(2, 1004, "SampledImage", 8));
    let trail = json!({
        "name": "trail", "class": "u", "kind": "StructuredBuffer", "size": 8, "fields": [],
        "registers": { "space": 0, "first": 1, "count": 1 },
        "source": { "kind": "Descriptor" },
        "descriptor": binding(0, 2001, "StorageBuffer", 1),
        "counter": binding(0, 4001, "StorageBuffer", 1),
    });
    assert_eq!(resources[1], trail);
    assert_eq!(shader["descriptors"].as_array().unwrap().len(), 6);

    let draw = json!([field("tint", 0, "float", 3), field("layer", 12, "uint", 1)]);
    assert_eq!(resources[2]["fields"], draw);
    let (mut view, mut lights) = (field("view", 0, "float", 4), field("lights", 32, "", 1));
    (view["rows"], view["row_major"]) = (json!(2), json!(true));
    (lights["scalar"], lights["dimensions"]) = (Value::Null, json!([3]));
    lights["fields"] = json!([field("place", 0, "float", 2), field("power", 8, "float", 1)]);
    assert_eq!(resources[3]["fields"], json!([view, lights]));

    let inputs = json!([element("TEXCOORD", 3, "float", 2, 0), element("LIGHT", 0, "uint", 1, 1)]);
    assert_eq!(shader["inputs"], inputs);
    assert_eq!(shader["outputs"], json!([element("SV_Target", 1, "float", 4, 1)]));
}

#[test]
fn json_has_sizes_heaps_and_features() {
    let sandbox = Sandbox::with_more();
    let shader = &sandbox.reflect("more/waves.dxil")[0];
    assert_eq!(shader["thread_group"], json!([16, 4, 2]));
    assert_eq!(shader["wave_size"], json!({ "min": 8, "max": 32, "preferred": 16 }));
    assert_eq!(shader["required_subgroup_size"], 16);
    assert!(shader["features"].as_array().unwrap().contains(&json!("shaderInt64")));
    for (target, binding) in [("default", 5014), ("default,mutableDescriptorType", 5001)] {
        let heap =
            &sandbox.reflect(&format!("more/waves.dxil --target {target}"))[0]["resources"][0];
        let array = json!({ "set": 1, "binding": binding, "type": "StorageBuffer", "count": null });
        assert_eq!([&heap["registers"], &heap["descriptor"]], [&Value::Null, &array]);
    }
}

#[test]
fn the_manual_shows_what_is_printed_and_names_every_member() {
    fn check_members(value: &Value, manual: &str) {
        for (name, member) in value.as_object().into_iter().flatten() {
            assert!(manual.contains(&format!("`{name}`")), "{name}");
            check_members(member, manual);
        }
        value.as_array().into_iter().flatten().for_each(|item| check_members(item, manual));
    }
    let (sandbox, manual) = (Sandbox::with_more(), include_str!("../../../docs/reflect.md"));
    let text = sandbox.run(0, "reflect more/rays.dxil --entry Miss --root-signature embedded");
    assert!(manual.contains(&format!("\n{text}```")), "{text}");
    for input in ["more/scene.dxil --root-signature embedded", "more/waves.dxil"] {
        let json = sandbox.run(0, &format!("reflect --json {input}"));
        check_members(&serde_json::from_str(&json).unwrap(), manual);
    }
}

#[test]
fn every_export_is_listed_and_one_that_fails_leaves_the_json_whole() {
    let sandbox = Sandbox::with_more();
    let all = sandbox.reflect("in/library.dxil");
    assert_eq!([&all[0]["name"], &all[1]["name"]], ["First", "Second"]);
    let output = sandbox.command("reflect --json more/caller.dxil").output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    let printed: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(printed, json!({ "version": 1, "entry_points": [] }));
}

#[test]
fn names_from_a_blob_reach_no_terminal_as_they_are() {
    const NAME: &str = "\u{1b}[J\u{9b}\"\\\n";
    let sandbox = Sandbox::with_more();
    assert_eq!(sandbox.reflect("more/odd.dxil")[0]["name"], NAME);
    for (status, arguments) in [
        (0, "reflect more/odd.dxil"),
        (0, "reflect more/odd.dxil --json"),
        (1, "reflect more/odd.dxil --entry Absent"),
        (1, "translate more/odd.dxil --entry Absent"),
    ] {
        let text = sandbox.run(status, arguments);
        assert!(text.contains("[J") && !text.contains(['\u{1b}', '\u{9b}']), "{text:?}");
    }
}
