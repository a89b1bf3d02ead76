//! Register shifts and root signatures.

use std::collections::BTreeSet;

use ferry_translator::{RootLayoutOptions, RootSignature};
use serde_json::{Value, json};

use crate::sandbox::*;

/// The distinct values of the `Binding` decorations, sorted.
fn bindings(module: &[u8]) -> Vec<u32> {
    let words: Vec<_> = module.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect();
    // OpDecorate is opcode 71, here with four words, and Binding is decoration 33.
    let found = words.windows(4).filter(|it| it[0] == (4 << 16 | 71) && it[2] == 33);
    found.map(|it| it[3]).collect::<BTreeSet<_>>().into_iter().collect()
}

fn sources(entry_point: &Value) -> Value {
    let resources = entry_point["resources"].as_array().unwrap();
    resources.iter().map(|it| (it["name"].as_str().unwrap(), it["source"].clone())).collect()
}

fn at(place: &str, offset: u32) -> Value {
    json!({ "in": place, "offset": offset })
}

#[test]
fn a_shift_holds_in_its_space_and_beats_the_one_for_all() {
    let sandbox = Sandbox::with_more();
    // The shader has b0, u1 with a counter and s3 in space 0, and b1 and t4 in space 2.
    for (flags, expected) in [
        ("", [0, 1, 1004, 2001, 3003, 4001]),
        ("--u-shift 17 --counter-shift 30", [0, 1, 18, 31, 1004, 3003]),
        ("-fvk-b-shift 50 all", [50, 51, 1004, 2001, 3003, 4001]),
        ("-fvk-b-shift 70 2 -fvk-b-shift 50 all", [50, 71, 1004, 2001, 3003, 4001]),
        ("-fvk-t-shift 10 0 -fvk-s-shift 20 0 -fvk-u-shift 30 0", [0, 1, 23, 31, 1004, 4001]),
        ("--t-shift 2=5 --t-shift 2=10 --counter-shift 0=40", [0, 1, 14, 41, 2001, 3003]),
    ] {
        sandbox.run(0, &format!("translate more/scene.dxil {flags} -o out.spv"));
        assert_eq!(bindings(&sandbox.read("out.spv")), expected, "{flags}");
    }
    sandbox.run(1, "translate more/scene.dxil -fvk-u-shift 2 0 -fvk-s-shift 0 0 --dry-run");
}

#[test]
fn an_embedded_root_signature_places_each_kind_of_parameter() {
    let sandbox = Sandbox::with_more();
    let expected = |constants, address, table: Value| {
        json!({
            "Draw": { "kind": "Constants", "data": constants, "words": 4 },
            "Frame": { "kind": "Address", "data": address },
            "trail": { "kind": "Table", "data": table, "shift": 0, "offset": 1 },
            "layers": { "kind": "Table", "data": table, "shift": 0, "offset": 3 },
            "smooth": { "kind": "Descriptor" },
        })
    };
    let push = |offset| at("PushConstants", offset);
    let shader = &sandbox.reflect("more/scene.dxil --root-signature embedded")[0];
    assert_eq!(sources(shader), expected(push(0), push(16), push(24)));
    assert_eq!(shader["push_constants"], json!({ "offset": 0, "size": 28 }));

    let tight = "more/scene.dxil --root-signature more/scene.dxil --push-constant-bytes 24";
    let spilled = expected(push(8), at("SpillBuffer", 0), at("SpillBuffer", 8));
    assert_eq!(sources(&sandbox.reflect(tight)[0]), spilled);
}

#[test]
fn a_root_signature_file_serves_translate_reflect_and_packs() {
    let sandbox = Sandbox::with_more();
    let mut wanted = request("fill", "main");
    let signature = RootSignature::parse(&sandbox.read("more/table.dxil")).unwrap();
    wanted.options.bindings = signature.layout(&RootLayoutOptions::default()).unwrap().bindings;

    let input = "in/fill.dxil --root-signature more/table.dxil";
    let table =
        json!({ "kind": "Table", "data": at("PushConstants", 12), "shift": 0, "offset": 6 });
    assert_eq!(sources(&sandbox.reflect(input)[0]), json!({ "output": table }));
    sandbox.run(0, &format!("translate {input} -o out.spv"));
    assert_eq!(sandbox.read("out.spv"), spirv(&wanted));
    sandbox.run(0, &format!("cache build {input} -o a.pack"));
    assert!(sandbox.serves("a.pack", &[wanted]));
    assert!(!sandbox.serves("a.pack", &[request("fill", "main")]));
    sandbox.expect(1, &format!("translate {input} -o more/table.dxil"), &["an input"]);
}

