//! From a message or a module back to its HLSL.

use std::fs;

use crate::sandbox::*;

fn with_pdb() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("separate.dxil", &fs::read(fixture("shaders/separate.dxil")).unwrap());
    sandbox.write("pdbs/separate.pdb", &fs::read(fixture("shaders/separate.pdb")).unwrap());
    sandbox
}

#[test]
fn resources_and_members_keep_their_names_under_a_root_signature() {
    let sandbox = Sandbox::new();
    sandbox.write("named.dxil", include_bytes!("../shaders/named.dxil"));
    let names = |flags: &str| {
        sandbox
            .run(0, &format!("translate named.dxil --root-signature embedded -o out.spv {flags}"));
        let text =
            sandbox.run(0, &format!("disasm --spirv named.dxil --root-signature embedded {flags}"));
        let named = text.lines().filter(|line| line.contains("OpName"));
        std::collections::BTreeSet::from_iter(
            named.map(|it| it.split('"').nth(1).unwrap().to_owned()),
        )
    };
    let resources = ["Scene", "albedo", "roughness", "shaded"].map(String::from);
    assert_eq!(names(""), resources.clone().into());
    let members = ["slot", "exposure", "ambient", "lights[2].range"].map(String::from);
    assert_eq!(names("--debug-info"), resources.into_iter().chain(members).collect());
}

#[test]
fn a_separate_pdb_gives_source_and_lines() {
    let sandbox = with_pdb();
    let translate = "translate separate.dxil --debug-info -o out.spv";
    let has_source =
        || String::from_utf8_lossy(&sandbox.read("out.spv")).contains("values[0] *= 0.5;");
    sandbox.expect(0, translate, &["has no line numbers"]);
    assert!(!has_source());
    assert!(
        !sandbox.run(0, &format!("{translate} --pdb-dir in --pdb-dir pdbs")).contains("warning")
    );
    assert!(has_source());

    sandbox.write("none.toml", b"complete = true");
    let failing = "translate separate.dxil --dry-run --bindings none.toml";
    sandbox.expect(1, failing, &[r#""Halve" (PDB "separate.pdb"): "#]);
    sandbox.expect(1, &format!("{failing} --pdb-dir pdbs"), &["separate.hlsl:6:"]);
}

#[test]
fn a_pdb_of_another_build_or_a_damaged_one_is_named_and_ignored() {
    let sandbox = with_pdb();
    let good = sandbox.read("pdbs/separate.pdb");
    let mut stale = good.clone();
    stale[good.windows(4).position(|it| it == b"HASH").unwrap() + 12] ^= 1;
    for (bytes, cause) in
        [(&stale[..], "not from the build"), (&good[..good.len() / 2], "not a whole PDB")]
    {
        sandbox.write("pdbs/separate.pdb", bytes);
        let arguments = "translate separate.dxil --debug-info --dry-run --pdb-dir pdbs";
        sandbox.expect(0, arguments, &["ignoring pdbs/separate.pdb", cause, "has no line numbers"]);
    }
}

#[test]
fn a_root_signature_is_reflected_by_itself() {
    let sandbox = Sandbox::new();
    let shader = include_bytes!("../shaders/named.dxil");
    let parts = ferry_translator::parts(shader).unwrap();
    sandbox.write("named.dxil", shader);
    sandbox.write("bare.bin", parts.iter().find(|part| part.0 == *b"RTS0").unwrap().1);
    for arguments in ["bare.bin", "--root-signature named.dxil"] {
        let lines = [
            "push constants: 20 bytes",
            "1: 8 bytes at byte 8 of the push constants",
            "register(t0, space0)[2] -> index 1 of the table at byte 16 of the push constants",
        ];
        sandbox.expect(0, &format!("reflect {arguments}"), &lines);
    }
    sandbox.write("table.bin", include_bytes!("../shaders/table.dxil"));
    sandbox.expect(0, "reflect table.bin", &["global root signature"]);

    let text = sandbox.run(0, "reflect --json --root-signature bare.bin --push-constant-bytes 16");
    let signature = &serde_json::from_str::<serde_json::Value>(&text).unwrap()["root_signature"];
    assert_eq!(signature["spill_size"], 12);
    assert_eq!(
        signature["parameters"][2],
        serde_json::json!({"data": {"in": "SpillBuffer", "offset": 8}, "size": 4})
    );
    assert_eq!(signature["ranges"][3]["registers"]["count"], 2);
}
