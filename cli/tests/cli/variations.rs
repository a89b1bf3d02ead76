//! Blobs as they come in the wild, and what is mistaken for one, in the library and the command.

use std::fs;

use ferry_translator::{Error, Options, Target, parse, translate};

use crate::sandbox::{Sandbox, fixture};

fn shader(name: &str) -> Vec<u8> {
    fs::read(fixture(&format!("../../cli/tests/shaders/{name}.dxil"))).unwrap()
}

/// Checks that the command agrees with the library.
fn translated(blob: &[u8]) -> Result<Vec<u32>, Error> {
    let sandbox = Sandbox::new();
    sandbox.write("input", blob);
    let (options, target) = (Options::default(), Target::default());
    let result = parse(blob).and_then(|module| translate(&[&module], "main", &options, &target));
    match &result {
        Ok(translation) => {
            sandbox.run(0, "translate input -o output");
            let bytes = translation.words.iter().flat_map(|word| word.to_le_bytes());
            assert!(bytes.eq(sandbox.read("output")));
        }
        Err(error) => sandbox.expect(1, "translate input -o output", &[&error.to_string()]),
    }
    result.map(|translation| translation.words)
}

#[test]
fn padding_alignment_and_the_digest_change_nothing() {
    let clean = shader("variations/clean");
    let right = translated(&clean).unwrap();
    for (byte, count) in [(0, 1), (0, 2), (0xcd, 3), (0, 4), (0xff, 4096)] {
        let padded = [clean.clone(), vec![byte; count]].concat();
        assert_eq!(translated(&padded).unwrap(), right, "{count} bytes of {byte}");
    }
    for offset in 1..8 {
        let buffer = [vec![0; offset], clean.clone()].concat();
        assert_eq!(translated(&buffer[offset..]).unwrap(), right, "at {offset}");
    }
    for byte in [0, 0x5a] {
        let mut signed = clean.clone();
        signed[4..20].fill(byte);
        assert_eq!(translated(&signed).unwrap(), right);
    }
}

#[test]
fn reflection_debug_information_and_the_validator_version_change_only_names() {
    let code = |blob: &[u8]| {
        let mut module = rspirv::dr::load_words(translated(blob).unwrap()).unwrap();
        module.debug_names.clear();
        module.all_inst_iter().cloned().collect::<Vec<_>>()
    };
    let right = code(&shader("variations/clean"));
    let versions = ["unvalidated", "validator-1.0", "validator-1.4", "validator-1.6"];
    let blobs = ["stripped", "kept", "debug"].into_iter().chain(versions);
    let blobs: Vec<_> = blobs.map(|name| (name, shader(&format!("variations/{name}")))).collect();
    assert!(blobs.iter().any(|(_, blob)| blob.len() % 4 != 0));
    for (name, blob) in blobs {
        assert_eq!(code(&blob), right, "{name}");
    }
}

#[test]
fn names_are_the_same_wherever_the_reflection_is_kept() {
    let [clean, kept] =
        ["variations/clean", "variations/kept"].map(|name| translated(&shader(name)).unwrap());
    assert_eq!(kept, clean);
}

#[test]
fn what_is_not_dxil_is_named_with_its_remedy() {
    let text = "// \u{e9}\r\nfloat4 main() : SV_Target {\n\treturn 1;\n}\n";
    let utf16: Vec<u8> =
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let spirv = translated(&shader("variations/clean")).unwrap();
    let spirv: Vec<u8> = spirv.into_iter().flat_map(u32::to_le_bytes).collect();
    // ps_3_0, and the end.
    let model_3 = [0xffff_0300_u32, 0xffff].map(u32::to_le_bytes);
    let pdb = [&b"Microsoft C/C++ MSF 7.00\r\n\x1aDS"[..], &[0; 483]].concat();
    for (blob, what, remedy) in [
        (text.as_bytes(), "HLSL", "dxc -T"),
        (format!("\u{feff}{text}").as_bytes(), "HLSL", "dxc -T"),
        (&utf16, "HLSL", "dxc -T"),
        (&spirv, "SPIR-V", "without -spirv"),
        (model_3.as_flattened(), "Shader Model 1, 2 or 3", "4.0 or later"),
        (&pdb, "a PDB", "-Fo"),
        (&[], "empty", "check that the compiler wrote it"),
    ] {
        let message = translated(blob).unwrap_err().to_string();
        assert!(message.contains(what) && message.contains(remedy), "{what}: {message}");
    }
}

#[test]
fn the_name_of_an_export_cannot_steer_its_output() {
    let sandbox = Sandbox::new();
    sandbox.write("deep/er/paths.dxil", &shader("paths"));
    // With this folder there, a name that was used as it is would lead somewhere.
    fs::create_dir_all(sandbox.path("deep/out/paths.")).unwrap();
    sandbox.run(0, "translate deep/er/paths.dxil --out-dir deep/out");
    assert_eq!(sandbox.list("."), ["deep", "in"]);
    assert_eq!(sandbox.list("deep"), ["er", "out"]);
    let mut outputs = sandbox.list("deep/out");
    outputs.retain(|name| name.ends_with(".spv") && !name.contains(['\\', ':']));
    assert_eq!(outputs.len(), 2);
}