#[test]
fn a_library_gives_each_export_the_root_signatures_associated_with_it() {
    let sandbox = Sandbox::with_more();
    for (entry, address, constant) in [("Miss", 8, 0), ("Hit", 0, 8)] {
        let arguments = format!("more/rays.dxil --root-signature embedded --entry {entry}");
        let expected = json!({
            "output": { "kind": "Address", "data": at("PushConstants", address) },
            "Record": { "kind": "Constants", "data": at("ShaderRecord", constant), "words": 1 },
        });
        assert_eq!(sources(&sandbox.reflect(&arguments)[0]), expected);
        sandbox.run(0, &format!("translate --dry-run {arguments}"));
    }

    let given = "more/rays.dxil --entry Hit --root-signature more/table.dxil";
    sandbox.expect(1, &format!("reflect {given}"), &["register(b0, space0)"]);
    let mixed = sources(&sandbox.reflect(&format!("{given} --local-root-signature embedded"))[0]);
    assert_eq!(mixed["output"]["kind"], "Table");
    assert_eq!(mixed["Record"]["data"], at("ShaderRecord", 8));
}

#[test]
fn a_missing_unfit_or_damaged_root_signature_is_named() {
    let sandbox = Sandbox::with_more();
    sandbox.write("cut", &sandbox.read("more/table.dxil")[..70]);
    for (arguments, phrases) in [
        ("in/fill.dxil --root-signature embedded", ["in/fill.dxil", "holds none"]),
        ("in/lone.dxil --root-signature embedded", ["\"Lone\"", "no root signature"]),
        ("in/fill.dxil --root-signature absent", ["absent", "No such file"]),
        ("in/fill.dxil --root-signature cut", ["cut", "truncated"]),
        ("more/scene.dxil --root-signature more/table.dxil", ["\"Shade\"", "register("]),
        (
            "in/fill.dxil --root-signature embedded --local-root-signature more/table.dxil",
            ["more/table.dxil", "a global root signature"],
        ),
    ] {
        sandbox.expect(1, &format!("translate --dry-run {arguments}"), &phrases);
    }
    let both = "translate in/fill.dxil more/scene.dxil --root-signature embedded --out-dir out";
    sandbox.run(1, both);
    assert_eq!(sandbox.list("out"), ["scene.spv"]);
}

#[test]
fn a_bindings_file_gives_shifts_and_rules_or_the_line_of_its_mistake() {
    let sandbox = Sandbox::with_more();
    let text = "[shifts]\nt = 10\n[[rule]]\nregister = 'u1'\nbinding = 7\ncounter = 8\n\
                [[rule]]\nregister = 'b0'\nconstants = 16\nwords = 4\n";
    sandbox.write("game.toml", text.as_bytes());
    let flags = "more/scene.dxil --bindings game.toml";
    sandbox.run(0, &format!("translate {flags} -o out.spv"));
    assert_eq!(bindings(&sandbox.read("out.spv")), [1, 7, 8, 14, 3003]);
    assert_eq!(sources(&sandbox.reflect(flags)[0])["Draw"]["data"], at("PushConstants", 16));

    sandbox.run(1, &format!("translate {flags} -o game.toml"));
    assert_eq!(sandbox.read("game.toml"), text.as_bytes());
    sandbox.run(2, &format!("translate {flags} --t-shift 1"));
    sandbox.run(2, &format!("translate {flags} --root-signature embedded"));
    sandbox.write("game.toml", text.replace("= 7", "= '7'").as_bytes());
    sandbox.expect(1, &format!("translate {flags}"), &["game.toml: line 5", "without quotes"]);
}
